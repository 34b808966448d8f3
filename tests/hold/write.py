"""``python -m tests.hold.write`` replaces the last release's folder with today's."""

import json
import random
import shutil

import cardrules
from tests.hold.matches import OPTIONS, pick
from tests.hold.release import HERE, Release
from tests.hold.transcript import digest, start, transcript

ENDLESS_ROUNDS = 3


class NewRelease(Release):
    """Notes each refusal's details as it meets them."""

    def refusal(self, game, refusal):
        if refusal is not None:
            key = f"{game.name}.{refusal.code}"
            self.details[key] = sorted({*self.details.get(key, ()), *refusal.details})
        return super().refusal(game, refusal)


def choose(state, rng):
    """First a kind of action and then one of that kind, so that the rare kinds come up."""
    game = state.game
    if getattr(state.config, "rounds", 0) is None and state.deal_number == ENDLESS_ROUNDS:
        return game.End()
    if rng.random() < 0.04 and game.why_illegal(state, game.Timeout()) is None:
        return game.Timeout()
    kinds = {}
    for action in game.legal_actions(state, pick(rng, state.to_act)):
        kinds.setdefault((type(action), len(getattr(action, "cards", ()))), []).append(action)
    actions = pick(rng, list(kinds.values()))
    return pick(rng, actions[: pick(rng, (2, len(actions)))])


def match_text(release, game, options):
    state, rng, actions = start(game, options), random.Random(options["seed"]), []
    while not state.is_over:
        actions.append(choose(state, rng))
        state = game.apply(state, actions[-1])
    texts = [*map(str, actions), ""]
    lines = [
        f"{'.'.join(map(digest, seen.values()))} {text}".rstrip()
        for seen, text in zip(transcript(release, game, options, texts), texts, strict=True)
    ]
    return "\n".join([json.dumps(options), *lines]) + "\n"


def write(version):
    folder, last = HERE / version, Release().folder
    folder.mkdir()  # This fails for a version that is already held.
    shutil.rmtree(last)
    shutil.copyfile(HERE.parent / "public_api.txt", folder / "api.txt")
    (folder / "details.json").write_bytes(b"{}")
    release = NewRelease()
    for game, matches in OPTIONS.items():
        texts = [match_text(release, game, each | {"seed": n}) for n, each in enumerate(matches)]
        (folder / f"{game.name}.txt").write_bytes("\n".join(texts).encode())
    details = json.dumps(release.details, indent=1, sort_keys=True) + "\n"
    (folder / "details.json").write_bytes(details.encode())


if __name__ == "__main__":
    write(cardrules.__version__)
