"""A match as a game tree: the engine's state, with dealing and races to act as chance."""

from __future__ import annotations

import copy
import operator
import random
from typing import Any, Self

import attrs

from cardrules import encoding
from cardrules._core.cards import Card, cards_text
from cardrules._core.dispatch import sample
from cardrules._core.errors import ConfigError, shown
from cardrules._core.options import checked_whole
from cardrules.envs._part import FrameworksPart, frameworks_part, full_text

CHANCE, TERMINAL = -1, -4
"""OpenSpiel's numbers for these two players."""


@attrs.define(eq=False, on_setattr=attrs.setters.NO_OP)
class Position:
    """Mutable, but no field's value is ever changed in place, so a shallow copy is a clone."""

    state: Any
    """Between deals, its hands are the engine's own guess, which nobody may see."""
    deck: tuple[Card, ...]
    """A chance outcome is a card's place here, or the deck's size plus the seat that is to act."""
    last_deal: int
    base: tuple[int, ...]
    """The totals from which the gains count."""
    player: int = CHANCE
    dealing: tuple[int, ...] | None = ()
    """The cards of the coming deal so far, or ``None`` once it is under way."""
    past: tuple[dict[int | None, str], ...] = ()
    """What each seat, and a spectator, saw of each earlier deal."""
    _moves: dict[Any, Any] | None = None
    _recall: tuple[int | None, str] | None = None

    @classmethod
    def rest_of_deal(cls, view: Any, deck: tuple[Card, ...], rng: random.Random) -> Self:
        """The seat's turn in a world that agrees with its view, up to the end of this deal."""
        state = sample(view, rng)
        return cls(state, deck, state.deal_number, state.scores, view.seat, dealing=None)

    def __deepcopy__(self, memo: object) -> Position:
        return Position(*_FIELDS(self))

    @property
    def _part(self) -> FrameworksPart:
        return frameworks_part(self.state.game)

    def moves(self) -> dict[int, Any]:
        """The legal moves of the seat to act, by their ids."""
        if self._moves is None:
            moves = self.state.game.legal_actions(self.state, self.player, distinct=True)
            ids = encoding.encoder(self.state.config, game=self.state.game)
            self._moves = {ids.action_id(move): move for move in moves}
        return self._moves

    def legal_actions(self) -> list[int]:
        if self.player >= 0:
            return sorted(self.moves())
        if self.player == TERMINAL:
            return []
        if self.dealing is None:
            return [len(self.deck) + seat for seat in self.state.to_act]
        return sorted(set(range(len(self.deck))).difference(self.dealing))

    def apply(self, action: int) -> None:
        if self.player >= 0:
            self._play(self.moves().get(action) or self._any_move(self.player, action))
        elif self.player == TERMINAL:
            raise ConfigError("The game is over, and takes no more actions.")
        elif action not in self.legal_actions():
            raise ConfigError(f"{shown(action)} is not among this node's chance_outcomes().")
        elif self.dealing is None:
            self.player = action - len(self.deck)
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
            seats = (*range(len(self.base)), None)
            seen = {seat: _whole_deal_text(before, move, seat) for seat in seats}
            self.past = (*self.past, seen)

    def _next_turn(self) -> None:
        seats = self.state.to_act
        self.player = seats[0] if len(seats) == 1 else CHANCE

    def _deal(self, cards: tuple[int, ...]) -> None:
        self.dealing = cards
        if len(cards) == (self._part.cards_dealt(self.state) or len(self.deck)):
            shuffled = [self.deck[card] for card in cards]
            self.state = self._part.redeal(self.state, shuffled)
            self.dealing = None
            self._next_turn()

    def gains(self) -> list[int]:
        """What each seat has scored, once the tree has ended. Until then, nothing."""
        totals = self.state.scores if self.player == TERMINAL else self.base
        return [total - base for total, base in zip(totals, self.base, strict=True)]

    def resampled(self, seat: int, rng: random.Random) -> Position:
        """Nothing that the seat has not seen carries over, not even from earlier deals."""
        seat = checked_whole("player", seat, 0, len(self.base) - 1)
        other = copy.deepcopy(self)
        other.past = tuple({None: seen[None], seat: _seen_by(seen, seat)} for seen in self.past)
        if self.dealing is None:
            other.state = sample(self.state.game.view(self.state, seat), rng)
        else:
            places = self._part.dealt_places(self.state, seat)
            own = self.dealing[places]
            unseen = [card for card in range(len(self.deck)) if card not in own]
            cards = rng.sample(unseen, len(self.dealing) - len(own))
            for place, card in zip(range(len(self.deck))[places], own, strict=False):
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
            return f"{self._part.view_text(view)}\n{turn}"
        return f"dealt {len(self.dealing or ())}\nhand: {self.hand_text(seat)}\n{turn}"

    def hand_text(self, seat: int | None) -> str:
        """The cards that the seat holds, or has been dealt so far."""
        if seat is None:
            return ""
        if self.dealing is None:
            cards = self.state.game.locate_cards(self.state)[seat]
        else:
            places = self._part.dealt_places(self.state, seat)
            cards = [self.deck[card] for card in self.dealing[places]]
        return self._part.hand_text(cards, self.state.config)

    def recalled(self, seat: int | None) -> str:
        """All that the seat has seen in the match."""
        if self._recall is None or self._recall[0] != seat:
            deals = [*[_seen_by(seen, seat) for seen in self.past], self.observed(seat)]
            self._recall = seat, "\n".join(deals)
        return self._recall[1]

    def action_text(self, player: int, action: int) -> str:
        if player != CHANCE:
            return self._part.move_text(self._any_move(player, action), self.state.config)
        cards = len(self.deck)
        number = checked_whole("action", action, 0, cards + len(self.base) - 1)
        if number >= cards:
            return f"seat {number - cards} acts"
        card = self.deck[number]
        earlier = self.deck[:number].count(card)  # OpenSpiel finds an outcome by its text.
        return f"deal {card}, copy {earlier + 1}" if earlier else f"deal {card}"

    def __str__(self) -> str:
        if self.dealing is None:
            return full_text(self.state) + (f"\nto act: {self.player}" if self.player >= 0 else "")
        cards = cards_text(self.deck[card] for card in self.dealing)
        return f"deal {self.state.deal_number}, scores {self.state.scores}, dealt: {cards}"


_FIELDS = operator.attrgetter(*attrs.fields_dict(Position))


def _whole_deal_text(before: Any, move: Any, seat: int | None) -> str:
    """No view shows a deal's last move. A seat is told it only if it is sure to see it."""
    game, part = before.game, frameworks_part(before.game)
    last = part.move_text(move, before.config) if part.sees(before, move, seat) else "end"
    return f"{part.view_text(game.view(before, seat))}, {last}"


def _seen_by(seen: dict[int | None, str], seat: int | None) -> str:
    return seen.get(seat, seen[None])
