"""Answers the page's calls. Both the question and the answer are JSON."""

import json
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module

from .output import Output, explained


def answer(name: str, arguments: str, send: Callable[[str, str], object]) -> str:
    """Call a function of this package, such as ``match.deal``. What it prints goes to ``send``."""
    module, _, function = name.partition(".")
    output = Output(send)
    try:
        with redirect_stdout(output), redirect_stderr(output):
            called = getattr(import_module(f".{module}", __package__), function)
            return json.dumps({"value": called(**json.loads(arguments))})
    except BaseException as error:  # A reader's exit() must not end the interpreter.
        return json.dumps({"error": explained(error)})
