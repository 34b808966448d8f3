"""A game's options, rules and presets in words, and set from text."""

import re

import attrs
import pytest

from cardrules import ConfigError, Rank, king, lobby, president
from cardrules.messages import ENGLISH, LANGUAGES, PORTUGUESE
from cardrules.president import rules
from examples import sueca
from tests import toy

GAMES = [president, king, toy, sueca]
DEFAULT = president.Config()
UECDA = president.PRESETS["uecda"]


@attrs.frozen
class TenBurns(rules.Rule):
    """A set of {tens} closes the trick.

    This line is not for players.
    """


@attrs.frozen
class Burns(rules.Rule):
    rank: Rank = attrs.field(converter=rules.as_rank, metadata={"help": "The rank that burns."})


def named(items, name):
    return next(each for each in items if each.name == name)


@pytest.mark.parametrize(
    ("game", "name", "shape", "default", "choices"),
    [
        (president, "players", ("integer", False, False), "4", "2 3 4 5 6 7 8 9 10 11 12"),
        (president, "rounds", ("integer", False, True), "3", ""),
        (president, "mode", ("choice", False, False), "classic", "classic quick"),
        (president, "revolution", ("flag", False, False), "true", "true false"),
        (president, "turn_seconds", ("number", False, True), "30", ""),
        (president, "exchange", ("integer", True, False), "2 1", "1 2 3"),
        (president, "points", ("integer", True, True), "none", ""),
        (president, "house_rules", ("rule", True, False), "empty", ""),
        (king, "first_dealer", ("integer", False, False), "0", "0 1 2 3"),
        (toy, "players", ("integer", False, False), "3", "2 3 4"),
        (sueca, "games", ("integer", False, False), "4", ""),
    ],
)
def test_an_option_has_its_type_default_and_choices(game, name, shape, default, choices):
    option = named(lobby.options(game), name)
    assert (option.type, option.is_list, option.is_optional) == shape
    assert option.default.text == default
    assert [choice.text for choice in option.choices] == choices.split()


@pytest.mark.parametrize("game", [president, king])
def test_everything_of_ours_is_labelled_and_explained_in_both_languages(game):
    def lines(language):
        kinds = (lobby.options, lobby.rules, lobby.presets)
        return [each for kind in kinds for each in kind(game, language=language)]

    for english, portuguese in zip(lines(ENGLISH), lines(PORTUGUESE), strict=True):
        assert english.explanation != portuguese.explanation
        for each in (english, portuguese):
            assert each.label[0].isupper()
            assert each.explanation.endswith(".")


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_every_choice_is_set_by_its_text_and_by_its_label(game, language):
    roomy = president.Config(decks=2) if game is president else game.Config()  # For 4 jokers.
    for option in lobby.options(game, language=language):
        for choice in option.choices:
            wanted = (choice.value,) if option.is_list else choice.value
            for name, text in ((option.name, choice.text), (option.label, choice.label)):
                config = lobby.set_option(game, roomy, name, text, language=language)
                assert getattr(config, option.name) == wanted


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
@pytest.mark.parametrize("config", president.PRESETS.values(), ids=list(president.PRESETS))
def test_a_description_sets_the_config_that_it_describes(config, language):
    settings = lobby.describe(president, config, defaults=True, language=language)
    texts = {each.label: each.value for each in settings if not each.is_rule}
    texts["house_rules"] = " ".join(each.text for each in settings if each.is_rule)
    assert lobby.set_options(president, DEFAULT, texts, language=language) == config


def test_only_what_differs_is_described_unless_all_is_asked_for():
    assert lobby.describe(king, king.Config()) == ()
    config = king.Config(schedule=["no_men", "festa"], house_rules=[king.rules.MustTrump()])
    hands, duty = lobby.describe(king, config, language=PORTUGUESE)
    assert (str(hands), duty.name) == ("Jogos: Não fazer homens, Festa", "must_trump")
    every = lobby.describe(toy, toy.Config(swaps=False), defaults=True)
    assert [(str(each), each.is_default) for each in every[1:3]] == [
        ("Rounds: 3", True),
        ("Swaps: no", False),
    ]


