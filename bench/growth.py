"""Whether a long-lived process's memory levels off."""

from __future__ import annotations

import itertools
import resource
import subprocess
from collections.abc import Callable

from harness import Bench, Record, Session, json_lines, report, seconds
from scale import generate, peak_mib

BUDGET = ("--memory", "64M")


def compare(name: str, session: Session, work: Callable[[], object], steps: int = 5) -> None:
    """The peak of memory after some work, and after ten times as much."""
    peaks = []
    for _ in range(10 * steps):
        work()
        peaks.append(peak_mib(session.process.pid))
    report(name, peaks[steps - 1], "MiB", tenfold=peaks[-1])


def growth(bench: Bench) -> None:
    """Memory of a session and a stream after some work and after ten times that, in 64 MiB."""
    numbers = itertools.count()

    def fresh(count: int) -> str:
        return " ".join(f"x{next(numbers):x}" for _ in range(count))

    def send(session: Session, make: Callable[[], Record], count: int, start: bytes) -> None:
        session.exchange(json_lines(make() for _ in range(count)), start)

    small = bench.new("small")
    bench.add(small, bench.records[:2000])
    session = Session(bench.command("query", small, *BUDGET))
    compare(
        "session: unknown keys",
        session,
        lambda: send(session, lambda: {"text": "a", "where": fresh(1) + "=1"}, 400, b'{"error"'),
    )

    stream = Session(bench.command("add", bench.new("growing"), "-", "--stream", *BUDGET))
    texts = itertools.cycle(record["text"][:100] for record in bench.records[:2000])
    compare(
        "stream: no ids",
        stream,
        lambda: send(stream, lambda: {"text": next(texts), "n": next(numbers)}, 20_000, b'{"id"'),
    )

    stream = Session(bench.command("add", small, "-", "--stream", "--replace", *BUDGET))
    session = Session(bench.command("query", small, *BUDGET))

    def churn_terms() -> None:
        for _ in range(10):
            records = [{"id": f"churn{n}", "text": fresh(100)} for n in range(100)]
            stream.exchange(json_lines(records), b'{"id"')
            session.exchange(json_lines({"text": record["text"]} for record in records))

    compare("session: short-lived terms", session, churn_terms)
    compare("stream: short-lived terms", stream, churn_terms)

    large = bench.copy_of_index()
    stream = Session(bench.command("add", large, "-", "--stream", *BUDGET))
    session = Session(bench.command("query", large, *BUDGET))

    def commit_and_ask() -> None:
        for _ in range(20):
            send(stream, lambda: {"id": fresh(1), "text": next(texts)}, 1, b'{"id"')
            session.exchange(json_lines(bench.requests(bench.rows(4))))

    compare("session: frequent commits", session, commit_and_ask)


def confined(bench: Bench) -> None:
    """6,000 queries at once on a million generated documents, under `ulimit -v` of 1 GiB."""
    source, index = bench.scratch / "generated.jsonl", bench.new("generated")
    with source.open("wb") as file:
        file.writelines(json_lines([record]) for record in generate(bench, 0, 1_000_000))
    bench.run("add", index, source, *bench.settings)
    source.unlink()
    requests = json_lines({"id": str(bench.rng.randrange(1_000_000))} for _ in range(6000))

    def answer(limit: int) -> None:
        replies = subprocess.run(
            bench.command("query", index),
            input=requests,
            stdout=subprocess.PIPE,
            check=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (limit, limit)),
        ).stdout
        assert replies.count(b'{"hits"') == 6000

    free = seconds(lambda: answer(resource.RLIM_INFINITY))
    report("6,000 queries", free, "s", confined=seconds(lambda: answer(1 << 30)))
