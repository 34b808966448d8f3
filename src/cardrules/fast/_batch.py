"""Many matches in arrays: the checks on what a caller passes, around ``_batch_kernels``."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any, NamedTuple, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cardrules import encoding, king, president
from cardrules._core.autoplay import MAX_ROUNDS
from cardrules._core.dealing import DealLike
from cardrules._core.errors import ConfigError, IllegalAction, shown
from cardrules._core.numbers import checked_whole
from cardrules._core.refusals import wrong_type
from cardrules.fast import _king, _king_batch, _president, _president_batch
from cardrules.fast._batch_kernels import Kernels, kernels
from cardrules.fast._games import Games
from cardrules.fast._luck import key_of
from cardrules.fast._records import packed

_MODULES: dict[type, tuple[Any, Any, Any]] = {
    president.Config: (president, _president, _president_batch),
    king.Config: (king, _king, _king_batch),
}
_MOST_GAMES = 1 << 32
_LONGEST = 1 << 62


class BatchRefusal(StrEnum):
    ILLEGAL_ID = "illegal_id"


class Step(NamedTuple):
    """What one :meth:`Batch.step` did to each game."""

    rewards: NDArray[np.float32]
    """Shape ``(size, players)``: each seat's score for a deal that has just ended, or else 0."""
    deal_ended: NDArray[np.bool_]
    """Whether the move ended a deal."""
    match_ended: NDArray[np.bool_]
    """Whether it ended the match too. A new one has then begun in its place."""


@final
class Batch:
    """``size`` matches of one config, which move together, one action each a step.

    Actions, masks and observations are those of :mod:`cardrules.encoding`. ``deals[i]`` fixes
    deal ``i`` of every match. The other deals come from ``seed``, whatever is played, but they
    are not the ones that ``new_game`` deals from it. A match of President with no limit stops
    after ``max_rounds``. An option or a rule that the kernels cannot serve raises
    :class:`~cardrules.ConfigError`, which names it.

    Every array that it returns is new. A batch can be pickled and deep-copied, and serves one
    thread at a time.
    """

    def __init__(
        self,
        config: president.Config | king.Config,
        size: int,
        *,
        seed: int | None = None,
        deals: Iterable[DealLike] = (),
        max_rounds: int = MAX_ROUNDS,
    ) -> None:
        if type(config) not in _MODULES:
            raise wrong_type(config, "a president.Config or a king.Config")
        size = checked_whole("size", size, 1, _MOST_GAMES)
        max_rounds = checked_whole("max_rounds", max_rounds, 1)
        game, deal_kernels, match_kernels = _MODULES[type(config)]
        first = game.new_game(config, seed=0, deals=deals)
        players, length = game.players(config), match_kernels.length(config)
        fixed = [list(map(match_kernels.mask_of, hands)) for hands in first._match.deals]
        self._config = config
        self._games = Games(
            key=key_of(seed),
            length=min(length or max_rounds, _LONGEST),
            has_limit=length is not None,
            target=min(getattr(config, "target_score", None) or 0, _LONGEST),
            tables=deal_kernels.tables_of(config),
            plan=match_kernels.plan(config),
            fixed=np.array(fixed, np.int64).reshape(-1, players),
            positions=packed(deal_kernels.position_of(first)).repeat(size),
            deals_played=np.zeros(size, np.int64),
            deal_numbers=np.zeros(size, np.int64),
            totals=np.zeros((size, players), np.int64),
            notes=np.zeros((size, players, 2), np.int64),
        )
        self._kernels.start(self._games)

    @property
    def _kernels(self) -> Kernels:
        return kernels(*_MODULES[type(self._config)][1:])

    @property
    def config(self) -> president.Config | king.Config:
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
        return self._games.deal_numbers.copy()

    def legal_masks(self) -> NDArray[np.bool_]:
        """Shape ``(size, action_count)``: the ids that each game's seat to act may take."""
        masks = np.zeros((len(self), encoding.action_count(self._config)), np.bool_)
        self._kernels.mark_legal(self._games.positions, self._games.tables, masks)
        return masks

    def observations(self, seats: ArrayLike | None = None) -> NDArray[np.float32]:
        """Shape ``(size, observation_size)``: each game as its seat to act sees it.

        ``seats`` names another viewer for each game.
        """
        viewers = self.seats if seats is None else self._checked_seats(seats)
        rows = np.zeros((len(self), encoding.observation_size(self._config)), np.float32)
        self._kernels.observe(self._games, viewers, rows)
        return rows

    def random_ids(self) -> NDArray[np.int64]:
        """A legal id for each game, drawn evenly: an opponent, or a baseline."""
        ids = np.empty(len(self), np.int64)
        self._kernels.draw(self._games.positions, self._games.tables, ids)
        return ids

    def step(self, ids: ArrayLike) -> Step:
        """Take ``ids[i]`` in game ``i``, and deal again wherever a deal or a match ends.

        If any id is illegal, no game changes: it raises :class:`~cardrules.IllegalAction` with
        the code ``illegal_id``, whose ``details["game"]`` is the first such game.
        """
        given = self._one_each("ids", ids)
        done = Step(
            np.zeros(self._games.totals.shape, np.float32),
            np.zeros(len(self), np.bool_),
            np.zeros(len(self), np.bool_),
        )
        refused = self._kernels.step(self._games, given.astype(np.int64), *done)
        if refused < len(self):
            raise self._refusal(refused, int(given[refused]))
        return done

    def _refusal(self, game: int, id: int) -> IllegalAction:
        seat = int(self.seats[game])
        legal = np.flatnonzero(self.legal_masks()[game]).tolist()
        return IllegalAction(
            BatchRefusal.ILLEGAL_ID,
            f"In game {game} of the batch, seat {seat} may not take id {id}. "
            f"Choose one of {', '.join(map(str, legal))}. No game has changed.",
            {"game": game, "seat": seat, "id": id, "legal": tuple(legal)},
        )

    def _one_each(self, name: str, values: ArrayLike) -> NDArray[np.integer[Any]]:
        try:
            array = np.asarray(values)
        except ValueError:  # Rows of unequal length.
            raise ConfigError(f"{name} takes one integer a game, not {shown(values)}.") from None
        if array.shape != (len(self),):
            raise ConfigError(f"{name} takes shape ({len(self)},), one a game, not {array.shape}.")
        if array.dtype.kind not in "iu":
            raise ConfigError(f"{name} takes integers, not dtype {array.dtype}.")
        return array

    def _checked_seats(self, seats: ArrayLike) -> NDArray[np.int64]:
        viewers = self._one_each("seats", seats)
        for game in (viewers.argmin(), viewers.argmax()):
            checked_whole(f"seats[{game}]", int(viewers[game]), 0, self._games.totals.shape[1] - 1)
        return viewers.astype(np.int64)

    def __len__(self) -> int:
        return len(self._games.positions)

    def __repr__(self) -> str:
        return f"<fast.Batch of {len(self)} matches of {_MODULES[type(self._config)][0].name}>"
