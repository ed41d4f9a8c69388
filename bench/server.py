"""A docsim server to time, and a connection to it."""

from __future__ import annotations

import http.client
import json
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from harness import Bench

TOKEN = "bench"


@contextmanager
def running_server(bench: Bench, index: Path, *flags: str) -> Iterator[tuple[int, int]]:
    """Gives its port and its process id."""
    command = bench.command("serve", index, "--port", 0, *flags)
    environment = os.environ | {"DOCSIM_TOKEN": TOKEN}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as server:
        try:
            assert server.stdout
            yield int(json.loads(server.stdout.readline())["url"].rpartition(":")[2]), server.pid
        finally:
            server.terminate()


class Connection(http.client.HTTPConnection):
    def __init__(self, port: int) -> None:
        super().__init__("127.0.0.1", port)

    def post(self, path: str, body: object) -> bytes:
        self.request("POST", path, json.dumps(body).encode(), {"Authorization": f"Bearer {TOKEN}"})
        response = self.getresponse()
        if response.status != 200:
            raise SystemExit(response.read())
        return response.read()
