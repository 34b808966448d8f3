"""President in words: which text tells each event and move, and how a typed move is read."""

from collections import Counter
from collections.abc import Sequence

from cardrules._core.cards import Card, Suit, first_repeat
from cardrules._core.errors import FormatError, IllegalAction
from cardrules._core.typed_words import (
    Joker,
    Named,
    Token,
    Unclear,
    Vocabulary,
    check_repeats,
    chosen,
    left_of,
)
from cardrules._core.wording import Case, Name, Phrase, as_laid
from cardrules.president._actions import Action, Give, Move, Pass, Play
from cardrules.president._config import Mode
from cardrules.president._events import (
    Bound,
    Dealt,
    DirectionChanged,
    Event,
    Exchanged,
    HandedOn,
    PassedOver,
    Played,
    Revolution,
    Scored,
    Skipped,
    TimedOut,
    Title,
    TrickClosed,
    WentOut,
)
from cardrules.president._pack import by_strength
from cardrules.president._plays import action_key
from cardrules.president._refusals import SENTENCES as SENTENCES
from cardrules.president._round import Phase
from cardrules.president._state import View

WORDS: dict[type, str] = {Title: "title.{}", Mode: "mode.{}"}
CONSTANTS: dict[str, dict[str, int]] = {}

_Laying = Play | Give


def move_case(action: Action) -> Case:
    return "", {"cards": as_laid(action)} if isinstance(action, Play) else {}


def advice(refusal: IllegalAction) -> Phrase | None:
    """How the same cards could be played with another stand-in, or when a pass is allowed."""
    if cards := refusal.details.get("legal_as"):
        return Phrase("joker.legal_as", {"cards": as_laid(Play(0, str(cards)))})
    return Phrase("president.must_play", {}) if refusal.details.get("must_play") else None


def told_in_full(value: object) -> tuple[Phrase, list[Phrase]] | None:
    """No option of President has a value that is more than a word."""
    return None


def _is_sequence(play: Play) -> bool:
    return len({card.rank for card in play.cards + play.stand_ins if not card.is_joker}) > 1


def event_case(event: Event) -> Case:
    match event:
        case Dealt():
            return "", {"round": event.deal_number + 1}
        case Exchanged():
            case = (".forced" if event.forced else "") + ("" if event.cards else ".hidden")
            return case, {"cards": by_strength(event.cards or ())}
        case Played():
            return "", {"cards": as_laid(event)}
        case Bound(rank=None) | Skipped(rank=None):
            return ".jokers", {}
        case Bound(count=count) | Skipped(count=count) if count > 2:
            return ".many", {}
        case HandedOn(cards=None):
            return ".hidden", {}
        case DirectionChanged(clockwise=True):
            return ".clockwise", {}
        case PassedOver(rule=rule):
            return "", {"rule": _rule(rule)}
        case Revolution(for_trick=True):
            return ".for_trick" if event.in_force else ".for_trick.counter", {}
        case Revolution(in_force=False):
            return ".counter", {}
        case TrickClosed(rule=str(rule)):
            return ".rule", {"rule": _rule(rule)}
        case TrickClosed():
            return f".{event.reason}", {}
        case WentOut(forfeited=forfeited) if forfeited:
            return ".fell", {}
        case WentOut(penalised=True):
            return ".penalised", {}
        case TimedOut(seat=None):
            return ".trick", {}
        case Scored(result):
            standings = tuple(
                Phrase("president.standing", {"seat": seat, "title": result.titles[seat]})
                for seat in result.ranking
            )
            return "", {"round": result.deal_number + 1, "standings": standings}
    return "", {}


def _rule(name: str) -> Name:
    return Name(f"president.rule.{name}", name)


def typed_move(
    view: View,
    seat: int,
    line: str,
    words: Vocabulary,
    names: Sequence[str],
) -> Move:
    """The move that a player means by ``8 8``, ``5 6 joker`` or ``pass``, legal or not."""
    tokens: list[Token] = words.tokens(line)
    if not tokens:
        raise Unclear
    if tokens == ["pass"]:
        return Pass(seat)
    verb = tokens[0] if tokens[0] in ("play", "give") else None
    giving = verb == "give" or (verb is None and view.to_give > 0)
    if giving and not view.config.jokers:  # Here JK can only be a jack and a king.
        tokens = [part for token in tokens for part in ("jk" if token == "jk" else [token])]
    named, jokers = words.cards_and_jokers(tokens[1:] if verb else tokens)
    if view.top and not _is_sequence(view.top) and not giving:
        named, jokers = _filled_out(view, _count_due(view, view.top), named, jokers)
    cards = [*chosen(_in_one_suit(view, named), view.hand), *_jokers_held(view, jokers)]
    stand_ins = _stand_ins(named, jokers, cards)
    if giving and stand_ins:
        raise Unclear("play.stand_in_given")
    usual = Give(seat, cards) if giving else _play(seat, cards, stand_ins)
    return _the_one_meant(view, usual, named, jokers)


