"""Drawing hands that fit a ledger, where there are too many ways to count them.

A deal is cut into *stages* at each moment when cards moved face down. Each card has a *path*: its
owner at every stage, where a seat goes on owning what it has played, and one more owner stands for
the cards that were not dealt. Two cards can swap paths for a stretch in which their owners differ.
That keeps every hand and every transfer at its size, so only the ledger's facts need checking.

A search by such swaps first finds paths that fit. Each draw then shuffles them, by swaps that keep
them fitting. So a draw always fits, but all draws are only nearly as likely as each other.
"""

import functools
import operator
import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeAlias

import attrs

from cardrules._core.bits import set_bits
from cardrules._core.ledger import FirstHolder, Held, Lacked, Ledger, Moved, Shown
from cardrules._core.pack import CardSet, every_copy, gathered, singles, size, without
from cardrules._core.sampling import impossible_view

_SEARCHES, _STEPS_A_SEARCH = 12, 18_000
"""A search that is stuck seldom gets free, so it begins afresh."""
_UPHILL_CHANCES = (0.002, 0.02, 0.1)
"""How often the search takes a step that misses one more fact. It tries each for a while."""
_SEEN_WEIGHT = 3
"""A card that was seen to move has one right path among many, so the search holds on to it."""
_SWAPS_A_CARD = 12

Owned: TypeAlias = list[list[int]]
"""By stage and then by owner, the bits of its cards. Each copy of a card keeps its own bit."""
_Place: TypeAlias = tuple[int, int]
"""A stage, and an owner."""


@attrs.frozen(eq=False)
class _Check:
    """One fact of the ledger."""

    misses: Callable[[Owned], int]
    """How far it is from fitting, which is 0 if it fits."""
    places: list[_Place]
    """Those whose cards it reads."""
    about: int
    """The cards that can make a difference to it."""


class Cards(NamedTuple):
    """Where all the cards were, from the deal until now."""

    dealt: list[CardSet]
    owned: list[CardSet]
    moved: list[tuple[Moved, CardSet]]
    """Each of the ledger's transfers, with its cards."""


class _Paths:
    def __init__(self, paths: dict[int, list[int]], stages: int, owners: int) -> None:
        self.of = {card: path.copy() for card, path in paths.items()}
        self.owned: Owned = [[0] * owners for _ in range(stages)]
        for card, path in paths.items():
            for stage, owner in enumerate(path):
                self.owned[stage][owner] |= card

    def stretch(self, one: int, other: int, stage: int) -> range:
        """The stages round this one in which the two cards have different owners."""
        first, second = self.of[one], self.of[other]
        start = stop = stage
        while stop < len(first) and first[stop] != second[stop]:
            stop += 1
        while 0 < start < stop and first[start - 1] != second[start - 1]:
            start -= 1
        return range(start, stop)

    def swap(self, one: int, other: int, stretch: range) -> None:
        first, second = self.of[one], self.of[other]
        for stage in stretch:
            self.owned[stage][first[stage]] ^= one | other
            self.owned[stage][second[stage]] ^= one | other
            first[stage], second[stage] = second[stage], first[stage]


