"""A user's own words, language and game."""

import pickle
from importlib import resources

import pytest

from cardrules import Card, ConfigError, FormatError, IllegalAction, messages, president
from cardrules.messages import ENGLISH, PORTUGUESE, Language
from tests import toy

SCUM = president.WentOut(0, 3, president.Title.SCUM, penalised=False)
ACE = Card.parse("As")


def test_a_replaced_word_shows_in_every_sentence_of_the_copy_alone():
    polite = PORTUGUESE.replace({"title": {"scum": "Último"}})
    assert polite.event(SCUM, ["Ana"]) == "Ana bateu: Último."
    assert PORTUGUESE.event(SCUM, ["Ana"]) == "Ana bateu: Cuzão."


def test_a_new_language_falls_back_to_english():
    french = Language("fr", {"president.event.went_out": "{seat} a fini : {title}."})
    assert (french.code, french.event(SCUM)) == ("fr", "Seat 0 a fini : Scum.")


def test_a_language_has_its_own_plural_rule():
    def form(n):
        return 0 if n == 1 else 1 if n % 10 in (2, 3, 4) and n % 100 not in (12, 13, 14) else 2

    polish = Language("pl", {"label.cards": "{count} {count:karta|karty|kart}"}, plural=form)
    told = [polish.text("label.cards", count=count) for count in (1, 3, 13)]
    assert told == ["1 karta", "3 karty", "13 kart"]
    assert polish.event(president.Exchanged(0, 1, 13, None, False), "AB") == "A gave 13 cards to B."


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        ({"title.scun": "x"}, "no text 'title.scun'. Did you mean title.scum?"),
        ({"zzzzzzzzzzzz": "x"}, "lists every key"),
        ({"move.play": "{card}"}, "move.play has no placeholder 'card'. Did you mean cards?"),
        ({"move.play": "{cards.__class__}"}, "has no placeholder"),
        ({"move.play": "{}"}, "has no placeholder"),
        ({"move.pass": "{seat}"}, "It takes none."),
        ({"move.play": "{cards"}, "lone brace"),
        ({"move.play": "{cards!r}"}, "for a plural"),
        ({"move.play": "{cards:>999}"}, "for a plural"),
        ({"move.play": 3}, "move.play takes text, not 3."),
        (["title.scum"], "takes a mapping"),
    ],
)
def test_a_text_that_could_not_be_used_is_refused_at_once(texts, cause):
    for build in (ENGLISH.replace, lambda texts: Language("fr", texts)):
        with pytest.raises(ConfigError) as error:
            build(texts)
        assert cause in str(error.value)


def test_asking_wrongly_names_the_cause():
    with pytest.raises(ConfigError, match="one of en, pt, not 'fr'"):
        messages.language("fr")
    with pytest.raises(ConfigError, match=r"Did you mean label\.total"):
        ENGLISH.text("label.totl")
    with pytest.raises(ConfigError, match="needs the fact count"):
        ENGLISH.text("label.cards")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_however_it_was_saved(tmp_path, encoding):
    path = tmp_path / "polite.toml"
    path.write_bytes('base = "pt"\r\n[title]\r\nscum = "Último"\r\n'.encode(encoding))
    language = Language.load(path)
    assert (language.code, language.event(SCUM, ["Ana"])) == ("pt", "Ana bateu: Último.")


def test_a_file_that_is_not_toml_is_refused_with_its_line(tmp_path):
    (tmp_path / "bad.toml").write_text("[title]\nscum = Last\n")
    with pytest.raises(FormatError, match="line 2"):
        Language.load(tmp_path / "bad.toml")


