"""King at the terminal."""

from collections.abc import Iterable, Sequence

from cardrules import Card, king
from cardrules._cli.games import Rows
from cardrules._cli.phrasing import by_seat, listed, suit_letters
from cardrules._cli.screen import Screen

STYLES = {king.TimedOut: "yellow", king.TrickWon: "cyan", king.Declared: "cyan"}
NUMBERS_TRICKS = False
_TRICKS = 13


def help_topics(config: king.Config) -> Sequence[str]:
    return "card", "bid", "answer", "declare", "lead"


def points(points: int) -> str:
    return f"{points:+}" if points else "0"


def in_order(cards: Iterable[Card], view: king.View | None = None) -> Sequence[Card]:
    return sorted(cards)


def goal(screen: Screen, deal: king.View | king.Dealt) -> str:
    return screen.language.goal(deal.contract)


deal_note = goal


def brief_play(screen: Screen, event: king.Event) -> str | None:
    if isinstance(event, king.Played):
        return f"{screen.names[event.seat]} {screen.language.cards(event.card)}"
    return None


def ends_trick(event: king.Event) -> bool:
    return isinstance(event, king.TrickWon)


def score_sheet(screen: Screen, state: king.State) -> None:
    rows = [["", screen.text("label.contract"), *screen.names]]
    for result in state.results:
        number = str(result.deal_number + 1)
        rows.append([number, _contract(screen, result), *map(points, result.scores)])
    screen.table([*rows, ["", screen.text("label.total"), *map(points, state.scores)]], labels=2)


def _contract(screen: Screen, result: king.Result) -> str:
    if (declared := result.declaration) is None:
        return screen.language.contract(result.contract)
    key = "tell.festa.trumps" if declared.trump else "tell.festa"
    facts = {"owner": result.first_seat, "direction": declared.direction, "trump": declared.trump}
    return screen.text(key, **facts)


def board(screen: Screen, view: king.View) -> tuple[str, Rows]:
    title = screen.text("label.hand_of", hand=view.deal_number + 1, hands=len(view.config.schedule))
    if view.owner is None:
        title += f": {screen.language.contract(view.contract)}"
    elif view.declaration is None:
        title += f": {screen.text('play.festa', owner=view.owner)}"
    else:
        key = "tell.festa.trumps" if view.trump else "tell.festa"
        way = view.declaration.direction
        title += f": {screen.text(key, owner=view.owner, direction=way, trump=view.trump)}"
    rows = [(screen.text("label.score"), by_seat(screen, map(points, view.scores)))]
    if view.phase is not king.Phase.PLAY:
        return title, [*rows, (screen.text("label.auction"), _auction(screen, view) or "-")]
    rows.append((screen.text("play.so_far"), by_seat(screen, map(points, view.points))))
    plays = [f"{screen.names[p.seat]} {screen.language.cards(p.card)}" for p in view.trick]
    trick = screen.text("play.trick", trick=_TRICKS + 1 - max(view.hand_sizes))
    return title, [*rows, (trick, listed(plays) or "-")]


def _auction(screen: Screen, view: king.View) -> str:
    last_words = {bid.seat: bid for bid in view.bids}
    spoken = [bid for bid in view.bids if last_words[bid.seat] is bid]
    return listed(
        f"{screen.names[bid.seat]} "
        + (screen.text("label.passed") if isinstance(bid, king.Pass) else _offer(screen, bid))
        for bid in spoken
    )


def _offer(screen: Screen, offer: king.Bid | king.Counter) -> str:
    told = screen.text("label.offer", tricks=offer.tricks, direction=offer.direction)
    return f"{told} ({offer.worth})"


def playable(view: king.View) -> set[Card]:
    return {move.card for move in view.legal_actions if isinstance(move, king.Play)}


def question(screen: Screen, view: king.View) -> str:
    if view.phase is king.Phase.PLAY:
        card = next(move.card for move in view.legal_actions if isinstance(move, king.Play))
        letter = screen.text(f"suit.{card.suit}.letter")
        example = screen.text(f"rank.{card.rank}.symbol").lower() + letter
        return screen.text("ask.card", example=example, letters=suit_letters(screen))
    if offer := view.phase in ("offer", "counter") and (view.counter or view.high_bid):
        facts = {"tricks": offer.tricks, "direction": offer.direction, "points": offer.worth}
        return screen.text(f"ask.{view.phase}", seat=offer.seat, **facts)
    if view.phase is king.Phase.DECLARE:
        return screen.text(f"ask.declare.{view.sale.direction}" if view.sale else "ask.declare")
    least = min((m for m in view.legal_actions if isinstance(m, king.Bid)), key=lambda m: m.worth)
    return screen.text("ask.bid", tricks=least.tricks, direction=least.direction)


def is_race(config: king.Config) -> bool:
    return False
