"""The server under wrk, against a busy session on a pipe."""

from __future__ import annotations

import json
import re
import resource
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import Bench, report, take_turns
from server import TOKEN, Connection, running_server

IDLE_CONNECTIONS = 1000
ROUNDS, ROUND_SECONDS = 8, 10

SCRIPT = """
local bodies = {}
for line in io.lines("%s") do bodies[#bodies + 1] = line end
wrk.headers["Authorization"] = "Bearer %s"
request = function() return wrk.format("POST", "/query", nil, bodies[math.random(#bodies)]) end
"""


def rate(url: str, script: Path, seconds: int) -> float:
    command = ["wrk", "-t1", "-c16", f"-d{seconds}s", "--timeout=10s", "-s", str(script), url]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    if "Non-2xx" in output or "Socket errors" in output:
        raise SystemExit(output)
    return float(re.findall(r"Requests/sec:\s*(\S+)", output)[0])


def write_and_ask(bench: Bench, port: int, seconds: int) -> int:
    """Each new document must be found at once. Returns their number."""
    post = Connection(port).post
    count, end = 0, time.monotonic() + seconds
    while time.monotonic() < end:
        word = f"w{time.time_ns()}"
        post(
            "/documents", {"id": word, "text": f"{word} {bench.rng.choice(bench.records)['text']}"}
        )
        if [hit["id"] for hit in json.loads(post("/query", {"text": word}))["hits"]] != [word]:
            raise SystemExit("a stale answer")
        count += 1
    return count


def serve(bench: Bench) -> None:
    """Queries over HTTP; then with 1,000 idle connections and a writer too."""
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    index, script = bench.copy_of_index(), bench.scratch / "query.lua"
    bodies = bench.write("bodies.jsonl", bench.requests(range(len(bench.records))))
    script.write_text(SCRIPT % (bodies, TOKEN))
    with running_server(bench, index, "--write") as (port, pid):
        url, pipe = f"http://127.0.0.1:{port}", bench.session(index)
        over_http, over_pipe = take_turns(
            3,
            lambda _: rate(url, script, 3),
            lambda _: 1e6 / pipe.microseconds(bench.requests(bench.rows(30_000))),
        )
        report("queries through a busy pipe", over_pipe, "/s", http=over_http)
        for _ in range(ROUNDS):
            idle = [socket.create_connection(("127.0.0.1", port)) for _ in range(IDLE_CONNECTIONS)]
            with ThreadPoolExecutor() as pool:
                writes = pool.submit(write_and_ask, bench, port, ROUND_SECONDS)
                queries = rate(url, script, ROUND_SECONDS)
            pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
            load = f"{queries:.0f} queries/s, {writes.result() / ROUND_SECONDS:.0f} commits/s"
            report(load, pages * resource.getpagesize() / 2**20, "MiB")
            for connection in idle:
                connection.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
                if not connection.recv(100).startswith(b"HTTP/1.1 200"):
                    raise SystemExit("an idle connection was cut off")
                connection.close()
