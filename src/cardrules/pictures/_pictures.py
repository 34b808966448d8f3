"""The pictures that a user asks for, and the checks on what they are asked to draw."""

from collections.abc import Iterable, Sequence
from typing import Any

from cardrules._core.cards import Card, as_card, as_cards
from cardrules._core.errors import ConfigError
from cardrules._core.features import game_file
from cardrules._core.protocols import GameState, GameView
from cardrules._core.refusals import wrong_type
from cardrules._games import OUR_GAMES
from cardrules.messages import ENGLISH, Language
from cardrules.messages._language import checked_language
from cardrules.pictures import _cards
from cardrules.pictures._names import called
from cardrules.pictures._scene import drawn
from cardrules.pictures._svg import Svg, at, document

_STEP, _MARGIN = 34, 6


def card(
    card: Card | str | None, *, stand_in: Card | str | None = None, language: Language = ENGLISH
) -> Svg:
    """One card or joker, 100 by 140. ``None`` is a card face down.

    A joker may show its ``stand_in``, the card that it stands for.
    """
    language = checked_language(language)
    if stand_in is not None:
        if card is None or not as_card(card).is_joker or as_card(stand_in).is_joker:
            raise ConfigError("stand_in is for a joker, and names a card that is not one.")
        title = language.text("joker.stand_in", joker=language.card(card), card=as_card(stand_in))
        side = _cards.face(as_card(card), stand_in=as_card(stand_in))
    elif card is None:
        title, side = language.text("label.cards", count=1), _cards.BACK
    else:
        title, side = language.card(card), _cards.face(as_card(card))
    width, height = _cards.WIDTH, _cards.HEIGHT
    return document(width, height, title, at(width / 2, height / 2, side))


def hand(
    cards: Iterable[Card | str] | str,
    *,
    playable: Iterable[Card | str] | str | None = None,
    language: Language = ENGLISH,
) -> Svg:
    """Cards in a row, in the order given. With ``playable``, those rise and the rest are dimmed."""
    held = as_cards(cards)
    bright = None if playable is None else as_cards(playable)
    if missing := [each for each in bright or () if each not in held]:
        raise ConfigError(f"playable names {missing[0]}, which is not among the cards.")
    width = _cards.WIDTH + _STEP * max(len(held) - 1, 0) + 2 * _MARGIN
    height = _cards.HEIGHT + 2 * _MARGIN + _cards.LIFT * bool(bright)
    title = checked_language(language).cards(held) or language.text("label.cards", count=0)
    row = _cards.held(held, bright, _STEP)
    return document(width, height, title, at(width / 2, height - _MARGIN - _cards.HEIGHT / 2, row))


def as_held(view: GameView[Any]) -> tuple[Card, ...]:
    """A view's hand in the order that :func:`table` draws it, for a page that lays its own out."""
    game: Any = getattr(view, "game", None)
    if game not in OUR_GAMES or not isinstance(view, game.View):
        raise wrong_type(view, "a view of President or King")
    return tuple(game_file(__package__, game).as_held(view, view.hand))


def table(
    position: GameView[Any] | GameState,
    *,
    names: Sequence[str] = (),
    language: Language = ENGLISH,
) -> Svg:
    """The table as a view's seat sees it, or a state's with every hand face up.

    A view's picture is drawn from the view alone, so it is safe to show to that seat. A state's
    is not for players. ``names`` are the seats' names in order, as plain text.
    """
    game: Any = getattr(position, "game", None)
    if game not in OUR_GAMES or not isinstance(position, game.State | game.View):
        raise wrong_type(position, "a view or a state of President or King")
    painter = game_file(__package__, game)
    if isinstance(position, game.State):
        view, hands = game.view(position, None), dict(enumerate(position.hands))
    else:
        view, hands = position, {} if position.seat is None else {position.seat: position.hand}
    seats = called(names, len(view.scores), checked_language(language))
    return drawn(painter.scene(view, position, hands, seats, language))
