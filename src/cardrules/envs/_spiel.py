"""The classes that OpenSpiel asks of a game written in Python."""

from __future__ import annotations

import random
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import attrs
import numpy as np
import pyspiel

from cardrules import encoding
from cardrules._core.errors import ConfigError
from cardrules._core.game_tree import Limits
from cardrules.envs._part import frameworks_part, reward_sign
from cardrules.envs._spiel_tree import CHANCE, TERMINAL, Position

Parameters: TypeAlias = Mapping[str, int | str]


def _limits_of(first: Any, of_one_deal: Limits | None) -> Limits:
    """The bounds of the returns, which are the totals unless the lowest total wins."""
    part = frameworks_part(first.game)
    part.check_served(first.config)
    limits = of_one_deal or part.limits(first.config)
    if reward_sign(first) > 0:
        return limits
    total = limits.total and -limits.total
    return attrs.evolve(limits, least=-limits.most, most=-limits.least, total=total)


def game_type(first: Any, name: str, specification: Parameters, of_one_deal: Limits | None) -> Any:
    kind, game = pyspiel.GameType, first.game
    utilities = {None: kind.Utility.GENERAL_SUM, 0: kind.Utility.ZERO_SUM}
    fewest, most = frameworks_part(game).table_sizes(first.config)
    return kind(
        short_name=name,
        long_name=f"{game.name.title()} (cardrules)",
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=kind.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kind.Information.IMPERFECT_INFORMATION,
        utility=utilities.get(_limits_of(first, of_one_deal).total, kind.Utility.CONSTANT_SUM),
        reward_model=kind.RewardModel.TERMINAL,
        min_num_players=fewest,
        max_num_players=most,
        provides_information_state_string=True,
        provides_information_state_tensor=encoding.has_history(first.config, game=game),
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=specification,
    )


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    of_one_deal: Limits | None = None
    """Set where the game stops after one deal of a config that has more."""

    def __init__(
        self, first: Any, name: str, specification: Parameters, parameters: Parameters
    ) -> None:
        game, players = first.game, len(first.scores)
        self.first, self.config = first, first.config
        self._limits = _limits_of(first, self.of_one_deal)
        self.sign = reward_sign(first)
        piles = game.locate_cards(first).values()
        self.deck = tuple(sorted(card for pile in piles for card in pile))
        info = pyspiel.GameInfo(
            num_distinct_actions=encoding.action_count(self.config, game=game),
            max_chance_outcomes=len(self.deck) + players,
            num_players=players,
            min_utility=self._limits.least,
            max_utility=self._limits.most,
            utility_sum=self._limits.total,
            max_game_length=self._limits.moves,
        )
        super().__init__(game_type(first, name, specification, self.of_one_deal), info, parameters)

    def new_initial_state(self) -> SpielState:
        last_deal = self._limits.deals - 1
        return SpielState(self, Position(self.first, self.deck, last_deal, self.first.scores))

    def max_chance_nodes_in_history(self) -> int:
        limits = self._limits
        return limits.deals * len(self.deck) + (limits.moves if limits.races else 0)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Observer:
        if isinstance(iig_obs_type, dict):  # With no type, OpenSpiel passes the params first.
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise ConfigError(f"Observers take no parameters, not {', '.join(params)}.")
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        return Observer(self.first.game.view(self.first, None), kind)


class SpielState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: SpielGame, position: Position) -> None:
        super().__init__(game)
        self._position, self._sign = position, game.sign

    def current_player(self) -> int:
        return self._position.player

    def is_terminal(self) -> bool:
        return self._position.player == TERMINAL

    def chance_outcomes(self) -> list[tuple[int, float]]:
        outcomes = self._position.legal_actions() if self.is_chance_node() else []
        return [(outcome, 1 / len(outcomes)) for outcome in outcomes]

    def returns(self) -> list[float]:
        return [float(self._sign * gain) for gain in self._position.gains()]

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


class Observer:
    """What a seat observes of a state, as text and as an array.

    With perfect recall, the text covers the whole match and the array the current deal.
    """

    def __init__(self, view: Any, kind: Any) -> None:
        self._recalls, self._public = kind.perfect_recall, kind.public_info
        self._private = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        if kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise ConfigError("An observer sees one seat's cards or none, never every seat's.")
        if not self._public and (self._recalls or not self._private):
            raise ConfigError("Without what is public, an observer sees one seat's hand as it is.")
        self.tensor: Any = None
        self.dict = {}
        if not self._recalls or encoding.has_history(view):
            parts = encoding.layout(view, history=self._recalls)
            self._row = np.zeros(encoding.observation_size(view, history=self._recalls), np.float32)
            self.dict = {
                name: self._row[where]
                for name, where in parts.items()
                if self._public or name == "hand"
            }
            self.tensor = self._row if self._public else self.dict.get("hand")

    def set_from(self, state: Any, player: int) -> None:
        if self.tensor is None:
            lacks = "history_observer" if self._recalls else "part named hand"
            raise ConfigError(f"This observer has only text, since the game has no {lacks}.")
        view = state._position.view(player if self._private else None)
        self._row[:] = 0 if view is None else encoding.observation(view, history=self._recalls)

    def string_from(self, state: Any, player: int) -> str:
        position, seat = state._position, player if self._private else None
        if not self._public:
            return f"hand: {position.hand_text(player)}"
        return str(position.recalled(seat) if self._recalls else position.observed(seat))
