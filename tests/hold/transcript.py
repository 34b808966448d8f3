"""All that a program can see at each step of a match, through the public API alone.

``python -m tests.hold.transcript GAME MATCH STEP`` prints one step in full, as the
installed cardrules gives it.
"""

import base64
import hashlib
import random
import sys

import cardrules
from cardrules import encoding, lobby
from tests.hold.matches import attempts
from tests.hold.release import GAMES, Release


def start(game, options):
    options = dict(options)
    seed, deals = options.pop("seed"), options.pop("deals", ())
    if "house" not in options:
        return game.new_game(game.Config(**options), seed=seed, deals=deals)
    config = lobby.preset(game, options["preset"]) if "preset" in options else game.Config()
    config = lobby.set_options(game, config, options["house"])
    if "position" in options:
        return game.position(config, seed=seed, **options["position"])
    return game.new_game(config, seed=seed, deals=deals)


def digest(text):
    """Two characters. They miss one change in 4,096, and a change shows at many steps."""
    return base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()[:2]


def transcript(release, game, options, actions):
    """For each action, the texts of the position before it and of its events, by name.

    The last action is empty, and stands for the position at the end.
    """
    state, rng = start(game, options), random.Random(options["seed"])
    seats = range(game.players(state.config))
    for number, action in enumerate(actions):
        # One view is of a seat that acts, and the other goes round the table and a spectator.
        actor = state.to_act[number % len(state.to_act)] if state.to_act else 0
        other = (*seats, None)[number % (len(seats) + 1)]
        views = game.view(state, actor), game.view(state, other)
        seen = {
            "state": release.text(game, state),
            "legal moves": _legal_moves(game, state, (None, actor), distinct=False),
            "distinct moves": _legal_moves(game, state, (None, actor), distinct=True),
            "refusals": _refusals(release, state, views[0], rng),
            "views": release.text(game, views),
            "action ids": _action_ids(views[0], number),
            "masks": " ".join(_array(encoding.legal_mask(view)) for view in views),
            "observations": " ".join(_array(encoding.observation(view)) for view in views),
        }
        state, events = game.step(state, game.parse_action(action)) if action else (state, ())
        if not number:
            events = (game.deal_event(start(game, options)), *events)
        shown = [each.for_seat(other) for each in events]
        yield seen | {"events": release.text(game, [events, shown])}


def _legal_moves(game, state, seats, distinct):
    return " | ".join(
        ", ".join(map(str, game.legal_actions(state, seat, distinct=distinct))) for seat in seats
    )


def _refusals(release, state, view, rng):
    game, lines = state.game, []
    for text in attempts(state, view.seat, rng):
        action = game.parse_action(text)
        positions = (state, view) if game.seat_of(action) == view.seat else (state,)
        answers = [release.refusal(game, game.why_illegal(each, action)) for each in positions]
        lines.append(f"{text}: {' / '.join(answers)}")
    return "; ".join(lines)


def _action_ids(view, number):
    ids = [encoding.action_id(action, view) for action in view.legal_actions]
    count = encoding.action_count(view.config)
    some = [*ids[:1], *ids[-1:], number * 7 % count]
    return f"{ids} of {count}; {[(id, str(encoding.action_from_id(view, id))) for id in some]}"


def _array(array):
    (places,) = array.nonzero()
    values = dict(zip(places.tolist(), array[places].tolist(), strict=True))
    return f"{array.dtype}{array.shape} {values}"


if __name__ == "__main__":
    name, match, step = sys.argv[1:]
    release, (game,) = Release(), [each for each in GAMES if each.name == name]
    options, steps = release.matches(game)[int(match)]
    *_, seen = transcript(release, game, options, [each for _, each in steps[: int(step) + 1]])
    print(f"cardrules {cardrules.__version__}")
    for aspect, text in seen.items():
        print(f"\n{aspect}: {text}")
