"""A whole match: how it began, and every action since."""

from __future__ import annotations

import functools
import itertools
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Generic, Self, final

import attrs

from cardrules._core import files
from cardrules._core.cards import Card
from cardrules._core.dealing import DealLike, read_deals, seed_or_drawn
from cardrules._core.errors import FormatError, IllegalAction, shown
from cardrules._core.house_rules import HouseRule
from cardrules._core.log import Log
from cardrules._core.own_states import check_own_state
from cardrules._core.printing import PrintedAsRepr
from cardrules._core.protocols import AnyGame, Game
from cardrules._core.stored_rules import given_rules
from cardrules._games import OUR_GAMES
from cardrules._hosting import record_text
from cardrules._hosting.generics import ActionT, ConfigT, StateT

_MARK_EVERY = 64
_MARKS_KEPT = 16


@final
@attrs.frozen(repr=False, getstate_setstate=False)
class Record(PrintedAsRepr, Generic[StateT, ActionT]):
    """A match as its config, seed, fixed deals and actions. ``str(record)`` is its text form.

    It is immutable and always legal. Get one from :meth:`start`, :meth:`parse` or :meth:`load`.
    It gives away every card, so show it to no player before the match is over.
    """

    _first: Any
    seed: int
    """The seed of every deal that is not fixed."""
    deals: tuple[tuple[tuple[Card, ...], ...], ...]
    """The fixed deals, each with one sorted hand for each seat."""
    _actions: Log[ActionT]
    _last: Any = attrs.field(eq=False)
    _marks: tuple[tuple[int, Any], ...] = attrs.field(eq=False)
    """A few recent states, each after its count of actions, from which to replay."""

    @staticmethod
    def start(
        game: Game[ConfigT, StateT, Any, ActionT, Any, Any],
        config: ConfigT,
        *,
        seed: int | None = None,
        deals: Iterable[DealLike] = (),
    ) -> Record[StateT, ActionT]:
        """A record with no actions yet. It takes what ``new_game`` takes, and draws a seed too."""
        seed, fixed = seed_or_drawn(seed), read_deals(deals)
        first: Any = game.new_game(config, seed=seed, deals=fixed)
        check_own_state(game, first)
        return _played(first, seed, fixed, ())

    @staticmethod
    def parse(
        text: str | bytes,
        *,
        games: Iterable[AnyGame] = OUR_GAMES,
        rules: Iterable[type[HouseRule]] = (),
    ) -> Record:
        """Read the text form, as typed or in any common encoding.

        ``rules`` holds the classes of any house rules of your own that the record may name.
        Raises :class:`FormatError` with the line and the cause, for an illegal action too.
        """
        (game, config, seed, deals), lines = record_text.read(
            files.as_text(text), games, given_rules(rules)
        )
        record: Record = Record.start(game, config, seed=seed, deals=deals)
        return with_actions(record, lines, "Line {}".format)

    @staticmethod
    def load(
        path: str | os.PathLike[str],
        *,
        games: Iterable[AnyGame] = OUR_GAMES,
        rules: Iterable[type[HouseRule]] = (),
    ) -> Record:
        """As :meth:`parse`, from a file."""
        return Record.parse(files.read_file(path), games=games, rules=rules)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the text form in UTF-8. If that fails, any file at ``path`` is left as it was."""
        files.write_file(path, str(self))

    @property
    def game(self) -> AnyGame:
        """The game that was played."""
        game: AnyGame = self._first.game
        return game

    @property
    def config(self) -> Any:
        """The match's options."""
        return self._first.config

    @property
    def actions(self) -> Sequence[ActionT]:
        """Every action in order, the host's too."""
        return self._actions

    def appended(self, action: ActionT) -> Record[StateT, ActionT]:
        """The record with one more action, at the same cost at any length.

        Raises :class:`IllegalAction` if the rules refuse it.
        """
        return self._after(action, self.game.apply(self._last, action))

    def replay(self) -> StateT:
        """The state after the last action."""
        state: StateT = self._last
        return state

    def states(self) -> Iterator[StateT]:
        """The first state, then the state after each action."""
        return itertools.accumulate(self._actions, self.game.apply, initial=self._first)

    def _after(self, action: ActionT, state: StateT) -> Record[StateT, ActionT]:
        actions, marks = self._actions.appended(action), self._marks
        if len(actions) % _MARK_EVERY == 0:
            marks = ((len(actions), state), *marks[: _MARKS_KEPT - 1])
        return Record(self._first, self.seed, self.deals, actions, state, marks)

    def _state_at(self, count: int) -> StateT:
        """The state after ``count`` actions. A recent one costs the same at any length."""
        start, state = next((mark for mark in self._marks if mark[0] <= count), (0, self._first))
        reached: StateT = functools.reduce(self.game.apply, self._actions[start:count], state)
        return reached

    def __str__(self) -> str:
        header = record_text.Header(self.game, self.config, self.seed, self.deals)
        return record_text.write(header, self._actions)

    def __repr__(self) -> str:
        return (
            f"<Record of {self.game.name}: actions={len(self._actions)} "
            f"deal_number={self._last.deal_number} is_over={self._last.is_over}>"
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return _played, (self._first, self.seed, self.deals, tuple(self._actions))

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self


def _played(first: Any, seed: int, deals: Any, actions: Iterable[Any]) -> Record:
    empty: Record = Record(first, seed, deals, Log(), first, ())
    return functools.reduce(Record.appended, actions, empty)


def with_actions(
    record: Record, texts: Iterable[tuple[int, str]], place: Callable[[int], str]
) -> Record:
    """Append numbered actions given as text. An error starts with ``place(number)``."""
    parse = functools.lru_cache(maxsize=4096)(record.game.parse_action)  # Repeats share an object.
    for number, text in texts:
        try:
            record = record.appended(parse(text))
        except IllegalAction as error:
            cause = f"{shown(text)} is illegal ({error.code}). {error}"
            raise FormatError(f"{place(number)}: {cause}") from error
        except ValueError as error:
            raise FormatError(f"{place(number)}: {error}") from None
    return record
