"""What the search thinks of a seat's moves: ``hint`` in a match, and ``review`` after one."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from cardrules import AnyGame, ConfigError, Record, Samplable
from cardrules._cli.board import table_rows, title
from cardrules._cli.bots import rng_for
from cardrules._cli.screen import Screen
from cardrules._cli.tell import heading
from cardrules._core.bots import stake_in
from cardrules._core.options import checked_whole
from cardrules.bots import MoveValue, SearchBot

_MOVES_IN_A_HINT = 4
_LEAST_COST = 0.01


def show_hint(screen: Screen, view: Any) -> None:
    """The best move, and then the values of the best few. The same view gets the same hint."""
    found: tuple[MoveValue[Any], ...] = SearchBot().analyse(view, rng_for(0, 0))
    screen.say(screen.text("play.hint", move=_move(screen, found[0])), "green")
    shown = found[:_MOVES_IN_A_HINT]
    screen.say(_what_values_are(screen, view.game, [view]))
    _show_rows(screen, [(_move(screen, each), _value(screen, each)) for each in shown])


class _Mistake(NamedTuple):
    view: Any
    made: MoveValue[Any]
    best: MoveValue[Any]

    @property
    def cost(self) -> float:
        return self.best.value - self.made.value


def review(record: Record, screen: Screen, seat: int, top: int, simulations: int | None) -> None:
    """Each move is judged by what the seat knew then, and not by the cards that others held."""
    if not isinstance(record.game, Samplable):
        raise ConfigError(
            f"The game {record.game.name} cannot be searched, since it has no sample."
        )
    checked_whole("--seat", seat, 0, record.game.players(record.config) - 1)
    heading(screen, record.game, record.config, {})
    choices, name = list(_choices(record, seat)), screen.names[seat]
    screen.say(screen.text("advice.weighing", name=name, count=len(choices)))
    bot, mistakes = SearchBot(simulations=simulations), []
    for number, (view, move) in enumerate(choices):
        found: tuple[MoveValue[Any], ...] = bot.analyse(view, rng_for(0, number), baseline=move)
        mistake = _Mistake(view, next(each for each in found if each.move == move), found[0])
        if mistake.cost >= _LEAST_COST:
            mistakes.append(mistake)
    mistakes.sort(key=lambda mistake: -mistake.cost)
    views = [mistake.view for mistake in mistakes[:top]]
    legend = _what_values_are(screen, record.game, views)
    screen.say(legend if mistakes else screen.text("advice.none"))
    for mistake in mistakes[:top]:
        _show_mistake(screen, mistake)


def _choices(record: Record, seat: int) -> Iterator[tuple[Any, Any]]:
    """The seat's view and its move, wherever it had another."""
    game: Any = record.game
    for state, action in zip(record.states(), record.actions, strict=False):
        if game.seat_of(action) == seat:
            view = game.view(state, seat)
            if len(view.legal_actions) > 1 and action in view.legal_actions:
                yield view, action


def _show_mistake(screen: Screen, mistake: _Mistake) -> None:
    view, made, best = mistake
    scene = screen.display.scene(view, screen.words)
    rows = [
        *table_rows(screen, scene),
        (screen.text("advice.hand"), screen.language.cards(scene.hand)),
    ]
    for key, each in (("advice.made", made), ("advice.better", best)):
        rows.append((screen.text(key), f"{_move(screen, each)}: {_value(screen, each)}"))
    screen.say()
    screen.show([title(screen, scene)])
    _show_rows(screen, [*rows, (screen.text("advice.cost"), _decimal(screen, mistake.cost))])


def _what_values_are(screen: Screen, game: AnyGame, views: list[Any]) -> str:
    key = f"advice.{game.name}.values"
    usual = screen.text(key if key in screen.language.texts else "advice.values")
    stake = max(map(stake_in, views), default=0)
    return f"{usual} {screen.text('advice.stake', stake=stake)}" if stake else usual


def _show_rows(screen: Screen, rows: list[tuple[str, str]]) -> None:
    width = max(len(label) for label, _ in rows)
    for label, text in rows:
        screen.say(text, indent=f"  {label:{width}}  ")


def _move(screen: Screen, found: MoveValue[Any]) -> str:
    """Out of turn, one choice is to make no move."""
    return screen.text("advice.wait") if found.move is None else screen.move(found.move)


def _value(screen: Screen, found: MoveValue[Any]) -> str:
    value = _decimal(screen, found.value)
    if math.isinf(found.error):
        return value
    return screen.text("advice.value", value=value, error=_decimal(screen, found.error))


def _decimal(screen: Screen, number: float) -> str:
    return f"{number:z.2f}".replace(".", screen.text("advice.decimal_mark"))
