"""Shapes of data and of queries that must cost about as much as ordinary ones."""

from __future__ import annotations

import os
import pty
import statistics
import subprocess
import time
from collections.abc import Sequence
from functools import partial

from harness import ONE_THREAD, Bench, Record, Session, json_lines, report, seconds, take_turns

TIED = 20_000


def ties(bench: Bench) -> None:
    """Whole jobs on 20,000 identical or templated texts, against as many ordinary ones."""
    story = max((record["text"] for record in bench.records[:5]), key=len)
    draw = bench.rng.randrange
    kinds = {
        "ordinary": [record["text"] for record in bench.records[:TIED]],
        "identical": [story] * TIED,
        "numbered": [f"{story} order{n}" for n in range(TIED)],
        "filled in": [f"name{draw(4000)} {story} day{draw(7)} order{n}" for n in range(TIED)],
    }
    for kind, texts in kinds.items():
        records = ({"id": n, "text": text, "label": f"l{n % 5}"} for n, text in enumerate(texts))
        bench.add(bench.new(kind), records)
    for job in (["neighbors"], ["eval"], ["duplicates"], ["duplicates", "--min-score", "0.4"]):
        times = {kind: bench.run(*job, bench.scratch / kind, *ONE_THREAD) for kind in kinds}
        report(" ".join(job), times.pop("ordinary"), "s", **times)


def one_at_a_time(session: Session, requests: Sequence[Record]) -> float:
    """The mean microseconds of a request that waits for the reply to the last."""
    lines = [json_lines([request]) for request in requests]
    return 1e6 * seconds(lambda: [session.exchange(line) for line in lines]) / len(lines)


def latency(bench: Bench) -> None:
    """One request at a time: a session's first thousand, against later ones and a busy session."""
    for key in ("id", "text"):
        rounds = []
        for _ in range(3):
            session = Session(bench.command("query", bench.index, *ONE_THREAD))
            times = [
                one_at_a_time(session, bench.requests(bench.rows(1000), key)) for _ in range(8)
            ]
            busy = session.microseconds(bench.requests(bench.rows(2000), key))
            rounds.append((statistics.median(times[4:]), times[0], busy))
        later, first, busy = (statistics.median(column) for column in zip(*rounds))
        report(f"one at a time by {key}", later, "us", first_thousand=first, busy=busy)


def strangers(bench: Bench) -> None:
    """A Euclidean query whose one word is in one document, against a plain query."""
    index = bench.copy_of_index()
    bench.add(index, ({"id": f"+{n}", "text": f"zq{n}"} for n in range(100)))
    session = bench.session(index, *ONE_THREAD)
    rare = [{"text": f"zq{n % 100}", "measure": "euclidean"} for n in range(500)]
    plain, few = take_turns(
        5,
        lambda _: session.microseconds(bench.requests(bench.rows(500), "text")),
        lambda _: session.microseconds(rare),
    )
    report("plain query", plain, "us", euclidean=few)


def prompt(bench: Bench) -> None:
    """A few words at the prompt, which might be a title, against the same after `:text`."""
    master, slave = pty.openpty()
    command = [str(bench.binary), "query", str(bench.index), *ONE_THREAD]
    environment = {"TERM": "xterm", "HOME": str(bench.scratch)}
    process = subprocess.Popen(command, stdin=slave, stdout=slave, stderr=slave, env=environment)

    def enter(line: str) -> float:
        start, seen = time.perf_counter(), b""
        os.write(master, f"{line}\n".encode())
        while not seen.endswith(b"\ndocsim> "):
            seen += os.read(master, 1 << 16)
        return 1e6 * (time.perf_counter() - start)

    enter("")
    texts = [" ".join(bench.records[row]["text"].split()[3:8]) for row in bench.rows(200)]
    texts = [text for text in texts if text.isascii() and text[:1].isalpha()]
    said, bare = take_turns(
        len(texts), lambda n: enter(f":text {texts[n]}"), lambda n: enter(texts[n])
    )
    process.kill()
    process.wait()
    report("prompt, after :text", said, "us", bare=bare)


def fields(bench: Bench) -> None:
    """A whole query process that shows or tests a field, against the plain one."""
    index = bench.new("fields")
    dated = (
        {
            **record,
            "label": f"l{n % 9}",
            "year": 1990 + n % 37,
            "url": f"/{n}",
            "views": n * 7 % 10**5,
        }
        for n, record in enumerate(bench.records)
    )
    bench.add(index, dated, *bench.settings)
    variants = [
        "",
        "--fields url,year",
        "--where year>2020",
        "--where label!=l1",
        "--where views>9",
    ]
    ids = [bench.records[row]["id"] for row in bench.rows(31)]

    def run(flags: str, turn: int) -> float:
        return 1e3 * bench.run("query", index, "--id", ids[turn], *flags.split())

    plain, *others = take_turns(len(ids), *(partial(run, flags) for flags in variants))
    for flags, other in zip(variants[1:], others):
        report(f"process, {flags}", plain, "ms", this=other)


def large_document(bench: Bench) -> None:
    """The memory to add all texts as one document, from a text file and from JSON Lines."""
    text = " ".join(record["text"] for record in bench.records)
    (bench.scratch / "large.txt").write_text(text)
    for source in (bench.scratch / "large.txt", bench.write("large.jsonl", [{"text": text}])):
        _, mib = bench.measure("add", bench.new("large"), source)
        report(f"size of {source.name}", source.stat().st_size / 2**20, "MiB", memory=mib)
