"""What the network is told of a turn and of a move, in arithmetic that the kernels can run too.

It knows no rule by name. Its callers look each play up in the rules, and hand over the ``Outlook``.
A hand is seen as *groups*, the fewest plays that would shed it. The turn's features describe them
all, and a move's describe the play, and the groups that it uses up and leaves behind.

A hand has at most 30 groups of 6 features each, and a move describes two hands, which bounds how
many are noted. Any change here needs the weights to be trained again.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

from cardrules._core.bits import count_bits, highest_bit, lowest_bit
from cardrules._core.network import NAT, Features, Numbering, note
from cardrules.president._pack import JOKER
from cardrules.president._parts.masks import CLUBS, EACH_RANK, JOKERS, NATURALS, ranks_with, sets_in
from cardrules.president._parts.outcomes import Outlook

Leads: TypeAlias = Any
"""At ``GROUPS * revolution + group``, the outlook of opening a trick with that group."""
Odds: TypeAlias = tuple[float, float, float, float]
"""The chance that one given card lies with a rival, and that two, three or four lie with one."""

FIRST_SEQUENCE = 56
"""A set's group is its bit in ``sets_in``. A sequence's is this, ``+ 16 * strength + length``."""
GROUPS = FIRST_SEQUENCE + 16 * JOKER
FORCED = 40 * NAT
"""What is added to the merit of a move from which nobody can stop the seat from going out."""
_STUCK = 5 * NAT
"""What is taken from that of a move that leaves only cards on which it is a foul to go out."""

_KINDS, _DANGERS, _HEIGHTS, _SIZES, _FEW = 6, 20, JOKER + 1, 14, 6
_GROUP = Numbering()
_BY_DANGER, _BY_HEIGHT = _GROUP.block(_KINDS, _DANGERS), _GROUP.block(_KINDS, _HEIGHTS)
_CLOSES, _REVOLTS, _FOULS, _HINDERS = (_GROUP.block() for _ in range(4))

NUMBERING = Numbering()
_HOLDS, _USES_UP, _OPENS, _ANSWERS = (NUMBERING.block(_GROUP.count) for _ in range(4))
_RIVAL = NUMBERING.block(4, 2, _SIZES)
_RIVALS = NUMBERING.block(_FEW, _FEW)
_FEWEST = NUMBERING.block(2, _SIZES)
_TOP = NUMBERING.block(1 + _KINDS, 4)
_TOP_SEAT = NUMBERING.block(_FEW, 3)
_STYLE = NUMBERING.block(2, 2, 2)
_JOKERS_OUT = NUMBERING.block(3)
_CARDS = NUMBERING.block(2 * _SIZES)
_PASSES, _GIVES = NUMBERING.block(2), NUMBERING.block(_HEIGHTS)
_LEAVES = NUMBERING.block(_SIZES)
_DOUBTS = NUMBERING.block(2, 2 * _FEW)
_IS_STUCK, _SPENDS_JOKER, _MARKS, _REVERSES, _TURNS_ROUND = (NUMBERING.block() for _ in range(5))
_AGAINST_FEWEST, _AGAINST_NEXT = (NUMBERING.block(2, _KINDS, _FEW) for _ in range(2))
_COMEBACK = NUMBERING.block(2, 3, 3)
_NEAR_SEQUENCES = NUMBERING.block(2, 4)


class Sight(NamedTuple):
    """What the seat to act knows. A set of seats is a mask, with bit ``seat``."""

    seat: int
    players: int
    sizes: Sequence[int]
    """How many cards each seat holds."""
    in_trick: int
    top_seat: int
    """-1 while no trick is open."""
    clockwise: bool
    hand: int
    unseen: int
    """The cards that it neither holds nor has seen played."""
    may_fall: bool
    """Whether it drops to the bottom unless it comes first (P35)."""
    pass_is_final: bool
    top_seat_acts: bool
    quick: bool
    sequences: bool
    wild_jokers: bool


class Before(NamedTuple):
    """The pile before the move, as far as a play may change it."""

    reversed: bool
    revolution: bool
    is_marked: bool


class Groups(NamedTuple):
    """A hand as plays."""

    sets: int
    """The last bit of each rank in ``sets_in``."""
    rows: int
    """The cards that are in sequences, each of which is a *row* of one suit."""


class Seen(NamedTuple):
    """What a turn's moves have in common."""

    sight: Sight
    pile: Before
    hand: Groups
    doubts: int
    """How many groups may lose the lead. One that cannot be left for last either counts twice."""
    endings: int
    """How many groups the seat may go out on."""
    on_lead: Odds
    on_trick: Odds
    """Of the rivals that could still answer in this trick."""
    answering: int
    """How many those are."""
    fewest: int
    next_size: int
    """The size of the smallest hand among the rivals, and that of the next rival's."""


