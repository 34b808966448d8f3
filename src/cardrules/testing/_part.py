"""What a game may tell the strategies and the checks, so that they reach further."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Protocol

from hypothesis.strategies import SearchStrategy

from cardrules._core.cards import Card
from cardrules._core.protocols import AnyGame, part_of


class TestingPart(Protocol):
    """A game's part ``testing``. Without one, a game may have the first two members itself."""

    def hidden_piles(self, state: Any, seat: int | None, /) -> Iterable[str]:
        """The piles of ``locate_cards`` that the seat may not see."""

    def revealed(self, state: Any, seat: int | None, /) -> Iterable[Card]:
        """The cards in hidden places that the rules show to the seat."""

    @property
    def NAMING_FIELDS(self) -> Sequence[str]:
        """The fields of views and events that name a card without telling where it lies."""

    @property
    def SHORT_MATCHES(self) -> Mapping[str, SearchStrategy[Any]]:
        """Strategies for the options that decide how long a match and its deck are."""

    @property
    def SHORT_HANDS(self) -> Sequence[int | None]:
        """The limits on the size of a hand that fixed deals are drawn with. ``None`` is none."""

    def questions(
        self, hook: str, configs: Sequence[Any], rng: random.Random, /
    ) -> Iterator[tuple[object, ...]]:
        """Made-up arguments for a house rule's hook, without end."""

    def has_force(self, answer: Any, /) -> bool:
        """Whether a hook's answer changes anything."""

    @property
    def WHY_A_HOOK_IS_IDLE(self) -> str:
        """Advice for the author of a rule whose hook never changes anything."""


def testing_part(game: AnyGame) -> TestingPart | None:
    part: TestingPart | None = part_of(game, "testing")
    return part
