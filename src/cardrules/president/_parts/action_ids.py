"""President's action ids: one for each move that a config tells apart, in a fixed order."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement

from cardrules._core.containers import firsts
from cardrules._core.pack import CardSet, holds, once, singles, size, together, weakest, without
from cardrules.president._actions import Give, Move, Play
from cardrules.president._config import Config, exchange_sizes, pack_of, suits_matter
from cardrules.president._moves import PASSES
from cardrules.president._plays import Reading, repertoire_of
from cardrules.president._state import View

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
    "jokers",
    "sequences",
    "hand_size",
    "ace_high",
    "must_play",
    "president_falls",
    "house_rules",
)
"""The options that the kernels serve. Any other is refused by name, unless it has its default."""
ENCODED_OPTIONS = (*COMPILED_OPTIONS, "decks", "jump_in")
"""Those that the ids and the observations serve."""

PASS = 52
"""Its id. Below it, an id is a card's bit if suits matter, and ``4 * rank + count - 1`` if not."""


def largest_gift(config: Config) -> int:
    """The largest gift that has ids. Those of one and of two cards always have them."""
    return max((2, *exchange_sizes(config)))


class Ids:
    """The order is 52 plays, the pass, the gifts, all other plays, and the gifts with jokers."""

    def __init__(self, config: Config) -> None:
        self._pack, self._by_suit = pack_of(config), suits_matter(config)
        self._repertoire, jokers = repertoire_of(config), self._pack.jokers
        ranks = self._pack.of_strength[:-1]
        cards = [card for rank in ranks for card in singles(once(rank))]
        alike = [together([card] * config.decks) for card in cards] if self._by_suit else ranks
        self._kinds = (*alike, jokers)
        """Each set of cards that no id tells apart, weakest first."""
        plays = self._repertoire.plays_in(0, self._pack.whole)
        distinct = firsts(plays, lambda play: play.likeness)
        first = [play for play in distinct if self._precedes_pass(play)]
        later = sorted(
            [play for play in distinct if not self._precedes_pass(play)], key=self._order
        )
        gifts = [gift for n in range(largest_gift(config)) for gift in self._gifts_of_size(n + 1)]

        self.examples: list[Reading | int | None] = [
            *first,
            None,
            *[gift for gift in gifts if not gift & jokers],
            *later,
            *[gift for gift in gifts if gift & jokers],
        ]
        """For each id, a play that has it, the mask of a gift that has it, or None for the pass."""
        numbered = list(enumerate(self.examples))
        self._play_ids = {it.likeness: number for number, it in numbered if isinstance(it, Reading)}
        likeness = self._repertoire.likeness
        self._gift_ids = {likeness(gift): n for n, gift in numbered if isinstance(gift, int)}
        self.action_count = len(self.examples)

    def _gifts_of_size(self, count: int) -> Iterator[CardSet]:
        for kinds in combinations_with_replacement(self._kinds, count):
            held = [weakest(kind & self._pack.whole, n) for kind, n in Counter(kinds).items()]
            if size(gift := together(held)) == count:
                yield gift

    def _precedes_pass(self, play: Reading) -> bool:
        """The single cards where suits matter, and elsewhere sets up to four. None has a joker."""
        most = 1 if self._by_suit else 4
        return not play.cards & self._pack.jokers and size(play.cards) <= most

    def _order(self, play: Reading) -> tuple[bool, int, int, list[int], list[int]]:
        shape, stand_ins = play.shape, self._pack.set_of(play.move.stand_ins)
        assert shape is not None
        cards = singles(play.cards)
        return shape.is_sequence, shape.jokers, shape.count, cards, singles(stand_ins)

    def action_id(self, move: Move) -> int | None:
        if type(move) is Play:
            play = self._repertoire.read(move)
            is_possible = play.shape and holds(self._pack.whole, play.cards)
            return self._play_ids.get(play.likeness) if is_possible else None
        if type(move) is not Give:
            return PASS
        cards = self._pack.set_of(move.cards)
        is_possible = holds(self._pack.whole, cards)
        return self._gift_ids.get(self._repertoire.likeness(cards)) if is_possible else None

    def action_from_id(self, view: View, seat: int, number: int) -> Move:
        example, hand = self.examples[number], view._round.held(seat, view._hand)
        if example is None:
            return PASSES[seat]
        if isinstance(example, int):
            return self._repertoire.gift(seat, self._cards_like(example, hand))
        cards = self._cards_like(example.cards, hand)
        if example.move.stand_ins and not self._by_suit:  # They depend on the suits that are held.
            return Play(seat, self._pack.weakest_first(cards))
        return self._repertoire.play(seat, cards, self._pack.set_of(example.move.stand_ins)).move

    def _cards_like(self, example: CardSet, hand: CardSet) -> CardSet:
        """Of cards that count as the same, the lowest held, and then the lowest of the rest."""
        found = []
        for kind in self._kinds:
            if count := size(example & kind):
                held = weakest(hand & kind, count)
                found += [held, weakest(without(kind & self._pack.whole, held), count - size(held))]
        return together(found)