def describe_turn(sight: Sight, pile: Outlook, leads: Leads, features: Features) -> Seen:
    rivals, answering, fewest, next_size, top_place = 0, 0, 99, 0, 0
    on_lead = on_trick = (0.0, 0.0, 0.0, 0.0)
    seat, players = sight.seat, sight.players
    for _ in range(1, players):
        seat = _after(seat, players, sight.clockwise)
        size = sight.sizes[seat]
        if size:
            answers = (sight.in_trick >> seat) & 1 == 1 or not sight.pass_is_final
            note(features, _RIVAL + (2 * min(rivals, 3) + answers) * _SIZES + min(size, _SIZES) - 1)
            on_lead, on_trick = _with(on_lead, size), _with(on_trick, size * answers)
            rivals, answering = rivals + 1, answering + answers
            fewest, next_size = min(fewest, size), next_size or size
            top_place = answering if seat == sight.top_seat else top_place
    note(features, _RIVALS + _FEW * (min(rivals, _FEW) - 1) + min(answering, _FEW - 1))
    note(features, _FEWEST + _SIZES * sight.may_fall + min(fewest, _SIZES) - 1)
    note(features, _STYLE + 4 * sight.quick + 2 * sight.top_seat_acts + sight.pass_is_final)
    note(features, _JOKERS_OUT + min(count_bits(sight.unseen & JOKERS), 2))
    note(features, _CARDS + min(sight.sizes[sight.seat], 2 * _SIZES) - 1)
    top = 1 + _kind(pile) if pile.length else 0
    note(features, _TOP + 4 * top + 2 * pile.reversed + pile.is_marked)
    if pile.length:
        top_size = min(sight.sizes[sight.top_seat], _FEW - 1) * (sight.top_seat != sight.seat)
        note(features, _TOP_SEAT + 3 * top_size + min(top_place, 2))
    unseen = count_bits(sight.unseen)
    on_lead, on_trick = _among(on_lead, unseen), _among(on_trick, unseen)
    hand = _as_groups(sight.hand, sight.sequences)
    doubts, endings = _describe(hand, pile.revolution, sight, on_lead, leads, _HOLDS, features)
    before = Before(pile.reversed, pile.revolution, pile.is_marked)
    return Seen(
        sight, before, hand, doubts, endings, on_lead, on_trick, answering, fewest, next_size
    )


def describe_pass(seen: Seen, features: Features) -> int:
    """This and the next two return what is added to the move's merit."""
    sight = seen.sight
    has_won = sight.top_seat == sight.seat and sight.in_trick == 1 << sight.seat
    note(features, _PASSES + has_won)
    return _describe_way_out(seen, has_won, seen.doubts, seen.endings, features)


def describe_gift(seen: Seen, rest: int, leads: Leads, features: Features) -> int:
    """``rest`` is what the move leaves of the hand."""
    given = sets_in(seen.sight.hand ^ rest)
    while given:
        strength, given = lowest_bit(given) >> 2, given & (given - 1)
        is_turned = seen.pile.revolution and strength != JOKER
        note(features, _GIVES + (JOKER - 1 - strength if is_turned else strength))
    doubts, endings = _describe_rest(seen, rest, seen.pile.revolution, leads, features)
    return _describe_way_out(seen, False, doubts, endings, features) if rest else 0


