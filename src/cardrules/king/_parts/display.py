"""What King shows and asks, at the terminal, in a picture and on a web page."""

import collections
from collections.abc import Iterable, Sequence

import attrs

from cardrules._core import display
from cardrules._core.cards import Card, Suit
from cardrules._core.display import (
    Kind,
    Row,
    Scene,
    Seat,
    Words,
    points_text,
    suit_letters,
    usual_kind,
)
from cardrules._core.refusals import wrong_type
from cardrules.king._actions import Bid, Choose, Counter, Declare, Move, Pass, Play
from cardrules.king._arithmetic import SEATS, TRICKS
from cardrules.king._choosing import Pool
from cardrules.king._config import Config, first_seat_in
from cardrules.king._contracts import Contract, Terms, has_trumps
from cardrules.king._events import (
    Accepted,
    AuctionEnded,
    BidMade,
    Countered,
    Dealt,
    Event,
    Passed,
    Played,
    Refused,
    TrickWon,
)
from cardrules.king._offer import Direction, Sale
from cardrules.king._round import Phase
from cardrules.king._scoring import Result
from cardrules.king._sheet import ScoreSheet
from cardrules.king._sheet_rows import SheetRow, pool_after
from cardrules.king._state import State, View

is_trick_taking = True
signs_points = True
texts: dict[str, dict[str, str]] = {}
"""None of its own, since the language files have them."""

_ALTERNATING = (Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES, Suit.HEARTS)
"""A player keeps the two red suits apart."""
_KINDS: dict[type, Kind] = {
    Dealt: Kind.DEAL,
    Played: Kind.PLAY,
    TrickWon: Kind.TRICK,
    **dict.fromkeys([BidMade, Passed, AuctionEnded, Countered, Accepted, Refused], Kind.MOVE),
}


def scene(view: View, say: Words) -> Scene:
    in_play = view.phase is Phase.PLAY
    playable = frozenset(move.card for move in view.legal_actions if isinstance(move, Play))
    caption, long_caption = _captions(view.contract, view.owner, view.declaration, say)
    goal = _goal(view.contract, say)
    prompt, typed_prompt = _prompts(view, say) if view.legal_actions else ("", "")
    choices = _choices(view, say)
    notice: tuple[str, ...]
    if view.contract is None:
        left = (each.replace(" ", "\N{NO-BREAK SPACE}") for each in _counted(view.remaining, say))
        notice = (caption, ", ".join(left))
    elif view.terms or in_play:
        notice = (caption, goal)
    else:
        notice = (say("label.auction"), *_bargain(view, say))
    if view.terms and view.trump:
        long_caption += f", {say.language.suit(view.trump)}"
    return Scene(
        title=say("label.hand_of", hand=view.deal_number + 1, hands=len(view.config.schedule)),
        seats=tuple(_seat(view, seat, say) for seat in range(SEATS)),
        hand=tuple(sorted(view.hand, key=lambda it: (_ALTERNATING.index(it.suit), it.rank))),
        playable=playable or None,
        winners=view.winners if any(view.scores) else (),
        caption=caption,
        long_caption=long_caption,
        trump=view.trump,
        goal=goal,
        tally=_tally(view, say),
        trick_name=say("play.trick", trick=TRICKS + 1 - max(view.hand_sizes)) * in_play,
        trick=_laid_out(view.trick),
        last_trick=_laid_out(view.last_trick),
        notice=() if view.is_over or view.trick or view.last_trick else notice,
        reminder=_price_paid(view, say),
        prompt=prompt,
        typed_prompt=typed_prompt,
        choices=choices,
        preselected=_first_counter(view, [move for move, _ in choices]),
    )


