"""Why an action can be refused: the codes, and their sentences."""

import functools
from enum import StrEnum

from cardrules._core.refusals import GAME_SENTENCES, refusal


class Refusal(StrEnum):
    """Why an action is refused. Where several apply, the first here is given.

    A house rule may have a code of its own, which comes after these.
    """

    GAME_OVER = "game_over"
    """Any action once the match is over."""
    FIXED_LENGTH = "fixed_length"
    """``end`` in a match with a number of rounds."""
    NO_SUCH_SEAT = "no_such_seat"
    """The seat is not at this table."""
    WRONG_PHASE = "wrong_phase"
    """``give`` when no cards are owed, or ``play`` or ``pass`` when some are."""
    NOT_YOUR_TURN = "not_your_turn"
    """The seat is not in ``to_act``."""
    MUST_OPEN = "must_open"
    """A pass with no trick open."""
    MUST_PLAY = "must_play"
    """A pass by a seat that can answer, under ``must_play``."""
    CARD_NOT_HELD = "card_not_held"
    """The seat lacks one of the cards."""
    MIXED_RANKS = "mixed_ranks"
    """The cards are neither a set nor, where those are allowed, a sequence."""
    WRONG_COUNT = "wrong_count"
    """Not as many cards as the top play has, or as are owed."""
    WRONG_KIND = "wrong_kind"
    """A set on a sequence, or a sequence on a set."""
    MUST_MATCH = "must_match"
    """A bound seat plays another rank, or uses a wild joker."""
    TOO_WEAK = "too_weak"
    """The rank does not reach the top play's."""


SENTENCES = {
    **GAME_SENTENCES,
    "fixed_length": "This match has a fixed length. Play on to the end of round {rounds}.",
    "wrong_phase.exchange": "The exchange comes first. Seat {to_act} must give cards.",
    "wrong_phase.hand_on": "Seat {to_act} must first hand on a card.",
    "wrong_phase.discard": "Seat {to_act} must first discard.",
    "wrong_phase.play": "No cards are owed. Play or pass.",
    "not_your_turn.out": "You have no cards left. Wait for the next round.",
    "not_your_turn.passed": "You have passed. Wait until you are back in a trick.",
    "not_your_turn.own_play": "The top play is yours. Wait for another seat to play.",
    "must_open": "No trick is open, so you cannot pass. Play any cards of one rank.",
    "must_play": "You can answer the top play, so you may not pass. Play.",
    "card_not_held.copies": "You named {cards} more often than you hold it. Name fewer.",
    "card_not_held.not_in_pack": "This pack has no {cards}. Choose from your own hand.",
    "mixed_ranks": "{cards} are not of one rank. Play cards of a single rank.",
    "mixed_ranks.sequences": (
        "{cards} are neither a set nor a sequence. Play cards of one rank, or three or more in a "
        "row of one suit."
    ),
    "mixed_ranks.not_wild": "Jokers are not wild at this table. Play them without other cards.",
    "mixed_ranks.jokers": "Beside other cards, a play may have two jokers at most. Use fewer.",
    "mixed_ranks.stand_ins": (
        "{cards} make no play with a joker as {stand_ins}. Have it stand for another card."
    ),
    "wrong_count.exchange": "Give as many cards as you received: {count}, not {given}.",
    "wrong_count.hand_on": "Hand on one card at a time, not {given}.",
    "wrong_count.discard": "Discard one card at a time, not {given}.",
    "wrong_count.play": "Play as many cards as the top play ({count}, not {given}), or pass.",
    "wrong_kind.set": "The top play is a set. Play cards of one rank, or pass.",
    "wrong_kind.sequence": "The top play is a sequence. Play a sequence, or pass.",
    "must_match.jokers": "You are bound to repeat the top play. Play another joker, or pass.",
    "must_match.wild": "You are bound to repeat the top play. Play {rank} with no joker, or pass.",
    "must_match": "The top play matched the one before it. Play another {rank}, or pass.",
    "too_weak.or_higher": "That is too weak. Play {rank} or stronger, or pass.",
    "too_weak.higher": "That is too weak. Play a rank stronger than {rank}, or pass.",
    "too_weak.or_lower": "That is too weak in a revolution. Play {rank} or lower, or pass.",
    "too_weak.lower": "That is too weak in a revolution. Play a rank lower than {rank}, or pass.",
    "too_weak.jokers": "That is too weak. No rank is stronger than a joker.",
}

refuse = functools.partial(refusal, SENTENCES)