def describe_play(seen: Seen, play: Outlook, rest: int, leads: Leads, features: Features) -> int:
    sight, pile, kind = seen.sight, seen.pile, _kind(play)
    danger = 0 if play.skips >= seen.answering else _danger(play, sight, seen.on_trick)
    opens = sight.top_seat < 0
    block = _OPENS if opens else _ANSWERS
    _describe_play(play, pile.reversed, pile.revolution, danger, block, features)
    if not rest:
        return -FORCED if play.fouls and play.length == sight.sizes[sight.seat] else 2 * FORCED
    note(features, _AGAINST_FEWEST + (_KINDS * opens + kind) * _FEW + min(seen.fewest, _FEW) - 1)
    note(features, _AGAINST_NEXT + (_KINDS * opens + kind) * _FEW + min(seen.next_size, _FEW) - 1)
    note(
        features, _COMEBACK + (3 * play.is_marked + min(kind, 2)) * 3 + _comeback(play, rest, sight)
    )
    if (sight.hand ^ rest) & JOKERS:
        note(features, _SPENDS_JOKER)
    if play.is_marked and not pile.is_marked:
        note(features, _MARKS)
    if play.reversed != pile.reversed:
        note(features, _REVERSES)
    if play.turns_round:
        note(features, _TURNS_ROUND)
    doubts, endings = _describe_rest(seen, rest, play.revolution, leads, features)
    return _describe_way_out(seen, danger == 0, doubts, endings, features)


def _describe_way_out(
    seen: Seen, keeps_lead: bool, doubts: int, endings: int, features: Features
) -> int:
    """With the lead and at most one doubtful group, which it leaves for last, a seat is out."""
    note(features, _DOUBTS + 2 * _FEW * keeps_lead + min(doubts, 2 * _FEW - 1))
    if not endings:
        note(features, _IS_STUCK)
        return -_STUCK
    return FORCED if keeps_lead and doubts <= 1 and not seen.sight.quick else 0


def _describe_rest(
    seen: Seen, rest: int, revolution: bool, leads: Leads, features: Features
) -> tuple[int, int]:
    """The groups that change, which in a new order are all. It returns the doubts and endings."""
    sight, before, odds = seen.sight, seen.hand, seen.on_lead
    after, was = _as_groups(rest, sight.sequences), seen.pile.revolution
    sets = before.sets & after.sets if revolution == was else 0
    rows = before.rows if revolution == was and before.rows == after.rows else 0
    old, new = (
        Groups(before.sets ^ sets, before.rows ^ rows),
        Groups(after.sets ^ sets, after.rows ^ rows),
    )
    old_doubts, old_endings = _describe(old, was, sight, odds, leads, _USES_UP, features)
    new_doubts, new_endings = _describe(new, revolution, sight, odds, leads, _HOLDS, features)
    note(features, _LEAVES + min(count_bits(rest), _SIZES - 1))
    if sight.sequences:
        spare = (rest ^ after.rows) & NATURALS
        lone = spare & 15 * (CLUBS ^ ranks_with(spare, 2))
        near = count_bits(lone & (spare >> 4 | spare >> 8))  # A joker would make these sequences.
        note(features, _NEAR_SEQUENCES + 4 * (rest & JOKERS != 0) + min(near, 3))
    return seen.doubts - old_doubts + new_doubts, seen.endings - old_endings + new_endings


def _describe(
    hand: Groups,
    revolution: bool,
    sight: Sight,
    odds: Odds,
    leads: Leads,
    block: int,
    features: Features,
) -> tuple[int, int]:
    """Each group as a lead. It returns their doubts and endings."""
    sets, rows, doubts, endings = hand.sets, hand.rows, 0, 0
    while sets | rows:
        if sets:
            group, sets = lowest_bit(sets), sets & (sets - 1)
        else:
            row = _first_row(rows)
            group, rows = FIRST_SEQUENCE + 16 * (lowest_bit(row) >> 2) + count_bits(row), rows ^ row
        lead = leads[GROUPS * revolution + group]
        danger = _danger(lead, sight, odds)
        _describe_play(lead, revolution, revolution, danger, block, features)
        doubts += (1 + lead.fouls) * (danger > 0 or lead.revolution != revolution)
        endings += not lead.fouls
    return doubts, endings


def _describe_play(
    play: Outlook, reversed: bool, revolution: bool, danger: int, block: int, features: Features
) -> None:
    """``reversed`` and ``revolution`` are the pile's, before the play."""
    height = play.strength
    if reversed and height != JOKER:
        height = JOKER - height - (play.length if play.is_sequence else 1)
    note(features, block + _BY_DANGER + _DANGERS * _kind(play) + danger)
    note(features, block + _BY_HEIGHT + _HEIGHTS * _kind(play) + height)
    if play.closes:
        note(features, block + _CLOSES)
    if play.revolution != revolution:
        note(features, block + _REVOLTS)
    if play.fouls:
        note(features, block + _FOULS)
    if play.skips or play.binds:
        note(features, block + _HINDERS)


