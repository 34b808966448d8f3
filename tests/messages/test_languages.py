"""Every language says everything, and says it right."""

import random
import re
import typing

import attrs
import pytest

from cardrules import (
    DECK,
    IllegalAction,
    Rank,
    Suit,
    Table,
    TableRefusal,
    display,
    from_json,
    king,
    messages,
    president,
    to_json,
)
from cardrules.messages import ENGLISH, LANGUAGES, PORTUGUESE
from cardrules.messages._catalogue import packaged
from cardrules.messages._phrases import event_phrase, refusal_phrase
from cardrules.messages._template import placeholders
from cardrules.president import rules
from tests.helpers import after, king_game
from tests.king.sheet_mistakes import MISTAKES

NAMES = ("Ana", "Bia", "Caio", "Davi")
every_language = pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)


@attrs.frozen
class AlwaysBinds(rules.Rule):
    def effects(self, pile, play):
        yield rules.Bind()


DUTIES = [
    king.rules.MustTrump(),
    king.rules.MustOvertrump(),
    king.rules.MustShed(),
    king.rules.MustDrop(),
]
CONFIGS = [
    (king, king.Config(schedule=["no_men", "festa"], max_bid=1, house_rules=DUTIES)),
    (president, president.Config(rounds=2, finish_on_two_penalty=True)),
    (president, president.Config(players=3, rounds=2, allow_equal=False, strongest_closes=False)),
    (president, president.Config(rounds=2, mode="quick", beat_own_play=False)),
    (king, king.Config(schedule=["festa", "no_king", "festa"], max_bid=2)),
    (king, king.Config(schedule=["festa"], max_bid=4, allow_down=False)),
    (king, king.Config(schedule=["festa", "festa"], max_bid=4, allow_no_trump=True)),
]
FOURS = "3c 3d 3h 3s 5c 5d 5h 5s Kc Qh | 4c 4d 4h 4s 6c 9c 9h | 7c 8c 9d Ks"

NO_CLOSING = {"players": 3, "rounds": 1, "strongest_closes": False, "four_closes": False}
JOKERS = "Xr 4c 4d 5c 6c Qh | Xb 4h 4s 5h 6h 7h 7s | 5s 6s 8s 9s Ts Jc"
RARE = [
    # The options, the deal, the actions that lead there, and one that is then refused.
    ({"jokers": 2}, JOKERS, ["0 play Xr", "1 play Xb"], "2 play Jc"),
    ({"jokers": 2}, JOKERS, ["0 play Xr"], "1 play 7h"),
    ({"jokers": 2}, JOKERS, ["0 play 4c 4d"], "1 play 5h Xb=6h"),
    ({"jokers": 2, "wild_jokers": False}, JOKERS, [], "0 play 4c Xr"),
    ({"jokers": 2, "sequences": True}, JOKERS, [], "0 play 4c Qh"),
    ({"jokers": 2, "sequences": True}, JOKERS, ["0 play 4c 5c 6c"], "1 play 7h 7s Xb"),
    ({"jokers": 2, "sequences": True}, JOKERS, ["0 play 4c 4d Xr"], "1 play 5h 6h 7h"),
    ({}, FOURS, ["0 play 3c 3d 3h 3s", "1 pass", "2 pass", "0 play 5c 5d 5h 5s"], ""),
    ({"jokers": 1}, "Qh 4c | 4h 9c | 5s Xr", [], "0 play Xb"),
    (
        {"jokers": 2, "sequences": True, "house_rules": [rules.SequencesMustClear()]},
        JOKERS,
        ["0 play 4c 5c 6c"],
        "1 play 5h 6h 7h",
    ),
    (
        {"house_rules": [rules.SuitLock()]},
        "Qh 4c | 5c 9c | 6d 7c",
        ["0 play 4c", "1 play 5c"],
        "2 play 6d",
    ),
    (
        {"house_rules": [rules.MatchSkips()]},
        "Qh 4c | 4d 9c | 6d 7c",
        ["0 play 4c", "1 play 4d"],
        "",
    ),
    ({"house_rules": [rules.RankCloses()]}, "Qh 8c | 4d 9c | 6d 7c", ["0 play 8c"], ""),
    (
        {"house_rules": [rules.RankReverses()]},
        "Qh Jc | Jd 9c | 6d 7c",
        ["0 play Jc", "1 play Jd"],
        "",
    ),
    ({"jokers": 2, "house_rules": [AlwaysBinds()]}, JOKERS, ["0 play Xr"], "1 play 7h"),
    (
        {"jokers": 1, "house_rules": [AlwaysBinds()]},
        "Qh 4c 4d | 4h 4s Xr | 6d 7c",
        ["0 play 4c 4d"],
        "1 play 4h Xr",
    ),
    ({"must_play": True}, FOURS, ["0 play 3c"], "1 pass"),
    ({"decks": 2}, "Qh 4c | 5c | 6c", [], "0 play 4c 4c"),
    ({"decks": 2, "jokers": 3}, "Qh 4c Xr Xr Xb | 5c | 6c", [], "0 play 4c Xr Xr Xb"),
    ({"decks": 2}, "Qh 4c 4c 4d | 4d 4h 4h 5c | 4s 6c", ["0 play 4c 4c 4d", "1 play 4d 4h 4h"], ""),
    (
        {"decks": 2, "jokers": 1, "revolution": False},
        "Qh 4c 4c Xr | 4d 4d 4h 5c | 4h 4s 4s 6c",
        ["0 play 4c 4c Xr", "1 play 4d 4d 4h"],
        "",
    ),
    *[
        ({"house_rules": [rule("3")]}, FOURS, ["0 play 3c", *gifts], refused)
        for rule in (rules.RankHandsOn, rules.RankDiscards)
        for gifts, refused in (([], "0 pass"), ([], "0 give 5c 5d"), (["0 give 5c"], ""))
    ],
    (
        {"house_rules": [rules.RankChangesDirection()]},
        "Qh 9c | 4c 5c | 9d 6c",
        ["0 play 9c", "2 play 9d"],
        "",
    ),
]


