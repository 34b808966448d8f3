"""``simulate`` and ``replay``: a whole match, told from its events."""

from collections.abc import Iterator
from typing import Any

from cardrules import Record
from cardrules._cli.bots import BotFailed, Lineup, rng_for
from cardrules._cli.records import SaveFile
from cardrules._cli.screen import Screen
from cardrules._cli.sheets import heading, score_sheet
from cardrules._cli.story import BriefStory
from cardrules._core.autoplay import acting_seat, end_action, end_if_due
from cardrules._core.options import checked_whole
from cardrules._hosting.record_start import first_events


def simulate(record: Record, screen: Screen, file: SaveFile, bots: str, max_rounds: int) -> None:
    """Whatever stops it, the file gets the match so far. A closed pipe does not stop that."""
    game: Any = record.game
    lineup = Lineup(bots, range(game.players(record.config)), record.seed)
    story = BriefStory(screen, game)
    if file.path is not None and (file.path.is_dir() or not file.path.exists()):
        file.keep(record)  # A file that cannot be made is better known of before the match.

    def steps() -> Iterator[Any]:
        nonlocal record
        while not (state := record.replay()).is_over:
            rng = rng_for(record.seed, len(record.actions))
            view = game.view(state, acting_seat(state, rng))
            action = end_if_due(state, max_rounds) or lineup.move(view, rng)
            record = record.appended(action)
            yield game.step(state, action)[1]

    try:
        heading(screen, game, record.config, lineup.names)
        screen.say(screen.text("tell.seed", seed=str(record.seed)))
        if end_action(record.replay()):
            screen.say(screen.text("tell.max_rounds", rounds=max_rounds))
        story.tell([game.deal_event(record.replay())])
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


def replay(record: Record, screen: Screen, seat: int | None) -> None:
    """Of a match that is still going on, the seed and the last deal's hands stay hidden."""
    game: Any = record.game
    if seat is not None:
        checked_whole("--seat", seat, 0, game.players(record.config) - 1)
    last, story = record.replay(), BriefStory(screen, game)
    heading(screen, game, record.config, {})
    if last.is_over and seat is None:
        screen.say(screen.text("tell.seed", seed=str(record.seed)))
    state = next(record.states())
    hidden = seat is not None

    def tell(events: Any) -> None:
        nonlocal hidden
        for event in events:
            if isinstance(event, game.Dealt) and not last.is_over:
                hidden = hidden or event.deal_number == last.deal_number
            story.tell([event.for_seat(seat) if hidden else event])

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
        screen.say(screen.event(state.game.MatchEnded(state.scores, state.winners)), "bold")
    else:
        screen.say(screen.text("tell.unfinished", to_act=state.to_act))