def _count_due(view: View, top: Play) -> int:
    """How many cards an answer has: as many as the top play or, out of turn, as a jump."""
    jumps = () if view.seat in view.to_act else view.legal_actions
    return len(next((move for move in jumps if isinstance(move, Play)), top).cards)


def _filled_out(
    view: View, count: int, named: list[Named], jokers: list[Joker]
) -> tuple[list[Named], list[Joker]]:
    """On a pair, 8 is as good as 8 8. A joker is never spent unless it is named."""
    held = [card for card in view.hand if not card.is_joker]
    if len(named) == 1 and named[0].suit is None and not jokers:
        return named * max(min(count, sum(card.rank is named[0].rank for card in held)), 1), []
    if jokers == [Joker()] and not named:
        return [], jokers * max(min(count, len(view.hand) - len(held)), 1)
    return named, jokers


def _in_one_suit(view: View, named: list[Named]) -> list[Named]:
    """In 5 6 7, the ranks take a suit in which all are held, if there is one."""
    if view.config.sequences and view.phase is Phase.PLAY:
        for suit in Suit:
            cards = {Card(rank, own or suit) for rank, own in named}
            is_one_suit = all(card.suit is suit for card in cards)
            if is_one_suit and len(cards) == len(named) > 1 and cards <= set(view.hand):
                return [Named(rank, suit) for rank, _ in named]
    return named


def _jokers_held(view: View, jokers: Sequence[Joker]) -> list[Card]:
    """The card for each joker that was typed, in that order."""
    if jokers and not view.config.jokers:
        raise Unclear("play.no_jokers")
    told = [joker.card for joker in jokers if joker.card]
    check_repeats(told, view.hand)
    held = [card for card in view.hand if card.is_joker]
    spare = left_of(held, told)
    if len(spare) < len(jokers) - len(told):
        raise Unclear("play.too_few_jokers" if held else "play.no_joker_held", count=len(held))
    return [joker.card or spare.pop(0) for joker in jokers]


def _stand_ins(named: Sequence[Named], jokers: Sequence[Joker], cards: list[Card]) -> list[Card]:
    """A stand-in with no suit takes a sequence's, or one that a set has left."""
    naturals, stand_ins = cards[: len(named)], list[Card]()
    for rank, suit in (joker.stand_in for joker in jokers if joker.stand_in):
        suits = [suit] if suit else [*(card.suit for card in naturals), *Suit]
        could_be = [Card(rank, each) for each in suits]
        free = (card for card in could_be if card not in naturals + stand_ins)
        stand_ins.append(next(free, could_be[0]))
    return stand_ins


def _play(seat: int, cards: Sequence[Card], stand_ins: Sequence[Card]) -> Play:
    if stand_ins and all(card.is_joker for card in cards):
        raise Unclear("play.stand_in_alone")
    if twice := first_repeat([*set(cards), *stand_ins]):
        raise Unclear("play.stand_in_twice", card=twice)
    try:
        return Play(seat, cards, stand_ins)
    except FormatError:
        raise Unclear from None


def _the_one_meant(
    view: View, usual: _Laying, named: Sequence[Named], jokers: Sequence[Joker]
) -> _Laying:
    """The legal move that fits the words. Moves that the rules cannot tell apart count as one.

    If none fits, it is the ``usual`` reading, of which the game will say what is wrong.
    """
    fitting = [
        each
        for each in view.legal_actions
        if isinstance(each, type(usual)) and _fits(each, named, jokers)
    ]
    distinct: dict[object, _Laying] = {}
    for each in fitting:
        key = action_key(each, view.config)
        if key not in distinct or each == usual:
            distinct[key] = each
    choices = list(distinct.values())
    if len(choices) <= 1:
        return choices[0] if choices else usual
    if len({each.cards for each in choices}) == 1:
        raise Unclear("play.which_stand_in", choices, plays=[as_laid(each) for each in choices])
    raise Unclear("play.which_cards", choices, plays=[as_laid(each) for each in choices])


def _fits(laying: _Laying, named: Sequence[Named], jokers: Sequence[Joker]) -> bool:
    naturals = [card for card in laying.cards if not card.is_joker]
    stand_ins = laying.stand_ins if isinstance(laying, Play) else ()
    return (
        (len(naturals), len(laying.cards)) == (len(named), len(named) + len(jokers))
        and not left_of([joker.card for joker in jokers if joker.card], laying.cards)
        and _are_among(named, naturals)
        and _are_among([joker.stand_in for joker in jokers if joker.stand_in], stand_ins)
    )


def _are_among(named: Sequence[Named], cards: Sequence[Card]) -> bool:
    has_ranks = Counter(rank for rank, _ in named) <= Counter(card.rank for card in cards)
    return has_ranks and not left_of([Card(rank, suit) for rank, suit in named if suit], cards)
