"""From a player's few words to a move of President."""

from collections import Counter
from collections.abc import Sequence

from cardrules import president
from cardrules._core.cards import JOKERS, Card, Suit, first_repeat
from cardrules._core.errors import FormatError
from cardrules.messages._president import is_sequence
from cardrules.messages._typed.words import Joker, Named, Token, Unclear, Vocabulary, chosen
from cardrules.messages._wording import as_laid

_Laying = president.Play | president.Give


def move(
    view: president.View,
    seat: int,
    tokens: Sequence[Token],
    words: Vocabulary,
    names: Sequence[str],
) -> president.Move:
    if tokens == ["pass"]:
        return president.Pass(seat)
    verb = tokens[0] if tokens[0] in ("play", "give") else None
    giving = verb == "give" or (verb is None and view.phase is president.Phase.EXCHANGE)
    if giving and not view.config.jokers:  # Here JK can only be a jack and a king.
        tokens = [part for token in tokens for part in ("jk" if token == "jk" else [token])]
    named, jokers = words.cards_and_jokers(tokens[1:] if verb else tokens)
    if view.top and not is_sequence(view.top) and not giving:
        named, jokers = _as_many_as_on_top(view, len(view.top.cards), named, jokers)
    cards = [*chosen(_in_one_suit(view, named), view.hand), *_jokers_held(view, jokers)]
    stand_ins = _stand_ins(named, jokers, cards)
    if giving and stand_ins:
        raise Unclear("play.stand_in_given")
    usual = president.Give(seat, cards) if giving else _play(seat, cards, stand_ins)
    return _the_one_meant(view, usual, named, jokers)


def _as_many_as_on_top(
    view: president.View, count: int, named: list[Named], jokers: list[Joker]
) -> tuple[list[Named], list[Joker]]:
    """On a pair, 8 is as good as 8 8. A joker is never spent unless it is named."""
    held = [card for card in view.hand if not card.is_joker]
    if len(named) == 1 and named[0].suit is None and not jokers:
        return named * max(min(count, sum(card.rank is named[0].rank for card in held)), 1), []
    if jokers == [Joker()] and not named:
        return [], jokers * max(min(count, len(view.hand) - len(held)), 1)
    return named, jokers


def _in_one_suit(view: president.View, named: list[Named]) -> list[Named]:
    """In 5 6 7, the ranks take a suit in which all are held, if there is one."""
    if view.config.sequences and view.phase is president.Phase.PLAY:
        for suit in Suit:
            cards = {Card(rank, own or suit) for rank, own in named}
            is_one_suit = all(card.suit is suit for card in cards)
            if is_one_suit and len(cards) == len(named) > 1 and cards <= set(view.hand):
                return [Named(rank, suit) for rank, _ in named]
    return named


def _jokers_held(view: president.View, jokers: Sequence[Joker]) -> list[Card]:
    """The card for each joker that was typed, in that order."""
    if jokers and not view.config.jokers:
        raise Unclear("play.no_jokers")
    told = [joker.card for joker in jokers if joker.card]
    if twice := first_repeat(told):
        raise Unclear("play.twice", card=twice)
    spare = [card for card in JOKERS if card in view.hand and card not in told]
    if len(spare) < len(jokers) - len(told):
        held = sum(card in view.hand for card in JOKERS)
        raise Unclear("play.too_few_jokers" if held else "play.no_joker_held", count=held)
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


def _play(seat: int, cards: Sequence[Card], stand_ins: Sequence[Card]) -> president.Play:
    if stand_ins and all(card.is_joker for card in cards):
        raise Unclear("play.stand_in_alone")
    if twice := first_repeat([*cards, *stand_ins]):
        raise Unclear("play.stand_in_twice", card=twice)
    try:
        return president.Play(seat, cards, stand_ins)
    except FormatError:
        raise Unclear from None


def _the_one_meant(
    view: president.View, usual: _Laying, named: Sequence[Named], jokers: Sequence[Joker]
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
        key = president.action_key(each, view.config)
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
    stand_ins = laying.stand_ins if isinstance(laying, president.Play) else ()
    return (
        (len(naturals), len(laying.cards)) == (len(named), len(named) + len(jokers))
        and all(joker.card in laying.cards for joker in jokers if joker.card)
        and _are_among(named, naturals)
        and _are_among([joker.stand_in for joker in jokers if joker.stand_in], stand_ins)
    )


def _are_among(named: Sequence[Named], cards: Sequence[Card]) -> bool:
    has_ranks = Counter(rank for rank, _ in named) <= Counter(card.rank for card in cards)
    return has_ranks and all(Card(rank, suit) in cards for rank, suit in named if suit)
