"""What a config means to the kernels: its rules' answers, worked out once and kept in arrays.

Each game's module has ``tables_of(config)``. It returns an array or a named tuple of arrays, whose
Numba type is the same for every config, so that no rule is ever compiled. The shared kernels pass
that value on unread, as the argument after the position.

For a config that the kernels cannot serve, ``tables_of`` raises a ``ConfigError`` that names the
option or the rule. ``playouts`` and ``Batch`` let it through, and ``SearchBot`` searches in Python.
"""

from typing import Any, TypeAlias

Tables: TypeAlias = Any
