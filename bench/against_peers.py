"""Subjects that set docsim beside a peer, on one thread."""

from __future__ import annotations

import json
import statistics
import subprocess
from collections.abc import Callable, Sequence
from functools import cache

from harness import ONE_THREAD, Bench, json_lines, report, seconds, take_turns
from peers import Fts5, ScikitLearn, Scipy, Xapian, load_fts5


@cache
def scipy_of(bench: Bench) -> Scipy:
    return Scipy(bench.records, bench.stop_words)


def microseconds_each(work: Callable[[int], object], rows: Sequence[int]) -> float:
    return 1e6 * seconds(lambda: [work(row) for row in rows]) / len(rows)


def query(bench: Bench) -> None:
    """A warm session, by id and by text, against the SciPy scan."""
    scipy, session = scipy_of(bench), bench.session(bench.index, *ONE_THREAD)

    def race(key: str, peer: Callable[[int], object]) -> None:
        batches = [bench.rows(400) for _ in range(9)]
        ours, theirs = take_turns(
            len(batches),
            lambda turn: session.microseconds(bench.requests(batches[turn], key)),
            lambda turn: microseconds_each(peer, batches[turn]),
        )
        report(f"query by {key}", ours, "us", scipy=theirs)

    race("id", scipy.similar)
    race("text", lambda row: scipy.search(bench.records[row]["text"]))


def recall(bench: Bench) -> None:
    """Every peer's time, and its share of the true ten neighbours."""
    scipy, session = scipy_of(bench), bench.session(bench.index, *ONE_THREAD)
    rows = bench.rows(200)
    ours = session.microseconds(bench.requests(rows))
    row_of = {record["id"]: row for row, record in enumerate(bench.records)}
    replies = session.exchange(json_lines(bench.requests(rows)))
    found = {
        row: [row_of[hit["id"]] for hit in json.loads(reply)["hits"]]
        for row, reply in zip(rows, replies)
    }
    truth = {row: set(scipy.similar(row)) for row in rows}
    contenders: dict[str, Callable[[int], list[int]]] = {
        "docsim": found.__getitem__,
        "SciPy": scipy.similar,
        "scikit-learn": ScikitLearn(scipy).similar,
        "FTS5": Fts5(bench.records, scipy, bench.scratch / "fts5").similar,
        "Xapian": Xapian(scipy, bench.records, bench.new("xapian")).similar,
    }
    for name, similar in contenders.items():
        right = sum(len(truth[row].intersection(similar(row))) for row in truth)
        share = right / sum(map(len, truth.values()))
        time = ours if name == "docsim" else microseconds_each(similar, rows)
        report(f"{name}, recall {share:.3f}", time, "us")


def whole_job(bench: Bench, *args: str) -> None:
    ours = bench.run(args[0], bench.index, *args[1:], *ONE_THREAD)
    each = microseconds_each(scipy_of(bench).similar, bench.rows(2000))
    report(" ".join(args), ours, "s", scipy=each * len(bench.records) / 1e6)


def neighbors(bench: Bench) -> None:
    """The whole command, against one SciPy scan a document (timed on 2,000)."""
    whole_job(bench, "neighbors")


def duplicates(bench: Bench) -> None:
    """The same for duplicate pairs at 0.9 and 0.5."""
    for score in ("0.9", "0.5"):
        whole_job(bench, "duplicates", "--pairs", "--min-score", score)


def add(bench: Bench) -> None:
    """The whole command with default settings, against FTS5's bulk load; and the index's size."""
    records = bench.records
    ours, theirs = take_turns(
        5,
        lambda _: bench.run("add", bench.new("added"), bench.corpus, *ONE_THREAD),
        lambda _: seconds(lambda: load_fts5(records, bench.scratch / "fts5").close()),
    )
    report("add", ours, "s", fts5=theirs)
    compacted = bench.copy_of_index()
    bench.run("compact", compacted)
    for name, index in (("size", bench.index), ("size after compact", compacted)):
        size = sum(path.stat().st_size for path in index.rglob("*") if path.is_file())
        report(name, bench.corpus.stat().st_size / 1e6, "MB", index=size / 1e6)


def process(bench: Bench) -> None:
    """A whole `docsim query` process, against `sqlite3` with the document's 25 rarest words."""
    path = bench.scratch / "fts5"
    fts5 = Fts5(bench.records, scipy_of(bench), path)
    ours, theirs = [], []
    for row in bench.rows(300):
        command = ["sqlite3", str(path), fts5.statement(row, rarest=True)]
        ours.append(bench.run("query", bench.index, "--id", bench.records[row]["id"]))
        theirs.append(run_quietly(command))
    report("process", 1e3 * statistics.median(ours), "ms", sqlite3=1e3 * statistics.median(theirs))


def run_quietly(command: Sequence[str]) -> float:
    return seconds(
        lambda: subprocess.run(command, input=b"", stdout=subprocess.DEVNULL, check=True)
    )
