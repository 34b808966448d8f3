"""What each shared feature needs of King. A part is loaded at its first use."""

from functools import cached_property
from typing import Any

from cardrules._core.protocols import Restorable


class Parts:
    @cached_property
    def stored_view(self) -> Restorable[Any, Any]:
        from cardrules.king._parts import stored_view

        return stored_view
