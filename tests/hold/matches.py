"""The matches that a release is held to, and the actions that are tried along the way.

A release's files keep their own options and moves, so ``OPTIONS`` may change. ``attempts`` may not.
"""

from cardrules import DECK, king, president

FOURS = "3c 3d 3h 3s 9c Kd 2c | 4c 4d 9d 9h Ah 2d | 5c 5d 5h 5s 9s 2h | 4h 4s Kc Kh Ac 2s"
PAIRS = "6c 6d 7c 8c 2c | 6h 7d 7h 8d 2d | 6s 7s 8h 8s 2h"
ON_SHORT_DEALS = [
    {},
    {"revolution": False},
    {"skip_on_match": False},
    {"four_closes": False},
    {"strongest_closes": False},
    {"finish_on_two_penalty": True},
    {"pass_is_final": False},
    {"allow_equal": False},
    {"four_closes": False, "strongest_closes": False, "pass_is_final": False},
    {"mode": "quick"},
    {"mode": "quick", "beat_own_play": False, "finish_on_two_penalty": True},
    {"mode": "quick", "allow_equal": False, "strongest_closes": False, "four_closes": False},
]
FESTAS = ["festa", "festa"]

# Under "house" are options as text, which amend any "preset".
WILD = "3s 4h 5h 6h 8c 8d Jc Xr | 3c 5d 6d 7d 8h 2c 2d Xb | 4c 7h 9h Th Jh Jd Ks 2s"
ON_WILD_DEALS = [
    {"house_rules": "joker_beats_all two_beats_more forbidden_finish(ranks=8)"},
    {"house_rules": "suit_lock spade_three", "strongest_closes": "no", "sequences": "yes"},
    {"house_rules": "rank_reverses match_skips", "wild_jokers": "no", "exchange": "3"},
    {"house_rules": "sequences_must_clear sequence_revolution(length=3)", "sequences": "yes"},
    {"mode": "quick", "sequences": "yes", "return_weakest": "yes", "points": "3 0 -2"},
]
HOUSE_PRESIDENT = [
    {"preset": "uecda", "house": {"rounds": "2"}},
    {"preset": "classic_american", "house": {"target_score": "3", "rounds": "5"}},
    *(
        {"deals": [WILD] * 2, "house": {"players": "3", "rounds": "2", "jokers": "2", **each}}
        for each in ON_WILD_DEALS
    ),
    {
        "house": {"players": "3", "rounds": "3", "sequences": "yes"},
        "deals": ["4c 5c 6c | 9c 9d 9h | Kc Kd Kh"] * 3,
    },
    {
        "house": {"players": "3", "rounds": "2"},
        "position": {"hands": PAIRS, "opener": 1, "revolution": True, "scores": [2, 0, 1]},
    },
]
MORE_PRESIDENT = [
    {"preset": "tycoon", "house": {"rounds": "2"}},
    {"preset": "daifugo", "house": {"rounds": "2"}},
    {"players": 2, "rounds": 2, "hand_size": 9, "ace_high": True, "must_play": True},
    {"players": 10, "rounds": 2, "decks": 2, "jokers": 4, "hand_size": 5, "jump_in": True},
    {
        "house": {
            "rounds": "2",
            "house_rules": "rank_hands_on rank_discards rank_changes_direction rank_skips",
        }
    },
]
HOUSE_KING = [
    {"house": {"schedule": "no_queens festa", "house_rules": "must_trump must_overtrump"}},
    {"house": {"schedule": "no_men no_hearts", "house_rules": "must_drop must_shed"}},
    {
        "house": {"schedule": "no_men", "house_rules": "must_drop"},
        "position": {"hands": "Ac Ad Ah | Kc 2c 3c | Kd Jc 4c | Kh Jd 5d", "leader": 0},
    },
    {"house": {"schedule": "salad(trick=-5, cards={Kh: -80}, tricks={13: -40}, hearts=broken)"}},
    {
        "house": {"schedule": "no_queens last_two"},
        "position": {"hands": "Qc 2d 3h | Ac 3d Qs | 4c Qd 5s | 2s Kd 9h", "leader": 2},
    },
]

OPTIONS = {
    president: [
        {},
        {"players": 3, "rounds": 2, "finish_on_two_penalty": True, "turn_seconds": None},
        {"players": 5, "rounds": 2, "pass_is_final": False},
        {"players": 6, "rounds": 2, "mode": "quick"},
        {"players": 7, "rounds": 1, "allow_equal": False},
        {"players": 8, "rounds": 2, "strongest_closes": False},
        {"players": 3, "rounds": None, "deals": [PAIRS] * 3},
        *({"rounds": 2, "deals": [FOURS] * 2, **each} for each in ON_SHORT_DEALS),
        *({"players": 3, "rounds": 2, "deals": [PAIRS] * 2, **each} for each in ON_SHORT_DEALS),
        *HOUSE_PRESIDENT,
        *MORE_PRESIDENT,
    ],
    king: [
        {},
        {"schedule": ["no_king", "no_king"], "king_forced_on_hearts": True, "first_dealer": 2},
        {"schedule": ["no_king", "no_queens", "no_men", "no_hearts"], "stop_early": True},
        {"schedule": ["last_two", "festa"], "dealer_leads": True, "turn_seconds": 20},
        {"schedule": FESTAS, "allow_no_trump": True, "first_dealer": 3},
        {"schedule": FESTAS, "max_bid": 3},
        {"schedule": FESTAS, "max_bid": 1, "allow_no_trump": True, "stop_early": True},
        *HOUSE_KING,
        {"preset": "brazilian", "house": {}},
        {"preset": "turkish", "house": {}},
    ],
}


def pick(rng, choices):
    """Of a generator's methods, only ``random`` gives the same numbers in every Python."""
    return choices[int(rng.random() * len(choices))]


def attempts(state, seat, rng):
    """Actions as text, legal or not, of the kinds that a seat might try here."""
    hand = [str(card) for card in state.hands[seat] or DECK[:1]]
    card, anyone = pick(rng, hand), pick(rng, range(len(state.hands) + 1))
    either_game = [f"{seat} play {card}", f"{seat} play {pick(rng, DECK)}", f"{anyone} pass"]
    return either_game + _ATTEMPTS[state.game](state, seat, rng, hand, card)


def _in_president(state, seat, rng, hand, card):
    alike = " ".join(each for each in hand if each[:-1] == card[:-1])
    some = " ".join(dict.fromkeys([card, pick(rng, hand)]))
    rare = [f"{seat} play {some}", f"{seat} give {some}", f"{seat} pass", "timeout", "end"]
    return [f"{seat} play {alike}", *(rare if state.to_give else [pick(rng, rare)])]


def _in_king(state, seat, rng, hand, card):
    offer = f"{pick(rng, range(1, 5))} {pick(rng, ['up', 'down'])}"
    way = pick(rng, ["down", "up notrump", "up hearts"])
    calls = [f"bid {offer}", f"counter {offer}", "accept", "refuse", f"declare {way} lead 1"]
    if state.phase == "play":
        calls = [pick(rng, calls), f"play {pick(rng, hand)}"]
    elif state.phase == "choose":
        calls = ["choose no_men", "choose no_king hearts", "choose trumps hearts", "choose festa"]
    elif state.high_bid:
        calls.append(f"counter {state.high_bid.tricks} {state.high_bid.direction}")
    return [*(f"{seat} {call}" for call in calls), pick(rng, ["timeout", f"{seat} pass"])]


_ATTEMPTS = {president: _in_president, king: _in_king}