def rare_sights():
    """The events and refusals that random play would seldom reach."""
    for options, deal, texts, refused in RARE:
        state = president.new_game(president.Config(**NO_CLOSING, **options), deals=[deal])
        for text in texts:
            state, told = president.step(state, president.parse_action(text))
            yield from told
            yield from (event.for_seat(None) for event in told)
        if refused:
            yield president.why_illegal(state, president.parse_action(refused))
    config = president.Config(players=3, president_falls=True)
    last = president.position(config, "3c | 4c | 5c", deal_number=1, ranking=[1, 0, 2])
    yield from president.step(last, president.Play(0, "3c"))[1]
    yield from sights_of_choosing()


def sights_of_choosing():
    turkish, hands = king.PRESETS["turkish"], king.new_game(seed=1).hands
    for config, before, choices in [
        (turkish, [], ["no_men", "trumps hearts", "trumps", "no_men hearts", "festa"]),
        (attrs.evolve(turkish, allow_no_trump=True), [], ["trumps"]),
        (king.PRESETS["brazilian"], ["festa", "no_men", "no_king", "last_two"], ["festa"]),
        (
            king.Config(free_order=True, schedule=["no_men", "festa"] * 4),
            ["no_men"] * 3 + ["festa"],
            ["no_men"],
        ),
    ]:
        state = king.position(config, hands, deal_number=len(before), previous_contracts=before)
        yield king.deal_event(state)
        for text in ("pass", *(f"choose {choice}" for choice in choices)):
            move = king.parse_action(f"{state.first_seat} {text}")
            refusal = king.why_illegal(state, move)
            yield from [refusal] if refusal else king.step(state, move)[1]


def attempts(game, state, rng):
    """Actions of every kind, most of them illegal."""
    seat = rng.choice([*state.to_act * 4, *range(5)])
    hand = state.hands[seat] if seat < len(state.hands) else ()
    cards = [str(card) for card in rng.sample(hand if len(hand) > 1 else DECK, 2)]
    texts = [f"play {cards[0]}", "pass"]
    if game is president:
        texts += [f"play {cards[0]} {cards[1]}", f"give {cards[0]}", f"give {cards[0]} {cards[1]}"]
        yield president.End()
    else:
        offer = f"{rng.randint(1, 3)} {rng.choice(['up', 'down'])}"
        texts += [f"bid {offer}", f"counter {offer}", "accept", "declare down lead 0"]
        texts += ["declare up notrump lead 0", "declare up hearts lead 0"]
    yield from (game.parse_action(f"{seat} {text}") for text in [*texts, "play As"])


