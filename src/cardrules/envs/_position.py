"""A match as a game tree: the engine's state, with dealing and quick mode's turns as chance."""

from __future__ import annotations

import copy
import functools
import random
from typing import Any, Self

import attrs

from cardrules import encoding
from cardrules._core.cards import DECK, cards_text
from cardrules._core.dispatch import sample
from cardrules._core.errors import ConfigError, shown
from cardrules._core.numbers import checked_whole
from cardrules.envs._games import full_text
from cardrules.envs._seen import cards_seen, deal_seen, step_seen

CHANCE, TERMINAL = -1, -4
"""OpenSpiel's numbers for these two players."""
FIRST_SEAT = len(DECK)
"""A chance outcome is a card's place in the deck, or this plus the seat that is to act."""

_action_id = functools.cache(encoding.action_id)


@attrs.define(eq=False, on_setattr=attrs.setters.NO_OP)
class Position:
    """Mutable, but no field's value is ever changed in place, so a shallow copy is a clone."""

    state: Any
    """Between deals, its hands are the engine's own guess, which nobody may see."""
    last_deal: int
    base: tuple[int, ...]
    """The totals from which the returns count."""
    player: int = CHANCE
    dealing: tuple[int, ...] | None = ()
    """The cards of the coming deal so far, or ``None`` once it is under way."""
    past: tuple[dict[int | None, str], ...] = ()
    """What each seat, and a spectator, saw of each earlier deal."""
    _moves: dict[int, Any] | None = None
    _recall: tuple[int | None, str] | None = None

    @classmethod
    def rest_of_deal(cls, view: Any, rng: random.Random) -> Self:
        """The seat's turn in a world that agrees with its view, up to the end of this deal."""
        return cls(sample(view, rng), view.deal_number, view.scores, view.seat, dealing=None)

    def __deepcopy__(self, memo: object) -> Position:
        return Position(
            self.state,
            self.last_deal,
            self.base,
            self.player,
            self.dealing,
            self.past,
            self._moves,
            self._recall,
        )

    def moves(self) -> dict[int, Any]:
        """The legal moves of the seat to act, by their ids."""
        if self._moves is None:
            moves = self.state.game.legal_actions(self.state, self.player, distinct=True)
            self._moves = {_action_id(move): move for move in moves}
        return self._moves

    def legal_actions(self) -> list[int]:
        if self.player >= 0:
            return sorted(self.moves())
        if self.player == TERMINAL:
            return []
        if self.dealing is None:
            return [FIRST_SEAT + seat for seat in self.state.to_act]
        return sorted(set(range(len(DECK))).difference(self.dealing))

    def apply(self, action: int) -> None:
        if self.player >= 0:
            self._play(self.moves().get(action) or self._any_move(self.player, action))
        elif self.player == TERMINAL:
            raise ConfigError("The game is over, and takes no more actions.")
        elif action not in self.legal_actions():
            raise ConfigError(f"{shown(action)} is not among this node's chance_outcomes().")
        elif self.dealing is None:
            self.player = action - FIRST_SEAT
        else:
            self._deal((*self.dealing, action))
        self._moves = self._recall = None

    def _any_move(self, seat: int, action: int) -> Any:
        """Legal or not, so that the engine can say what is wrong with it."""
        return encoding.action_from_id(self.state.game.view(self.state, seat), action)

    def _play(self, move: Any) -> None:
        before = self.state
        state = self.state = before.game.apply(before, move)
        if state.is_over:
            self.player = TERMINAL
        elif state.deal_number == before.deal_number:
            self._next_turn()
        elif before.deal_number == self.last_deal:
            self.player, self.dealing = TERMINAL, ()
        else:
            self.player, self.dealing = CHANCE, ()
            seen = {
                seat: f"{deal_seen(state.game.view(before, seat))}, {step_seen(move)}"
                for seat in (*range(len(self.base)), None)
            }
            self.past = (*self.past, seen)

    def _next_turn(self) -> None:
        seats = self.state.to_act
        self.player = seats[0] if len(seats) == 1 else CHANCE

    def _deal(self, cards: tuple[int, ...]) -> None:
        self.dealing = cards
        if len(cards) == len(DECK):
            game, hands = self.state.game, tuple(map(self._dealt_to, range(len(self.base))))
            self.state = game.restore(attrs.evolve(game.snapshot(self.state), dealt=hands))
            self.dealing = None
            self._next_turn()

    def _places(self, seat: int) -> slice:
        """Which of a deal's cards go to the seat: the same as from a seeded shuffle."""
        return slice((seat - self.state.deal_number) % len(self.base), None, len(self.base))

    def _dealt_to(self, seat: int) -> tuple[Any, ...]:
        return tuple([DECK[card] for card in (self.dealing or ())[self._places(seat)]])

    def returns(self) -> list[float]:
        totals = self.state.scores if self.player == TERMINAL else self.base
        return [float(total - base) for total, base in zip(totals, self.base, strict=True)]

    def resampled(self, seat: int, rng: random.Random) -> Position:
        """Nothing that the seat has not seen carries over, not even from earlier deals."""
        seat = checked_whole("player", seat, 0, len(self.base) - 1)
        other = copy.deepcopy(self)
        other.past = tuple({None: seen[None], seat: _part(seen, seat)} for seen in self.past)
        if self.dealing is None:
            other.state = sample(self.state.game.view(self.state, seat), rng)
        else:
            own = self.dealing[self._places(seat)]
            unseen = [card for card in range(len(DECK)) if card not in own]
            cards = rng.sample(unseen, len(self.dealing) - len(own))
            for place, card in zip(range(len(DECK))[self._places(seat)], own, strict=False):
                cards.insert(place, card)
            other.dealing = tuple(cards)
        if seat != self.player:
            other._moves = None
        if self._recall and self._recall[0] != seat:
            other._recall = None
        return other

    def view(self, seat: int | None) -> Any | None:
        """``None`` between deals."""
        return self.state.game.view(self.state, seat) if self.dealing is None else None

    def observed(self, seat: int | None) -> str:
        """What the seat knows of the current deal."""
        turn = f"seat {seat}, to act {self.player if self.player >= 0 else None}"
        if (view := self.view(seat)) is not None:
            return f"{deal_seen(view)}\n{turn}"
        hand = cards_seen(self.state.game, () if seat is None else self._dealt_to(seat))
        return f"dealt {len(self.dealing or ())}\nhand: {hand}\n{turn}"

    def recalled(self, seat: int | None) -> str:
        """All that the seat has seen in the match."""
        if self._recall is None or self._recall[0] != seat:
            deals = [*[_part(seen, seat) for seen in self.past], self.observed(seat)]
            self._recall = seat, "\n".join(deals)
        return self._recall[1]

    def action_text(self, player: int, action: int) -> str:
        if player != CHANCE:
            return step_seen(self._any_move(player, action))
        number = checked_whole("action", action, 0, FIRST_SEAT + len(self.base) - 1)
        return f"deal {DECK[number]}" if number < FIRST_SEAT else f"seat {number - FIRST_SEAT} acts"

    def __str__(self) -> str:
        if self.dealing is None:
            return full_text(self.state) + (f"\nto act: {self.player}" if self.player >= 0 else "")
        cards = cards_text(DECK[card] for card in self.dealing)
        return f"deal {self.state.deal_number}, scores {self.state.scores}, dealt: {cards}"


def _part(seen: dict[int | None, str], seat: int | None) -> str:
    return seen.get(seat, seen[None])
