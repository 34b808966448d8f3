"""One match between the reader and bots, drawn by the web table's board. No clock runs."""

import random
import re
from collections.abc import Mapping, Sequence
from typing import Any

import attrs
from web_table import frames, pacing
from web_table.options import GAMES, chosen, form
from web_table.words import WORDS

from cardrules import DECK, JOKERS, ConfigError, Record, Table, lobby
from cardrules.bots import heuristic_bot, random_bot

from .output import new_module, parsed
from .source import program

READER = 0
NAMES = ("You", "Ana", "Bia", "Caio", "Duda", "Edu", "Flor", "Gil", "Hugo", "Iara", "Joel", "Lia")
LANGUAGE = "en"
TRIAL_MOVES = 1_000
"""Enough for a whole match of King."""

_table: Table
_since = 0
"""Where the events of the reader's next update begin."""


def supplies() -> dict[str, object]:
    """The board's words, and the picture of every card."""
    stand_ins = [f"{joker}={card}" for joker in JOKERS for card in DECK]
    cards = ["back", *map(str, (*DECK, *JOKERS)), *stand_ins]
    return {"words": WORDS[LANGUAGE], "cards": {name: frames.card_picture(name) for name in cards}}


def deal(
    game: str,
    preset: str,
    options: Mapping[str, str],
    seed: str,
    rule: str = "",
    moves: Sequence[str] = (),
    change: Mapping[str, str] = {},
) -> dict[str, object]:
    """Start a match, or resume it after ``moves``.

    ``options`` and then ``change`` amend the preset. They and the seed may come from a link, so
    they are only read as text. ``rule`` is code, which the reader has asked to run.
    """
    if not re.fullmatch(r"[0-9]{1,30}", seed):
        raise ConfigError(f"The seed must be a whole number, not {seed[:40]!r}.")
    module: Any = GAMES[game]
    base = lobby.preset(module, preset) if preset else module.Config()
    preset = preset and next(each.name for each in lobby.presets(module) if each.config == base)
    ticked = lobby.set_options(module, lobby.set_options(module, base, options), change)
    config = attrs.evolve(ticked, house_rules=[*ticked.house_rules, *_own_rules(module, rule)])
    if rule and not moves:
        _try_out(module, config, int(seed))
    record = Record.start(module, config, seed=int(seed))
    for move in moves:
        record = record.appended(module.parse_action(move))
    before = _as_text(module, base)
    described = {
        "preset": preset,
        "options": {k: text for k, text in _as_text(module, ticked).items() if text != before[k]},
        "form": form(game, LANGUAGE),
        "chosen": chosen(module, ticked, LANGUAGE),
        "python": program(module, preset, config, int(seed), rule),
    }
    return described | _keep(Table.resume(record, now=0), recap=True)


def act(action: str, ticket: int) -> dict[str, object]:
    """The reader's move, or why it is refused."""
    game: Any = _table.record.game
    outcome = _table.submit(READER, game.parse_action(action), now=0, ticket=ticket)
    if outcome.refusal:
        return {"refusal": str(outcome.refusal)}
    return _keep(outcome.table)


def move_bot() -> dict[str, object]:
    """One bot's move. In quick mode several may act, and chance says who is first."""
    move = pacing.bots_move(_table, _bots_to_ask(_table), _chance(_table.record))
    if move is None:
        return _keep(_table) | {"pause": None}
    outcome = _table.submit(_table.record.game.seat_of(move), move, now=0)
    if outcome.refusal:
        raise outcome.refusal
    return _keep(outcome.table)


def _chance(record: Record) -> random.Random:
    """It depends only on the position, so a resumed match goes on as it would have."""
    return random.Random(f"{record.seed} {len(record.actions)}")


def _bots_to_ask(table: Table) -> list[int]:
    return pacing.with_moves(
        table, [seat for seat in range(len(table.state.scores)) if seat != READER]
    )


def _keep(table: Table, *, recap: bool = False) -> dict[str, object]:
    """Describe the table, and keep it only then, since a reader's rule can fail in a view."""
    global _table, _since
    record, update = table.record, table.update_for(READER, 0 if recap else _since)
    names = NAMES[: record.game.players(record.config)]
    frame = frames.position(table, update, names, LANGUAGE) | {"recap": recap}
    news = update.events[-1:] if recap else update.events
    pause = pacing.pause(record, news, _chance(record)) if _bots_to_ask(table) else None
    _table, _since = table, update.next_since
    return {
        "frame": frame,
        "record": str(record),
        "moves": [str(move) for move in record.actions],
        "has_moved": READER in map(record.game.seat_of, record.actions),
        "pause": pause,
    }


def _as_text(game: Any, config: object) -> dict[str, str]:
    """Every option as ``lobby.set_options`` reads it."""
    settings = lobby.describe(game, config, defaults=True)
    rules = " ".join(each.text for each in settings if each.is_rule) or "empty"
    return {each.name: each.text for each in settings if not each.is_rule} | {"house_rules": rules}


def _own_rules(game: Any, source: str) -> list[object]:
    """One of each rule that the source defines."""
    if not source:
        return []
    module = new_module()
    exec(compile(parsed(source, "<your rule>"), "<your rule>", "exec"), vars(module))
    classes = [
        each
        for each in vars(module).values()
        if isinstance(each, type)
        and issubclass(each, game.rules.Rule)
        and each.__module__ == module.__name__
    ]
    if not classes:
        raise ConfigError(f"There is no rule here. Write a subclass of {game.name}.rules.Rule.")
    try:
        return [each() for each in classes]
    except TypeError as error:
        raise ConfigError(f"Give each of your rule's fields a default. {error}") from None


def _try_out(game: Any, config: object, seed: int) -> None:
    """Let bots play unseen, so that a faulty hook raises before it has cost the reader a match."""
    rng, state = random.Random(seed), game.new_game(config, seed=seed)
    for _ in range(TRIAL_MOVES):
        if state.is_over:
            state = game.new_game(config, seed=rng.getrandbits(32))
        bot = rng.choice([heuristic_bot, random_bot])
        if (move := bot(game.view(state, rng.choice(state.to_act)), rng)) is not None:
            state = game.apply(state, move)