@pytest.mark.parametrize(
    ("name", "text", "after"),
    [
        ("Match-Skips", "ON", [rules.RankCloses("7"), rules.SuitLock(), rules.MatchSkips()]),
        ("rank_closes", "yes", [rules.RankCloses("7"), rules.SuitLock()]),
        ("rank_closes", "off", [rules.SuitLock()]),
        ("closing rank", "10", [rules.RankCloses("T"), rules.SuitLock()]),
        (
            "rank_closes",
            "(rank=J, in_sequences=no)",
            [rules.RankCloses("J", False), rules.SuitLock()],
        ),
        ("rank_closes", "in_sequences=false", [rules.RankCloses("7", False), rules.SuitLock()]),
        ("rank_closes", "rank_closes", [rules.RankCloses("8"), rules.SuitLock()]),
        ("rank_closes #2", "J", [rules.RankCloses("7"), rules.SuitLock(), rules.RankCloses("J")]),
        ("house_rules", "ten_burns", [TenBurns()]),
        ("house_rules", "+ burns(9)", [rules.RankCloses("7"), rules.SuitLock(), Burns("9")]),
        ("house_rules", "none", []),
    ],
)
def test_a_rule_is_switched_or_given_parameters(name, text, after):
    config = president.Config(house_rules=[rules.RankCloses("7"), rules.SuitLock()])
    changed = lobby.set_option(president, config, name, text, rules=[TenBurns, Burns])
    assert changed == president.Config(house_rules=after)


def test_a_users_rule_is_described_by_its_class_until_it_has_words():
    config = president.Config(house_rules=[TenBurns()])
    (setting,) = lobby.describe(president, config, language=PORTUGUESE)
    assert str(setting) == "Ten burns: A set of {tens} closes the trick."
    words = {"rule.ten_burns": "Queima", "rule.ten_burns.about": "O dez fecha."}
    mine = PORTUGUESE.extend(president, words)
    assert str(lobby.describe(president, config, language=mine)[0]) == "Queima: O dez fecha."
    assert lobby.set_option(president, config, "queima", "não", language=mine) == DEFAULT
    (rank,) = named(lobby.rules(president, rules=[Burns]), "burns").parameters
    assert (rank.default, rank.explanation, len(rank.choices)) == (None, "The rank that burns.", 13)
    assert lobby.rules(king, rules=[Burns]) == lobby.rules(king)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("player", "5", "no option or rule 'player'. Did you mean players?"),
        ("players", "many", "players takes a whole number, not 'many'"),
        ("players", "-5", "from 2 to 12, not -5"),
        ("players", 5, "takes a line of text, not 5"),
        ("points", "1,000 500", "unclear where each number of '1,000 500' ends"),
        ("players#2", "4", "no rule 'players'"),
        ("opening_card", "Xr", "one of the 52 cards"),
        ("house_rules", "ten_burns", "no rule 'ten_burns'"),
        ("house_rules", "+suit_lock", "holds suit_lock twice"),
        ("suit_lock", "maybe", "suit_lock has no field for 'maybe'"),
        ("rank_closes", "7) match_skips(", "takes on, off or its parameters"),
    ],
)
def test_bad_text_names_its_cause(name, text, cause):
    with pytest.raises(ConfigError) as error:
        lobby.set_option(president, UECDA, name, text)
    assert cause in str(error.value)


def refusal(game, texts, language):
    with pytest.raises(lobby.OptionError) as error:
        lobby.set_options(game, game.Config(), texts, rules=[Burns], language=language)
    return error.value


