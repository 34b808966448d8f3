"""The last release's matches still give what they gave."""

import pytest

from tests.hold.release import GAMES, Release
from tests.hold.transcript import digest, transcript
from tests.sizes import deep

RELEASE = Release()
MATCHES = [
    (deep if number % 4 else pytest.param)(game, number, match, id=f"{game.name}-{number}")
    for game in GAMES
    for number, match in enumerate(RELEASE.matches(game))
]


@pytest.mark.parametrize(("game", "number", "match"), MATCHES)
def test_a_match_gives_what_it_gave(game, number, match):
    actions = [action for _, action in match.steps]
    now = transcript(Release(), game, match.options, actions)
    for step, ((digests, action), seen) in enumerate(zip(match.steps, now, strict=True)):
        pairs = zip(seen, digests, strict=True)
        if changed := [aspect for aspect, was in pairs if digest(seen[aspect]) != was]:
            lines = [
                f"Not as in {RELEASE.version}: {', '.join(changed)}.",
                f"The match is {match.options}, at step {step} ({action or 'the end'}).",
                f"The actions just before: {actions[max(step - 8, 0) : step]}",
                *(f"Today's {aspect}: {seen[aspect]}" for aspect in changed),
                f"For the old values, run this with {RELEASE.version} installed:",
                f"python -m tests.hold.transcript {game.name} {number} {step}",
            ]
            pytest.fail("\n".join(lines), pytrace=False)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_the_matches_met_every_refusal(game):
    prefix = f"cardrules.{game.name}.Refusal."
    codes = {line.split("'")[1] for line in RELEASE.api if line.startswith(prefix)}
    assert codes
    assert {code for code in codes if f"{game.name}.{code}" not in RELEASE.details} == set()
