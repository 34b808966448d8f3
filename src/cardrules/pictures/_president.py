"""What a table of President shows."""

from collections.abc import Mapping, Sequence

import attrs

from cardrules import president
from cardrules._core.cards import Card
from cardrules.messages import Language
from cardrules.pictures import _cards as cards
from cardrules.pictures._scene import CHALK, Scene, Seat, notice, outcome
from cardrules.pictures._svg import at, text

_PILE = [(-128, -8, -11), (-78, -22, -5), (0, -12, 2)]
"""Where the last three plays lie, and at what angle."""


def seen_from_above(state: president.State) -> president.View:
    return attrs.evolve(president.view(state, None), exchanges=state.exchanges)


def scene(
    view: president.View,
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
        note=language.text("label.revolution" if view.revolution else f"mode.{view.config.mode}"),
        alarm=view.revolution,
        seats=[
            Seat(
                name=name,
                score=view.scores[seat],
                standing=language.title(view.titles[seat]) if view.titles else "",
                said=_said(view, seat, language),
                acting=seat in view.to_act,
                size=view.hand_sizes[seat],
                cards=president.by_strength(shown[seat], revolution=view.revolution)
                if seat in shown
                else None,
            )
            for seat, name in enumerate(names)
        ],
        nearest=view.seat or 0,
        middle=_middle(view, names, language),
        playable=playable if view.legal_actions else None,
    )


def _said(view: president.View, seat: int, language: Language) -> str:
    if view.is_over:
        return ""
    for out in view.finished:
        if out.seat == seat:
            return language.title(out.title)
    return language.text("label.passed") if seat in view.passed else ""


def _middle(view: president.View, names: Sequence[str], language: Language) -> str:
    if view.is_over:
        return outcome(view.winners, view.scores, names)
    if view.phase is president.Phase.EXCHANGE:
        swaps = [
            at(150 * place - 75 * (len(view.exchanges) - 1), 0, _swap(swap, names))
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
    return at(26 * (len(plays) - 1), 0, *pile, top)


def _spread(play: president.Play, *, covered: bool) -> str:
    faces = [cards.face(card, dimmed=covered) for card in play.cards]
    return at(0, 0, cards.fan(faces, 30, bend=4), scale=0.85 if covered else 1)


def _swap(swap: president.Exchanged, names: Sequence[str]) -> str:
    sides = [cards.face(card) for card in swap.cards] if swap.cards else [cards.BACK] * swap.count
    return (
        at(0, -12, cards.fan(sides, 34, bend=6), scale=0.66)
        + text(0, 56, names[swap.giver], 15, CHALK, room=140)
        + text(0, 77, f"→ {names[swap.receiver]}", 15, CHALK, room=140, bold=True)
    )