def rows(match: State | ScoreSheet | Iterable[Result], say: Words) -> list[Row]:
    """King's score is also kept on paper, and as a list of results."""
    if isinstance(match, ScoreSheet):
        return _rows_on_paper(match, say)
    if isinstance(match, State):
        done = rows(match.results, say)
        if match.config.free_order:
            return _rows_so_far(match, done, say)
        schedule = list(enumerate(match.config.schedule))
        to_come = schedule[match.results[-1].deal_number + 1 if done else match.deal_number :]
        return done + [_row(number, contract, say) for number, contract in to_come]
    results = list(match) if isinstance(match, Iterable) else None
    if results is None or not all(isinstance(result, Result) for result in results):
        raise wrong_type(match, "a state, a king.State's results or a king.ScoreSheet")
    return [
        _row(it.deal_number, it.contract, say, it.first_seat, it.scores, it.declaration, it.sale)
        for it in results
    ]


def kind(event: Event) -> Kind:
    return _KINDS.get(type(event)) or usual_kind(event)


def dealt(event: Dealt, config: Config, say: Words) -> tuple[str, Sequence[Sequence[Card] | None]]:
    return _goal(event.contract, say), event.hands


def typing_help(view: View, say: Words) -> list[str]:
    other = next(name for seat, name in enumerate(say.names) if seat != view.seat)
    config, topics = view.config, ["card"]
    if config.free_order or any(map(has_trumps, config.schedule)):
        topics.append("choose")
    if Contract.FESTA in config.schedule:
        ways = "" if config.allow_down else ".up"
        topics += [f"bid{ways}", "answer", f"declare{ways}", "lead"]
    return [say(f"help.king.{topic}", name=other.lower()) for topic in topics]


def is_race(config: Config) -> bool:
    return False


def _goal(contract: Contract | Terms | None, say: Words) -> str:
    return say.language.goal(contract) if contract else ""


def _counted(contracts: Iterable[Contract | Terms], say: Words) -> list[str]:
    """Each name once, with how many there are of it: ``No tricks ×2``."""
    counts = collections.Counter(map(say.language.contract, contracts))
    return [
        name if n == 1 else say("label.times", name=name, count=n) for name, n in counts.items()
    ]


def _captions(
    contract: Contract | Terms | None, owner: int | None, way: Declare | SheetRow | None, say: Words
) -> tuple[str, str]:
    """A hand's name, in brief and in full: ``Festa up``, and ``Festa (Ana), up in hearts``."""
    name = say.language.contract(contract) if contract else say("label.choice")
    if way is None or way.direction is None:
        return name, name if owner is None else say("play.festa", owner=owner)
    trump = way.trump if isinstance(way, Declare) else None
    key = "tell.festa.trumps" if trump else "tell.festa"
    in_full = say(key, owner=owner, direction=way.direction, trump=trump)
    return f"{name} {say(f'direction.{way.direction}')}", in_full


def _seat(view: View, seat: int, say: Words) -> Seat:
    is_buyer = view.sale is not None and seat == view.sale.buyer
    role = say("label.owner") if seat == view.owner else say("label.buyer") * is_buyer
    if view.is_over:
        standing = said = ""
    elif view.phase is Phase.PLAY:
        standing, said = f"{say('label.tricks')}: {view.tricks_won[seat]}", role
        if points := view.points[seat]:
            standing += f" · {points_text(points, signed=True).replace('-', '−')}"
    else:
        last = _last_word(view, seat)
        standing, said = role, _offer(last, say) if last else ""
    return Seat(view.scores[seat], view.hand_sizes[seat], standing, said, seat in view.to_act)


def _tally(view: View, say: Words) -> tuple[str, tuple[str, ...]] | None:
    """In play the hand's points so far, and in an auction each seat's last word."""
    if view.phase is Phase.CHOOSE:
        return None
    if view.phase is Phase.PLAY:
        return say("play.so_far"), tuple(points_text(points, signed=True) for points in view.points)
    last_words = (_last_word(view, seat) for seat in range(SEATS))
    return say("label.auction"), tuple(_priced(last, say) if last else "" for last in last_words)


def _laid_out(plays: Iterable[Play]) -> tuple[display.Play, ...]:
    return tuple(display.Play(play.seat, (play.card,)) for play in plays)


# The auction