class Shuffling:
    """``sizes`` says how many cards each seat owns now, and ``known`` which, for the viewer."""

    def __init__(
        self, pack: CardSet, ledger: Ledger, sizes: Sequence[int], known: dict[int, CardSet]
    ) -> None:
        self._seats, self._pack = len(sizes), pack
        self._moves = [entry for entry in ledger if isinstance(entry, Moved)]
        self._stages = len(self._moves) + 1
        self._settled: dict[int, _Place] = {}
        """For some cards, the stage from which their owner is known, and that owner."""
        self._checks: dict[_Place, list[_Check]] = defaultdict(list)
        """Those that a change to each place can affect."""
        self._read(ledger, known)
        self._movable = list(filter(self._is_in_doubt, _bits(pack)))
        rng = random.Random(0)
        for _ in range(_SEARCHES):
            self._found = _Paths(self._any_paths(sizes, rng), self._stages, self._seats + 1)
            if self._search(rng):
                return
        raise impossible_view()

    def draw(self, rng: random.Random) -> Cards:
        paths = _Paths(self._found.of, self._stages, self._seats + 1)
        return self._shuffled(paths, _SWAPS_A_CARD, rng)

    def draw_nearby(self, rng: random.Random) -> Cards:
        """A short shuffle of the last such draw, which it therefore resembles."""
        return self._shuffled(self._found, 1, rng)

    # From the ledger to checks

    def _read(self, ledger: Ledger, known: dict[int, CardSet]) -> None:
        stage, shown = 0, [0] * self._seats
        for entry in ledger:
            if isinstance(entry, Shown):
                shown[entry.seat] |= self._settle(entry.cards, stage, entry.seat)
                continue
            if isinstance(entry, Moved):
                check = _transfer_check(entry, stage, shown[entry.giver])
                stage += 1
            elif isinstance(entry, FirstHolder):
                check = _holder_check(entry, stage, self._seats)
            else:
                check = _hand_check(entry, stage, shown[entry.seat])
            for place in check.places:
                self._checks[place].append(check)
        for seat, cards in known.items():
            self._settle(without(cards, gathered(shown[seat])), stage, seat)

    def _settle(self, cards: CardSet, stage: int, seat: int) -> int:
        """From this stage on the seat owns a copy of each of the cards. It returns those copies."""
        copies = 0
        for card in singles(cards):
            free = [it for it in _bits(every_copy(card) & self._pack) if it not in self._settled]
            if not free:
                raise impossible_view()
            self._settled[free[0]] = (stage, seat)
            copies |= free[0]
        return copies

    def _is_in_doubt(self, card: int) -> bool:
        """Whether the card's owner is unknown, or may have had it from another seat."""
        if card not in self._settled:
            return True
        stage, seat = self._settled[card]
        arrivals = [move.cards for move in self._moves[:stage] if move.receiver == seat]
        return any(not cards or card & every_copy(cards) for cards in arrivals)

    # Finding paths that fit

    def _any_paths(self, sizes: Sequence[int], rng: random.Random) -> dict[int, list[int]]:
        """Deal the cards as they might lie now, and then take back each transfer."""
        paths = {card: [seat] for card, (_, seat) in self._settled.items()}
        free = [card for card in _bits(self._pack) if card not in paths]
        rng.shuffle(free)
        for seat, count in enumerate(sizes):
            room = count - sum(owner == seat for _, owner in self._settled.values())
            if not 0 <= room <= len(free):
                raise impossible_view()
            paths |= {free.pop(): [seat] for _ in range(room)}
        paths |= {card: [self._seats] for card in free}
        for stage, move in reversed(list(enumerate(self._moves, 1))):
            arrived = [
                card
                for card, path in paths.items()
                if path[0] == move.receiver and self._is_open(card, stage)
            ]
            rng.shuffle(arrived)
            arrived.sort(key=lambda card: not card & every_copy(move.cards))
            for card, path in paths.items():
                path.insert(0, move.giver if card in arrived[: move.size] else path[0])
        return paths

    def _is_open(self, card: int, stop: int) -> bool:
        """Whether the card's owners before the stage ``stop`` are unknown."""
        return card not in self._settled or stop <= self._settled[card][0]

    def _search(self, rng: random.Random) -> bool:
        """Swap cards that have to do with a fact that does not fit. ``True`` once all do."""
        paths, misfits = self._found, self._misfits()
        for step in range(_STEPS_A_SEARCH if self._movable else 0):
            if not misfits:
                break
            one, other, stage = self._likely_swap(rng.choice(misfits), rng)
            if stretch := self._stretch(paths, one, other, stage):
                checks = self._affected(paths, one, other, stretch)
                before = sum([check.misses(paths.owned) for check in checks])
                paths.swap(one, other, stretch)
                worse = sum([check.misses(paths.owned) for check in checks]) - before
                if worse > 0 and rng.random() >= _UPHILL_CHANCES[step // 2000 % 3] ** worse:
                    paths.swap(one, other, stretch)
                elif before or worse:
                    misfits = self._misfits()
        return not misfits

    def _misfits(self) -> list[_Check]:
        checks = dict.fromkeys([check for at in self._checks.values() for check in at])
        return [check for check in checks if check.misses(self._found.owned)]

    def _likely_swap(self, misfit: _Check, rng: random.Random) -> tuple[int, int, int]:
        """Two cards and a stage. The cause may lie elsewhere, so each is sometimes any at all."""
        owned, (stage, owner) = self._found.owned, rng.choice(misfit.places)
        suspects = misfit.about & self._pack
        one = rng.choice((suspects, suspects & owned[stage][owner], owned[stage][owner], 0))
        stage = rng.choice((stage, self._any_stage(rng)))
        next_to_it = owned[stage - 1 if rng.random() < 0.5 else (stage + 1) % self._stages]
        moving = sum([now & ~then for now, then in zip(owned[stage], next_to_it, strict=True)])
        other = rng.choice((moving, 0))
        return (
            rng.choice(_bits(one) or self._movable),
            rng.choice(_bits(other) or self._movable),
            stage,
        )

    # Shuffling them

    def _shuffled(self, paths: _Paths, swaps_a_card: int, rng: random.Random) -> Cards:
        movable, owned = self._movable, paths.owned
        for _ in range(swaps_a_card * len(movable)):
            one, other = rng.choices(movable, k=2)
            if stretch := self._stretch(paths, one, other, self._any_stage(rng)):
                paths.swap(one, other, stretch)
                if any(check.misses(owned) for check in self._affected(paths, one, other, stretch)):
                    paths.swap(one, other, stretch)
        return Cards(
            dealt=[gathered(cards) for cards in owned[0][:-1]],
            owned=[gathered(cards) for cards in owned[-1][:-1]],
            moved=[(it, _moved(it, stage, owned)) for stage, it in enumerate(self._moves)],
        )

    def _any_stage(self, rng: random.Random) -> int:
        return int(rng.random() * self._stages)

    def _stretch(self, paths: _Paths, one: int, other: int, stage: int) -> range | None:
        """The stages for which two cards can swap owners, if what is known of them allows it."""
        stretch = paths.stretch(one, other, stage)
        is_open = self._is_open(one, stretch.stop) and self._is_open(other, stretch.stop)
        return stretch if is_open else None

    def _affected(self, paths: _Paths, one: int, other: int, stretch: range) -> Iterable[_Check]:
        return {
            check
            for path in (paths.of[one], paths.of[other])
            for stage in stretch
            for check in self._checks.get((stage, path[stage]), ())
        }


def _bits(cards: int) -> list[int]:
    return [1 << bit for bit in set_bits(cards)]


def _moved(move: Moved, stage: int, owned: Owned) -> CardSet:
    return gathered(owned[stage][move.giver] & owned[stage + 1][move.receiver])


def _hand_check(fact: Held | Lacked, stage: int, shown: int) -> _Check:
    def misses(owned: Owned) -> int:
        return fact.missed_by(gathered(owned[stage][fact.seat] & ~shown))

    about = fact.cards if isinstance(fact, Held) else functools.reduce(operator.or_, fact.groups, 0)
    return _Check(misses, [(stage, fact.seat)], every_copy(about))


def _holder_check(fact: FirstHolder, stage: int, seats: int) -> _Check:
    copies = every_copy(fact.card)

    def misses(owned: Owned) -> int:
        holders = [seat for seat in range(seats) if owned[stage][seat] & copies]
        return holders.index(fact.seat) if fact.seat in holders else (fact.seat > 0) + len(holders)

    return _Check(misses, [(stage, seat) for seat in range(seats)], copies)


def _transfer_check(move: Moved, stage: int, shown: int) -> _Check:
    def misses(owned: Owned) -> int:
        cards = _moved(move, stage, owned)
        kept_wrongly = move.pick.missed_by(cards, kept=owned[stage + 1][move.giver] & ~shown)
        if not move.cards:
            return kept_wrongly
        # Having reached the right hand at all is a step towards having come by the right way.
        arrived = gathered(owned[stage + 1][move.receiver])
        astray = size(without(move.cards, cards)) + size(without(move.cards, arrived))
        return kept_wrongly + _SEEN_WEIGHT * astray

    places = [(stage, move.giver), (stage + 1, move.giver), (stage + 1, move.receiver)]
    return _Check(misses, places, every_copy(move.cards))
