"""President's action ids: one for each move that a config tells apart, in a fixed order."""

from collections.abc import Callable, Hashable, Iterable
from itertools import combinations_with_replacement
from typing import TypeVar

from cardrules._core.bits import set_bits
from cardrules._core.pack import groups
from cardrules.president._actions import Give, Move, Play
from cardrules.president._config import Config, exchange_sizes, pack_of, suits_matter
from cardrules.president._moves import PASSES
from cardrules.president._pack import JOKER, RANKS
from cardrules.president._parts.masks import NATURALS, cards_of_rank, count_by_rank, weakest_cards
from cardrules.president._plays import Reading, repertoire_of
from cardrules.president._state import View

T = TypeVar("T")

COMPILED_OPTIONS = (
    "players",
    "mode",
    "rounds",
    "revolution",
    "skip_on_match",
    "four_closes",
    "strongest_closes",
    "finish_on_two_penalty",
    "pass_is_final",
    "allow_equal",
    "beat_own_play",
    "turn_seconds",
    "quick_seconds",
    "wild_jokers",
    "opening_card",
    "later_opener",
    "exchange",
    "return_weakest",
    "points",
    "target_score",
    "top_seat_answers",
    "house_rules",
)
"""The options that the kernels serve. Any other is refused by name, unless it has its default."""
ENCODED_OPTIONS = (*COMPILED_OPTIONS, "jokers", "sequences")
"""Those that the ids and the observations serve."""

PAIRS = tuple(combinations_with_replacement(range(len(RANKS)), 2))
"""The ranks of each gift of two cards, in the order of their ids."""
TRIPLES = tuple(combinations_with_replacement(range(len(RANKS)), 3))

# The first id of each kind, where suits do not matter. A set's id is ``4 * rank + count - 1``.
PASS = 52
GIVE_ONE = PASS + 1
GIVE_TWO = GIVE_ONE + len(RANKS)
GIVE_THREE = GIVE_TWO + len(PAIRS)


def largest_gift(config: Config) -> int:
    """The largest gift that has ids. Those of one and of two cards always have them."""
    return max((2, *exchange_sizes(config)))


class Ids:
    """The order is 52 plays, the pass, the gifts, all other plays, and the gifts with jokers."""

    def __init__(self, config: Config) -> None:
        self._pack, self._by_suit = pack_of(config).whole, suits_matter(config)
        self._gift_key = _with_jokers_counted if self._by_suit else count_by_rank
        self._repertoire = repertoire_of(config)
        plays = self._repertoire.plays_in(0, self._pack)
        distinct = _firsts(plays, lambda play: play.likeness)
        first = [play for play in distinct if self._precedes_pass(play)]
        later = sorted(
            [play for play in distinct if not self._precedes_pass(play)], key=self._order
        )
        sizes = range(1, largest_gift(config) + 1)
        gifts = _firsts((gift for n in sizes for gift in groups(self._pack, n)), self._gift_key)

        self._examples: list[Reading | int | None] = [
            *first,
            None,
            *[gift for gift in gifts if gift <= NATURALS],
            *later,
            *[gift for gift in gifts if gift > NATURALS],
        ]
        """For each id, a play that has it, the mask of a gift that has it, or None for the pass."""
        numbered = list(enumerate(self._examples))
        self._play_ids = {it.likeness: number for number, it in numbered if isinstance(it, Reading)}
        self._gift_ids = {self._gift_key(gift): n for n, gift in numbered if isinstance(gift, int)}
        self.action_count = len(self._examples)

    def _precedes_pass(self, play: Reading) -> bool:
        """The single cards where suits matter, and elsewhere all the sets. None has a joker."""
        return play.cards <= NATURALS and (len(play.move.cards) == 1 or not self._by_suit)

    def _order(self, play: Reading) -> tuple[bool, int, int, list[int], list[int]]:
        shape, stand_ins = play.shape, self._repertoire.pack.set_of(play.move.stand_ins)
        assert shape is not None
        cards = set_bits(play.cards)
        return shape.is_sequence, shape.jokers, shape.count, cards, set_bits(stand_ins)

    def action_id(self, move: Move) -> int | None:
        if type(move) is Play:
            play = self._repertoire.read(move)
            return (
                self._play_ids.get(play.likeness)
                if play.shape and play.cards <= self._pack
                else None
            )
        if type(move) is not Give:
            return PASS
        cards = self._repertoire.pack.set_of(move.cards)
        return None if cards > self._pack else self._gift_ids.get(self._gift_key(cards))

    def action_from_id(self, view: View, seat: int, number: int) -> Move:
        example, hand = self._examples[number], view._round.held(seat, view._hand)
        if example is None:
            return PASSES[seat]
        if isinstance(example, int):
            return self._repertoire.gift(seat, self._cards_like(example, hand))
        stand_ins = self._repertoire.pack.set_of(example.move.stand_ins) if self._by_suit else 0
        return self._repertoire.play(seat, self._cards_like(example.cards, hand), stand_ins).move

    def _cards_like(self, example: int, hand: int) -> int:
        """Of cards that count as the same, the lowest held, and then the lowest of the rest."""
        cards = example & NATURALS if self._by_suit else 0
        for strength in {bit // 4 for bit in set_bits(example ^ cards)}:
            rank = cards_of_rank(strength)
            count = (example & rank).bit_count()
            held = weakest_cards(hand & rank, count)
            cards |= held | weakest_cards(rank ^ held, count - held.bit_count())
        return cards


def _with_jokers_counted(cards: int) -> int:
    return cards & NATURALS | (cards & ~NATURALS).bit_count() << 4 * JOKER


def _firsts(items: Iterable[T], key: Callable[[T], Hashable]) -> list[T]:
    firsts: dict[Hashable, T] = {}
    for item in items:
        firsts.setdefault(key(item), item)
    return list(firsts.values())