@pytest.mark.parametrize(
    ("game", "name", "text", "told"),
    [
        (president, "turn_seconds", "1 min", "Seconds a turn: Enter a number, not '1 min'."),
        (president, "turn_seconds", "0", "Enter a number above 0 and up to 1000000000, not '0'."),
        (president, "players", "many", "Players: Enter a whole number from 2 to 12, not 'many'."),
        (president, "rounds", "0", "Rounds: Enter a whole number from 1 up, not '0'."),
        (president, "target_score", "-1", "from 1 to 1000000000000, not '-1'."),
        (president, "mode", "slow", "Mode: Enter one of these (Classic, Quick), not 'slow'."),
        (president, "opening_card", "Xr", "Enter one of the 52 cards, such as 3♣, not 'Xr'."),
        (president, "exchange", "2 4", "Enter whole numbers from 1 to 3, not '2 4'."),
        (president, "exchange", "1 1 1 1 1", "Cards exchanged: Keep at most 4."),
        (president, "points", "a b", "whole numbers with spaces between them, not 'a b'."),
        (president, "points", "9999999", "whole numbers from -1000000 to 1000000, not '9999999'."),
        (president, "points", "1,000 500", "only spaces between them, as in 1000 500."),
        (president, "points", "(3 2", "Check the brackets and the quotation marks."),
        (president, "jokers", "3", "Jokers: A deck has only two jokers, so 3 need two decks."),
        (president, "hand_size", "14", "for 13 cards each among 4 players, and no more."),
        (
            president,
            "sequence_revolution",
            "2",
            "(Length): Enter a whole number from 3 to 13, not 2.",
        ),
        (president, "rank_closes", "8, maybe", "too): Enter one of these (yes, no), not 'maybe'."),
        (president, "suit_lock", "maybe", "Suit lock: There is no place for 'maybe'."),
        (president, "burns", "on", "Burns: Give a value for rank."),
        (president, "house_rules", "lock", "House rules: There is no rule 'lock'."),
        (president, "house_rules", "suit_lock suit_lock", "is there twice. Remove one."),
        (king, "first_dealer", "4", "(First seat, Second seat, Third seat, Fourth seat), not '4'."),
        (king, "schedule", "empty", "Hands: Keep at least one."),
        (king, "schedule", "no_aces", "No king, Last two, Festa), not 'no_aces'."),
        (king, "schedule", "own(trick=x)", "Hands (trick): Enter another value, not 'x'."),
        (king, "schedule", "own(cards={Qs})", "Write 'Qs' with a colon, as in Q♠: -13."),
        (king, "schedule", "own()", "Give points to its tricks or its cards."),
        (king, "schedule", "own(trick=1) own(trick=2)", "are called own. Rename one."),
    ],
)
def test_a_refusal_is_for_its_field_in_the_players_language(game, name, text, told):
    english, portuguese = (refusal(game, {name: text}, each) for each in (ENGLISH, PORTUGUESE))
    assert english.text.endswith(told)
    assert (english.name, portuguese.name, str(english)) == (name, name, str(portuguese))
    fields = lobby.options(game, language=PORTUGUESE)
    fields += lobby.rules(game, rules=[Burns], language=PORTUGUESE)
    assert portuguese.text.startswith(named(fields, name).label)
    assert not re.search(r"\b(the|not|is|takes|Enter)\b", portuguese.text)


def test_among_several_options_the_one_at_fault_is_named():
    texts = {"jokers": "4", "rounds": "0", "decks": "2", "suit_lock": "on"}
    error = refusal(president, texts, PORTUGUESE)
    assert error.name == "rounds"
    assert error.text == "Rodadas: Indique um número inteiro a partir de 1, e não '0'."


def test_an_unknown_name_is_answered_with_the_nearest_label():
    error = refusal(president, {"rodads": "2"}, PORTUGUESE)
    assert (error.name, error.text) == ("", "Não existe a opção 'rodads'. Queria dizer “Rodadas”?")


def test_a_check_of_a_users_game_keeps_its_own_sentence():
    error = refusal(toy, {"rounds": "0"}, PORTUGUESE)
    assert error.text == f"Rodadas: Não é possível usar '0'. {error}"


def test_a_preset_is_found_by_its_name_or_its_label():
    assert lobby.preset(president, "UECda") == UECDA
    assert lobby.preset(president, "le president") == DEFAULT
    with pytest.raises(ConfigError, match=r"no preset 'uecd'\. Did you mean uecda"):
        lobby.preset(president, "uecd")
    with pytest.raises(ConfigError, match="has none"):
        lobby.preset(toy, "uecda")
    with pytest.raises(TypeError, match="a Config of king"):
        lobby.describe(king, UECDA)


def test_a_rules_setting_has_each_parameter_as_a_form_needs_it():
    config = president.Config(house_rules=[president.rules.RankCloses(rank="7")])
    [closes] = lobby.describe(president, config)
    told = [(each.name, each.text, each.is_default) for each in closes.parameters]
    assert told == [("rank", "7", False), ("in_sequences", "true", True)]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [(" Ze\u0301\t\u202e<b>\x07 ", "Zé <b>"), ("a \x00 b", "a b"), ("\u200d\u202e\n", "")],
)
def test_a_name_is_kept_as_one_visible_line(typed, kept):
    assert lobby.tidy_name(typed) == kept


