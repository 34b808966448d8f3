"""What a table of President shows."""

from collections.abc import Mapping, Sequence

from cardrules import president
from cardrules._core.cards import Card
from cardrules.messages import Language
from cardrules.pictures import _cards as cards
from cardrules.pictures._marks import padlock
from cardrules.pictures._scene import CHALK, Scene, Seat, label, notice, outcome
from cardrules.pictures._svg import GOLD, INK, at, text, width_of

_PILE = [(-128, -8, -11), (-78, -22, -5), (0, -12, 2)]
"""Where the last three plays lie, and at what angle."""


def scene(
    view: president.View,
    position: president.State | president.View,
    shown: Mapping[int, Sequence[Card]],
    names: Sequence[str],
    language: Language,
) -> Scene:
    rounds = view.config.rounds
    playable = [
        card
        for move in view.legal_actions
        if not isinstance(move, president.Pass)
        for card in move.cards
    ]
    return Scene(
        title=language.text("label.president"),
        subtitle=language.text(
            "label.round_of" if rounds else "label.round", round=view.deal_number + 1, rounds=rounds
        ),
        note=language.text(_order(view)),
        alarm=view.revolution,
        seats=[
            Seat(
                name=name,
                score=view.scores[seat],
                standing=language.title(view.titles[seat]) if view.titles else "",
                said=_said(view, seat, language),
                acting=seat in view.to_act,
                size=view.hand_sizes[seat],
                cards=as_held(view, shown[seat]) if seat in shown else None,
            )
            for seat, name in enumerate(names)
        ],
        nearest=view.seat or 0,
        middle=_middle(position, names, language),
        playable=playable if view.legal_actions else None,
    )


def as_held(view: president.View, hand: Sequence[Card]) -> Sequence[Card]:
    return president.by_strength(hand, revolution=view.revolution)


def _order(view: president.View) -> str:
    if view.reversed_for_trick:
        return "label.reversed" if view.revolution else "label.restored"
    return "label.revolution" if view.revolution else f"mode.{view.config.mode}"


def _said(view: president.View, seat: int, language: Language) -> str:
    if view.is_over:
        return ""
    for out in view.finished:
        if out.seat == seat:
            return language.title(out.title)
    return language.text("label.passed") if seat in view.passed else ""


def _middle(
    view: president.State | president.View, names: Sequence[str], language: Language
) -> str:
    if view.is_over:
        return outcome(view.winners, view.scores, names)
    if view.phase is president.Phase.EXCHANGE:
        step = min(150, 480 / len(view.exchanges))
        swaps = [
            at(
                step * (place - (len(view.exchanges) - 1) / 2),
                0,
                _swap(swap, names),
                scale=step / 150,
            )
            for place, swap in enumerate(view.exchanges)
        ]
        return at(0, -92, notice(language.text("label.exchange"), ())) + "".join(swaps)
    if view.top is None:
        return at(0, -12, cards.EMPTY)
    plays = view.trick[-len(_PILE) :]
    pile = [
        at(x, y, _spread(play, covered=play is not plays[-1]), turn=turn)
        for play, (x, y, turn) in zip(plays, _PILE[-len(plays) :], strict=True)
    ]
    top = text(0, 84, names[view.top.seat], 16, CHALK, room=200, bold=True)
    return at(26 * (len(plays) - 1), 0, *pile, top, _marks(view, language))


def _marks(view: president.State | president.View, language: Language) -> str:
    """What rules have left on the trick, such as a lock on its suits."""
    if not view.marks:
        return ""
    words = " · ".join(language.mark(president, mark) for mark in sorted(view.marks))
    lock = padlock(-min(width_of(words, 14), 360) / 2 - 24, 0, GOLD) * ("suit_lock" in view.marks)
    return at(0, 118, lock, label(words, GOLD, INK, room=360))


def _spread(play: president.Play, *, covered: bool) -> str:
    """A sequence lies in order, with each joker in the place of the card that it stands for."""
    jokers = [card for card in play.cards if card.is_joker]
    stand_ins = dict(zip(jokers, play.stand_ins, strict=False))
    places = {stand_ins.get(card, card): card for card in play.cards}
    faces = [
        cards.face(places[place], dimmed=covered, stand_in=stand_ins.get(places[place]))
        for place in president.by_strength(places)
    ]
    scale = min(1, 7 / len(faces)) * (0.85 if covered else 1)
    return at(0, 0, cards.fan(faces, 30, bend=min(4, 16 / len(faces))), scale=scale)


def _swap(swap: president.Exchanged, names: Sequence[str]) -> str:
    sides = [cards.face(card) for card in swap.cards] if swap.cards else [cards.BACK] * swap.count
    return (
        at(0, -12, cards.fan(sides, 34, bend=6), scale=0.66)
        + text(0, 56, names[swap.giver], 15, CHALK, room=140)
        + text(0, 77, f"→ {names[swap.receiver]}", 15, CHALK, room=140, bold=True)
    )
