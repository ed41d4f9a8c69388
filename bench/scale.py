"""Millions of generated documents with the term statistics of the corpus."""

from __future__ import annotations

import os
import re
import statistics
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from harness import ONE_THREAD, Bench, Record, Session, json_lines, report

SIZES = [int(size) for size in os.environ.get("DOCSIM_SCALE", "500000,5000000").split(",")]
QUERIES = 8192
# One word in this many is new, so that the vocabulary keeps growing as a real one does.
WORDS_PER_NEW_WORD = 400


def generate(bench: Bench, first: int, count: int) -> Iterator[Record]:
    """Each text joins a third of each of three real ones."""
    rng = np.random.default_rng(first)
    texts = [record["text"] for record in bench.records]
    cuts = [
        [0, *(t.find(" ", len(t) * n // 3) % (len(t) + 1) for n in (1, 2)), len(t)] for t in texts
    ]
    chance = statistics.mean(text.count(" ") for text in texts[:1000]) / WORDS_PER_NEW_WORD
    for start in range(first, first + count, 10_000):
        size = min(10_000, first + count - start)
        rows, novel = rng.integers(len(texts), size=(size, 3)), rng.random(size) < chance
        for number, three, is_novel in zip(range(start, start + size), rows.tolist(), novel):
            parts = [texts[row][cuts[row][n] : cuts[row][n + 1]] for n, row in enumerate(three)]
            yield {"id": str(number), "text": " ".join(parts + [f"x{number:x}"] * int(is_novel))}


def peak_mib(pid: int) -> float:
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    assert found
    return int(found[1]) / 1024


def scale(bench: Bench) -> None:
    """Time and memory at 500,000 and 5,000,000 documents (or the sizes in DOCSIM_SCALE)."""
    for size in SIZES:
        source, index = bench.scratch / "generated.jsonl", bench.new("generated")
        with source.open("wb") as file:
            file.writelines(json_lines([record]) for record in generate(bench, 0, size))
        for name, flags in (("add", ()), ("add within 512M", ("--memory", "512M"))):
            elapsed, mib = bench.measure(
                "add", bench.new(index.name), source, *bench.settings, *flags
            )
            report(f"{size:,}: {name}, every core", elapsed, "s")
            report(f"{size:,}: {name}, memory", mib, "MiB")
        source.unlink()
        report(f"{size:,}: duplicates, every core", bench.run("duplicates", index), "s")

        session = Session(bench.command("query", index, *ONE_THREAD))
        requests = [{"id": str(bench.rng.randrange(size))} for _ in range(QUERIES)]
        session.microseconds(requests[: QUERIES // 2])
        report(f"{size:,}: query", session.microseconds(requests[QUERIES // 2 :]), "us")
        report(f"{size:,}: session, memory", peak_mib(session.process.pid), "MiB")
        del session

        opens = [bench.run("stats", index) for _ in range(101)]
        report(f"{size:,}: open (stats), median", 1e3 * statistics.median(opens), "ms")
        adds = [bench.add(index, [record]) for record in generate(bench, size, 100)]
        report(f"{size:,}: one-document add, mean", 1e3 * statistics.mean(adds), "ms")
