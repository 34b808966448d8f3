"""A whole match: how it began, and every action since."""

from __future__ import annotations

import functools
import itertools
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, final

import attrs

from cardrules._core.cards import Card
from cardrules._core.containers import Log
from cardrules._core.dealing import DealLike, read_deals, seed_or_drawn
from cardrules._core.errors import ConfigError, FormatError, IllegalAction, shown
from cardrules._core.house_rules import HouseRule, given_rules
from cardrules._core.own_states import check_own_state
from cardrules._core.printing import PrintedAsRepr
from cardrules._core.protocols import AnyGame, Game
from cardrules._core.refusals import (
    TABLE_SENTENCES,
    TableRefusal,
    checked_game,
    refusal,
    wrong_type,
)
from cardrules._games import OUR_GAMES
from cardrules._hosting import record_text
from cardrules._hosting.entries import Pause, TableEntry, TakeBack, parse_entry
from cardrules._hosting.record_start import header_at, is_set_up
from cardrules._storage import files
from cardrules._storage.games import storage_of

# These default to Any, so that a bare Record or Table type-checks.
if TYPE_CHECKING:
    import typing_extensions

    StateT = typing_extensions.TypeVar("StateT", default=Any)
    ViewT = typing_extensions.TypeVar("ViewT", default=Any)
    ActionT = typing_extensions.TypeVar("ActionT", default=Any)
    EventT = typing_extensions.TypeVar("EventT", default=Any)
else:
    StateT = TypeVar("StateT")
    ViewT = TypeVar("ViewT")
    ActionT = TypeVar("ActionT")
    EventT = TypeVar("EventT")

# A static method takes these. With its class's own, Pyright would apply their defaults.
ConfigT = TypeVar("ConfigT")
S = TypeVar("S")
V = TypeVar("V")
A = TypeVar("A")
E = TypeVar("E")

_MARK_EVERY = 64
_MARKS_KEPT = 16


