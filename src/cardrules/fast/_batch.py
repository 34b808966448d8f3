"""Many matches in arrays: what a caller sees, around the loops of ``_batch_kernels``."""

import random
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Any, NamedTuple, Self, TypeVar, final, overload

import attrs
import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from cardrules import encoding
from cardrules._core.autoplay import MAX_ROUNDS
from cardrules._core.bots import Bot
from cardrules._core.dealing import DealLike
from cardrules._core.errors import ConfigError, IllegalAction
from cardrules._core.options import checked_whole
from cardrules._core.protocols import GameState, GameView
from cardrules._core.refusals import wrong_type
from cardrules._storage.games import home_of
from cardrules.encoding._lookup import is_view
from cardrules.fast._batch_checks import (
    array_for,
    bot_seats,
    check_loadable,
    checked_flags,
    checked_seats,
    one_each,
)
from cardrules.fast._batch_kernels import Loops, Step, loops_of
from cardrules.fast._games import SEAT_SHIFT, SHEET, Games, starts_of
from cardrules.fast._kernels import Kernels, Row, kernels_of, packed
from cardrules.fast._rng import key_of

Cell = TypeVar("Cell", np.float32, np.int8)

_MOST_GAMES = 1 << 32
_LONGEST = 1 << 62
_MOST_UNSEEN = 1000
"""How many matches in a row the bots may finish alone before a batch gives up."""
_USUAL_MOVES = 8
"""The room for each game that a list of legal ids starts with."""
_SEAT_TO_ACT = np.zeros(0, np.int64)


class BatchRefusal(StrEnum):
    ILLEGAL_ID = "illegal_id"


class Endings(NamedTuple):
    """The matches that one step ended, as they stood before new ones took their places."""

    games: NDArray[np.int64]
    """Which games they were, in order. The other arrays have an entry for each."""
    observations: NDArray[np.float32]
    """As the seat whose id was passed sees the end."""
    scores: NDArray[np.int64]
    """Each seat's total."""
    truncated: NDArray[np.bool_]
    """Whether ``max_rounds`` stopped the match, and not its rules."""


