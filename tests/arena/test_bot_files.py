import random
import sys

import pytest

import cardrules
from cardrules import president
from cardrules._cli.bots import BotFailed, Lineup, bot_names, named_bot


@pytest.fixture(autouse=True)
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def write(path, text):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(text)

    return write


@pytest.mark.parametrize(
    "text",
    [
        "def play(view, rng): return {folder!r}",
        "import weights\ndef play(view, rng): return weights.NAME",
        "def play(view, rng):\n import weights\n return weights.NAME",
        "def play(view, rng):\n from parts.deep import NAME\n return NAME",
    ],
)
def test_files_of_one_name_are_different_bots_with_their_own_imports(write, text):
    folders = ["new", "old", "."]
    for folder in folders:
        write(f"{folder}/bot.py", text.format(folder=folder))
        write(f"{folder}/weights.py", f"NAME = {folder!r}")
        write(f"{folder}/parts/__init__.py", "")
        write(f"{folder}/parts/deep.py", f"NAME = {folder!r}")
    bots = [named_bot(name) for name in ("new/bot.py:play", "old/bot.py:play", "bot:play")]
    assert [bot(None, None) for bot in bots * 2] == folders * 2


@pytest.mark.parametrize(
    "path", ["My Bots/b.py", "bots/random.py", "bots/cardrules.py", "a, b/bot-1.2.py"]
)
def test_any_path_will_do_and_hides_no_other_module(write, path):
    write(path, "import cardrules, random\ndef play(view, rng): return cardrules, random")
    (name,) = bot_names(f"{path}:play")
    assert named_bot(name)(None, None) == (cardrules, random)


def test_a_list_is_split_at_commas_and_at_spaces_outside_paths():
    assert bot_names("random, My Bots/b.py:play") == ["random", "My Bots/b.py:play"]
    assert bot_names("random a.py:play b:play") == ["random", "a.py:play", "b:play"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("return numpy.array(view.legal_actions[:1])", "not one of its legal actions"),
        ("raise asyncio.CancelledError", "raised CancelledError"),
    ],
)
def test_the_other_commands_name_a_failing_bot_too(write, body, cause):
    write("odd.py", f"import asyncio, numpy\ndef play(view, rng): {body}")
    state = president.new_game(seed=1)
    with pytest.raises(BotFailed, match=cause):
        Lineup("odd.py:play", range(4), 1).move(cardrules.view(state, state.to_act[0]), None)