@final
@attrs.frozen(repr=False, getstate_setstate=False)
class Record(PrintedAsRepr, Generic[StateT, ActionT]):
    """A match as its config, seed, fixed deals and actions. ``str(record)`` is its text form.

    It is immutable and always legal. Get one from :meth:`start`, :meth:`from_state`, :meth:`parse`
    or :meth:`load`. It gives away every card, so show it to no player before the match is over.
    """

    _first: Any
    seed: int
    """The seed of every deal that is not fixed."""
    deals: tuple[tuple[tuple[Card, ...], ...], ...]
    """The fixed deals, each with one sorted hand for each seat."""
    _entries: Log[Any]
    _actions: Log[ActionT] = attrs.field(eq=False)
    _last: Any = attrs.field(eq=False)
    _marks: tuple[tuple[int, Any], ...] = attrs.field(eq=False)
    """A few recent states, each after its count of actions, from which to replay."""
    _deal_start: int = attrs.field(default=0, eq=False)
    """How many of the actions came before the current deal."""
    _is_paused: bool = attrs.field(default=False, eq=False)
    _start: Any = attrs.field(default=None, eq=False)
    """The first state, unless it is the one that ``new_game`` gives."""
    _has_seed: bool = attrs.field(default=True, eq=False)
    """False if it was typed without one, or began at a state with seed 0. Its seed is then 0."""

    @staticmethod
    def start(
        game: Game[ConfigT, S, Any, A, Any, Any],
        config: ConfigT,
        *,
        seed: int | None = None,
        deals: Iterable[DealLike] = (),
    ) -> Record[S, A]:
        """A record with no actions yet. It takes what ``new_game`` takes, and draws a seed too."""
        checked_game(game)
        seed, fixed = seed_or_drawn(seed), read_deals(deals)
        first: Any = game.new_game(config, seed=seed, deals=fixed)
        check_own_state(game, first)
        return _played(first, seed, fixed, ())

    @staticmethod
    def from_state(state: S) -> Record[S, Any]:
        """A record with no actions yet, which starts at any state of a match.

        A state whose seed is 0 gives a record with no seed, since those are the deals of every
        record that was typed without one.
        """
        if not isinstance(state, getattr(getattr(state, "game", None), "State", ())):
            raise wrong_type(state, "a game's state")
        _, _, seed, deals, start = header_at(state)
        return _played(state, seed or 0, deals, (), start, has_seed=seed is not None)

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
        (game, config, seed, deals, start), lines = record_text.read(
            files.as_text(text), games, given_rules(rules)
        )
        record: Record = (
            Record.start(game, config, seed=seed or 0, deals=deals)
            if start is None
            else Record.from_state(start)
        )
        record = attrs.evolve(record, has_seed=seed is not None)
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
        """Write the text form in UTF-8. If that fails, any file at ``path`` is left as it was.

        It syncs a new file in the same folder to the disk, and renames that over the old one. It
        follows a symbolic link, and keeps the old file's permissions.
        """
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
        """The game's actions in order, the host's too, less any that were taken back."""
        return self._actions

    @property
    def entries(self) -> Sequence[ActionT | TableEntry]:
        """Every line below the header: each action, even if taken back, and each table entry.

        It only ever grows. It equals :attr:`actions` until a table pauses or takes one back.
        """
        return self._entries

    def appended(self, action: ActionT | TableEntry) -> Record[StateT, ActionT]:
        """The record with one more entry, at the same cost at any length.

        Raises :class:`IllegalAction` if the rules refuse it.
        """
        if not isinstance(action, TableEntry):
            return self._after(action, self.game.apply(self._last, action))
        if refused := self._why_not(action):
            raise refused
        record = attrs.evolve(self, entries=self._entries.appended(action))
        if isinstance(action, TakeBack):
            return record._rewound(len(self._actions) - action.count)
        return attrs.evolve(record, is_paused=isinstance(action, Pause))

    def replay(self) -> StateT:
        """The state after the last action."""
        state: StateT = self._last
        return state

    def states(self) -> Iterator[StateT]:
        """The first state, then the state after each action."""
        return itertools.accumulate(self._actions, self.game.apply, initial=self._first)

    def _lacks_a_seed(self) -> bool:
        """Whether the current deal, or one that may follow, comes from a seed that nobody gave."""
        if self._has_seed or self._last.is_over:
            return False
        if (part := storage_of(self.game)) is None:
            return True
        fixed = len(self.deals)
        if is_set_up(self._first):
            fixed = max(fixed, self._first.deal_number + 1)
        most = part.most_deals(self.config)
        return most is None or most > fixed

    def _why_not(self, entry: TableEntry) -> IllegalAction | None:
        if not isinstance(parse_entry(self.game, str(entry)), TableEntry):
            raise ConfigError(f"{self.game.name} reads '{entry}' as an action of its own.")
        if self._last.is_over:
            return refusal(TABLE_SENTENCES, TableRefusal.GAME_OVER)
        if isinstance(entry, TakeBack):
            in_this_deal = len(self._actions) - self._deal_start
            if entry.count > in_this_deal:
                return refusal(TABLE_SENTENCES, TableRefusal.TOO_FAR_BACK, count=in_this_deal)
        elif isinstance(entry, Pause) == self._is_paused:
            code = TableRefusal.PAUSED if self._is_paused else TableRefusal.NOT_PAUSED
            return refusal(TABLE_SENTENCES, code)
        return None

    def _after(self, action: ActionT, state: Any) -> Record[StateT, ActionT]:
        actions, marks = self._actions.appended(action), self._marks
        # One log serves as both until they differ.
        entries = actions if self._entries is self._actions else self._entries.appended(action)
        if len(actions) % _MARK_EVERY == 0:
            marks = ((len(actions), state), *marks[: _MARKS_KEPT - 1])
        start = self._deal_start if state.deal_number == self._last.deal_number else len(actions)
        is_paused = self._is_paused and not state.is_over
        began = self._first, self.seed, self.deals
        return Record(
            *began, entries, actions, state, marks, start, is_paused, self._start, self._has_seed
        )

    def _rewound(self, count: int) -> Record[StateT, ActionT]:
        """The record in which only the first ``count`` actions stand."""
        marks = tuple(mark for mark in self._marks if mark[0] <= count)
        actions, state = self._actions.head(count), self._state_at(count)
        return attrs.evolve(self, actions=actions, last=state, marks=marks)

    def _standing_since(self, count: int) -> int:
        """How many of the actions came after the first ``count`` entries."""
        standing = 0
        for entry in self._entries[count:]:
            if isinstance(entry, TakeBack):
                standing = max(standing - entry.count, 0)
            elif not isinstance(entry, TableEntry):
                standing += 1
        return standing

    def _state_at(self, count: int) -> StateT:
        """The state after ``count`` actions. A recent one costs the same at any length."""
        start, state = next((mark for mark in self._marks if mark[0] <= count), (0, self._first))
        reached: StateT = functools.reduce(self.game.apply, self._actions[start:count], state)
        return reached

    def __str__(self) -> str:
        seed = self.seed if self._has_seed else None
        header = record_text.Header(self.game, self.config, seed, self.deals, self._start)
        return record_text.write(header, self._entries)

    def __repr__(self) -> str:
        return (
            f"<Record of {self.game.name}: actions={len(self._actions)} "
            f"deal_number={self._last.deal_number} is_over={self._last.is_over}>"
        )

    def __reduce__(self) -> tuple[Any, ...]:
        began = self._first, self.seed, self.deals
        return _played, (*began, tuple(self._entries), self._start, self._has_seed)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self


def _played(
    first: Any,
    seed: int,
    deals: Any,
    entries: Iterable[Any],
    start: Any = None,
    has_seed: bool = True,
) -> Record:
    nothing: Log[Any] = Log()
    empty: Record = Record(
        first, seed, deals, nothing, nothing, first, (), start=start, has_seed=has_seed
    )
    return functools.reduce(Record.appended, entries, empty)


def with_actions(
    record: Record, texts: Iterable[tuple[int, str]], place: Callable[[int], str]
) -> Record:
    """Append numbered entries given as text. An error starts with ``place(number)``."""
    # Repeats share an object.
    parse = functools.lru_cache(maxsize=4096)(functools.partial(parse_entry, record.game))
    for number, text in texts:
        try:
            record = record.appended(parse(text))
        except IllegalAction as error:
            cause = f"{shown(text)} is illegal ({error.code}). {error}"
            raise FormatError(f"{place(number)}: {cause}") from error
        except ValueError as error:
            raise FormatError(f"{place(number)}: {error}") from None
    return record
