"""Starts the server: ``python -m examples.web_table``."""

import argparse
import sqlite3
import sys
from ipaddress import ip_network
from pathlib import Path
from typing import Any

import uvicorn

from . import limits
from .app import make_app
from .store import Store

PRIVATE = ["127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "::1", "fc00::/7"]


def settings(arguments: list[str]) -> dict[str, Any]:
    """What Uvicorn needs, from the command line."""
    parser = argparse.ArgumentParser(description="Serve tables of President and King.")
    flag = parser.add_argument
    flag("--host", default="127.0.0.1", help="0.0.0.0 lets your network in")
    flag("--port", type=int, default=8000, help="default: 8000")
    flag("--db", type=Path, default="web_table.db", help="default: web_table.db")
    flag("--pace", type=float, default=1, help="multiplies the bots' pauses")
    flag("--proxy", type=ip_network, nargs="+", help="the proxy's address; default: any private")
    flag("--origin", nargs="+", default=[], help="the page's address, as https://cards.example")
    given = parser.parse_args(arguments)
    if not (0 < given.port < 65536 and 0 <= given.pace <= 100):
        parser.error("--port takes a number from 1 to 65535, and --pace one from 0 to 100")
    try:
        store = Store(given.db)
    except (OSError, sqlite3.Error) as error:
        parser.exit(1, f"Cannot open {given.db}: {error}\n")
    return {
        "app": make_app(store, given.pace, [each.lower().rstrip("/") for each in given.origin]),
        "host": given.host,
        "port": given.port,
        "forwarded_allow_ips": [str(network) for network in given.proxy or PRIVATE],
        "log_level": "warning",  # The debug level would log messages, and so tokens.
        "ws": "websockets-sansio",
        "ws_max_size": limits.MESSAGE_BYTES,
        "ws_per_message_deflate": False,
        "timeout_graceful_shutdown": 2,
    }


if __name__ == "__main__":
    server = settings(sys.argv[1:])
    print("Open http://{host}:{port}/ and stop with Ctrl-C.".format(**server), flush=True)
    uvicorn.run(**server)
