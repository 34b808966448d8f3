import numpy as np
import pytest

from cardrules import ConfigError, encoding, king, president
from examples import sueca

UECDA = president.PRESETS["uecda"]
CONFIGS = [
    *president.PRESETS.values(),
    *king.PRESETS.values(),
    president.Config(decks=2, jokers=4, ace_high=True),
]


def features_of(move, config):
    row = encoding.action_features(config)[encoding.action_id(move, config)]
    return {int(column): pytest.approx(row[column]) for column in np.flatnonzero(row)}


@pytest.mark.parametrize("config", CONFIGS)
def test_each_id_has_a_row_of_its_own(config):
    rows = encoding.action_features(config)
    assert (rows.dtype, rows.min(), rows.max()) == (np.float32, 0, 1)
    assert len(rows) == len({row.tobytes() for row in rows}) == encoding.action_count(config)


def test_presidents_rows_are_as_the_manual_says():
    plain, ranks, cards, stand_ins = president.Config(), 5, 19, 19 + 53
    assert features_of(president.Pass(0), plain) == {2: 1}
    pair = {0: 1, 4: 2 / 13, ranks + 1: 2 / 4, cards + 4: 1, cards + 5: 1}
    assert features_of(president.Play(0, "4h 4s"), plain) == pair
    gift = {3: 1, 4: 1 / 13, ranks + 12: 1 / 4, cards + 48: 1}
    assert features_of(president.Give(0, "2s"), plain) == gift
    assert features_of(president.Play(0, "3d 4d Xr=5d"), UECDA) == {
        1: 1,
        4: 3 / 13,
        **{ranks + rank: 1 / 4 for rank in (0, 1, 2, 13)},
        cards + 1: 1,
        cards + 5: 1,
        cards + 52: 1,
        stand_ins + 9: 1,
    }


def test_kings_rows_are_as_the_manual_says():
    config, turkish = king.Config(), king.PRESETS["turkish"]
    card, rank, suit, tricks, down, lead, contract = 8, 60, 73, 77, 78, 79, 83
    queen = {0: 1, card + 2 * 13 + 10: 1, rank + 10: 1, suit + 2: 1}
    assert features_of(king.Play(0, "Qh"), config) == queen
    assert features_of(king.Bid(0, 3, "down"), config) == {2: 1, tricks: 3 / 13, down: 1}
    declared = king.parse_action("3 declare up spades lead 0")
    assert features_of(declared, config) == {6: 1, suit + 3: 1, lead + 1: 1}
    chosen = {7: 1, suit + 2: 1, contract + 6: 1}
    assert features_of(king.Choose(0, "trumps", "hearts"), turkish) == chosen


def test_a_game_of_the_users_may_supply_rows(monkeypatch):
    config = sueca.Config()
    with pytest.raises(ConfigError, match="no action_features"):
        encoding.action_features(config)
    kind = type(encoding.encoder(config))
    monkeypatch.setattr(kind, "action_features", lambda _, id: [id // 10, 1], raising=False)
    assert encoding.action_features(config)[[9, 10]].tolist() == [[0, 1], [1, 1]]
