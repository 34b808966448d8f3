"""The checks that a user calls: of one state, of a whole game, and of a bot."""

import contextlib
import random
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any, TypeVar

from hypothesis import HealthCheck, Phase, given, settings

from cardrules._core.autoplay import out_of_turn_seats
from cardrules._core.bots import Bot
from cardrules._core.cards import DECK, JOKERS, Card
from cardrules._core.errors import FormatError
from cardrules._core.options import checked_whole, whole_in
from cardrules._core.protocols import AnyGame, Game, GameState
from cardrules.testing import _invariants as invariants
from cardrules.testing._failure import InvariantError, explained, listed, require
from cardrules.testing._matches import Chooser, ConfigSource, Setup, played_out, setups
from cardrules.testing._secrets import Revealed, Secrets, check_swapped_cards, revealed_by_our_rules

C = TypeVar("C")
V = TypeVar("V")

_CLOSE_LOOK_RATE = 0.15
_PROBES = 24
_CARD_TEXTS = frozenset(map(str, (*DECK, *JOKERS)))
_ON_PARSING = "The text tried was {!r}. parse_action must read it, or raise FormatError."


def check_state(state: GameState) -> None:
    """Check all that one state can show: its cards, moves, refusals, views, clock and copies."""
    with explained(lambda: f"In {state!r}"):
        invariants.check_members(state.game)
        invariants.check_outline(state)
        _look_closely(state, [], random.Random(0))


