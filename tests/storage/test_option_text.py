"""Options as text, for the kinds of value that need more than a word."""

from collections.abc import Mapping
from typing import Literal

import attrs
import pytest

from cardrules import Card, ConfigError, Rank, Suit, king, parse_cards
from cardrules._storage.option_text import option_text, read_option
from cardrules.president import rules
from tests.storage.house import Fussy, TenBurns

QC, QD, KH = parse_cards("Qc Qd Kh")


@attrs.frozen
class Options:
    card: Card | None = None
    rank: Rank = Rank.TWO
    suit: Suit = Suit.CLUBS
    sizes: tuple[int, ...] = ()
    ranks: tuple[Rank, ...] = ()
    points: tuple[int, ...] | None = None
    bans: tuple[Literal["none", "all"], ...] = ()
    prices: Mapping[Card, int] = attrs.Factory(dict)
    schedule: tuple[king.Contract | king.Terms, ...] = ()
    house_rules: tuple[rules.Rule, ...] = ()


def read(name, text):
    return read_option(Options, name, text, [TenBurns, Fussy])


SALAD = king.Terms(name="salad", trick=-5, cards={"Qc Qd": -25}, tricks={13: -50}, hearts="last")
SEVENS = (TenBurns(), rules.RankCloses("7"))


@pytest.mark.parametrize(
    ("name", "value", "written", "typed"),
    [
        ("card", KH, "Kh", ["KH", "k♥", '"Kh"']),
        ("card", None, "none", ["None"]),
        ("rank", Rank.JACK, "J", ["jack", "11", "'J'"]),
        ("suit", Suit.HEARTS, "hearts", ["h", "♥"]),
        ("sizes", (2, 1), "2 1", ["2,1", "(2, 1)", "[2, 1]", "2; 1"]),
        ("sizes", (1,), "1", ["(1,)"]),
        ("sizes", (), "empty", ["", "none", "()", "[ ]"]),
        ("ranks", (Rank.EIGHT, Rank.TEN), "8 T", ["8, 10", '"8 T"', "('8', 'T')"]),
        ("points", None, "none", []),
        ("points", (), "empty", ["()"]),
        ("points", (2, -1), "2 -1", ["+2 −1"]),
        ("bans", ("none",), "none", []),
        ("prices", {QC: -5, QD: -5, KH: 9}, "{Qc Qd: -5, Kh: 9}", ['{"Qc Qd": -5, "Kh": 9,}']),
        (
            "schedule",
            (king.Contract.NO_QUEENS, SALAD),
            "no_queens salad(trick=-5, cards={Qc Qd: -25}, tricks={13: -50}, hearts=last)",
            ["No-Queens, SALAD (hearts=LAST trick = -5 tricks={13:-50} cards={Qc:-25 Qd:-25})"],
        ),
        (
            "schedule",
            (king.terms("no_tricks"), king.Contract.NO_TRICKS),
            "no_tricks(trick=-20) no_tricks",
            ["Terms(name='no_tricks', trick=-20) no_tricks"],
        ),
        (
            "house_rules",
            SEVENS,
            "ten_burns rank_closes(rank=7)",
            [
                "ten-burns, rank-closes (rank = 7)",
                "TEN_BURNS RANK_CLOSES(RANK: SEVEN)",
                '[TenBurns(), RankCloses("7")]',
                "ten_burns rank_closes(rank=“7”, in_sequences=yes)",
            ],
        ),
        ("house_rules", (rules.RankCloses(),), "rank_closes", ["rank_closes(rank=8)"]),
        ("house_rules", (), "empty", ["", "none"]),
        (
            "house_rules",
            (rules.ForbiddenFinish(jokers=False, ranks="8 J"),),
            "forbidden_finish(jokers=false, ranks=[8, J])",
            ["forbidden_finish(ranks=8, J, jokers=no)", "forbidden_finish(ranks=J 8 jokers=off)"],
        ),
        (
            "house_rules",
            (Fussy(KH, says='"No" (#1), é', marks=frozenset({"b c", "a"})),),
            r'fussy(card=Kh, says="\"No\" (\u00231), é", marks=["b c", a])',
            [],
        ),
    ],
)
def test_a_value_has_one_text_and_reads_as_people_type_it(name, value, written, typed):
    assert option_text(value) == written
    for text in (written, *typed):
        assert read(name, text) == value, text


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("card", "Q", "card takes a card or none, not 'Q'"),
        ("points", "2 x", "whole numbers or none, not 'x'"),
        ("prices", "{Qc: 1, Qc Qd: 2}", "names 'Qc' twice"),
        ("prices", "{Qc}", "Write 'Qc' as key: value"),
        ("schedule", "no_quens", "not 'no_quens'"),
        ("schedule", "salad(trik=-5)", "salad has no field 'trik'. Did you mean trick?"),
        ("schedule", "salad()", "salad: "),
        ("house_rules", "ten_burn", "There is no rule 'ten_burn'. Did you mean ten_burns?"),
        ("house_rules", "os:system", "not 'os:system'"),
        ("house_rules", "ten_burns(7)", "ten_burns has no field for '7'"),
        ("house_rules", "ten_burns(rank=7)", "no field 'rank'. It takes none"),
        ("house_rules", "fussy", r"fussy needs a value, as in fussy\(card=...\)"),
        ("house_rules", "rank_closes(rank=1)", "rank takes a rank, not '1'"),
        ("house_rules", "rank_closes(7, rank=8)", "is given rank twice"),
        ("house_rules", "rank_closes(rank=7", r"lacks a closing \)"),
        ("house_rules", "rank_closes(rank=7]", "closes nothing"),
        ("house_rules", "(" * 1000, "nested 8 deep at most"),
    ],
)
def test_a_fault_names_its_cause(name, text, message):
    with pytest.raises(ConfigError, match=message):
        read(name, text)