def _kind(play: Outlook) -> int:
    """A set of one, two, three or more cards, or a sequence of three or more."""
    return min(play.length, 4) + (1 if play.is_sequence else -1)


def _danger(play: Outlook, sight: Sight, odds: Odds) -> int:
    """0 if no rival can answer. Each two steps up double the answers that they can expect."""
    wild = count_bits(sight.unseen & JOKERS) * sight.wild_jokers
    held, lengths, expected = sets_in(sight.unseen & play.answer_cards), play.answer_lengths, 0.0
    while lengths:
        more, lengths = lowest_bit(lengths), lengths & (lengths - 1)
        enough = ((play.answer_sets >> more) & EACH_RANK) * (15 >> more << more)
        ways = count_bits(held & enough)
        if wild and more:
            ways += count_bits((held & NATURALS) << min(wild, more) & enough)
        expected += ways * odds[more]
    if play.answer_starts:
        starts = _sequence_starts(sight.unseen & NATURALS, play.length, wild)
        expected += count_bits(play.answer_starts & starts) * odds[min(play.length, 4) - 1]
    if expected == 0:
        return 0
    return min(1 + highest_bit(1 | int(256 * expected * expected)), _DANGERS - 1)


def _sequence_starts(cards: int, length: int, jokers: int) -> int:
    """The lowest card of each sequence that the cards can make."""
    no_gap = one_gap = two_gaps = NATURALS
    for step in range(length):
        held = cards >> 4 * step
        no_gap, one_gap, two_gaps = (
            no_gap & held,
            one_gap & held | no_gap,
            two_gaps & held | one_gap,
        )
    return no_gap if jokers == 0 else one_gap if jokers == 1 else two_gaps


def _comeback(play: Outlook, rest: int, sight: Sight) -> int:
    """1 if the seat keeps a set that answers its own play, and 2 if no rival has a better one."""
    own = sets_in(rest & play.answer_cards & NATURALS) & play.answer_sets
    others = sets_in(sight.unseen & play.answer_cards & NATURALS) & play.answer_sets
    if not (own and others):
        return 2 if own else 0
    if play.reversed:
        return 1 + (lowest_bit(own) <= lowest_bit(others))
    return 1 + (highest_bit(own) >= highest_bit(others))


def _as_groups(cards: int, sequences: bool) -> Groups:
    """Each whole sequence that saves a play, and then the sets."""
    naturals, rows = cards & NATURALS, 0
    starts = naturals & naturals >> 4 & naturals >> 8 if sequences else 0
    runs = starts | starts << 4 | starts << 8
    while runs:
        row = _first_row(runs)
        runs ^= row
        if count_bits(ranks_with(cards ^ rows, 1) ^ ranks_with(cards ^ rows ^ row, 1)) > 1:
            rows |= row
    sets = sets_in(cards ^ rows)
    return Groups(sets & ~(sets >> 1 & 7 * EACH_RANK), rows)


def _first_row(cards: int) -> int:
    """The lowest card, and those that follow it in its suit."""
    row, card = 0, cards & -cards
    while card & cards:
        row, card = row | card, card << 4
    return row


def _after(seat: int, players: int, clockwise: bool) -> int:
    if clockwise:
        return seat + 1 if seat + 1 < players else 0
    return (seat or players) - 1


def _with(ways: Odds, size: int) -> Odds:
    """Adds the ways to draw one to four cards, in order, from a hand of that size."""
    two = size * (size - 1)
    three = two * (size - 2)
    return ways[0] + size, ways[1] + two, ways[2] + three, ways[3] + three * (size - 3)


def _among(ways: Odds, cards: int) -> Odds:
    one, two, three, four = _with((0.0, 0.0, 0.0, 0.0), cards)
    return (
        ways[0] / max(one, 1),
        ways[1] / max(two, 1),
        ways[2] / max(three, 1),
        ways[3] / max(four, 1),
    )
