"""The classes that OpenSpiel asks of a game written in Python."""

from __future__ import annotations

import random
from collections.abc import Callable, Mapping
from typing import Any

import attrs
import numpy as np
import pyspiel

from cardrules import encoding
from cardrules._core.errors import ConfigError
from cardrules._core.option_text import option_text, read_config
from cardrules.envs._games import GAMES, Config, first_state
from cardrules.envs._limits import limits_of
from cardrules.envs._position import CHANCE, FIRST_SEAT, TERMINAL, Position
from cardrules.president._config import MOST_PLAYERS

_SEATS = {"president": (3, MOST_PLAYERS), "king": (4, 4)}


def parameters_of(config: Config) -> dict[str, int | str]:
    """The options, as OpenSpiel types them. It has no clocks, so those are left out."""
    values = attrs.asdict(config, filter=lambda field, _: not field.name.endswith("_seconds"))
    return {name: x if isinstance(x, int) else option_text(x) for name, x in values.items()}


def _game_type(name: str, total: int) -> Any:
    kind = pyspiel.GameType
    return kind(
        short_name=f"cardrules_{name}",
        long_name=f"{name.title()} (cardrules)",
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=kind.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kind.Information.IMPERFECT_INFORMATION,
        utility=kind.Utility.CONSTANT_SUM if total else kind.Utility.ZERO_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        min_num_players=_SEATS[name][0],
        max_num_players=_SEATS[name][1],
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=parameters_of(GAMES[name].Config()),
    )


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    name: str

    def __init__(self, parameters: Mapping[str, int | str]) -> None:
        game = GAMES[self.name]
        texts = {name: option_text(value) for name, value in parameters.items()}
        self.config = read_config(game.Config, texts)
        self._first, self._limits = first_state(game, self.config), limits_of(self.config)
        info = pyspiel.GameInfo(
            num_distinct_actions=encoding.action_count(self.config),
            max_chance_outcomes=FIRST_SEAT + game.players(self.config),
            num_players=game.players(self.config),
            min_utility=self._limits.least,
            max_utility=self._limits.most,
            utility_sum=self._limits.total,
            max_game_length=self._limits.moves,
        )
        game_type = _game_type(self.name, self._limits.total)
        super().__init__(game_type, info, parameters_of(self.config))

    def new_initial_state(self) -> SpielState:
        return SpielState(self, Position(self._first, self._limits.deals - 1, self._first.scores))

    def max_chance_nodes_in_history(self) -> int:
        return self._limits.chance_nodes

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> _Observer:
        if isinstance(iig_obs_type, dict):  # With no type, OpenSpiel passes the params first.
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise ConfigError(f"Observers take no parameters, not {', '.join(params)}.")
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if not kind.public_info or kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise ConfigError("An observer sees what is public, with one seat's cards or none.")
        return _Observer(self.config, kind)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.get_parameters(),)


class PresidentGame(SpielGame):
    name = "president"


class KingGame(SpielGame):
    name = "king"


class SpielState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: SpielGame, position: Position) -> None:
        super().__init__(game)
        self._position = position

    def current_player(self) -> int:
        return self._position.player

    def is_terminal(self) -> bool:
        return self._position.player == TERMINAL

    def chance_outcomes(self) -> list[tuple[int, float]]:
        outcomes = self._position.legal_actions() if self.is_chance_node() else []
        return [(outcome, 1 / len(outcomes)) for outcome in outcomes]

    def returns(self) -> list[float]:
        return self._position.returns()

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> SpielState:
        return self.resampled(player, random.Random(sampler()))

    def resampled(self, player: int, rng: random.Random) -> SpielState:
        return SpielState(self.get_game(), self._position.resampled(player, rng))

    def _legal_actions(self, player: int) -> list[int]:
        return self._position.legal_actions()

    def _apply_action(self, action: int) -> None:
        self._position.apply(action)

    def _action_to_string(self, player: int, action: int) -> str:
        return self._position.action_text(player, action)

    def __str__(self) -> str:
        return str(self._position)

    def __reduce__(self) -> tuple[Any, ...]:
        return _deserialized, (self.get_game(), self.serialize())

    # OpenSpiel has these two, but a search in Python would cross into C++ and back many times.

    def is_chance_node(self) -> bool:
        return self._position.player == CHANCE

    def legal_actions(self, player: int | None = None) -> list[int]:
        if player is None or player == self._position.player:
            return self._position.legal_actions()
        return list(super().legal_actions(player))


def _deserialized(game: SpielGame, text: str) -> Any:
    return game.deserialize_state(text)


class _Observer:
    """Only text has perfect recall: the arrays of ``encoding`` leave out the order of play."""

    def __init__(self, config: Config, kind: Any) -> None:
        self._recalls = kind.perfect_recall
        self._private = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        self._row = np.zeros(encoding.observation_size(config), np.float32)
        self.tensor = None if self._recalls else self._row
        parts = {} if self._recalls else encoding.layout(config)
        self.dict = {name: self._row[where] for name, where in parts.items()}

    def set_from(self, state: SpielState, player: int) -> None:
        view = state._position.view(player if self._private else None)
        self._row[:] = 0 if view is None else encoding.observation(view)

    def string_from(self, state: SpielState, player: int) -> str:
        seat = player if self._private else None
        return state._position.recalled(seat) if self._recalls else state._position.observed(seat)


def register() -> None:
    for kind in (PresidentGame, KingGame):
        total = limits_of(GAMES[kind.name].Config()).total
        pyspiel.register_game(_game_type(kind.name, total), kind)
