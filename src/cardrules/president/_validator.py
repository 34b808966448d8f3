"""The one validator, behind both ``apply`` and ``why_illegal``, for a state or a view."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cardrules._core.errors import IllegalAction, RuleError
from cardrules._core.house_rules import rule_name
from cardrules._core.refusals import wrong_type
from cardrules.president._actions import Abandon, Action, End, Give, Move, Pass, Play, Timeout
from cardrules.president._cards import cards_in
from cardrules.president._config import Config, Mode
from cardrules.president._masks import pack
from cardrules.president._plays import plays_in
from cardrules.president._refusals import Refusal, refuse
from cardrules.president._tables import Node

if TYPE_CHECKING:
    from cardrules.president._state import State
    from cardrules.president._view import View


def check(
    position: State | View, action: Action, node: Node, held: Sequence[int], live: int, to_give: int
) -> IllegalAction | None:
    """A seat's hand is ``held[seat] & live``. All else that this reads is public."""
    if type(action) is Play:
        if action.seat not in position.to_act or to_give:
            return _out_of_place(position, action)
        if action._mask & held[action.seat] & live != action._mask:
            return _not_held(position.config, action, held[action.seat] & live)
        return None if node.edges[action._shape] else _no_edge(position.config, node, action)
    if type(action) is Pass:
        if action.seat not in position.to_act or to_give:
            return _out_of_place(position, action)
        return refuse(Refusal.MUST_OPEN) if position.top is None else None
    if type(action) is Give:
        if action.seat not in position.to_act or not to_give:
            return _out_of_place(position, action)
        return _check_gift(position.config, action, held[action.seat], to_give)
    return _check_host(position, action)


def _check_gift(config: Config, gift: Give, hand: int, to_give: int) -> IllegalAction | None:
    if gift._mask & ~hand:
        return _not_held(config, gift, hand)
    if len(gift.cards) != to_give:
        return refuse(Refusal.WRONG_COUNT, case="exchange", count=to_give, given=len(gift.cards))
    return None


def _check_host(position: State | View, action: Timeout | End | Abandon) -> IllegalAction | None:
    if not isinstance(action, Timeout | End | Abandon):
        raise wrong_type(action, "a President action")
    if position.is_over:
        return refuse(Refusal.GAME_OVER)
    if type(action) is End and position.config.rounds is not None:
        return refuse(Refusal.FIXED_LENGTH, rounds=position.config.rounds)
    return None


def _out_of_place(position: State | View, move: Move) -> IllegalAction:
    """Why this seat may not make this kind of move now."""
    seat, config, to_act = move.seat, position.config, position.to_act
    if position.is_over:
        return refuse(Refusal.GAME_OVER)
    if not 0 <= seat < config.players:
        return refuse(Refusal.NO_SUCH_SEAT, seat=seat, last_seat=config.players - 1)
    if (type(move) is Give) != bool(position.to_give):
        return refuse(Refusal.WRONG_PHASE, case=position.phase.value, to_act=to_act)
    if position.to_give or config.mode is not Mode.QUICK:
        return refuse(Refusal.NOT_YOUR_TURN, to_act=to_act)
    if seat in position.passed:
        return refuse(Refusal.NOT_YOUR_TURN, case="passed", to_act=to_act)
    case = "own_play" if position.hand_sizes[seat] else "out"
    return refuse(Refusal.NOT_YOUR_TURN, case=case, to_act=to_act)


def _not_held(config: Config, move: Play | Give, hand: int) -> IllegalAction:
    if unknown := cards_in(move._mask & ~pack(config.jokers)):
        return refuse(Refusal.CARD_NOT_HELD, case="not_in_pack", seat=move.seat, cards=unknown)
    return refuse(Refusal.CARD_NOT_HELD, seat=move.seat, cards=cards_in(move._mask & ~hand))


def _no_edge(config: Config, node: Node, play: Play) -> IllegalAction:
    """Why the table has no such play on this pile."""
    shape = node.shape(play._shape)
    if shape is None:
        return _no_play(config, play)
    if refused := node.why_not(shape):
        return _with_legal_reading(refused, config, node, play)
    names = ", ".join(map(rule_name, config.house_rules))
    raise RuleError(f"A hook must be pure, but one of {names} changed its answer about {play}.")


def _with_legal_reading(
    refused: IllegalAction, config: Config, node: Node, play: Play
) -> IllegalAction:
    """If the same cards are legal with a joker standing for another card, the refusal says so."""
    for other in plays_in(config, play.seat, play._mask) if play.stand_ins else ():
        if other.cards == play.cards and node.edges[other._shape]:
            cards = other._cards_text()
            message = f"{refused} A joker can stand for another card: play {cards}."
            return IllegalAction(refused.code, message, {**refused.details, "legal_as": cards})
    return refused


def _no_play(config: Config, play: Play) -> IllegalAction:
    if play.cards[-1].is_joker and not config.wild_jokers:
        return refuse(Refusal.MIXED_RANKS, case="not_wild", cards=play.cards)
    if play.stand_ins and (config.sequences or not play._shape):
        cards = tuple(card for card in play.cards if not card.is_joker)
        return refuse(Refusal.MIXED_RANKS, case="stand_ins", cards=cards, stand_ins=play.stand_ins)
    if config.sequences:
        return refuse(Refusal.MIXED_RANKS, case="sequences", cards=play.cards)
    return refuse(Refusal.MIXED_RANKS, cards=play.cards)
