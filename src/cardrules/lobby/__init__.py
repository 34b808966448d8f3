"""A game's options for a waiting room: what there is to choose, in words, and set from text."""

from cardrules.lobby._errors import OptionError
from cardrules.lobby._names import name_key, tidy_name
from cardrules.lobby._options import (
    Choice,
    Option,
    Preset,
    Rule,
    Setting,
    describe,
    options,
    presets,
    rules,
)
from cardrules.lobby._setting import preset, set_option, set_options

__all__ = [
    "Choice",
    "Option",
    "OptionError",
    "Preset",
    "Rule",
    "Setting",
    "describe",
    "name_key",
    "options",
    "preset",
    "presets",
    "rules",
    "set_option",
    "set_options",
    "tidy_name",
]