def _look_closely(state: GameState, earlier: list[Any], rng: random.Random) -> None:
    copy, moves = invariants.checked_copy(state), state.game.legal_actions(state)
    invariants.check_moves(state)
    invariants.check_verdicts(
        state,
        [
            *rng.sample(moves, min(len(moves), _PROBES)),
            *_near_misses(state, moves, rng, _PROBES),
            *_near_misses(state, earlier, rng, _PROBES // 2),
        ],
    )
    invariants.check_views(state)
    check_swapped_cards(state, rng)
    invariants.check_clock(state)
    if hasattr(state.game, "encoder"):
        invariants.check_encoding(state)
    require(state == copy, "apply must leave the state that it is given unchanged.")


def check_game(
    game: Game[C, Any, Any, Any, Any, Any],
    config: ConfigSource[C] = None,
    /,
    *,
    matches: int = 25,
    revealed: Revealed = revealed_by_our_rules,
) -> None:
    """Play ``matches`` random matches, and check the promises that every game makes.

    ``config`` is a config or a strategy, and by default ``configs(game)``. No view or event may
    show a card that its seat has not seen in this deal, and that lies in another hand or in a pile
    that the game's ``hidden_piles(state, seat)`` names. Where the rules do show one, such as a
    face-up trump, ``revealed(state, seat)`` gives those cards. By default that is the game's own.

    The promises are these:

    - No card appears, vanishes or is in more places than there are decks.
    - ``legal_actions`` lists exactly what ``apply`` accepts, and ``why_illegal`` agrees.
    - Each seat in ``to_act`` has a move. ``apply`` leaves its state alone and agrees with ``step``.
    - Matches end, the totals are the sums of the results, and the winners have the highest total.
    - No view or event holds the seed. With ``sample``, a view stays the same when the cards that it
      hides lie elsewhere, which also finds a card that is given away as text or as a number.
    - A clock has both its seconds and its timeout, and a snapshot can be restored.
    - An encoder gives each distinct move its own id, and keeps observations between -1 and 1.
    - A state survives pickling, and an action is read back from its text.

    Without ``hidden_piles``, showing a card that nobody has held is a failure if its pile's name
    has the word stock, deck, draw, talon, kitty, widow or undealt, and otherwise a warning.
    """
    invariants.check_members(game)
    for_each_setup(game, config, matches, lambda setup: _check_match(setup, revealed))


def _check_match(setup: Setup, revealed: Revealed) -> None:
    actions: list[Any] = []
    rng, secrets = random.Random(setup.choices), Secrets(setup.game, setup.seed, revealed)
    with explained(lambda: setup.explain(actions)):
        state, chooser = setup.first_state(), Chooser(setup)
        require(state.game is setup.game, "state.game must be the game itself.")
        require(state == setup.first_state(), "The same seed and deals must give the same state.")
        secrets.follow(state)
        offers_met: set[Hashable] = set()
        while True:
            invariants.check_outline(state)
            on_offer = (
                frozenset(map(type, setup.game.legal_actions(state))),
                out_of_turn_seats(state),
            )
            if on_offer not in offers_met or rng.random() < _CLOSE_LOOK_RATE:
                offers_met.add(on_offer)
                secrets.check_views(state)
                _look_closely(state, actions, rng)
            if state.is_over:
                return
            actions.append(chooser.action(state))
            before, (state, events) = state, invariants.checked_step(state, actions[-1])
            secrets.follow(state)
            secrets.check_events(before, events, state)


def check_bot(
    bot: Callable[[V, random.Random], object],
    game: Game[C, Any, V, Any, Any, Any],
    config: ConfigSource[C] = None,
    /,
    *,
    matches: int = 25,
) -> None:
    """Ask ``bot`` for a move all through ``matches`` random matches.

    It must give a legal move of its own seat, and the same one for the same view and generator.
    It is also asked for each seat that could move out of turn, and may then answer ``None``.
    ``config`` is as in :func:`check_game`.
    """

    def check_match(setup: Setup) -> None:
        record, rng = played_out(setup), random.Random(setup.choices)
        so_far: list[Any] = []
        for state, action in zip(record.states(), record.actions, strict=False):
            for seat in (*out_of_turn_seats(state), rng.choice(state.to_act)):
                _check_choice(bot, state, seat, rng.getrandbits(32), partial(setup.explain, so_far))
            so_far.append(action)

    for_each_setup(game, config, matches, check_match)


def _check_choice(
    bot: Bot, state: GameState, seat: int, seed: int, where: Callable[[], str]
) -> None:
    seen = state.game.view(state, seat)
    with explained(lambda: f"The bot had seat {seen.seat} and random.Random({seed}). {where()}"):
        move, again = bot(seen, random.Random(seed)), bot(seen, random.Random(seed))
        require(
            move in seen.legal_actions or (move is None and seat not in state.to_act),
            "A bot must return one of view.legal_actions.",
            lambda: f"{move!r}, where it may choose {listed(seen.legal_actions)}",
        )
        require(
            move == again,
            "A bot must draw all its luck from the generator that it is given.",
            lambda: f"'{move}' and then '{again}'",
        )


def for_each_setup(
    game: AnyGame, config: object, matches: int, check: Callable[[Setup], None]
) -> None:
    # A failure is kept from Hypothesis. It names the first step that broke, so shrinking would add
    # little, and a replay would report impure code as a flaky test and not as what it is.
    failures: list[InvariantError] = []

    @settings(
        max_examples=checked_whole("matches", matches, 1),
        phases=[Phase.generate],
        deadline=None,
        database=None,
        report_multiple_bugs=False,
        suppress_health_check=[HealthCheck.too_slow],
    )
    @given(setups(game, config))
    def each_match(setup: Setup) -> None:
        try:
            if not failures:
                check(setup)
        except InvariantError as error:
            failures.append(error)

    each_match()
    if failures:
        raise failures[0]


# Actions that are nearly legal: a legal one's text, with a word changed


def _near_misses(
    state: GameState, models: Sequence[Any], rng: random.Random, count: int
) -> list[Any]:
    """Up to ``count`` moves like ``models``. Most are illegal in ``state``."""
    game = state.game
    piles, seats = game.locate_cards(state), range(game.players(state.config))
    found = []
    for model in rng.choices(models, k=count) if models else ():
        seat = rng.choice(state.to_act if state.to_act and rng.random() < 0.7 else seats)
        words = str(model).split()
        if words[0] == str(game.seat_of(model)):
            words[0] = str(seat)
        cards = piles[seat] if piles[seat] and rng.random() < 0.8 else DECK
        text = " ".join(_changed(words, cards, rng))
        with explained(partial(_ON_PARSING.format, text)), contextlib.suppress(FormatError):
            found.append(game.parse_action(text))
    return [action for action in found if game.seat_of(action) is not None]


def _changed(words: list[str], cards: Sequence[Card], rng: random.Random) -> list[str]:
    places = [i for i, word in enumerate(words) if word in _CARD_TEXTS]
    at, luck = rng.randrange(len(words)), rng.random()
    if places and luck < 0.6:
        card = rng.choice(cards)
        alike = sorted(cards, key=lambda other: (_rank(other) != _rank(card), other != card))
        for place, each in zip(places, alike, strict=False):
            words[place] = str(each)
    elif places and luck < 0.7:
        words.insert(places[-1], str(rng.choice(cards)))
    elif places and luck < 0.8:
        del words[rng.choice(places)]
    elif (number := whole_in(words[at])) is not None:
        words[at] = str(number + rng.choice((-2, -1, 1, 2, 13)))
    return words


def _rank(card: Card) -> object:
    return None if card.is_joker else card.rank
