"""From a typed line to words and cards, in English and in the player's language."""

from __future__ import annotations

import difflib
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from cardrules._core.cards import JOKERS, Card, Rank, Suit, means_joker
from cardrules._core.printing import unaccented

if TYPE_CHECKING:
    from cardrules.messages import Language


class Named(NamedTuple):
    """A card as it was typed, with or without its suit."""

    rank: Rank
    suit: Suit | None


class Joker(NamedTuple):
    """A joker as it was typed: perhaps which of the two, and perhaps what it stands for."""

    card: Card | None = None
    stand_in: Named | None = None


class Unclear(Exception):
    """A line is not a move. It carries the key and the facts of what to tell the player."""

    def __init__(
        self, key: str = "play.unclear", choices: Sequence[object] = (), /, **facts: object
    ) -> None:
        self.key = key
        self.choices = tuple(choices)
        self.facts = facts


Token: TypeAlias = str | Suit | Rank
"""A keyword by its English name, a suit or a rank named in full, or else the word as typed."""

_WORD = re.compile(r"[=🃏]|[^\s,;.!'\"\[\]()=🃏]+")
_JOKERS = {str(joker).lower(): joker for joker in JOKERS}


def folded(text: str) -> str:
    return unaccented(text).casefold().replace("\ufe0f", "").replace("\ufe0e", "")


def words_in(text: str) -> list[str]:
    """The words of a text, without case, accents or punctuation."""
    return _WORD.findall(folded(text))


class Vocabulary:
    """The words of all these languages. Where two disagree, the later one wins."""

    def __init__(self, *languages: Language) -> None:
        self.languages = languages
        self._words: dict[str, Token] = {}
        self._ranks = {"t": Rank.TEN}
        self._suits = {suit.symbol: suit for suit in Suit}
        for each in languages:
            for key in each.texts:
                if key.startswith("word."):
                    spellings = folded(each.text(key)).split()
                    self._words |= dict.fromkeys(spellings, key.removeprefix("word."))
            self._words[folded(each.text("joker.symbol"))] = "joker"
            for suit in Suit:
                self._words[folded(each.suit(suit))] = suit
                self._suits[folded(each.text(f"suit.{suit}.letter"))] = suit
            for rank in Rank:
                self._words[folded(each.text(f"rank.{rank}"))] = rank
                self._ranks[folded(each.text(f"rank.{rank}.symbol"))] = rank
        self._card = re.compile(f"({_any_of(self._ranks)})({_any_of(self._suits)})?")

    def tokens(self, line: str) -> list[Token]:
        """In Portuguese ``p`` is both to pass and clubs. Among other words it is the suit."""
        typed = words_in(line)
        found = [
            token
            for word in typed
            for token in ([word] if word in self._suits and typed[1:] else self._read(word))
        ]
        return [token for token in found if token != "filler"]

    def suit(self, token: Token) -> Suit | None:
        return token if isinstance(token, Suit) else self._suits.get(str(token))

    def cards(self, tokens: Sequence[Token]) -> list[Named]:
        """As :meth:`cards_and_jokers`, for a game with no jokers."""
        named, jokers = self.cards_and_jokers(tokens)
        if jokers:
            raise Unclear("play.no_jokers")
        return named

    def cards_and_jokers(self, tokens: Sequence[Token]) -> tuple[list[Named], list[Joker]]:
        """Reads ``8 8``, ``88``, ``8h 8s``, ``10 ♥``, ``queen of hearts`` and ``joker=4h``."""
        named: list[Named] = []
        jokers: list[Joker] = []
        pieces = self._pieces(tokens)
        while pieces:
            match pieces:
                case [Joker(card), "=", Named() as stand_in, *pieces]:
                    jokers.append(Joker(card, stand_in))
                case [Joker() as joker, *pieces]:
                    jokers.append(joker)
                case [Named() as card_named, *pieces]:
                    named.append(card_named)
                case _:
                    raise Unclear("play.stand_in_unclear")
        if not named and not jokers:
            raise Unclear
        return named, jokers

    def _pieces(self, tokens: Sequence[Token]) -> list[Named | Joker | str]:
        pieces: list[Named | Joker | str] = []
        for token in tokens:
            last = pieces[-1] if pieces else None
            if isinstance(token, Rank):
                pieces.append(Named(token, None))
            elif (suit := self.suit(token)) and isinstance(last, Named) and last.suit is None:
                pieces[-1] = Named(last.rank, suit)
            elif token in _JOKERS or means_joker(token):
                pieces.append(Joker(_JOKERS.get(token)))
            elif token == "=":
                pieces.append(token)
            elif not self._card.sub("", token):
                faces = self._card.findall(token)
                pieces += [Named(self._ranks[rank], self._suits.get(mark)) for rank, mark in faces]
            else:
                raise self._misspelt(token)
        return pieces

    def _misspelt(self, word: str) -> Unclear:
        meaningful = [known for known, token in self._words.items() if token != "filler"]
        close = difflib.get_close_matches(word[:30], meaningful, n=1, cutoff=0.75)
        return Unclear("play.misspelt", word=close[0]) if close and close != [word] else Unclear()

    def _read(self, word: str) -> list[Token]:
        """A number may touch its word, as in ``3up``."""
        joined = re.fullmatch(r"([0-9]+)([^0-9]+)", word)
        if joined and joined[2] in self._words and not self._card.fullmatch(word):
            return [joined[1], self._words[joined[2]]]
        return [self._words.get(word, word)]


def chosen(named: Sequence[Named], hand: Sequence[Card]) -> list[Card]:
    """A rank with no suit stands for any such card that is held and not yet named.

    A card may be named again only if the hand holds it twice.
    """
    cards = [Card(rank, suit) for rank, suit in named if suit]
    check_repeats(cards, hand)
    for rank in (rank for rank, suit in named if suit is None):
        held = [card for card in hand if not card.is_joker and card.rank is rank]
        if not (spare := left_of(held, cards)):
            raise Unclear("play.too_few" if held else "play.not_held", rank=rank, cards=held)
        cards.append(spare[0])
    return cards


def check_repeats(cards: Sequence[Card], hand: Sequence[Card]) -> None:
    for card in cards:
        if cards.count(card) > 1 >= hand.count(card):
            raise Unclear("play.twice", card=card)


def left_of(held: Iterable[Card], named: Iterable[Card]) -> list[Card]:
    """The cards that are held, less one copy for each that is named."""
    return list((Counter(held) - Counter(named)).elements())


def _any_of(spellings: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(filter(None, spellings), key=len, reverse=True)))