@pytest.fixture(scope="module")
def seen():
    """The events, refusals and actions of some matches that were played badly."""
    events, refusals, actions = {}, {}, {}
    starts = [game.new_game(config, seed=seed) for game, config in CONFIGS for seed in range(5)]
    for equal in (True, False):
        config = president.Config(players=3, rounds=1, allow_equal=equal, strongest_closes=False)
        starts += [president.new_game(config, seed=0, deals=[FOURS])] * 60
    starts += [after(king_game("festa", max_bid=1), "2 pass", "3 pass")] * 10  # For no bid at all.
    for number, state in enumerate(starts):
        game, rng = state.game, random.Random(number)
        while True:
            for action in attempts(game, state, rng):
                actions[type(action), str(action).split()[2:4] == ["up", "notrump"]] = action
                if refusal := game.why_illegal(state, action):
                    refusals[refusal_phrase(refusal).key] = refusal
            if state.is_over:
                break
            move = rng.choice(game.legal_actions(state))
            state, told = game.step(state, game.Timeout() if rng.random() < 0.15 else move)
            events |= {event_phrase(e).key: e for each in told for e in (each, each.for_seat(None))}
    for sight in rare_sights():
        if isinstance(sight, IllegalAction):
            refusals[refusal_phrase(sight).key] = sight
        else:
            events[event_phrase(sight).key] = sight
    table = Table.start(king, king.Config(), now=0, seed=0)
    for action, ticket in ((king.Timeout(), None), (king.Pass(2), None), (king.Pass(0), 9)):
        refusal = table.submit(0, action, now=0, ticket=ticket).refusal
        refusals[refusal_phrase(refusal).key] = refusal
    paused = table.pause(0).table
    watched = table.submit(None, king.Pass(0), now=0)
    for outcome in (watched, paused.pause(0), table.unpause(0), table.take_back(1, now=0)):
        refusals[refusal_phrase(outcome.refusal).key] = outcome.refusal
    for _, mistake in MISTAKES:
        with pytest.raises(IllegalAction) as caught:
            mistake()
        refusals[refusal_phrase(caught.value).key] = caught.value
    events["match.abandoned"] = king.Abandoned()
    events["match.unscored"] = king.MatchEnded((0, 0, 0, 0), (0, 1, 2, 3))
    events["king.event.dealt.position"] = king.deal_event(
        king.position(king.Config(), "2c|3c|4c|5c")
    )
    return events, refusals, actions


def test_a_refusal_that_was_read_from_json_is_still_told_in_portuguese(seen):
    _, refusals, _ = seen
    assert {"wrong_sum", "suit_locked", "must_clear"} <= {each.code for each in refusals.values()}
    for refusal in refusals.values():
        told = PORTUGUESE.refusal(from_json(to_json(refusal)), NAMES)
        assert told == PORTUGUESE.refusal(refusal, NAMES) != str(refusal)


def test_portuguese_has_every_key_and_placeholder():
    own = packaged("pt")
    assert own.keys() == ENGLISH.texts.keys()
    lost = {
        key for key in own if set(placeholders(ENGLISH.texts[key])) - set(placeholders(own[key]))
    }
    assert not lost


@every_language
def test_every_event_is_told(language, seen):
    events = seen[0]
    assert events.keys() == {k for k in ENGLISH.texts if ".event." in k or k.startswith("match.")}
    kinds = {*typing.get_args(president.Event), *typing.get_args(king.Event)}
    assert {type(event) for event in events.values()} >= kinds - {
        president.MatchEnded,
        king.MatchEnded,
        president.Abandoned,
    }
    for event in events.values():
        assert re.fullmatch(r"[A-Z][^{}_]+\.", language.event(event, NAMES))


