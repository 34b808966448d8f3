"""President at the terminal."""

from collections.abc import Iterable, Sequence

from cardrules import Card, president
from cardrules._cli.games import Rows
from cardrules._cli.phrasing import by_seat, listed
from cardrules._cli.screen import Screen

STYLES = {
    president.Revolution: "bold magenta",
    president.Skipped: "yellow",
    president.PassedOver: "yellow",
    president.Bound: "yellow",
    president.TimedOut: "yellow",
    president.TrickClosed: "cyan",
    president.WentOut: "green",
}
NUMBERS_TRICKS = True

_LAST_PLAYS = 4
_SEATS_ACROSS = 4
"""More titles than this do not fit in 80 columns."""

points = str


def help_topics(config: president.Config) -> Sequence[str]:
    has_jokers = config.jokers > 0
    extras = {
        "sequence": config.sequences,
        "joker": has_jokers,
        "wild": has_jokers and config.wild_jokers,
    }
    return ["ranks", "cards", *(topic for topic, is_on in extras.items() if is_on), "pass"]


def in_order(cards: Iterable[Card], view: president.View | None = None) -> Sequence[Card]:
    return president.by_strength(cards, revolution=view is not None and view.revolution)


def goal(screen: Screen, view: president.View) -> str:
    return screen.text("help.president.goal")


def deal_note(screen: Screen, dealt: president.Dealt) -> str:
    return ""


def brief_play(screen: Screen, event: president.Event) -> str | None:
    match event:
        case president.Played(seat):
            return f"{screen.names[seat]} {screen.language.play(event)}"
        case president.Passed(seat):
            return f"{screen.names[seat]} {screen.text('label.passed')}"
    return None


def ends_trick(event: president.Event) -> bool:
    return isinstance(event, president.TrickClosed | president.Scored)


def score_sheet(screen: Screen, state: president.State) -> None:
    results, totals = state.results, state.scores
    players = len(totals)
    across = players if players <= _SEATS_ACROSS else -(-players // 2)
    for first in range(0, players, across):
        seats = slice(first, first + across)
        rows = [["", *screen.names[seats]]]
        for result in results:
            label = screen.text("label.round", round=result.deal_number + 1)
            rows.append([label, *map(screen.language.title, result.titles[seats])])
        screen.table([*rows, [screen.text("label.points"), *map(str, totals[seats])]], labels=1)


def board(screen: Screen, view: president.View) -> tuple[str, Rows]:
    number, rounds = view.deal_number + 1, view.config.rounds
    title = screen.text("label.round_of" if rounds else "label.round", round=number, rounds=rounds)
    if view.reversed_for_trick:
        title += f": {screen.text('play.reversed' if view.revolution else 'play.restored')}"
    elif view.revolution:
        title += f": {screen.text('play.revolution')}"
    out = {each.seat: screen.language.title(each.title) for each in view.finished}
    passed = f" ({screen.text('label.passed')})"
    held = [
        f"({out[seat]})" if seat in out else f"{size}{passed * (seat in view.passed)}"
        for seat, size in enumerate(view.hand_sizes)
    ]
    rows = [
        (screen.text("label.score"), by_seat(screen, view.scores)),
        (screen.text("play.held"), by_seat(screen, held)),
    ]
    if view.phase is president.Phase.PLAY:
        plays = [f"{screen.names[p.seat]} {screen.language.play(p)}" for p in view.trick]
        earlier = ["..."] * (len(plays) > _LAST_PLAYS)
        marks = listed(screen.language.mark(president, mark) for mark in sorted(view.marks))
        trick = listed(earlier + plays[-_LAST_PLAYS:]) or "-"
        rows.append((screen.text("label.trick"), f"{trick} ({marks})" if marks else trick))
    return title, rows


def playable(view: president.View) -> set[Card]:
    moves = [move for move in view.legal_actions if not isinstance(move, president.Pass)]
    return {card for move in moves for card in move.cards}


def question(screen: Screen, view: president.View) -> str:
    if view.phase is president.Phase.EXCHANGE:
        receiver = next(each.giver for each in view.exchanges if each.receiver == view.seat)
        return screen.text("ask.give", count=view.to_give, receiver=receiver)
    if view.top is None:
        return screen.text("ask.open.sequences" if view.config.sequences else "ask.open")
    if view.bound:
        first = view.top.cards[0]
        return screen.text("ask.match", rank=first if first.is_joker else first.rank)
    return screen.text("ask.beat", cards=screen.language.play(view.top))


def is_race(config: president.Config) -> bool:
    return config.mode is president.Mode.QUICK
