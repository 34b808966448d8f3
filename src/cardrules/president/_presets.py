"""Whole sets of rules, by name."""

from collections.abc import Iterator, Mapping

from cardrules._core.errors import ConfigError, shown
from cardrules._core.option_text import nearest
from cardrules.president import rules
from cardrules.president._config import Config

_CONFIGS = {
    "le_president": Config(),
    "classic_american": Config(
        rounds=None,
        revolution=False,
        skip_on_match=False,
        four_closes=False,
        strongest_closes=False,
        pass_is_final=False,
        allow_equal=False,
        opening_card="3c",
        later_opener="president",
        exchange=(1,),
        points=(2, 1),
        target_score=11,
    ),
    "uecda": Config(
        players=5,
        rounds=100,
        skip_on_match=False,
        four_closes=False,
        strongest_closes=False,
        allow_equal=False,
        jokers=1,
        sequences=True,
        opening_card="3d",
        later_opener="opening_card",
        points=(5, 4, 3, 2, 1),
        top_seat_answers=True,
        house_rules=[
            rules.RankCloses(),
            rules.SuitLock(),
            rules.SpadeThree(),
            rules.SequenceRevolution(),
            rules.SequencesMustClear(),
        ],
    ),
}


class _UnknownPreset(ConfigError, KeyError):
    __str__ = ConfigError.__str__  # A KeyError would put the sentence in quotes.


class _Presets(Mapping[str, Config]):
    def __getitem__(self, name: str) -> Config:
        if name not in _CONFIGS:
            raise _UnknownPreset(f"There is no preset {shown(name)}. {nearest(str(name), self)}")
        return _CONFIGS[name]

    def __iter__(self) -> Iterator[str]:
        return iter(_CONFIGS)

    def __len__(self) -> int:
        return len(_CONFIGS)

    def __repr__(self) -> str:
        return f"<presets: {', '.join(self)}>"


PRESETS: Mapping[str, Config] = _Presets()
"""The configs ``le_president``, ``classic_american`` and ``uecda``, for ``attrs.evolve`` to amend.

An unknown name raises a :class:`~cardrules.ConfigError`, which is a ``KeyError`` too."""
