"""The least game that a bot can search: each of two seats names a number, and scores it."""

import sys

import attrs

name = "naming"


@attrs.frozen
class Config:
    numbers: int = 5
    rounds: int | None = 1
    lowest_wins: bool = False


@attrs.frozen
class Name:
    seat: int
    number: int


@attrs.frozen
class State:
    config: Config
    named: tuple = ()
    scores: tuple = (0, 0)
    deal_number: int = 0
    is_over: bool = False

    game = property(lambda self: sys.modules[__name__])
    to_act = property(lambda self: () if self.is_over else (len(self.named),))

    @property
    def winners(self):
        best = (min if self.config.lowest_wins else max)(self.scores)
        return tuple(seat for seat in (0, 1) if self.is_over and self.scores[seat] == best)


@attrs.frozen
class View:
    state: State
    seat: int

    game = State.game
    legal_actions = property(lambda self: legal_actions(self.state, self.seat))


view = View


def new_game(config, seed=None):
    return State(config)


def legal_actions(state, seat=None, distinct=False):
    seats = [each for each in state.to_act if seat in (None, each)]
    return tuple(Name(each, n) for each in seats for n in range(state.config.numbers))


def apply(state, action):
    if action == "end":
        return attrs.evolve(state, is_over=True)
    if not state.named:
        return attrs.evolve(state, named=(action.number,))
    scores = state.scores[0] + state.named[0], state.scores[1] + action.number
    deals = state.deal_number + 1
    return State(state.config, (), scores, deals, is_over=deals == state.config.rounds)


def parse_action(text):
    return text


def why_illegal(state, action):
    return None


def sample(view, rng):
    return view.state


def action_key(action):
    return action


def transposition_key(state):
    return state
