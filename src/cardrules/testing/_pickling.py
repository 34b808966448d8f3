"""Pickling a state whose house rules may be defined where pickle cannot find them."""

import io
import pickle
from typing import Any

from cardrules._core.house_rules import is_rule


def through_pickle(value: object) -> Any:
    """A copy. Rules' classes are handed over as they are, since a test often defines its own."""
    classes: list[object] = []

    class Writer(pickle.Pickler):
        def persistent_id(self, part: object) -> int | None:
            if not is_rule(part):
                return None
            classes.append(part)
            return len(classes) - 1

    class Reader(pickle.Unpickler):
        def persistent_load(self, place: int) -> object:
            return classes[place]

    data = io.BytesIO()
    Writer(data).dump(value)
    return Reader(io.BytesIO(data.getvalue())).load()
