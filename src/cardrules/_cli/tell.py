"""A whole match, as ``simulate`` and ``replay`` tell it: its options, its story and its scores."""

import math
import random
from collections.abc import Iterator, Mapping
from typing import Any

from cardrules import AnyGame, GameState, Record, lobby
from cardrules._cli.bots import BotFailed, Lineup, rng_for
from cardrules._cli.records import SaveFile
from cardrules._cli.screen import Screen, glued, listed
from cardrules._cli.story import BriefStory
from cardrules._core.autoplay import acting_seat, end_action, end_if_due, out_of_turn_seats
from cardrules._core.display import Row, game_label
from cardrules._core.events import MatchEnded
from cardrules._core.options import checked_whole
from cardrules._hosting.record_start import first_events

_TITLES_ACROSS = 4
"""More titles than this do not fit in 80 columns."""


def simulate(record: Record, screen: Screen, file: SaveFile, bots: str, max_rounds: int) -> None:
    """Whatever stops it, the file gets the match so far. A closed pipe does not stop that."""
    game: Any = record.game
    lineup = Lineup(bots, range(game.players(record.config)), record.seed)
    story = BriefStory(screen, record.config)
    if file.path is not None and (file.path.is_dir() or not file.path.exists()):
        file.keep(record)  # A file that cannot be made is better known of before the match.

    def steps() -> Iterator[Any]:
        nonlocal record
        while not (state := record.replay()).is_over:
            rng = rng_for(record.seed, len(record.actions))
            action = end_if_due(state, max_rounds) or _next_move(state, lineup, rng)
            record = record.appended(action)
            yield game.step(state, action)[1]

    try:
        heading(screen, game, record.config, lineup.names)
        screen.say(screen.text("tell.seed", seed=str(record.seed)))
        if end_action(record.replay()):
            screen.say(screen.text("tell.max_rounds", rounds=max_rounds))
        story.tell(first_events(record.replay()))
        for events in steps():
            story.tell(events)
    except BotFailed:
        story.finish()
        raise
    except BrokenPipeError:
        for _ in steps() if file.path else ():
            pass
        raise
    finally:
        file.keep(record)
    conclude(screen, record.replay())


def _next_move(state: Any, lineup: Lineup, rng: random.Random) -> Any:
    """That of the first bot to move out of turn, or else that of a seat to act."""
    for seat in out_of_turn_seats(state):
        move = lineup.move(state.game.view(state, seat), rng, may_wait=True)
        if move is not None:
            return move
    return lineup.move(state.game.view(state, acting_seat(state, rng)), rng)


def replay(record: Record, screen: Screen, seat: int | None) -> None:
    """Of a match that is still going on, the seed and the last deal's hands stay hidden."""
    game: Any = record.game
    if seat is not None:
        checked_whole("--seat", seat, 0, game.players(record.config) - 1)
    last, story = record.replay(), BriefStory(screen, record.config)
    heading(screen, game, record.config, {})
    if last.is_over and seat is None:
        screen.say(screen.text("tell.seed", seed=str(record.seed)))
    state = next(record.states())

    def tell(events: Any) -> None:
        """``state`` is the one that these events led to."""
        in_open_deal = state.deal_number == last.deal_number and not last.is_over
        is_hidden = seat is not None or in_open_deal
        story.tell([event.for_seat(seat) if is_hidden else event for event in events])

    tell(first_events(state))
    for action in record.actions:
        state, events = game.step(state, action)
        tell(events)
    story.finish()
    conclude(screen, last)


def conclude(screen: Screen, state: Any) -> None:
    """The score sheet, then who won or who is to act."""
    if state.results:
        score_sheet(screen, state)
    screen.say()
    if state.is_over:
        screen.say(screen.event(MatchEnded(state.scores, state.winners)), "bold")
    else:
        screen.say(screen.text("tell.unfinished", to_act=state.to_act))


def heading(screen: Screen, game: AnyGame, config: Any, bots: Mapping[int, str]) -> None:
    """The game, who sits where, each option that is not at its default, and each house rule."""
    screen.show([screen.rule(game_label(game, screen.words))])
    seats = [
        glued(f"{seat} {name} ({bots[seat]})" if seat in bots else f"{seat} {name}")
        for seat, name in enumerate(screen.names)
    ]
    screen.say(screen.text("tell.seats", list=", ".join(seats)))
    for setting in lobby.describe(game, config, language=screen.language):
        if (setting.name, setting.text) != ("turn_seconds", "none"):
            screen.say(str(setting))


def score_sheet(screen: Screen, state: GameState) -> None:
    """The finished deals, the totals, and what is left to choose. It reads nothing hidden."""
    lines = screen.display.rows(state, screen.words)
    _scores(screen, state, [row for row in lines if row.scores])
    notes = [row for row in lines if row.deal_number is None]
    if left := listed(row.name for row in notes if not row.titles):
        screen.say(screen.text("tell.option", option=screen.text("label.left"), value=left))
    for row in notes:
        if row.titles:
            screen.say(
                screen.text("tell.option", option=row.name, value=screen.by_seat(row.titles))
            )


def _scores(screen: Screen, state: GameState, rows: list[Row]) -> None:
    totals = screen.points(state.scores)
    if not rows:
        screen.say(screen.text("tell.no_scores"))
    elif rows[0].titles:
        tables = math.ceil(len(totals) / _TITLES_ACROSS)
        across = math.ceil(len(totals) / tables)
        for first in range(0, len(totals), across):
            seats = slice(first, first + across)
            body = [[row.long_name, *row.titles[seats]] for row in rows]
            foot = [screen.text("label.points"), *totals[seats]]
            screen.table([["", *screen.names[seats]], *body, foot], labels=1)
    else:
        head = ["", screen.text("label.contract"), *screen.names]
        body = [
            [str((row.deal_number or 0) + 1), row.long_name, *screen.points(row.scores)]
            for row in rows
        ]
        screen.table([head, *body, ["", screen.text("label.total"), *totals]], labels=2)