@final
class Batch:
    """``size`` matches of one config, which move together, one action each a step.

    Actions, masks and observations are those of :mod:`cardrules.encoding`. ``deals[i]`` fixes
    deal ``i`` of every match. The other deals come from ``seed``, whatever is played, but they
    are not the ones that ``new_game`` deals from it. A match of President with no limit stops
    after ``max_rounds``. An option or a rule that the kernels cannot serve raises
    :class:`~cardrules.ConfigError`, which names it.

    ``bots`` has an entry for each seat: ``heuristic_bot``, ``random_bot``, or ``None`` for a seat
    that you play. The bots move within each step, so the seat to act is always one of yours.

    Every array that it returns is new, unless you pass ``out``. A batch can be pickled and
    deep-copied, and serves one thread at a time.
    """

    def __init__(
        self,
        config: Any,
        size: int,
        *,
        seed: int | None = None,
        deals: Iterable[DealLike] = (),
        max_rounds: int = MAX_ROUNDS,
        bots: Iterable[Bot | None] | None = None,
    ) -> None:
        game: Any = home_of(type(config))
        if game is None or not isinstance(config, game.Config):
            raise wrong_type(config, "a config, such as a president.Config or a king.Config")
        kernels = kernels_of(game)
        size = checked_whole("size", size, 1, _MOST_GAMES)
        max_rounds = checked_whole("max_rounds", max_rounds, 1)
        players, tables = game.players(config), kernels.deal.tables_of(config)
        match, (length, target) = kernels.match.match_of(config), kernels.match.limits_of(config)
        self._config, self._bots = config, bot_seats(bots, players)
        self._first = game.new_game(config, seed=0, deals=deals)
        self._action_count = encoding.action_count(config)
        self._observation_size = encoding.observation_size(config)
        fixed = [list(map(match.pack.set_of, hands)) for hands in game.snapshot(self._first).deals]
        self._games = Games(
            length=min(length or max_rounds, _LONGEST),
            has_limit=length is not None,
            target=target,
            widest=match.widest,
            pack=match.pack.whole,
            to_deal=match.hand_size * players if match.hand_size else len(match.pack.deck),
            starts=starts_of(match.part_sizes),
            tables=tables,
            plan=match.plan,
            fixed=np.array(fixed, np.int64).reshape(-1, players),
            positions=packed(kernels.deal.position_of(self._first)).repeat(size),
            sheets=np.zeros(size, SHEET),
            totals=np.zeros((size, players), np.int64),
            dealt=np.zeros((size, players), np.int64),
            logs=np.zeros((size, match.most_moves), np.uint32),
        )
        self._loaded: dict[int, tuple[int, Any]] = {}
        """For a game, its ``deals_played`` when a state was loaded into it, and that state."""
        self._unreported = self._no_step()
        """What the bots did before your first turn in a match. The next step reports it."""
        self._loops.start(self._games, np.arange(size), key_of(seed), True)
        self._await_turns(np.arange(size))

    @classmethod
    def from_view(cls, view: GameView[Any], games: int, *, seed: int | None = None) -> Self:
        """A batch of ``games`` worlds that fit a view, each drawn by :func:`~cardrules.sample`.

        If the view's seat may act, it is the one to act in every game. The deal in progress ends
        where a step's ``deal_ended`` is first set, and the match then goes on as in any batch.
        """
        if not is_view(view):
            raise wrong_type(view, "a view, such as cardrules.view(state, seat) gives")
        seen: Any = view
        kernels_of(seen.game)  # Any other game is refused before its view is read.
        games = checked_whole("games", games, 1, _MOST_GAMES)
        batch = cls(seen.config, games, seed=seed, max_rounds=seen.deal_number + MAX_ROUNDS)
        rng = random.Random(key_of(seed))
        worlds = [seen.game.sample(view, rng) for _ in range(games)]
        batch._load(np.arange(games), worlds, seen.seat if seen.seat in seen.to_act else -1)
        return batch

    @property
    def _kernels(self) -> Kernels:
        return kernels_of(self._first.game)

    @property
    def _loops(self) -> Loops:
        return loops_of(self._kernels)

    @property
    def config(self) -> Any:
        """The options of every match."""
        return self._config

    @property
    def seats(self) -> NDArray[np.int64]:
        """The seat to act in each game. In quick mode it was drawn evenly from ``to_act``."""
        return np.array(self._games.positions["seat"], np.int64)

    @property
    def scores(self) -> NDArray[np.int64]:
        """Shape ``(size, players)``: the totals of the finished deals of each current match."""
        return self._games.totals.copy()

    @property
    def deal_numbers(self) -> NDArray[np.int64]:
        """Each match's current deal, counted from 0."""
        return np.array(self._games.sheets["deal_number"], np.int64)

    def legal_masks(self, *, out: NDArray[np.bool_] | None = None) -> NDArray[np.bool_]:
        """Shape ``(size, action_count)``: the ids that each game's seat to act may take.

        ``out`` is an array to fill and return, in place of a new one.
        """
        masks = array_for(out, None, (len(self), self._action_count), (np.bool_,))
        masks.fill(False)
        self._loops.mark_legal(self._games.positions, self._games.tables, masks)
        return masks

    def legal_ids(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Two arrays with an entry for each legal move: its game, and its id.

        They equal ``np.nonzero(legal_masks())``, and are far quicker where ids are many.
        """
        room = _USUAL_MOVES * len(self)
        while True:
            games, ids = np.empty((2, room), np.int64)
            count = self._loops.list_legal(self._games.positions, self._games.tables, games, ids)
            if count <= room:
                return games[:count], ids[:count]
            room = count

    def hands(self) -> NDArray[np.bool_]:
        """Shape ``(size, players, cards)``: whether each seat, from seat 0, holds each card.

        It shows hidden cards, so it is for a critic and not for a policy. A card is
        ``13 * suit + rank`` in King. In President it is ``4 * rank + suit``, and jokers follow.
        """
        masks = self._games.positions["hands"][:, : self._games.totals.shape[1], None]
        octets = masks.astype("<i8", order="C").view(np.uint8)
        cards = self._games.pack.bit_length()
        return np.unpackbits(octets, axis=2, count=cards, bitorder="little").view(np.bool_)

    @overload
    def observations(self, seats: ArrayLike | None = None) -> NDArray[np.float32]: ...
    @overload
    def observations(
        self, seats: ArrayLike | None = None, *, out: NDArray[Cell]
    ) -> NDArray[Cell]: ...
    @overload
    def observations(
        self, seats: ArrayLike | None = None, *, dtype: DTypeLike | None, out: Row | None = None
    ) -> Row: ...
    def observations(
        self,
        seats: ArrayLike | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: Row | None = None,
    ) -> Row:
        """Shape ``(size, observation_size)``: each game as its seat to act sees it.

        ``seats`` names another viewer for each game. ``out`` is an array to fill and return, in
        place of a new one. The dtype is float32, unless ``dtype`` or ``out`` says int8, which is a
        quarter of the size and exactly ``np.rint(127 * rows)`` of the float32 rows.
        """
        viewers = _SEAT_TO_ACT if seats is None else checked_seats(seats, *self._games.totals.shape)
        rows = array_for(out, dtype, (len(self), self._observation_size), (np.float32, np.int8))
        self._loops.observe(self._games, viewers, rows)
        return rows

    def random_ids(self) -> NDArray[np.int64]:
        """A legal id for each game, drawn evenly: an opponent, or a baseline."""
        ids = np.empty(len(self), np.int64)
        self._loops.draw(self._games.positions, self._games.tables, ids)
        return ids

    def heuristic_ids(self) -> NDArray[np.int64]:
        """The id of the move that ``heuristic_bot`` would make in each game, as a teacher."""
        ids = np.empty(len(self), np.int64)
        self._loops.advise(self._games, ids)
        return ids

    def step(self, ids: ArrayLike) -> Step:
        """Take ``ids[i]`` in game ``i``, let any bots move, and deal again wherever a deal ends.

        If any id is illegal, no game changes: it raises :class:`~cardrules.IllegalAction` with
        the code ``illegal_id``, whose ``details["game"]`` is the first such game.
        """
        done = self._move(ids)
        self._begin_again(np.flatnonzero(done.match_ended))
        return done

    def step_with_endings(
        self, ids: ArrayLike, *, idle: ArrayLike | None = None
    ) -> tuple[Step, Endings]:
        """As :meth:`step`, and also gives the last sight of each match that it ends.

        Wherever ``idle`` is true, the game sits this step out, and its id is ignored.
        """
        movers = self.seats
        done = self._move(ids, idle)
        games = np.flatnonzero(done.match_ended)
        ended = self._games.only(games)
        rows = np.empty((len(games), self._observation_size), np.float32)
        self._loops.observe(ended, movers[games], rows)
        self._begin_again(games)
        return done, Endings(games, rows, ended.totals, ended.sheets["deal_number"] == ended.length)

    def state(self, game: int) -> Any:
        """One game as the engine's ``State``, with every hand and every move of its current deal.

        It has the totals of the earlier deals, but not their ``results``. It does not know the
        batch's later deals, unless ``deals`` fixed them, nor ``max_rounds``, nor which seat was
        drawn in quick mode. A game that was loaded keeps all that its state knew, for that deal.
        """
        games, game = self._games, checked_whole("game", game, 0, len(self) - 1)
        deals_played, state = self._loaded.get(game, (None, None))
        if deals_played != games.sheets["deals_played"][game]:
            state = self._as_dealt(game)
        # A position does not hold its moves in order, so the engine plays the log again.
        for entry in games.logs[game, : games.sheets["logged"][game]].tolist():
            seat, id = divmod(entry, 1 << SEAT_SHIFT)
            view = self._first.game.view(state, seat)
            state = self._first.game.apply(state, encoding.action_from_id(view, id))
        return state

    def _as_dealt(self, game: int) -> Any:
        """The state in which a game's current deal began."""
        games, sheet, engine = self._games, self._games.sheets[game], self._first.game
        match = self._kernels.match
        snapshot = attrs.evolve(
            engine.snapshot(self._first),
            seed=int(sheet["deals_played"]) << 64 | int(sheet["rng"].astype(np.uint64)),
            deal_number=int(sheet["deal_number"]),
            scores=tuple(games.totals[game].tolist()),
            dealt=tuple(
                map(match.match_of(self._config).pack.cards_in, games.dealt[game].tolist())
            ),
            **match.carried_over(self._config, games.positions[game]),
        )
        return engine.restore(snapshot)

    def load(self, game: int, state: GameState) -> None:
        """Put a state of the batch's config in the place of one game, and let any bots move.

        The game goes on from there, with the state's totals and deal number. Its later deals are
        the batch's, not the state's.
        """
        self._load(np.array([checked_whole("game", game, 0, len(self) - 1)]), [state])

    def _load(self, chosen: Row, states: Sequence[GameState], seat: int = -1) -> None:
        games, sheets = self._games, self._games.sheets
        for state in states:
            check_loadable(state, self._first, games)
        positions = packed(*map(self._kernels.deal.position_of, states))
        positions["rng"] = games.positions["rng"][chosen]
        games.positions[chosen], games.totals[chosen] = positions, [it.scores for it in states]
        sheets["logged"][chosen] = 0
        sheets["deal_number"][chosen] = [state.deal_number for state in states]
        for game, state in zip(chosen.tolist(), states, strict=True):
            self._loaded[game] = int(sheets["deals_played"][game]), state
        self._loops.resume(games, chosen, seat)
        self._forget(chosen)
        self._await_turns(chosen)

    def _no_step(self) -> Step:
        flags = (np.zeros(len(self), np.bool_) for _ in range(2))
        return Step(np.zeros(self._games.totals.shape, np.float32), *flags)

    def _move(self, ids: ArrayLike, idle: ArrayLike | None = None) -> Step:
        """All of a step but the new matches."""
        size = len(self)
        given, done = one_each("ids", ids, size), self._unreported
        waits = np.zeros(size, np.bool_) if idle is None else checked_flags("idle", idle, size)
        refused = self._loops.step(self._games, given.astype(np.int64), waits, done)
        if refused < size:
            raise self._refusal(refused, int(given[refused]))
        if any(self._bots):
            self._loops.play_bots(self._games, np.flatnonzero(~waits), self._bots, done)
        self._unreported = self._no_step()
        if idle is not None:
            for now, later in zip(done, self._unreported, strict=True):
                later[waits], now[waits] = now[waits], 0
        return done

    def _begin_again(self, games: Row) -> None:
        if len(games):
            self._loops.start(self._games, games, 0, False)
            self._await_turns(games)

    def _await_turns(self, games: Row) -> None:
        """The bots play up to your first turn. A match that they finish alone is dealt again."""
        if not any(self._bots):
            return
        for _ in range(_MOST_UNSEEN):
            self._loops.play_bots(self._games, games, self._bots, self._unreported)
            games = games[self._unreported.match_ended[games]]
            if not len(games):
                return
            self._forget(games)
            self._loops.start(self._games, games, 0, False)
        raise ConfigError(
            f"The bots finished {_MOST_UNSEEN:,} matches in a row before any other seat had a "
            "turn. Change the deals, or the seats in bots."
        )

    def _forget(self, games: Row) -> None:
        for array in self._unreported:
            array[games] = 0

    def _refusal(self, game: int, id: int) -> IllegalAction:
        seat = int(self.seats[game])
        games, ids = self.legal_ids()
        legal = ids[games == game].tolist()
        return IllegalAction(
            BatchRefusal.ILLEGAL_ID,
            f"In game {game} of the batch, seat {seat} may not take id {id}. "
            f"Choose one of {', '.join(map(str, legal))}. No game has changed.",
            {"game": game, "seat": seat, "id": id, "legal": tuple(legal)},
        )

    def __len__(self) -> int:
        return len(self._games.positions)

    def __repr__(self) -> str:
        return f"<fast.Batch of {len(self)} matches of {self._first.game.name}>"
