"""A small reverse proxy on a loopback address of its own."""

import contextlib
import socket
import socketserver
import threading

import pytest

ADDRESS = "127.0.0.2"


def relay(source, target):
    with contextlib.suppress(OSError):
        while data := source.recv(65536):
            target.sendall(data)
    with contextlib.suppress(OSError):
        target.shutdown(socket.SHUT_RDWR)


class Forwarder(socketserver.StreamRequestHandler):
    """Gives the server its own name as Host, and adds the visitor to X-Forwarded-For."""

    rbufsize = 0

    def handle(self):
        port, head = self.server.upstream, []
        while line := self.rfile.readline().decode().strip():
            head.append(line)
        if not head:
            return
        headers = dict(line.split(": ", 1) for line in head[1:])
        chain = [headers.get("X-Forwarded-For"), self.client_address[0]]
        headers["X-Forwarded-For"] = ", ".join(filter(None, chain))
        if self.server.tells_host:
            headers["X-Forwarded-Host"] = headers["Host"]
        headers["Host"] = f"127.0.0.1:{port}"
        lines = [head[0], *(f"{name}: {value}" for name, value in headers.items()), "", ""]
        with socket.create_connection(("127.0.0.1", port), source_address=(ADDRESS, 0)) as upstream:
            upstream.sendall("\r\n".join(lines).encode())
            threading.Thread(target=relay, args=(self.connection, upstream), daemon=True).start()
            relay(upstream, self.connection)


class Proxy(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, upstream, *, tells_host=True):
        try:
            super().__init__((ADDRESS, 0), Forwarder)
        except OSError:
            pytest.skip(f"This system's loopback has no {ADDRESS}.")
        self.upstream, self.tells_host = upstream, tells_host
        self.url = f"http://{ADDRESS}:{self.server_address[1]}"
        self.socket_url = f"ws://{ADDRESS}:{self.server_address[1]}/socket"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()
