"""Reading a typed line as a move or as a command."""

import functools
from collections.abc import Sequence
from typing import Any, TypeVar

from cardrules._core.errors import FormatError, shown
from cardrules._core.protocols import GameView
from cardrules._core.refusals import wrong_type
from cardrules._core.typed_words import Unclear, Vocabulary, chosen
from cardrules._core.wording import wording_of
from cardrules.messages._language import ENGLISH, Language, checked_language

M = TypeVar("M")

_COMMANDS = ("help", "hint", "undo", "score", "quit", "end")
_LONGEST_LINE = 500
_vocabulary = functools.lru_cache(maxsize=16)(Vocabulary)


class UnclearMove(FormatError):
    """A typed line is not one move. ``str(error)`` tells the player why, in their language.

    ``code`` names the cause, such as ``misspelt`` or ``which_card``. If the line could mean
    several moves, ``choices`` holds them, to be offered as buttons or by number.
    """

    __module__ = "cardrules.messages"

    code: str
    choices: tuple[Any, ...]

    def __init__(self, message: str, code: str = "unclear", choices: Sequence[Any] = ()) -> None:
        super().__init__(message)
        self.code = code
        self.choices = tuple(choices)


def read_move(
    text: str, view: GameView[M], *, names: Sequence[str] = (), language: Language = ENGLISH
) -> M:
    """The move that the view's seat means by ``8 8``, ``qh``, ``3 para cima`` or ``no queens``.

    English is understood beside ``language``, and a seat may be called by one of ``names``.
    The move may still be illegal, so that the game can say why. A line that is no move, or that
    could be several, raises :class:`UnclearMove`. For a game of your own, the line is an
    action's text without its seat, or just the cards of an action that is written ``play 7h``.
    """
    game = getattr(view, "game", None)
    if game is None or not isinstance(view, game.View):
        raise wrong_type(view, "a view")
    words = _words_of(text, language)
    try:
        if view.seat is None:
            raise Unclear("play.no_seat")
        if len(text) > _LONGEST_LINE or not text.strip():
            raise Unclear
        if (wording := wording_of(game)) is None:
            return _own_move(view, text, words)  # type: ignore[no-any-return]
        seats = [language.seat(seat, names) for seat in range(game.players(view.config))]
        move: M = wording.typed_move(view, view.seat, text, words, seats)
    except Unclear as unclear:
        message = language.text(unclear.key, names, line=shown(text), **unclear.facts)
        raise UnclearMove(message, unclear.key.removeprefix("play."), unclear.choices) from None
    return move


def read_command(text: str, *, language: Language = ENGLISH) -> str | None:
    """Which of ``help``, ``hint``, ``undo``, ``score``, ``quit`` and ``end`` a line is, if any.

    So ``Ajuda`` is ``help`` in Portuguese. What a command does is for the host to decide.
    """
    tokens = _words_of(text, language).tokens(text[: _LONGEST_LINE + 1])
    return str(tokens[0]) if len(tokens) == 1 and tokens[0] in _COMMANDS else None


def _words_of(text: str, language: Language) -> Vocabulary:
    if not isinstance(text, str):
        raise wrong_type(text, "text")
    return _vocabulary(ENGLISH, checked_language(language))


def _own_move(view: Any, text: str, words: Vocabulary) -> Any:
    tokens = words.tokens(text)
    if (move := _parsed(view, text.strip())) is None:
        try:
            named = words.cards(tokens[1:] if tokens[:1] == ["play"] else tokens)
        except Unclear:  # Its advice would be of our games' words.
            raise Unclear from None
        cards = chosen(named, getattr(view, "hand", ()))
        move = _parsed(view, " ".join(["play", *map(str, cards)]))
    if move is None:
        raise Unclear
    return move


def _parsed(view: Any, text: str) -> Any:
    """The seat's action with that text, or ``None``."""
    try:
        action = view.game.parse_action(f"{view.seat} {text}")
    except FormatError:
        return None
    return action if view.game.seat_of(action) == view.seat else None
