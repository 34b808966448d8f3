"""A record loads by the rules that its text gives, or not at all."""

import attrs
import pytest

from cardrules import FormatError, Record, president
from tests import toy

PRESIDENT = "game: president\nseed: 7\n"
KING = "game: king\nseed: 7\n"
KING_ENDING = "game: king\nposition: Kh 2c | Ah 3c | 2h 4c | 3h 5c\n"
ENDING = "game: president\nplayers: 3\nposition: 8c | 2h | 4s\n"


@pytest.mark.parametrize("text", ["preset: uecda\n{}", "{}Preset = UECda", "- preset: uecda\n{}"])
def test_a_preset_gives_the_options_and_is_written_out_in_full(text):
    record = Record.parse(text.format(PRESIDENT))
    assert record.config == president.PRESETS["uecda"]
    assert "jokers: 1" in str(record)


def test_an_option_amends_the_preset_wherever_it_stands():
    config = Record.parse(f"{PRESIDENT}target_score: 5\npreset: Classic American").config
    assert config == attrs.evolve(president.PRESETS["classic_american"], target_score=5)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{PRESIDENT}preset: uceda", "Line 3: There is no preset 'uceda'. Did you mean uecda"),
        (f"{KING}preset: uecda", "Line 3: There is no preset 'uecda'"),
        (f"{ENDING}revolution: true", "Line 4: revolution is ambiguous.*position.revolution"),
        (f"Revolution = yes\n{ENDING}", "Line 1: revolution is ambiguous"),
    ],
)
def test_an_unclear_line_is_refused(text, message):
    with pytest.raises(FormatError, match=message):
        Record.parse(text)


@pytest.mark.parametrize(
    ("lines", "option", "in_force"),
    [
        ("revolution: false", False, False),
        ("position.revolution: true", True, True),
        ("revolution: true\nposition.revolution: false", True, False),
    ],
)
def test_a_revolution_that_is_clear_is_read(lines, option, in_force):
    state = Record.parse(ENDING + lines).replay()
    assert (state.config.revolution, state.revolution) == (option, in_force)


@pytest.mark.parametrize(
    ("title", "header", "advice"),
    [
        ("Rules: suit_lock", PRESIDENT, "house_rules: suit_lock"),
        ("Rules: Suit lock, spade three", PRESIDENT, "house_rules: s"),
        ("Rules: ten_burns", PRESIDENT, "house_rules"),
        ("Friday, with SuitLock", PRESIDENT, "house_rules: suit_lock"),
        ("- suit lock", PRESIDENT, "house_rules: suit_lock"),
        ("rank_closes: rank=7", PRESIDENT, "house_rules: rank_closes"),
        ("rank_closes(7)", f"{PRESIDENT}house_rules: rank_closes", "parameters"),
        ("preset uecda", PRESIDENT, "preset"),
        ("Variant: UECda", PRESIDENT, "preset: uecda"),
        ("Classic American rules", PRESIDENT, "preset: classic_american"),
        ("Quick mode", PRESIDENT, "mode"),
        ("contract: no_queens", KING, "schedule"),
        ("No queens", KING_ENDING, "deal_number"),
        ("Leader 2", KING_ENDING, "leader: value"),
        ("Leader 2", KING, "leader: value"),
        ("deal number 4", KING_ENDING, "deal_number: value"),
        ("Opener - 2", ENDING, "opener: value"),
        ("scores 1 2 3", ENDING, "scores: value"),
    ],
)
def test_a_setting_above_the_header_is_not_skipped_as_a_title(title, header, advice):
    with pytest.raises(FormatError, match=f"Line 1: .*{advice}.*put # before it"):
        Record.parse(f"{title}\n{header}")


@pytest.mark.parametrize(
    ("title", "header"),
    [
        ("Le President", PRESIDENT),
        ("The suit lock debate", PRESIDENT),
        ("Final round", PRESIDENT),
        ("Rules: suit_lock", f"{PRESIDENT}house_rules: suit_lock"),
        ("Rules: UECda", f"{PRESIDENT}preset: uecda"),
        ("Festa at Rui's", KING),
        ("contract: no_king", f"{KING_ENDING}deal_number: 4"),
        ("Leader of the pack", KING_ENDING),
    ],
)
def test_a_title_that_changes_nothing_is_skipped(title, header):
    assert Record.parse(f"{title}\n{header}") == Record.parse(header)


def rule_with(default):
    @attrs.frozen
    class Limit(president.rules.Rule):
        most: int = default

    return Limit


def test_a_later_default_of_a_users_rule_does_not_change_a_record():
    config = president.Config(house_rules=[rule_with(2)(), president.rules.RankCloses()])
    text = str(Record.start(president, config, seed=1))
    assert "house_rules: limit(most=2) rank_closes\n" in text
    assert Record.parse(text, rules=[rule_with(3)]).config.house_rules[0].most == 2


def test_a_record_of_a_users_game_writes_every_option():
    lines = str(Record.start(toy, toy.Config(), seed=1)).splitlines()
    assert [line.partition(":")[0] for line in lines[2:]] == list(attrs.fields_dict(toy.Config))
