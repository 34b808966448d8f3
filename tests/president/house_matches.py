"""Seeded matches under any mix of options and rules, with hands that make the rare plays."""

import random

import attrs

from cardrules import DECK, JOKERS, Record, president
from cardrules.president import rules
from tests.president.odd_rules import ODD_RULES, SixesShed

MOVING_CARDS = {
    "decks": 2,
    "jump_in": True,
    "must_play": True,
    "president_falls": True,
    "house_rules": [rules.RankHandsOn("7"), rules.RankDiscards("4"), SixesShed()],
}


def any_config(rng, **fixed):
    def flag():
        return rng.random() < 0.5

    players = fixed.get("players", rng.choice([2, 3, 3, 4, 4, 5, 6, 8, 12]))
    decks = fixed.get("decks", rng.choice([1, 1, 2]))
    every_rule = [
        rules.RankCloses(rng.choice("48J"), in_sequences=flag()),
        rules.RankReverses(rng.choice("5J")),
        rules.MatchSkips(),
        rules.TwoBeatsMore(any_count=flag()),
        rules.JokerBeatsAll(),
        rules.SpadeThree(),
        rules.SuitLock(),
        rules.SequenceRevolution(rng.randint(3, 5)),
        rules.SequencesMustClear(),
        rules.ForbiddenFinish(flag(), flag(), rng.choice(["", "8", "8 J"])),
        rules.RankSkips(rng.choice("57Q")),
        rules.RankHandsOn(rng.choice("47Q")),
        rules.RankChangesDirection(rng.choice("679")),
        rules.RankDiscards(rng.choice("47T")),
        SixesShed(),
        *ODD_RULES,
    ]
    flags = [field.name for field in attrs.fields(president.Config) if field.type is bool]
    options = {name: flag() for name in flags} | {
        "players": players,
        "mode": rng.choice(["classic", "classic", "classic", "quick"]),
        "rounds": rng.choice([2, 3]),
        "decks": decks,
        "jokers": rng.randint(0, 2 * decks),
        "hand_size": rng.choice([None, rng.randint(3, min(52 // players, 9))]),
        "wild_jokers": flag() or flag(),
        "opening_card": rng.choice([None, "3c", "4h", "Qh"]),
        "later_opener": rng.choice(list(president.Opener)),
        "exchange": [rng.randint(1, 3) for _ in range(rng.randint(0, 4))],
        "points": rng.choice([None, [rng.randint(-3, 6) for _ in range(rng.randint(0, players))]]),
        "target_score": rng.choice([None, None, 5]),
        "house_rules": rng.sample(every_rule, rng.randint(0, 8)),
    }
    return president.Config(**options | fixed)


def close_deal(rng, config):
    """Short hands from a few ranks or suits, so that sets, sequences and matches are common."""
    ranks = rng.choice(["3456789", "789TJQ", "QKA2345", "3456789TJQKA2"])
    suits = "cdhs" if config.players > 4 or len(ranks) < 13 else "hs"
    if config.players > 8:
        ranks = rng.choice(["3456789TJ", "TJQKA2345"])
    elif config.decks == 2:
        ranks = ranks[:4]
    cards = [card for card in DECK if str(card.rank) in ranks and card.suit[0] in suits]
    cards = cards * config.decks + [*JOKERS, *JOKERS][: config.jokers]
    rng.shuffle(cards)
    return [cards[seat :: config.players][:10] for seat in range(config.players)]


def any_match(seed, timeouts=0.03, **fixed):
    rng = random.Random(seed)
    config = any_config(rng, **fixed)
    is_long = not config.hand_size and config.decks == 2
    deals = [close_deal(rng, config) for _ in range(rng.choice([3 if is_long else 0, 3, 3, 3]))]
    return played_out(Record.start(president, config, seed=seed, deals=deals), rng, timeouts)


def played_out(record, rng, timeouts=0.03):
    """The bigger plays are favoured, and the host sometimes sends a timeout."""
    while not (state := record.replay()).is_over:
        moves = president.legal_actions(state)
        weights = [len(getattr(move, "cards", "?")) ** 2 for move in moves]
        action = president.Timeout() if rng.random() < timeouts else rng.choices(moves, weights)[0]
        record = record.appended(action)
    return record
