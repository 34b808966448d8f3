"""Type variables that default to ``Any``, so that a bare ``Record`` or ``Table`` type-checks."""

from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    import typing_extensions

    StateT = typing_extensions.TypeVar("StateT", default=Any)
    ViewT = typing_extensions.TypeVar("ViewT", default=Any)
    ActionT = typing_extensions.TypeVar("ActionT", default=Any)
    EventT = typing_extensions.TypeVar("EventT", default=Any)
else:
    StateT = TypeVar("StateT")
    ViewT = TypeVar("ViewT")
    ActionT = TypeVar("ActionT")
    EventT = TypeVar("EventT")

# A static method takes these. With its class's own, Pyright would apply their defaults.
ConfigT = TypeVar("ConfigT")
S = TypeVar("S")
V = TypeVar("V")
A = TypeVar("A")
E = TypeVar("E")