@every_language
def test_every_refusal_is_told(language, seen):
    refusals = seen[1]
    assert refusals.keys() == {key for key in ENGLISH.texts if "refusal." in key}
    assert {each.code for each in refusals.values()} == {
        *president.Refusal,
        *king.Refusal,
        *TableRefusal,
        *king.SheetRefusal,
        "suit_locked",
        "must_clear",
    }
    for refusal in refusals.values():
        told = language.refusal(refusal, NAMES)
        assert re.fullmatch(r"[^{}_]+\.", told)
        assert language is ENGLISH or told != str(refusal)


def test_english_refusals_are_the_engines_own(seen):
    letters = {f"suit.{suit}.symbol": suit[0] for suit in Suit}
    as_typed = ENGLISH.replace({**letters, "rank.T.symbol": "T", "joker.symbol": "Xb"})
    for refusal in seen[1].values():
        told, own = as_typed.refusal(refusal).lower(), str(refusal).lower()
        assert re.findall(r"[^\W_]+", told) == re.findall(r"[^\W_]+", own)


@every_language
def test_every_move_has_its_own_label(language, seen):
    actions = [*seen[2].values(), president.Timeout(), king.Timeout(), king.Refuse(0)]
    actions += [president.Abandon(), king.Abandon()]
    actions += [king.Choose(0, "no_men"), king.Choose(0, "own_terms", "hearts")]
    assert {type(action) for action in actions} == {
        *typing.get_args(president.Action),
        *typing.get_args(king.Action),
    }
    for action in actions:
        assert re.fullmatch(r"[A-Z][^{}_]+", language.move(action, NAMES))


@every_language
def test_every_card_title_contract_and_option_has_its_own_name(language):
    assert len({language.card(card) for card in DECK}) == 52
    assert len({language.cards(card) for card in DECK}) == 52
    assert len({language.title(title) for title in president.Title}) == 5
    assert len({language.contract(contract) for contract in king.Contract}) == 7
    assert len({language.text(f"suit.{suit}.letter") for suit in Suit}) == 4
    options = {field.name for game in (king, president) for field in game.Config.__attrs_attrs__}
    assert {f"option.{name}" for name in options} <= language.texts.keys()


@pytest.mark.parametrize(
    ("event", "english", "portuguese"),
    [
        (president.Played(1, DECK[8:9]), "Bia played 10♣.", "Bia jogou 10♣."),
        (
            president.Skipped(2, Rank.EIGHT, 1),
            "Same rank: Caio had no 8 and lost the turn.",
            "Cala a boca! Caio não tinha 8 e perdeu a vez.",
        ),
        (
            president.Skipped(2, Rank.EIGHT, 2),
            "Same rank: Caio had no pair of 8s and lost the turn.",
            "Cala a boca! Caio não tinha um par de 8 e perdeu a vez.",
        ),
        (
            president.Exchanged(0, 3, 1, None, forced=False),
            "Ana gave 1 card to Davi.",
            "Ana deu 1 carta a Davi.",
        ),
        (
            president.Exchanged(0, 3, 2, None, forced=False),
            "Ana gave 2 cards to Davi.",
            "Ana deu 2 cartas a Davi.",
        ),
        (
            king.BidMade(3, 1, king.Direction.DOWN, equalled=False),
            "Davi bid 1 down.",
            "Davi ofereceu 1 vaza para baixo.",
        ),
        (
            king.Accepted(1, king.Sale(owner=1, buyer=2, tricks=2, direction="down")),
            "Bia accepted. Caio bought the festa for 2 down, paying Bia 150.",
            "Bia aceitou. Caio comprou a festa por 2 para baixo e paga 150 a Bia.",
        ),
        (
            president.MatchEnded((1, 0, 0), (0,)),
            "Ana won the match with 1 point.",
            "Ana venceu a partida com 1 ponto.",
        ),
        (
            king.MatchEnded((25, 25, -75, 25), (0, 1, 3)),
            "Ana, Bia and Davi shared the win with 25 points each.",
            "Ana, Bia e Davi dividiram a vitória, com 25 pontos cada.",
        ),
    ],
)
def test_events_read_as_players_speak(event, english, portuguese):
    assert (ENGLISH.event(event, NAMES), PORTUGUESE.event(event, NAMES)) == (english, portuguese)