@pytest.mark.parametrize(
    ("line", "title"),
    [
        ("title.scum = “Último”", "Último"),
        ("“title.scum” = „Último“  # Polite.", "Último"),
        ("title.scum = ‘Pior d’água’", "Pior d’água"),
        ("title.scum = 'Pior d'água'", "Pior d'água"),
        ('title.scum = "Último”', "Último"),
        ('title.scum = “O "último"”', 'O "último"'),
        ('\u00a0title.scum\u00a0=\u202f"Último"\u200b\r', "Último"),
        (
            'title.scum = "“Último”\u00a0! # a.b.c.d.e.f.g.h.i.j.k"',
            "“Último”\u00a0! # a.b.c.d.e.f.g.h.i.j.k",
        ),
        ('title.scum = """\nO “último”\n= \\"""."""', 'O “último”\n= """.'),
        ("title = { scum = 'Último', neutral = \"N\" }", "Último"),
    ],
)
def test_a_word_processors_quotes_and_spaces_are_read_and_texts_keep_theirs(tmp_path, line, title):
    (tmp_path / "typed.toml").write_text(f"# It’s “polite”.\n{line}\n", encoding="utf-8")
    assert Language.load(tmp_path / "typed.toml").title("scum") == title


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n" + "a." * 2000 + "a = 'x'", r"more than 10 parts \(at line 2\)"),
        ("[" + '"a" . ' * 2000 + "a]", "more than 10 parts"),
        ("x = {" + "'='." * 2000 + "a = 'x'}", "more than 10 parts"),
        ("x = " + "[" * 2000, "nest"),
        ("# A long comment.\n" * 20_000, "too long"),
    ],
    ids=["key", "table", "inline", "brackets", "size"],
)
def test_a_file_that_would_be_costly_to_parse_is_refused_first(tmp_path, text, cause):
    (tmp_path / "costly.toml").write_text(text)
    with pytest.raises(FormatError, match=cause):
        Language.load(tmp_path / "costly.toml")


def test_a_copy_of_a_packaged_file_reads_the_same():
    with resources.as_file(resources.files(messages) / "pt.toml") as path:
        assert Language.load(path).texts == PORTUGUESE.texts


def test_a_language_pickles():
    polite = pickle.loads(pickle.dumps(PORTUGUESE.replace({"title.scum": "Último"})))
    assert polite.title("scum") == "Último"


def test_an_unknown_game_is_told_from_its_fields():
    refusal = IllegalAction(toy.Refusal.NOT_YOUR_TURN, "Wait.")
    assert PORTUGUESE.refusal(refusal) == "Wait."
    assert PORTUGUESE.event(toy.Played(0, ACE), ["Ana"]) == "Ana: played (card A♠)"
    assert ENGLISH.event(toy.Swapped(0, None, None), ["Ana"]) == "Ana: swapped"
    assert ENGLISH.event(toy.Dealt(((ACE,), None))) == "Dealt (hands A♠)"
    assert ENGLISH.move(toy.Swap(1, ACE)) == "1 swap As"


def test_a_game_can_be_given_texts():
    language = PORTUGUESE.extend(
        toy,
        {
            "event.trick_won": "{seat} fez a vaza.",
            "move.swap": "Trocar {card}",
            "refusal.not_your_turn": "Espere por {to_act}.",
        },
    )
    assert language.event(toy.TrickWon(0), ["Ana"]) == "Ana fez a vaza."
    assert language.move(toy.Swap(1, ACE)) == "Trocar A♠"
    code = toy.Refusal.NOT_YOUR_TURN
    assert language.refusal(IllegalAction(code, "Wait.", {"to_act": (0,)}), "A") == "Espere por A."
    assert language.refusal(IllegalAction(code, "Wait.")) == "Wait."
    assert PORTUGUESE.move(toy.Swap(1, ACE)) == "1 swap As"


@pytest.mark.parametrize(
    ("texts", "cause"),
    [({"event.trickwon": "x"}, "event.trick_won"), ({"move.swap": "{crd}"}, "Did you mean card")],
)
def test_a_games_texts_are_checked_against_its_classes(texts, cause):
    with pytest.raises(ConfigError, match=cause):
        ENGLISH.extend(toy, texts)
