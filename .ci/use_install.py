"""Uses an installed cardrules: with no argument the bare install, or else the one extra named."""

import importlib
import random
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import cardrules
from cardrules import bots, king, messages, pictures, president

MODULES = {
    "testing": "cardrules.testing",
    "encoding": "cardrules.encoding",
    "fast": "cardrules.fast",
    "gymnasium": "cardrules.envs.gymnasium",
    "pettingzoo": "cardrules.envs.pettingzoo",
    "openspiel": "cardrules.envs.openspiel",
}
COMMAND = str(Path(sys.executable).with_name("cardrules"))


def play(game: cardrules.AnyGame) -> None:
    record, rng = cardrules.Record.start(game, game.Config(), seed=7), random.Random(0)
    search = bots.SearchBot(simulations=4)
    while not (state := record.replay()).is_over:
        bot = search if len(record.actions) < 3 else bots.heuristic_bot
        record = record.appended(bot(game.view(state, state.to_act[0]), rng))
    assert cardrules.from_json(cardrules.to_json(record).encode()) == record
    assert pictures.table(state, language=messages.PORTUGUESE).startswith("<svg")


def check_bare_install() -> None:
    installed = {each.name.replace("-", "_") for each in metadata.distributions()}
    assert installed <= {"cardrules", "attrs", "charset_normalizer"}, installed
    for extra, module in MODULES.items():
        try:
            importlib.import_module(module)
        except ImportError as error:
            said = str(error)
        else:
            said = f"{module} was imported."
        assert f"cardrules[{extra}]" in said, said
    done = subprocess.run([COMMAND, "simulate", "king"], capture_output=True, text=True)
    assert done.returncode != 0
    assert len(done.stderr.splitlines()) == 1, done.stderr
    assert "cardrules[cli]" in done.stderr, done.stderr


def use_extra(extra: str, game: cardrules.AnyGame) -> None:
    if extra == "cli":
        assert subprocess.check_output([COMMAND, "simulate", game.name, "--seed", "7"])
        return
    module, state = importlib.import_module(MODULES[extra]), game.new_game(game.Config(), seed=7)
    if extra == "testing":
        module.check_game(game, matches=1)
    elif extra == "encoding":
        assert module.legal_mask(game.view(state, state.to_act[0])).any()
    elif extra == "fast":
        assert module.playouts(state, 8, seed=0).shape == (8, 4)
    elif extra == "gymnasium":
        assert module.make_env(game).reset(seed=0)[1]["action_mask"].any()
    elif extra == "pettingzoo":
        env = module.make_env(game)
        env.reset(seed=0)
        assert env.last()[0]["action_mask"].any()
    else:
        assert module.make_game(game).new_initial_state().is_chance_node()


if __name__ == "__main__":
    for game in (president, king):
        play(game)
        for extra in sys.argv[1:]:
            use_extra(extra, game)
    if len(sys.argv) == 1:
        check_bare_install()
    print(f"cardrules{sys.argv[1:] or ''} works.")
