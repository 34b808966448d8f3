"""A refused option, told to the player in the words of the form."""

import difflib
from collections.abc import Iterable
from typing import Any

from cardrules._core.errors import ConfigError, Fault, shown
from cardrules._core.wording import Phrase
from cardrules.lobby._options import Option, Rule
from cardrules.lobby._words import Words

_MOST_LISTED = 13


class OptionError(ConfigError):
    """A player's choice of an option, a rule or a preset is refused.

    ``text`` tells the player why, in their language and by the form's labels. ``name`` is the
    option's or the rule's, to put the text beside its field. It is ``preset`` for a preset, and
    empty if nothing has the name that was given. ``str(error)`` is for a programmer.
    """

    __module__ = "cardrules.lobby"

    name: str
    text: str

    def __init__(self, message: str, name: str = "", text: str = "") -> None:
        super().__init__(message)
        self.name, self.text = name, text or message


def unknown(what: str, given: object, among: Iterable[Any], words: Words) -> str:
    """That there is no such option, rule or preset, and the label that is nearest to it."""
    say = words.language.text
    labels = {spelling.lower(): it.label for it in among for spelling in (it.name, it.label)}
    close = difflib.get_close_matches(str(given)[:100].lower(), labels, n=1, cutoff=0.5)
    text = say(f"lobby.no_{what}", given=shown(given))
    return f"{text} {say('lobby.meant', label=labels[close[0]])}" if close else text


def refused(error: ConfigError, about: Option | Rule, text: object, words: Words) -> OptionError:
    """The error for the player who gave that text for an option or a rule."""
    # A rule's or a contract's own error is the cause of the one that names it.
    fault = error._fault or getattr(error.__cause__, "_fault", None)
    label, given = about.label, shown(text)
    if fault is None:  # A check in a user's class has only its own sentence.
        why = Phrase("lobby.other", {"given": given, "cause": str(error)})
    elif not fault.code.startswith("takes"):
        why = Phrase(f"lobby.{fault.code}", fault.facts)
    else:
        fields = about.parameters if isinstance(about, Rule) else (about,)
        option = next((each for each in fields if each.name == fault.field), None)
        if option is not about:
            label, given = f"{label} ({option.label if option else fault.field})", fault.given
        why = Phrase("lobby.takes", {"wanted": _wanted(fault, option), "given": given})
    told = words.language.text("tell.option", option=label, value=why)
    return OptionError(str(error), about.name, told)


def _wanted(fault: Fault, option: Option | None) -> Phrase:
    """The form's own choices, or else what the check that failed takes, or else the type."""
    many = "s" if option and option.is_list else ""
    labels = [each.label for each in option.choices] if option else []
    if option and option.type == "integer" and labels and all(map(str.isdigit, labels)):
        return Phrase(f"lobby.takes.whole{many}", {"low": labels[0], "high": labels[-1]})
    if 0 < len(labels) <= _MOST_LISTED:
        return Phrase(f"lobby.takes.choice{many}", {"list": labels})
    if fault.code != "takes":
        return Phrase(f"lobby.{fault.code}{many * (fault.code == 'takes.whole')}", fault.facts)
    if option and option.type in ("integer", "number", "card"):
        return Phrase(f"lobby.takes.{option.type}{many}", {})
    return Phrase("lobby.takes.other", {})
