"""Starts the server: ``python -m examples.web_table``."""

import argparse
import sqlite3
from pathlib import Path

import uvicorn

from . import limits
from .app import make_app
from .store import Store


def main() -> None:
    parser = argparse.ArgumentParser(description="Serve tables of President and King.")
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets your network in")
    parser.add_argument("--port", type=int, default=8000, help="default: 8000")
    parser.add_argument("--db", type=Path, default="web_table.db", help="default: web_table.db")
    parser.add_argument("--pace", type=float, default=1, help="multiplies the bots' pauses")
    options = parser.parse_args()
    if not 0 < options.port < 65536:
        parser.error("--port takes a number from 1 to 65535")
    if not 0 <= options.pace <= 100:
        parser.error("--pace takes a number from 0 to 100")
    try:
        store = Store(options.db)
    except (OSError, sqlite3.Error) as error:
        parser.exit(1, f"Cannot open {options.db}: {error}\n")
    print(f"Open http://{options.host}:{options.port}/ and stop with Ctrl-C.", flush=True)
    uvicorn.run(
        make_app(store, options.pace),
        host=options.host,
        port=options.port,
        log_level="warning",  # The debug level would log messages, and so tokens.
        ws="websockets-sansio",
        ws_max_size=limits.MESSAGE_BYTES,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=2,
    )


if __name__ == "__main__":
    main()
