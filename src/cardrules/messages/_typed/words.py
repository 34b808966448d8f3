"""From a typed line to words and cards, in English and in the player's language."""

import difflib
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from cardrules._core.cards import Card, Rank, Suit
from cardrules._core.printing import unaccented
from cardrules.messages._built_in import ENGLISH
from cardrules.messages._language import Language


class Named(NamedTuple):
    """A card as it was typed, with or without its suit."""

    rank: Rank
    suit: Suit | None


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

_WORD = re.compile(r"[^\s,;.!'\"\[\]]+")


def folded(text: str) -> str:
    return unaccented(text).casefold().replace("\ufe0f", "").replace("\ufe0e", "")


class Vocabulary:
    """English always works, but where the two disagree the player's language wins."""

    def __init__(self, language: Language) -> None:
        self._words: dict[str, Token] = {}
        self._ranks = {"t": Rank.TEN}
        self._suits = {suit.symbol: suit for suit in Suit}
        for each in (ENGLISH, language):
            for key in each.texts:
                if key.startswith("word."):
                    spellings = folded(each.text(key)).split()
                    self._words |= dict.fromkeys(spellings, key.removeprefix("word."))
            for suit in Suit:
                self._words[folded(each.suit(suit))] = suit
                self._suits[folded(each.text(f"suit.{suit}.letter"))] = suit
            for rank in Rank:
                self._words[folded(each.text(f"rank.{rank}"))] = rank
                self._ranks[folded(each.text(f"rank.{rank}.symbol"))] = rank
        self._card = re.compile(f"({_any_of(self._ranks)})({_any_of(self._suits)})?")

    def tokens(self, line: str) -> list[Token]:
        """In Portuguese ``p`` is both to pass and clubs. Among other words it is the suit."""
        typed = _WORD.findall(folded(line))
        found = [
            token
            for word in typed
            for token in ([word] if word in self._suits and typed[1:] else self._read(word))
        ]
        return [token for token in found if token != "filler"]

    def suit(self, token: Token) -> Suit | None:
        return token if isinstance(token, Suit) else self._suits.get(str(token))

    def cards(self, tokens: Sequence[Token]) -> list[Named]:
        """Reads ``8 8``, ``88``, ``8h 8s``, ``10 ♥`` and ``queen of hearts``."""
        named: list[Named] = []
        for token in tokens:
            if isinstance(token, Rank):
                named.append(Named(token, None))
            elif (suit := self.suit(token)) and named and named[-1].suit is None:
                named[-1] = Named(named[-1].rank, suit)
            elif not self._card.sub("", token):
                faces = self._card.findall(token)
                named += [Named(self._ranks[rank], self._suits.get(mark)) for rank, mark in faces]
            else:
                raise self._misspelt(token)
        if not named:
            raise Unclear
        return named

    def _misspelt(self, word: str) -> Unclear:
        close = difflib.get_close_matches(word[:30], self._words, n=1, cutoff=0.75)
        return Unclear("play.misspelt", word=close[0]) if close and close != [word] else Unclear()

    def _read(self, word: str) -> list[Token]:
        """A number may touch its word, as in ``3up``."""
        joined = re.fullmatch(r"([0-9]+)([^0-9]+)", word)
        if joined and joined[2] in self._words and not self._card.fullmatch(word):
            return [joined[1], self._words[joined[2]]]
        return [self._words.get(word, word)]


def chosen(named: Sequence[Named], hand: Sequence[Card]) -> list[Card]:
    """A rank with no suit stands for any such card that is held and not yet named."""
    cards = [Card(rank, suit) for rank, suit in named if suit]
    if len(set(cards)) < len(cards):
        raise Unclear("play.twice", card=next(c for c in cards if cards.count(c) > 1))
    for rank in (rank for rank, suit in named if suit is None):
        held = [card for card in hand if card.rank is rank]
        if not (spare := [card for card in held if card not in cards]):
            raise Unclear("play.too_few" if held else "play.not_held", rank=rank, cards=held)
        cards.append(spare[0])
    return cards


def _any_of(spellings: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(filter(None, spellings), key=len, reverse=True)))
