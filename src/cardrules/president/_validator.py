"""Why an action is illegal. This one validator serves ``apply``, states and views."""

from collections.abc import Sequence

from cardrules._core.errors import IllegalAction
from cardrules._core.pack import CardSet, holds, once, without
from cardrules._core.refusals import not_your_seat, wrong_type
from cardrules.president._actions import Abandon, Action, End, Give, Move, Pass, Play, Timeout
from cardrules.president._plays import MOST_WILD_JOKERS, Reading
from cardrules.president._refusals import Refusal, refuse
from cardrules.president._round import Hand, Round


def why_not(round: Round, hands: Sequence[Hand | None], action: Action) -> IllegalAction | None:
    """The first refusal that applies. A view has ``None`` for the hands that it cannot see."""
    if not isinstance(action, (Play, Pass, Give)):
        return _why_not_host(round, action)
    in_turn = action.seat in round.to_act and isinstance(action, Give) == bool(round.pending)
    if not (in_turn or is_jump(round, action)):
        return _why_not_now(round, action)
    if isinstance(action, Pass):
        if not round.trick:
            return refuse(Refusal.MUST_OPEN)
        if not round.must_answer(action.seat):
            return None
    if (hand := hands[action.seat]) is None:
        return not_your_seat(action.seat)
    held = round.held(action.seat, hand)
    if isinstance(action, Play):
        return _why_not_play(round, held, action)
    if isinstance(action, Give):
        return _why_not_give(round, held, action)
    return refuse(Refusal.MUST_PLAY) if round.due_plays(action.seat, held) else None


def is_jump(round: Round, move: Move) -> bool:
    """Whether a seat of this table completes a four, which needs no turn (P36)."""
    if not (isinstance(move, Play) and round.is_open_to_jumps):
        return False
    is_seated = 0 <= move.seat < round.config.players
    return is_seated and round.pile._is_jump(round.rulebook.repertoire.read(move).shape)


def _why_not_play(round: Round, held: CardSet, play: Play) -> IllegalAction | None:
    reading = round.rulebook.repertoire.read(play)
    if not holds(held, reading.cards):
        return _not_held(round, held, play)
    if reading.shape is None:
        return _with_legal_reading(_no_play(round, play), round, reading)
    objection = round.rulebook.ruling(round.pile, reading.shape, round.bound).objection
    if objection is None:
        return None
    refused = _with_legal_reading(objection(), round, reading)
    if "legal_as" not in refused.details and round.must_answer(play.seat):
        return _adding(refused, "Here you may pass only if you have no answer.", must_play=True)
    return refused


def _with_legal_reading(refused: IllegalAction, round: Round, play: Reading) -> IllegalAction:
    """If the same cards are legal with a joker standing for another card, the refusal says so."""
    has_joker = play.cards & round.pack.jokers
    for other in round.legal_plays(play.move.seat, play.cards) if has_joker else ():
        if other.cards == play.cards:
            cards = other.move._cards_text()
            advice = f"A joker can stand for another card: play {cards}."
            return _adding(refused, advice, legal_as=cards)
    return refused


def _adding(refused: IllegalAction, advice: str, **details: object) -> IllegalAction:
    return IllegalAction(refused.code, f"{refused} {advice}", {**refused.details, **details})


def _why_not_give(round: Round, held: CardSet, gift: Give) -> IllegalAction | None:
    debt = round.pending[0]
    if not holds(held, round.pack.set_of(gift.cards)):
        return _not_held(round, held, gift)
    if len(gift.cards) != debt.count:
        counts = {"count": debt.count, "given": len(gift.cards)}
        return refuse(Refusal.WRONG_COUNT, case=debt.phase.value, **counts)
    return None


def _why_not_host(round: Round, action: Timeout | End | Abandon) -> IllegalAction | None:
    if not isinstance(action, Timeout | End | Abandon):
        raise wrong_type(action, "a President action")
    if round.is_over:
        return refuse(Refusal.GAME_OVER)
    if isinstance(action, End) and round.config.rounds is not None:
        return refuse(Refusal.FIXED_LENGTH, rounds=round.config.rounds)
    return None


def _why_not_now(round: Round, move: Move) -> IllegalAction:
    """Why this seat may not make this kind of move at this moment."""
    seat, players, to_act = move.seat, round.config.players, round.to_act
    if round.is_over:
        return refuse(Refusal.GAME_OVER)
    if not 0 <= seat < players:
        return refuse(Refusal.NO_SUCH_SEAT, seat=seat, last_seat=players - 1)
    if isinstance(move, Give) != bool(round.pending):
        return refuse(Refusal.WRONG_PHASE, case=round.phase.value, to_act=to_act)
    if round.pending or not round.turn.quick:
        return refuse(Refusal.NOT_YOUR_TURN, to_act=to_act)
    if seat in round.turn.passed:
        return refuse(Refusal.NOT_YOUR_TURN, case="passed", to_act=to_act)
    case = "own_play" if seat in round.turn.holding else "out"
    return refuse(Refusal.NOT_YOUR_TURN, case=case, to_act=to_act)


def _not_held(round: Round, held: CardSet, move: Play | Give) -> IllegalAction:
    pack = round.pack
    if strays := tuple(sorted(set(move.cards).difference(pack.deck))):
        return refuse(Refusal.CARD_NOT_HELD, case="not_in_pack", seat=move.seat, cards=strays)
    missing = without(pack.set_of(move.cards), held)
    if holds(held, missing):
        cards = pack.cards_in(once(missing))
        return refuse(Refusal.CARD_NOT_HELD, case="copies", seat=move.seat, cards=cards)
    return refuse(Refusal.CARD_NOT_HELD, seat=move.seat, cards=pack.cards_in(missing))


def _no_play(round: Round, play: Play) -> IllegalAction:
    """Why the cards are neither a set nor a sequence at this table."""
    config = round.config
    if play.cards[-1].is_joker and not config.wild_jokers:
        return refuse(Refusal.MIXED_RANKS, case="not_wild", cards=play.cards)
    if sum(card.is_joker for card in play.cards) > MOST_WILD_JOKERS:
        return refuse(Refusal.MIXED_RANKS, case="jokers", cards=play.cards)
    if play.stand_ins and (config.sequences or not round.rulebook.repertoire.shape_of(play)):
        cards = tuple(card for card in play.cards if not card.is_joker)
        return refuse(Refusal.MIXED_RANKS, case="stand_ins", cards=cards, stand_ins=play.stand_ins)
    if config.sequences:
        return refuse(Refusal.MIXED_RANKS, case="sequences", cards=play.cards)
    return refuse(Refusal.MIXED_RANKS, cards=play.cards)