def _last_word(view: View, seat: int) -> Bid | Counter | Pass | None:
    latest_first = (view.counter, *reversed(view.bids))
    return next((move for move in latest_first if move and move.seat == seat), None)


def _offer(move: Bid | Counter | Pass, say: Words) -> str:
    if isinstance(move, Pass):
        return say("label.passed")
    return say("label.offer", tricks=move.tricks, direction=move.direction)


def _priced(move: Bid | Counter | Pass, say: Words) -> str:
    offer = _offer(move, say)
    return offer if isinstance(move, Pass) else say("label.worth", offer=offer, points=move.worth)


def _sold(sale: Sale, say: Words) -> str:
    return say("label.sale", buyer=sale.buyer, tricks=sale.tricks, direction=sale.direction)


def _price_paid(view: View, say: Words) -> str:
    """The sale and what it cost, until the buyer has declared."""
    if view.sale is None or view.phase is not Phase.DECLARE:
        return ""
    return say("label.worth", offer=_sold(view.sale, say), points=view.sale.worth) + "."


def _bargain(view: View, say: Words) -> list[str]:
    """The offers that stand, or how the auction ended."""
    if view.sale:
        return [_sold(view.sale, say)]
    if view.phase is not Phase.DECLARE:
        offers = (view.high_bid, view.counter)
        return [f"{say.names[offer.seat]}: {_offer(offer, say)}" for offer in offers if offer]
    if view.high_bid:
        return [say.language.event(Refused(view.history[-1].seat), say.names)]
    return [say.language.event(AuctionEnded(view.first_seat, None), say.names)]


# What a seat is asked


def _prompts(view: View, say: Words) -> tuple[str, str]:
    """What a player is asked who points at cards and buttons, and one who types."""
    first = view.legal_actions[0]
    if isinstance(first, Play):
        card = first.card
        example = say(f"rank.{card.rank}.symbol").lower() + say(f"suit.{card.suit}.letter")
        typed = say("ask.card", example=example, letters=suit_letters(say))
        goal = say.language.goal(view.contract) if view.terms else ""
        return f"{say('prompt.turn')} {goal}".strip(), typed
    if view.phase is Phase.CHOOSE:
        return _choice_prompts(view, say)
    ways = "" if view.config.allow_down else ".up"
    if view.phase is Phase.DECLARE:
        key = f"ask.declare.{view.sale.direction}" if view.sale else f"ask.declare{ways}"
        return say("prompt.turn"), say(key)
    offer = view.counter or view.high_bid
    if offer and view.phase in (Phase.OFFER, Phase.COUNTER):
        facts = {"tricks": offer.tricks, "direction": offer.direction, "points": offer.worth}
        pointed = say(f"prompt.{view.phase}", seat=offer.seat, **facts)
        return pointed, say(f"ask.{view.phase}", seat=offer.seat, **facts)
    bids = [move for move in view.legal_actions if isinstance(move, Bid)]
    if least := min(bids, key=lambda bid: bid.worth, default=None):
        return say("prompt.turn"), say(
            f"ask.bid{ways}", tricks=least.tricks, direction=least.direction
        )
    return say("prompt.turn"), say("prompt.turn")


def _choice_prompts(view: View, say: Words) -> tuple[str, str]:
    if view.contract:
        return say("prompt.trumps"), say("ask.trumps")
    names = []
    for contract in Pool(view.config, view.previous_contracts).choices:
        name = say.language.contract(contract)
        names.append(say("ask.with_suit", contract=name) if has_trumps(contract) else name)
    return say("prompt.choose"), say("ask.contract", list=names)


def _choice_label(view: View, move: Choose, say: Words) -> str:
    contract = next(each for each in view.config.schedule if str(each) == move.contract)
    name = say.language.contract(contract)
    return f"{name}, {_trump_label(move.trump, say)}" if has_trumps(contract) else name


def _trump_label(trump: Suit | None, say: Words) -> str:
    return say.language.suit(trump) if trump else say("label.no_trump").lower()