@pytest.mark.parametrize(
    ("key", "facts", "english", "portuguese"),
    [
        (
            "label.sale",
            {"buyer": 1, "tricks": 3, "direction": king.Direction.UP},
            "Sold to you for 3 up",
            "Vendida a você por 3 para cima",
        ),
        (
            "king.event.declared.down",
            {"seat": 1, "lead": 1},
            "You declared down. You lead.",
            "Você escolheu para baixo. Você começa.",
        ),
        (
            "king.event.declared.down",
            {"seat": 1, "lead": 0},
            "You declared down. Ana to lead.",
            "Você escolheu para baixo. Ana começa.",
        ),
        ("move.declare.down", {"lead": 1}, "Down, you lead", "Para baixo, começa você"),
        ("king.event.timed_out", {"seat": 1}, "Time ran out for you.", "Acabou o seu tempo."),
        ("king.event.timed_out", {"seat": 2}, "Time ran out for #1.", "Acabou o tempo de #1."),
        (
            "tell.unfinished",
            {"to_act": (1,)},
            "The match is not over: it is your turn.",
            "A partida não terminou: é a sua vez.",
        ),
        ("play.waiting", {"to_act": (0, 1)}, "Waiting for you and Ana.", "À espera de você e Ana."),
        (
            "match.shared",
            {"winners": (0, 1), "points": 2},
            "You and Ana shared the win with 2 points each.",
            "Você e Ana dividiram a vitória, com 2 pontos cada.",
        ),
    ],
)
def test_a_seat_called_you_is_spoken_to(key, facts, english, portuguese):
    assert ENGLISH.text(key, ["Ana", "You", "#1"], **facts) == english
    assert PORTUGUESE.text(key, ["Ana", "Você", "#1"], **facts) == portuguese


@every_language
def test_no_event_or_move_treats_you_as_a_name(language, seen):
    events, _, actions = seen
    names = [language.text("label.you")] * 4
    told = [language.move(action, names) for action in actions.values()]
    listing = ("president.event.scored", "king.event.scored", "match.shared")
    told += [language.event(events[key], names) for key in events if key not in listing]
    clumsy = r"[^.!] (You|Você)\b|\b[Yy]ou (to|has|is|was)\b|\bde você"
    assert [text for text in told if re.search(clumsy, text)] == []


@pytest.mark.parametrize("game", [president, king])
def test_a_match_that_ends_with_no_score_names_no_winner(game):
    state, (_, ended) = game.step(game.new_game(seed=1), game.Abandon())
    assert ENGLISH.event(ended, NAMES) == "The match ended with no score, so nobody won."
    assert display.scene(game.view(state, 0)).winners == ()


def test_p16_titles_and_k1_cards_in_portuguese():
    titles = [PORTUGUESE.title(title) for title in president.Title]
    assert titles == ["Presidente", "Vice-presidente", "Neutro", "Vice-cuzão", "Cuzão"]
    assert PORTUGUESE.card("Qh") == "dama de copas"


def test_a_name_is_text_and_a_seat_without_one_has_its_number():
    assert ENGLISH.event(king.Passed(0), ["{seat} <b>"]) == "{seat} <b> passed."
    assert ENGLISH.event(king.Passed(1), ["Ana", ""]) == "Seat 1 passed."
    assert ENGLISH.seat(-1, NAMES) == "Seat -1"


def test_a_seat_that_does_not_exist_keeps_its_number():
    refusal = king.why_illegal(king.new_game(seed=0), king.Pass(4))
    assert (
        PORTUGUESE.refusal(refusal, "abcde") == "Não existe o lugar 4. Indique um lugar de 0 a 3."
    )


@pytest.mark.parametrize("code", ["pt", "PT", "pt-BR", "pt_PT.UTF-8", " pt "])
def test_a_language_is_found_by_any_form_of_its_code(code):
    assert messages.language(code) is PORTUGUESE
