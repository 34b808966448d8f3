"""What a game shows and asks, as plain data. ``cardrules.display`` makes these names public."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence, Set
from enum import StrEnum
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Protocol, final

import attrs

from cardrules._core import events
from cardrules._core.cards import Card, Suit
from cardrules._core.errors import ConfigError, shown
from cardrules._core.printing import name_in_words
from cardrules._core.protocols import AnyGame, part_of

if TYPE_CHECKING:
    from cardrules.messages import Language


@final
@attrs.frozen
class Words:
    """A language, and the names at one table. Call it with a text's key and its facts."""

    language: Language
    names: tuple[str, ...]
    """A name for every seat."""

    def __call__(self, key: str, /, **facts: object) -> str:
        return self.language.text(key, self.names, **facts)


@final
@attrs.frozen
class Seat:
    """What everyone sees of one seat."""

    score: int
    held: int
    """How many cards it holds."""
    standing: str = ""
    """How it is doing: its title, or its tricks."""
    said: str = ""
    """What it last said or did, if that still matters: a pass, a bid or its place."""
    is_acting: bool = False


@final
@attrs.frozen
class Play:
    """Cards that a seat has put on the table."""

    seat: int
    cards: tuple[Card, ...]
    """From left to right."""
    stand_ins: tuple[Card, ...] = ()
    """What its jokers stand for, from left to right."""


@final
@attrs.frozen
class Transfer:
    """Cards that one seat has handed to another."""

    giver: int
    receiver: int
    count: int
    cards: tuple[Card, ...] | None = None
    """``None`` if the viewer may not see them."""


@final
@attrs.frozen(kw_only=True)
class Scene:
    """What one view shows and asks. Its texts are plain, so escape them for HTML.

    Only the first three fields must be given.
    """

    title: str
    """Which deal this is: ``Round 1 of 3``."""
    seats: tuple[Seat, ...]
    hand: tuple[Card, ...]
    """The viewer's cards, in the order in which a player holds them."""
    playable: frozenset[Card] | None = None
    """The cards that are in a legal move, or ``None`` if the viewer is not asked for cards."""
    winners: tuple[int, ...] = ()
    """Empty until the match is over, and in one that ended with no score."""

    caption: str = ""
    """What is in force, in a word or two: a contract, or a revolution."""
    long_caption: str = attrs.Factory(lambda self: self.caption, takes_self=True)
    """The same where there is a whole line for it. It is ``caption`` unless it is given."""
    is_alarming: bool = False
    """Whether the caption is one that a player must not overlook."""
    trump: Suit | None = None
    goal: str = ""
    """What the deal is played for."""
    tally: tuple[str, tuple[str, ...]] | None = None
    """What players keep an eye on in this phase: a label, and a text for each seat."""

    trick_name: str = ""
    """Such as ``Trick 3``. It is empty in a phase that has no tricks."""
    trick: tuple[Play, ...] = ()
    """The plays of the open trick, the latest last."""
    last_trick: tuple[Play, ...] = ()
    """A finished trick, to show until the next one opens."""
    marks: Mapping[str, str] = MappingProxyType({})
    """What rules have left on the trick: the words for each mark, by its name."""
    notice: tuple[str, ...] = ()
    """A heading and any lines, for the middle of a table on which no trick lies."""
    transfers: tuple[Transfer, ...] = ()
    """The cards that are changing hands. Every seat's scene lists the same transfers."""
    reminder: str = ""
    """News that stays in sight until the viewer has acted on it."""

    prompt: str = ""
    """What the viewer is asked, if it may act."""
    typed_prompt: str = attrs.Factory(lambda self: self.prompt, takes_self=True)
    """The same for a player who types the answer. It is ``prompt`` unless it is given."""
    choices: tuple[tuple[Any, str], ...] = ()
    """The moves to offer in a list, each with its label, since cards alone do not pick them."""
    preselected: int = 0
    """Which of ``choices`` the list starts at."""


@final
@attrs.frozen(kw_only=True)
class Row:
    """One line of a score sheet."""

    deal_number: int | None
    """``None`` for a line that is no numbered deal, such as a contract that is left to choose."""
    name: str
    long_name: str = attrs.Factory(lambda self: self.name, takes_self=True)
    """The same where there is a whole line for it. It is ``name`` unless it is given."""
    scores: tuple[int, ...] = ()
    """Each seat's points. A deal that is still to come has none."""
    titles: tuple[str, ...] = ()
    """A text for each seat: its title after the deal or, in a line with no deal, a count."""
    chooser: int | None = None
    """The seat that chose the deal's contract."""
    owner: int | None = None
    """The seat whose deal it is."""
    buyer: int | None = None
    """The seat that bought the deal from its owner."""
    trump: Suit | None = None
    note: str = ""