def _choices(view: View, say: Words) -> tuple[tuple[Move, str], ...]:
    """The contracts, the offers, or the ways to declare. Who leads is a choice of its own."""
    choices: list[tuple[Move, str]] = []
    for move in view.legal_actions:
        if isinstance(move, Bid | Counter):
            choices.append((move, _priced(move, say)))
        elif isinstance(move, Choose):
            choices.append((move, _choice_label(view, move, say)))
        elif isinstance(move, Declare) and move.lead == view.seat:
            way = say(f"direction.{move.direction}")
            if move.direction is Direction.UP:
                way += f", {_trump_label(move.trump, say)}"
            choices.append((move, way))
    return tuple(choices)


def _first_counter(view: View, moves: Sequence[Move]) -> int:
    """The place of the least counter above the bid, in its direction if any is, or the nearest."""
    bid, counters = view.high_bid, [move for move in moves if isinstance(move, Counter)]
    if not bid or not counters:
        return 0

    def distance(counter: Counter) -> tuple[bool, bool, int]:
        gain = counter.worth - bid.worth
        return gain <= 0, counter.direction is not bid.direction, abs(gain)

    return moves.index(min(counters, key=distance))


# The score sheet


def _rows_on_paper(sheet: ScoreSheet, say: Words) -> list[Row]:
    written = [
        _row(hand.deal_number, hand.contract, say, hand.owner, scores, row, row.sale)
        for hand, row, scores in zip(sheet.hands, sheet.rows, sheet.points, strict=False)
    ]
    if sheet.config.free_order:
        pool = pool_after(sheet.config, sheet.hands)
        return _with_choosers(written, sheet.config, say) + _left_to_choose(pool, say)
    to_come = sheet.hands[len(written) :]
    return written + [_row(hand.deal_number, hand.contract, say, hand.owner) for hand in to_come]


def _rows_so_far(state: State, done: list[Row], say: Words) -> list[Row]:
    """In a free order: the finished hands, any that is chosen and not scored, and what is left."""
    if state.is_over:
        return _with_choosers(done, state.config, say)
    pool = Pool(state.config, state.previous_contracts)
    if state.contract:
        pool = pool.after(state.contract)
        done = [*done, _row(state.deal_number, state.contract, say, state.first_seat)]
    return _with_choosers(done, state.config, say) + _left_to_choose(pool, say)


def _with_choosers(hands: list[Row], config: Config, say: Words) -> list[Row]:
    named = []
    for row in hands:
        seat = first_seat_in(config, row.deal_number or 0)
        in_full = say("tell.chosen", contract=row.name, seat=seat)
        long_name = in_full if row.owner is None else row.long_name
        named.append(attrs.evolve(row, chooser=seat, long_name=long_name))
    return named


def _left_to_choose(pool: Pool, say: Words) -> list[Row]:
    """The contracts that are left, and then how many of each kind every seat may still choose."""
    if not pool.remaining:
        return []
    by_kind = zip(*map(pool.shares, range(SEATS)), strict=True)
    return [Row(deal_number=None, name=name) for name in _counted(pool.remaining, say)] + [
        Row(deal_number=None, name=say(f"label.{kind}_left"), titles=tuple(map(str, shares)))
        for kind, shares in zip(("positive", "negative"), by_kind, strict=True)
    ]


def _row(
    deal_number: int,
    contract: Contract | Terms | None,
    say: Words,
    first_seat: int | None = None,
    scores: tuple[int, ...] = (),
    way: Declare | SheetRow | None = None,
    sale: Sale | None = None,
) -> Row:
    owner = first_seat if contract is Contract.FESTA else None
    name, long_name = _captions(contract, owner, way, say)
    return Row(
        deal_number=deal_number,
        name=name,
        long_name=long_name,
        scores=scores,
        owner=owner,
        buyer=sale.buyer if sale else None,
        trump=way.trump if isinstance(way, Declare) else None,
        note=_sold(sale, say) if sale else "",
    )
