"""Any game's options as text, for records and the command line.

A config is an attrs class or a dataclass. Its annotations say how each option is read.
"""

from cardrules._core.errors import nearest
from cardrules._storage.option_text._read import (
    amended,
    option_types,
    read_config,
    read_option,
    takes,
)
from cardrules._storage.option_text._syntax import items
from cardrules._storage.option_text._write import option_text

__all__ = [
    "amended",
    "items",
    "nearest",
    "option_text",
    "option_types",
    "read_config",
    "read_option",
    "takes",
]
