"""The ``cardrules`` command, which is also ``python -m cardrules``."""

import sys
from collections.abc import Sequence

from cardrules._core.errors import MissingExtra, needs_extra

__all__ = ["main"]

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command line, by default on ``sys.argv``, and return its exit status."""
    try:
        with needs_extra("cli"):
            from cardrules._cli.app import run
        return run(arguments)
    except MissingExtra as error:
        print(f"cardrules: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED


if __name__ == "__main__":
    sys.exit(main())
