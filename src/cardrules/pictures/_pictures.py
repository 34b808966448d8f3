"""The pictures that a user asks for, and the checks on what they are asked to draw."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import attrs

from cardrules._core.cards import Card, as_card, as_cards
from cardrules._core.display import Scene, Words, checked_names, display_of, game_label, words_for
from cardrules._core.errors import ConfigError
from cardrules._core.protocols import AnyGame, GameState, GameView
from cardrules._core.refusals import wrong_type
from cardrules._games import OUR_GAMES, game_named
from cardrules.display import scene
from cardrules.messages import ENGLISH, Language
from cardrules.messages._language import checked_language
from cardrules.pictures import _cards, _sheet, _table
from cardrules.pictures._middle import middle
from cardrules.pictures._svg import Svg, at, document, printable

if TYPE_CHECKING:
    from cardrules import king

_LONGEST_NAME = 24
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
    return scene(view).hand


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
    if game is None or not isinstance(position, game.State | game.View):
        raise wrong_type(position, "a view or a state")
    shows, players = display_of(game), game.players(position.config)
    say = _words(game, players, names, language)
    if isinstance(position, game.State):
        seen = [shows.scene(game.view(position, seat), say) for seat in range(players)]
        shown = _with_open_transfers(shows.scene(game.view(position, None), say), seen)
        hands, nearest = {seat: each.hand for seat, each in enumerate(seen)}, 0
    else:
        shown, nearest = shows.scene(position, say), position.seat or 0
        hands = {} if position.seat is None else {nearest: shown.hand}
    trick = middle(shown, say.names, nearest, is_trick_taking=shows.is_trick_taking)
    return _table.drawn(game_label(game, say), shown, say.names, hands, nearest, trick)


def _with_open_transfers(spectators: Scene, seen: Sequence[Scene]) -> Scene:
    """A game describes only views, so a state shows each transfer as its giver sees it."""
    known = (seen[it.giver].transfers[place] for place, it in enumerate(spectators.transfers))
    return attrs.evolve(spectators, transfers=tuple(known))


def score_sheet(
    match: GameState | king.ScoreSheet | Iterable[king.Result],
    *,
    names: Sequence[str] = (),
    language: Language = ENGLISH,
) -> Svg:
    """The finished deals and their totals. A state or a sheet of King also lists the hands to come.

    It shows no card, so every seat may see it. A sheet's own names serve unless others are given.
    """
    game: Any = getattr(match, "game", None) or game_named("king", OUR_GAMES)
    if isinstance(match, game.View):
        raise wrong_type(match, "a state, since a view holds only the last result")
    players = game.players(getattr(match, "config", None) or game.Config())
    say = _words(game, players, names or getattr(match, "names", ()), language)
    rows = display_of(game).rows(match, say)
    added = (sum(row.scores[seat] for row in rows if row.scores) for seat in range(players))
    # A position may carry scores from deals that have no row.
    totals = match.scores if isinstance(match, game.State) else tuple(added)
    return _sheet.drawn(game_label(game, say), rows, totals, say)


def _words(game: AnyGame, players: int, names: Sequence[str], language: Language) -> Words:
    """With names that are short enough to leave room for the sentence round them."""
    plain = [printable(name) for name in checked_names(names, players)]
    brief = [name[: _LONGEST_NAME - 1] + "…" if name[_LONGEST_NAME:] else name for name in plain]
    return words_for(game, players, brief, checked_language(language))
