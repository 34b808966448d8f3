"""Why an action may be refused: the codes, and their English sentences."""

import functools
from enum import StrEnum

from cardrules._core.refusals import GAME_SENTENCES, refusal


class Refusal(StrEnum):
    """Why an action is refused. Where several apply, the first here is given.

    House rules come in the order of the config's ``house_rules``.
    """

    GAME_OVER = "game_over"
    """Any action once the match is over."""
    NO_SUCH_SEAT = "no_such_seat"
    """The seat, or the seat named to lead, is not at this table."""
    WRONG_PHASE = "wrong_phase"
    """The action does not belong to this phase."""
    NOT_YOUR_TURN = "not_your_turn"
    """The seat is not in ``to_act``."""
    NOT_AVAILABLE = "not_available"
    """No contract of that name is left or, in a fixed order, it is not this hand's."""
    SHARE_USED = "share_used"
    """The seat has chosen its share of positive contracts, or of negative ones."""
    NO_TRUMPS = "no_trumps"
    """A suit is named for a contract that has no trumps."""
    CARD_NOT_HELD = "card_not_held"
    """The seat lacks the card."""
    MUST_FOLLOW_SUIT = "must_follow_suit"
    """The seat holds the suit led, and plays another."""
    NO_HEART_LEAD = "no_heart_lead"
    """A heart is led against the terms, as in ``no_hearts``, by a seat that holds another suit."""
    MUST_PLAY_KING = "must_play_king"
    """The king of hearts is forced out, and the seat plays another card."""
    MUST_TRUMP = "must_trump"
    """Under ``MustTrump``, the seat cannot follow suit, holds a trump and plays none."""
    MUST_OVERTRUMP = "must_overtrump"
    """Under ``MustOvertrump``, the seat could beat the best trump and does not."""
    MUST_SHED = "must_shed"
    """Under ``MustShed``, the seat cannot follow suit and keeps its cards that cost points."""
    MUST_DROP = "must_drop"
    """Under ``MustDrop``, the seat keeps a card that costs points and would not win."""
    NO_DOWN = "no_down"
    """A bid, a counter or a declaration is down, without ``allow_down``."""
    BID_TOO_HIGH = "bid_too_high"
    """A bid or a counter of more tricks than ``max_bid``."""
    BID_TOO_LOW = "bid_too_low"
    """A bid that neither beats the high bid nor has the right to equal it."""
    SAME_OFFER = "same_offer"
    """A counter with the high bid's own tricks and direction."""
    WRONG_DIRECTION = "wrong_direction"
    """A buyer declares against the accepted offer."""
    TRUMP_REQUIRED = "trump_required"
    """Up, or a contract with trumps, with no suit named, without ``allow_no_trump``."""


SENTENCES = {
    **GAME_SENTENCES,
    "wrong_phase.choose": "The contract is not yet settled. Seat {to_act} must choose.",
    "wrong_phase.auction": "The auction is on. Seat {to_act} must bid or pass.",
    "wrong_phase.offer": "An offer stands. Seat {to_act} must accept, refuse or counter.",
    "wrong_phase.counter": "A counter stands. Seat {to_act} must accept or refuse.",
    "wrong_phase.declare": "The festa is not yet declared. Seat {to_act} must declare.",
    "wrong_phase.play": "The hand is being played. Seat {to_act} must play a card.",
    "not_available": "That contract cannot be played now. Choose from: {choices}.",
    "share_used.positive": "You have had your share of positive contracts. Choose a negative one.",
    "share_used.negative": "You have had your share of negative contracts. Choose a positive one.",
    "no_trumps": "That contract has no trumps. Name no suit.",
    "must_follow_suit": "You must follow suit. Play one of your {suit}.",
    "no_heart_lead": "Hearts may not be led while you hold another suit. Lead one of those.",
    "must_play_king": "The king of hearts must go now. Play it.",
    "must_trump": "You cannot follow suit, so you must trump. Play a trump.",
    "must_overtrump": "You must beat the best trump in the trick. Play a higher one.",
    "must_shed": "You cannot follow suit, so you must discard a card that costs points.",
    "must_drop": "You must drop a card that costs points under the winning card. Play one.",
    "no_down": "No festa is played down at this table. Make it up.",
    "bid_too_high": "That is too many tricks. Name {max_bid} at most.",
    "bid_too_low": "That is too low. Bid at least {up} up or {down} down, or pass.",
    "bid_too_low.up": "That is too low. Bid at least {up} up, or pass.",
    "bid_too_low.down": "That is too low. Bid at least {down} down, or pass.",
    "bid_too_low.none": "That is too low, and no higher bid is allowed. Pass.",
    "same_offer": "That is the high bid itself. Accept it, or counter with another offer.",
    "wrong_direction": "You bought this festa to play {direction}. Declare {direction}.",
    "trump_required.choice": "That contract is played with trumps. Name a suit.",
    "trump_required": "A festa played up needs trumps. Name a suit.",
}

refuse = functools.partial(refusal, SENTENCES)
