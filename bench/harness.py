"""Runs and times the docsim command."""

from __future__ import annotations

import json
import os
import random
import shutil
import statistics
import subprocess
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

Record = dict[str, Any]

ONE_THREAD = ("--threads", "1")


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def json_lines(records: Iterable[Record]) -> bytes:
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records).encode()


def report(subject: str, value: float, unit: str, **others: float) -> None:
    """Prints a figure and, for each other one in the same unit, how many times larger it is."""
    ratios = (f"{name} {other:.4g} ({other / value:.2f}x)" for name, other in others.items())
    print(f"{subject:40} {value:9.4g} {unit:3} {', '.join(ratios)}", flush=True)


def take_turns(rounds: int, *works: Callable[[int], float]) -> list[float]:
    """The median result of each work. They take turns, so that noise falls on all alike."""
    results = [[work(number) for work in works] for number in range(rounds)]
    return [statistics.median(column) for column in zip(*results)]


class Session:
    """A process on a pipe that answers each line with one."""

    def __init__(self, command: Sequence[str], **environment: str) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, env=os.environ | environment
        )

    def __del__(self) -> None:
        self.process.kill()
        self.process.wait()

    def exchange(self, requests: bytes, start: bytes = b'{"hits"') -> list[bytes]:
        assert self.process.stdout and self.process.stdin
        source, sink = self.process.stdout, self.process.stdin

        def send() -> None:
            sink.write(requests)
            sink.flush()

        count = requests.count(b"\n")
        if count == 1:
            send()
        else:
            threading.Thread(target=send).start()
        replies = [source.readline() for _ in range(count)]
        if not replies[-1].startswith(start):
            raise SystemExit(f"the session answered {replies[-1]!r}")
        return replies

    def microseconds(self, requests: Sequence[Record]) -> float:
        """The mean time of a request, when all are sent at once."""
        lines = json_lines(requests)
        return 1e6 * seconds(lambda: self.exchange(lines)) / len(requests)


class Bench:
    """A corpus, a docsim binary and a scratch folder."""

    def __init__(self, binary: Path, corpus: Path, scratch: Path, stop_words: str) -> None:
        self.binary, self.corpus, self.scratch = binary, corpus, scratch
        self.stop_words = stop_words
        self.settings = ("--preset", "sklearn", "--stop-words", stop_words)
        self.rng = random.Random(1)

    @cached_property
    def records(self) -> list[Record]:
        with self.corpus.open("rb") as lines:
            return [json.loads(line) for line in lines]

    @cached_property
    def index(self) -> Path:
        self.run("add", self.new("index"), self.corpus, *self.settings)
        return self.scratch / "index"

    def new(self, name: str) -> Path:
        shutil.rmtree(self.scratch / name, ignore_errors=True)
        return self.scratch / name

    def copy_of_index(self) -> Path:
        return Path(shutil.copytree(self.index, self.new("copy")))

    def write(self, name: str, records: Iterable[Record]) -> Path:
        (self.scratch / name).write_bytes(json_lines(records))
        return self.scratch / name

    def command(self, *args: object) -> list[str]:
        return [str(self.binary), *map(str, args), "--json"]

    def run(self, *args: object, stdin: bytes = b"") -> float:
        """The seconds that the whole command takes."""
        command = self.command(*args)
        return seconds(
            lambda: subprocess.run(command, input=stdin, stdout=subprocess.DEVNULL, check=True)
        )

    def measure(self, *args: object) -> tuple[float, float]:
        """The seconds and the peak MiB of the whole command."""
        command = ["time", "-f", "%e %M", *self.command(*args)]
        elapsed, kib = subprocess.run(command, capture_output=True, check=True).stderr.split()[-2:]
        return float(elapsed), int(kib) / 1024

    def add(self, index: Path, records: Iterable[Record], *flags: object) -> float:
        return self.run("add", index, "-", "--format", "jsonl", *flags, stdin=json_lines(records))

    def rows(self, count: int) -> list[int]:
        return self.rng.choices(range(len(self.records)), k=count)

    def requests(self, rows: Iterable[int], key: str = "id") -> list[Record]:
        return [{key: self.records[row][key]} for row in rows]

    def session(self, index: Path, *flags: object, by: str = "text", **environment: str) -> Session:
        """A session that 2,000 queries have warmed, by text or by id."""
        session = Session(self.command("query", index, *flags), **environment)
        session.microseconds(self.requests(self.rows(2000), by))
        return session

    def race(self, sessions: Sequence[Session], ids: Sequence[str] = ()) -> list[float]:
        """Microseconds a query by id in each session."""
        pool = ids or [record["id"] for record in self.records]
        batches = [[{"id": i} for i in self.rng.choices(pool, k=1000)] for _ in range(9)]

        def turn(session: Session) -> Callable[[int], float]:
            return lambda number: session.microseconds(batches[number])

        return take_turns(len(batches), *map(turn, sessions))
