"""The pictures that a user asks for, and the checks on what they are asked to draw."""

from collections.abc import Iterable, Sequence, Set

import attrs

from cardrules import king, president
from cardrules._core.cards import Card, as_card, as_cards
from cardrules._core.errors import ConfigError, shown
from cardrules._core.refusals import wrong_type
from cardrules.messages import ENGLISH, Language
from cardrules.pictures import _cards, _king, _president
from cardrules.pictures._scene import drawn
from cardrules.pictures._sheet import sheet
from cardrules.pictures._svg import Svg, at, document, printable

_STEP, _MARGIN, _LONGEST_NAME = 34, 6, 24


def card(card: Card | str | None, *, language: Language = ENGLISH) -> Svg:
    """One card, 100 by 140. ``None`` is a card face down."""
    language = _checked(language)
    if card is None:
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
    title = _checked(language).cards(held) or language.text("label.cards", count=0)
    row = _cards.held(held, bright, _STEP)
    return document(width, height, title, at(width / 2, height - _MARGIN - _cards.HEIGHT / 2, row))


def table(
    position: president.View | king.View | president.State | king.State,
    *,
    names: Sequence[str] = (),
    language: Language = ENGLISH,
) -> Svg:
    """The table as a view's seat sees it, or a state's with every hand face up.

    A view's picture is drawn from the view alone, so it is safe to show to that seat. A state's
    is not for players. ``names`` are the seats' names in order, as plain text.
    """
    if isinstance(position, president.State | king.State):
        hands = dict(enumerate(position.hands))
        position = _seen_from_above(position)
    elif isinstance(position, president.View | king.View):
        hands = {} if position.seat is None else {position.seat: position.hand}
    else:
        raise wrong_type(position, "a view or a state of President or King")
    called = _called(names, len(position.scores), _checked(language))
    if isinstance(position, king.View):
        return drawn(_king.scene(position, hands, called, language))
    return drawn(_president.scene(position, hands, called, language))


def score_sheet(
    match: king.State | Iterable[king.Result],
    *,
    names: Sequence[str] = (),
    language: Language = ENGLISH,
) -> Svg:
    """King's finished hands and their totals. A state's sheet also lists the hands to come.

    It shows no card, so every seat may see it.
    """
    to_come: Sequence[king.Contract] = ()
    if isinstance(match, king.State):
        to_come = match.config.schedule[len(match.results) :]
        match = match.results
    results = list(match) if isinstance(match, Iterable) else None
    if results is None or not all(isinstance(result, king.Result) for result in results):
        raise wrong_type(match, "a king.State or its results")
    return sheet(results, to_come, _called(names, 4, _checked(language)), language)


def _seen_from_above(state: president.State | king.State) -> president.View | king.View:
    if isinstance(state, king.State):
        return king.view(state, None)
    return attrs.evolve(president.view(state, None), exchanges=state.exchanges)


def _checked(language: Language) -> Language:
    if not isinstance(language, Language):
        raise wrong_type(language, "a Language, such as messages.language('pt') gives")
    return language


def _called(names: Sequence[str], players: int, language: Language) -> list[str]:
    """A name for every seat, short enough to leave room for the sentence round it."""
    in_order = isinstance(names, Iterable) and not isinstance(names, str | Set | dict)
    given = list(names) if in_order else None
    if given is None or len(given) > players or not all(isinstance(name, str) for name in given):
        raise ConfigError(f"names takes a list of up to {players} texts, not {shown(names)}.")
    plain = [printable(name) for name in given]
    brief = [name[: _LONGEST_NAME - 1] + "…" if name[_LONGEST_NAME:] else name for name in plain]
    return [language.seat(seat, brief) for seat in range(players)]
