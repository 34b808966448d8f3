"""Which card to play in King."""

from cardrules._core.bits import count_bits, highest_bit, lowest_bit
from cardrules.king import _rules as rules


def below(card: int) -> int:
    return rules.suit_of(card) & ((1 << card) - 1)


def choose_card(
    hand: int,
    playable: int,
    others: int,
    table: int,
    led: int,
    contract: int,
    up: bool,
    trumps: int,
) -> int:
    best, best_merit = 0, -1e9
    while playable:
        card = lowest_bit(playable)
        playable &= playable - 1
        rank = card % 13
        wins = rules.winning_card(table | 1 << card, led or rules.suit_of(card), trumps) == card
        is_top = highest_bit(others & rules.suit_of(card) | 1 << card) == card
        costly = (rules.PENALTY_CARDS[contract] >> card) & 1
        if up:
            merit = 40 * (wins and (is_top or table != 0)) - rank - 14 * ((trumps >> card) & 1)
        elif contract == rules.LAST_TWO and count_bits(hand) > 2:
            merit = rank
        elif not wins:
            merit = 40 + rank + 20 * costly
        elif count_bits(table) == 3:
            merit = rank - 20 * costly
        else:
            merit = -count_bits(others & below(card)) - 20 * costly - 9 * is_top
        if merit > best_merit:
            best, best_merit = card, merit
    return best
