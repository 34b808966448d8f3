"""What a table of King shows."""

import textwrap
from collections.abc import Mapping, Sequence

from cardrules import king
from cardrules._core.cards import Card, Suit
from cardrules.messages import Language
from cardrules.pictures import _cards as cards
from cardrules.pictures._scene import Scene, Seat, notice, outcome
from cardrules.pictures._svg import at, numeral

_ALTERNATING = (Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES, Suit.HEARTS)
_MOST_LINES, _LINE = 6, 48
_CROSS = [(4, 34, -3), (-96, -12, -8), (-4, -62, 3), (96, -12, 8)]
"""Where each seat's card lies, and at what angle, clockwise from the nearest seat's."""


def scene(
    view: king.View,
    position: king.State | king.View,
    shown: Mapping[int, Sequence[Card]],
    names: Sequence[str],
    language: Language,
) -> Scene:
    playable = [move.card for move in view.legal_actions if isinstance(move, king.Play)]
    return Scene(
        title=language.text("label.king"),
        subtitle=language.text(
            "label.hand_of", hand=view.deal_number + 1, hands=len(view.config.schedule)
        ),
        note=contract_name(view.contract, view.declaration, language),
        trump=view.trump,
        seats=[
            Seat(
                name=name,
                score=view.scores[seat],
                standing=_standing(view, seat, language),
                said=_said(view, seat, language),
                acting=seat in view.to_act,
                size=view.hand_sizes[seat],
                cards=as_held(view, shown[seat]) if seat in shown else None,
            )
            for seat, name in enumerate(names)
        ],
        nearest=view.seat or 0,
        middle=_middle(view, names, language),
        playable=playable or None,
    )


def contract_name(
    contract: king.Contract | king.Terms, declaration: king.Declare | None, language: Language
) -> str:
    way = language.text(f"direction.{declaration.direction}") if declaration else ""
    return f"{language.contract(contract)} {way}".strip()


def sale_terms(sale: king.Sale, names: Sequence[str], language: Language) -> str:
    return language.text(
        "label.sale", names, buyer=sale.buyer, tricks=sale.tricks, direction=sale.direction
    )


def as_held(view: king.View, hand: Sequence[Card]) -> Sequence[Card]:
    return sorted(hand, key=lambda card: (_ALTERNATING.index(card.suit), card.rank))


def _offer(offer: king.Bid | king.Counter | king.Pass, language: Language) -> str:
    if isinstance(offer, king.Pass):
        return language.text("label.passed")
    return language.text("label.offer", tricks=offer.tricks, direction=offer.direction)


def _standing(view: king.View, seat: int, language: Language) -> str:
    if view.is_over:
        return ""
    if view.phase is not king.Phase.PLAY:
        return language.text("label.owner") if seat == view.owner else ""
    tricks = f"{language.text('label.tricks')}: {view.tricks_won[seat]}"
    points = view.points[seat]
    return f"{tricks} · {numeral(points, signed=True)}" if points else tricks


def _said(view: king.View, seat: int, language: Language) -> str:
    if view.phase in (king.Phase.PLAY, king.Phase.OVER):
        return ""
    for move in (view.counter, *reversed(view.bids)):
        if move and move.seat == seat:
            return _offer(move, language)
    return ""


def _middle(view: king.View, names: Sequence[str], language: Language) -> str:
    if view.is_over:
        return outcome(view.winners, view.scores, names)
    if view.phase is not king.Phase.PLAY:
        return notice(language.text("label.auction"), _bargain(view, names, language))
    if not view.trick and not view.last_trick:
        goal = _lines(language.goal(view.contract))
        return notice(contract_name(view.contract, view.declaration, language), goal)
    drawn = []
    for play in view.trick or view.last_trick:
        x, y, turn = _CROSS[(play.seat - (view.seat or 0)) % len(_CROSS)]
        face = cards.face(play.card, dimmed=not view.trick)
        drawn.append(at(x, y, cards.SHADOW, face, turn=turn, scale=0.86))
    return at(0, 0, *drawn, scale=1 if view.trick else 0.75)


def _lines(goal: str) -> list[str]:
    """A sentence to a line, or as much of a long goal as the middle of the table holds."""
    sentences = goal.replace(". ", ".\n").splitlines()
    lines = [line for sentence in sentences for line in textwrap.wrap(sentence, _LINE)]
    if len(lines) <= _MOST_LINES:
        return lines
    return textwrap.wrap(goal, _LINE, max_lines=_MOST_LINES, placeholder=" …")


def _bargain(view: king.View, names: Sequence[str], language: Language) -> list[str]:
    if sale := view.sale:
        return [sale_terms(sale, names, language)]
    if view.phase is king.Phase.DECLARE:
        if view.high_bid:
            refusal = king.Refused(view.history[-1].seat)
            return [language.event(refusal, names)]
        return [language.event(king.AuctionEnded(view.first_seat, None), names)]
    offers = (view.high_bid, view.counter)
    return [f"{names[offer.seat]}: {_offer(offer, language)}" for offer in offers if offer]