def test_names_that_look_alike_have_one_key():
    assert lobby.name_key("ＢＯＴ\u200d2") == lobby.name_key("Bot 2") != lobby.name_key("Bot 3")


@pytest.mark.parametrize(
    ("language", "value"),
    [
        (ENGLISH, "Salad (Each trick costs 5. Q♣ Q♦ cost 20 each.), Festa"),
        (PORTUGUESE, "Salad (Cada vaza custa 5. Q♣ Q♦ custam 20 cada.), Festa"),
    ],
)
def test_k17_terms_are_told_in_words_with_their_prices(language, value):
    config = king.Config(schedule=[king.Terms("salad", trick=-5, cards={"Qc Qd": -20}), "festa"])
    [setting] = lobby.describe(king, config, language=language)
    assert setting.value == value
    assert lobby.set_option(king, king.Config(), setting.name, setting.text) == config


def test_the_name_and_text_of_each_setting_set_it_again():
    config = attrs.evolve(UECDA, house_rules=[*UECDA.house_rules, TenBurns(), Burns("7")])
    texts = {each.name: each.text for each in lobby.describe(president, config)}
    assert lobby.set_options(president, DEFAULT, texts, rules=[TenBurns, Burns]) == config


TWICE = president.Config(
    house_rules=[rules.RankCloses("8"), rules.SuitLock(), rules.RankCloses("T")]
)


@pytest.mark.parametrize("start", [DEFAULT, TWICE])
def test_two_rules_of_one_class_are_set_again_together_or_in_turn(start):
    settings = lobby.describe(president, TWICE)
    assert lobby.set_options(president, start, {each.name: each.text for each in settings}) == TWICE
    for each in settings:
        start = lobby.set_option(president, start, each.name, each.text)
    assert start == TWICE


@pytest.mark.parametrize(
    ("name", "text", "after"),
    [
        ("rank_closes", "7", "rank_closes(7) suit_lock rank_closes(T)"),
        ("rank_closes#2", "in_sequences=no", "rank_closes(8) suit_lock rank_closes(T, no)"),
        ("rank_closes#1", "off", "suit_lock rank_closes(T)"),
        ("rank_closes", "off", "suit_lock"),
    ],
)
def test_one_of_two_rules_of_a_class_is_changed_alone(name, text, after):
    expected = lobby.set_option(president, DEFAULT, "house_rules", after)
    assert lobby.set_option(president, TWICE, name, text) == expected


def test_p28_a_preset_with_points_for_five_seats_four():
    assert lobby.set_option(president, UECDA, "players", "4") == attrs.evolve(UECDA, players=4)


@pytest.mark.parametrize(
    "text",
    ["1,000", "1,500", "-1,500", "1,500 750", "750, 1,500", "1 000 500", "1,5; 0,5", "[1,500]"],
)
def test_a_mark_that_may_lie_inside_a_number_is_refused(text):
    with pytest.raises(ConfigError, match="unclear where each number"):
        lobby.set_option(president, DEFAULT, "points", text)


@pytest.mark.parametrize("text", ["300,200,0", "300, 200, 0", "300 200 0", "(300,200,0,)"])
def test_marks_that_can_only_lie_between_numbers_are_read(text):
    assert lobby.set_option(president, DEFAULT, "points", text).points == (300, 200, 0)


def test_a_label_may_be_given_without_its_brackets():
    language = ENGLISH.replace({"president.preset.uecda": "Contest (UECda)"})
    assert lobby.preset(president, "contest", language=language) == UECDA


def test_seconds_take_a_decimal_comma_that_cannot_mark_thousands():
    assert lobby.set_option(president, DEFAULT, "turn_seconds", "7,5").turn_seconds == 7.5
    with pytest.raises(ConfigError, match="takes a number"):
        lobby.set_option(president, DEFAULT, "turn_seconds", "1,000")


def test_a_list_of_numbers_is_asked_for_as_one():
    with pytest.raises(ConfigError, match="points takes a list of whole numbers or none, not"):
        lobby.set_option(president, DEFAULT, "points", "3-2-1")


def test_equal_terms_in_a_row_are_described_once():
    schedule = lobby.describe(king, king.PRESETS["turkish"])[0].value
    assert schedule.startswith("No tricks (Each trick costs 50.) ×2, No hearts")
    assert schedule.endswith("names trumps.) ×8")