class Kind(StrEnum):
    """What an event means to someone who follows the match. It decides its colour and its pause."""

    DEAL = "deal"
    """A deal begins."""
    SETUP = "setup"
    """Something that comes with the deal, before anyone has moved."""
    PLAY = "play"
    """A seat puts cards on the trick."""
    PASS = "pass"
    """A seat lets the trick go."""
    MOVE = "move"
    """Any other everyday step, such as a bid."""
    NEWS = "news"
    """Something to notice, such as a lost turn."""
    TRICK = "trick"
    """A trick is taken."""
    SCORE = "score"
    """A deal is scored."""
    ABANDON = "abandon"
    """The host gives up the match."""
    END = "end"
    """The match is over."""


def usual_kind(event: object) -> Kind:
    """The kind of an event that every game of ours has. Any other is news."""
    match event:
        case events.Scored():
            return Kind.SCORE
        case events.Abandoned():
            return Kind.ABANDON
        case events.MatchEnded():
            return Kind.END
    return Kind.NEWS


class Display(Protocol):
    """The part ``display``: all that the terminal, the pictures and a web page know of a game.

    Subclass it and write :meth:`scene`. The other members have defaults.
    """

    @property
    def is_trick_taking(self) -> bool:
        """Whether a trick is one card from each seat, as by default. Otherwise it is a pile."""
        return True

    @property
    def signs_points(self) -> bool:
        """Whether a gain is written with a plus sign. By default it is not."""
        return False

    @property
    def texts(self) -> Mapping[str, Mapping[str, Any]]:
        """By language code, texts as :meth:`~cardrules.messages.Language.extend` takes them.

        English stands in for a language that has none.
        """
        return {}

    def scene(self, view: Any, say: Words, /) -> Scene:
        """What the view shows and asks."""

    def rows(self, state: Any, say: Words, /) -> list[Row]:
        """The score sheet: the finished deals, then what is known to come. It has no card."""
        return [
            Row(deal_number=number, name=say("label.hand", hand=number + 1), scores=result.scores)
            for number, result in enumerate(state.results)
        ]

    def kind(self, event: Any, /) -> Kind:
        """What the event means to someone who follows the match. By default it is news.

        An event of the kind ``PLAY`` has a ``seat``, and ``cards`` or a ``card``. One of the kind
        ``PASS`` has a ``seat``.
        """
        return usual_kind(event)

    def dealt(
        self, event: Any, config: Any, say: Words, /
    ) -> tuple[str, Sequence[Sequence[Card] | None]]:
        """For an event of the kind ``DEAL``: a note, and each hand in order or ``None``."""
        return "", getattr(event, "hands", ())

    def typing_help(self, view: Any, say: Words, /) -> list[str]:
        """Lines such as ``pass: let the trick go``: what is typed, a colon, and what it does."""
        return []

    def is_race(self, config: Any, /) -> bool:
        """Whether several seats may act at once, so that the fastest counts."""
        return False


def display_of(game: AnyGame) -> Display:
    display: Display | None = part_of(game, "display")
    if display is None:
        raise ConfigError(f"The game {game.name} cannot be shown, since it has no parts.display.")
    return display


def checked_names(names: Sequence[str], players: int) -> list[str]:
    in_order = isinstance(names, Iterable) and not isinstance(names, str | Set | dict)
    given = list(names) if in_order else None
    if given is None or len(given) > players or not all(isinstance(name, str) for name in given):
        raise ConfigError(f"names takes a list of up to {players} texts, not {shown(names)}.")
    return given


def words_for(game: AnyGame, players: int, names: Sequence[str], language: Language) -> Words:
    """The language with the game's own texts, and a name for every seat."""
    texts, given = display_of(game).texts, checked_names(names, players)
    if own := texts.get(language.code) or texts.get("en"):
        language = language.extend(game, own)
    return Words(language, tuple(language.seat(seat, given) for seat in range(players)))


def game_label(game: AnyGame, say: Words) -> str:
    key = f"label.{game.name}"
    return say(key) if key in say.language.texts else name_in_words(game.name)


def suit_letters(say: Words) -> list[str]:
    """Such as ``c clubs``, for each suit."""
    return [f"{say(f'suit.{suit}.letter')} {say.language.suit(suit)}" for suit in Suit]


def points_text(points: int, *, signed: bool) -> str:
    """With ``signed``, a gain has a plus sign."""
    return f"{points:+}" if signed and points else str(points)
