"""A language: its texts, and how the games' values are put into them."""

from __future__ import annotations

import copy
import itertools
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, final

from cardrules._core.cards import Card, Rank, Suit, as_card, as_cards
from cardrules._core.errors import ConfigError, IllegalAction, shown
from cardrules._core.printing import name_in_words
from cardrules._core.protocols import AnyGame
from cardrules._core.refusals import checked_game, sentence_key, wrong_type
from cardrules._core.wording import Laid, Name, Phrase, as_laid, fields_of
from cardrules.messages import _phrases as phrases
from cardrules.messages._catalogue import checked, english, no_such_key, packaged, wordings
from cardrules.messages._file import texts_in
from cardrules.messages._template import Fact, fill, one_or_other, placeholders

_SEAT_FACTS = {
    *("seat", "to_act", "winner", "winners", "dealer", "first_seat", "opener", "lead", "leader"),
    *("giver", "receiver", "owner", "buyer", "high_bidder"),
}
_WORDS: dict[type, str] = {
    Suit: "suit.{}",
    Rank: "rank.{}.symbol",
    **{kind: key for wording in wordings().values() for kind, key in wording.WORDS.items()},
}


@final
class Language:
    """The words for everything that a player reads. It never changes once built.

    ``texts`` maps keys to texts, flat (``{"title.scum": "Dernier"}``) or nested, and a key left
    out keeps its English. An unknown key or placeholder raises :class:`~cardrules.ConfigError`.
    ``plural`` maps a count to the form that ``{count:one|many}`` takes, from 0.

    Wherever a method takes ``names``, they are the seats' names in order. A seat that has none
    is called by its number, and one that is named ``You``, in the language, is spoken to. All
    results are plain text: escape them for HTML.
    """

    __slots__ = ("_code", "_own", "_plural", "_texts")

    def __init__(
        self,
        code: str,
        texts: Mapping[str, Any] = MappingProxyType({}),
        *,
        plural: Callable[[int], int] = one_or_other,
    ) -> None:
        self._code = code
        self._texts = {**english(), **checked(texts)}
        self._plural = plural
        self._own: phrases.OwnTexts = {}

    @staticmethod
    def load(path: str | os.PathLike[str]) -> Language:
        """Read a TOML file of texts.

        Its ``base = "pt"`` chooses the language for keys left out, and its ``code = "fr"`` names
        the result. Both are optional. A file that is not TOML raises
        :class:`~cardrules.FormatError`.
        """
        texts = texts_in(path)
        base = language(texts.pop("base", "en"))
        return Language(str(texts.pop("code", base.code)), base._texts | checked(texts))

    @property
    def code(self) -> str:
        """Such as ``pt``."""
        return self._code

    @property
    def texts(self) -> Mapping[str, str]:
        """Every key, with its text."""
        return MappingProxyType(self._texts)

    def replace(self, texts: Mapping[str, Any]) -> Language:
        """A copy with these texts changed, as in ``{"title.scum": "Último"}``."""
        changed = copy.copy(self)
        changed._texts = self._texts | checked(texts)
        return changed

    def extend(self, game: AnyGame, texts: Mapping[str, Any]) -> Language:
        """A copy that also speaks of your own game, or of your own rules for one of ours.

        The keys are ``event.trick_won`` and ``move.play``, after the classes, whose fields are
        the placeholders, and ``refusal.<code>``, whose placeholders are the refusal's details.
        A lobby reads ``option.<name>``, ``rule.<name>`` and ``preset.<name>``, and each of those
        with ``.about``. ``mark.<name>`` is what a table shows for a rule's mark.
        """
        changed = copy.copy(self)
        changed._texts = self._texts | phrases.own_names(game, texts)
        changed._own = self._own | phrases.own_texts(game, texts)
        return changed

    def text(self, key: str, names: Sequence[str] = (), /, **facts: object) -> str:
        """Any text by its key. Cards, suits, titles and seats among the facts become words."""
        if key not in self._texts:
            raise no_such_key(key, self._texts)
        if missing := [name for name in placeholders(self._texts[key]) if name not in facts]:
            raise ConfigError(f"{key} needs the fact {missing[0]}.")
        return self._fill(self._texts[key], facts, names)

    def refusal(self, refusal: IllegalAction, names: Sequence[str] = ()) -> str:
        """Why an action was refused and what to do. With no text for it, its own sentence."""
        if not isinstance(refusal, IllegalAction):
            raise wrong_type(refusal, "an IllegalAction")
        if phrase := phrases.refusal_phrase(refusal):
            template, facts = self._texts.get(phrase.key), phrase.facts
        else:
            key = f"refusal.{sentence_key(refusal.code, refusal.details)}"
            template, facts = self._own.get(key), dict(refusal.details)
        if template is None or not facts.keys() >= set(placeholders(template)):
            return str(refusal)
        sentence = self._fill(template, facts, names)
        if advice := phrases.advice_phrase(refusal):
            return f"{sentence} {self.text(advice.key, names, **advice.facts)}"
        return sentence

    def event(self, event: object, names: Sequence[str] = ()) -> str:
        """What happened. It tells what the event holds, so pass ``event.for_seat(seat)``."""
        if event is None or type(event) in (tuple, list):
            raise wrong_type(event, "one event")
        if phrase := phrases.event_phrase(event):
            return self.text(phrase.key, names, **phrase.facts)
        facts = fields_of(event)
        if (own := self._own.get(("event", type(event)))) is not None:
            return self._fill(own, facts, names)
        told = {name: self._fact(name, fact, names) for name, fact in facts.items()}
        return phrases.plain_event(type(event), told)

    def move(self, action: object, names: Sequence[str] = ()) -> str:
        """An action as a button would offer it: ``Bid 3 up``."""
        if phrase := phrases.move_phrase(action):
            return self.text(phrase.key, names, **phrase.facts)
        if (own := self._own.get(("move", type(action)))) is not None:
            return self._fill(own, fields_of(action), names)
        return str(action)

    def seat(self, seat: int, names: Sequence[str] = ()) -> str:
        """The seat's name, or else ``Seat 2``."""
        if 0 <= seat < len(names) and names[seat]:
            return names[seat]
        return self.text("seat", number=seat)

    def card(self, card: Card | str) -> str:
        """In full: ``queen of hearts``."""
        card = as_card(card)
        if card.is_joker:
            return self.text(f"joker.{card}")
        return self.text("card", rank=self.text(f"rank.{card.rank}"), suit=card.suit)

    def cards(self, cards: Iterable[Card | str] | Card | str) -> str:
        """In brief: ``10♥ Q♠``."""
        return " ".join(
            self.text("joker.symbol")
            if card.is_joker
            else self.text(f"rank.{card.rank}.symbol") + self.text(f"suit.{card.suit}.symbol")
            for card in as_cards(cards)
        )

    def play(self, play: object) -> str:
        """The cards of a play or of its event, with any joker's stand-in: ``5♥ 6♥ Joker=4♥``."""
        if not hasattr(play, "cards"):
            raise wrong_type(play, "a play that has cards, or its event")
        return self.text("value", value=as_laid(play))

    def mark(self, game: AnyGame, name: str) -> str:
        """What to show for a mark that a rule has left on the trick: ``Suits locked``."""
        return self.text("value", value=Name(f"{checked_game(game).name}.mark.{name}", name))

    def suit(self, suit: Suit | str) -> str:
        """Such as ``hearts``."""
        return self.text(f"suit.{suit}")

    def title(self, title: str) -> str:
        """What President calls a place."""
        return self.text(f"title.{title}")

    def contract(self, contract: object) -> str:
        """What King calls a hand."""
        return self.text("value", value=phrases.contract_phrases(contract)[0])

    def goal(self, contract: object) -> str:
        """What a hand of King is played for, such as ``Each queen costs 50.``"""
        _, sentences = phrases.contract_phrases(contract)
        return " ".join(self.text(each.key, **each.facts) for each in sentences)

    def __repr__(self) -> str:
        return f"<Language {self._code}>"

    def _laid(self, laid: Laid) -> str:
        naturals = [self.cards(card) for card in laid.cards if not card.is_joker]
        jokers = [
            self.text("joker.stand_in", joker=joker, card=card) if card else self.cards(joker)
            for joker, card in itertools.zip_longest(laid.cards[len(naturals) :], laid.stand_ins)
        ]
        return " ".join(naturals + jokers)

    def _fill(self, template: str, facts: Mapping[str, object], names: Sequence[str]) -> str:
        told = {name: self._fact(name, facts[name], names) for name in placeholders(template)}
        return fill(template, told, self._plural)

    def _fact(self, name: str, value: object, names: Sequence[str]) -> Fact:
        if isinstance(value, Phrase):
            return Fact(self.text(value.key, names, **value.facts), value.facts.get("number", 1))
        if isinstance(value, Name):
            is_known = value.key in self._texts
            return Fact(self.text(value.key) if is_known else name_in_words(value.name))
        if isinstance(value, Laid):
            return Fact(self._laid(value), len(value.cards))
        if isinstance(value, tuple | list):
            return self._listed(name, value, names)
        if isinstance(value, Card):
            return Fact(self.cards(value))
        if type(value) in _WORDS:
            return Fact(self.text(_WORDS[type(value)].format(value)))
        if type(value) is int and name in _SEAT_FACTS:
            called = self.seat(value, names)
            return Fact(called, is_you=called == self._texts["label.you"])
        if type(value) is int:
            return Fact(shown(value), value)
        if told := phrases.told_in_full(value):
            return self._fact(name, told[0], names)
        return Fact("" if value is None else str(value))

    def _listed(self, name: str, values: Sequence[object], names: Sequence[str]) -> Fact:
        """Among several seats, "You" comes first."""
        facts = [self._fact(name, value, names) for value in values if value is not None]
        items = [fact.text for fact in sorted(facts, key=lambda fact: not fact.is_you)]
        if name in (*_SEAT_FACTS, "suits") and len(items) > 1:
            text = self.text("and", first=", ".join(items[:-1]), last=items[-1])
        else:
            text = (" " if all(isinstance(each, Card) for each in values) else ", ").join(items)
        return Fact(text, len(items), any(fact.is_you for fact in facts))


def checked_language(language: Language) -> Language:
    if not isinstance(language, Language):
        raise wrong_type(language, "a Language, such as messages.language('pt') gives")
    return language


ENGLISH = Language("en")
"""Every text in English. Other languages fall back to it."""

PORTUGUESE = Language("pt", packaged("pt"))
"""Every text in Portuguese, with President's words from Brazil and King's from Portugal."""

LANGUAGES: Mapping[str, Language] = MappingProxyType({"en": ENGLISH, "pt": PORTUGUESE})
"""The package's languages, by code."""


def language(code: str) -> Language:
    """The package's language for ``pt``, ``pt-BR`` or ``pt_PT.UTF-8``.

    Any other language raises :class:`~cardrules.ConfigError`.
    """
    stem = re.split(r"[-_.]", code.strip().lower())[0] if isinstance(code, str) else None
    if stem not in LANGUAGES:
        raise ConfigError(f"The language is one of {', '.join(LANGUAGES)}, not {shown(code)}.")
    return LANGUAGES[stem]
