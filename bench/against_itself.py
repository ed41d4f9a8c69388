"""Subjects that set docsim beside itself, under other options or after another history."""

from __future__ import annotations

import statistics
import subprocess
import threading
import time

from harness import ONE_THREAD, Bench, json_lines, report, seconds, take_turns


def options(bench: Bench) -> None:
    """A query under each weighting, measure and filter, against the plain one."""
    numbered = ({**record, "n": row % 100} for row, record in enumerate(bench.records))
    fields, standard = bench.new("fields"), bench.new("standard")
    bench.add(fields, numbered, *bench.settings)
    bench.run("add", standard, bench.corpus)
    variants = [f"--weighting {name}" for name in ("log-tfidf", "count", "binary")]
    variants += ["--measure jaccard", "--measure euclidean", "-k 100"]
    variants += [f"--measure euclidean --weighting {name}" for name in ("count", "binary")]
    variants += ["--where n<1", "--where n<99"]
    plain = bench.session(fields, *ONE_THREAD)
    for name in [*variants, "standard preset", "avx2", "portable"]:
        flags = name.split() if name in variants else []
        index = standard if name == "standard preset" else fields
        simd = name if name in ("avx2", "portable") else ""
        base, other = bench.race(
            [plain, bench.session(index, *ONE_THREAD, *flags, DOCSIM_SIMD=simd)]
        )
        report(name, base, "us", this=other)


def threads(bench: Bench) -> None:
    """Two threads against one."""
    two, one = bench.race([bench.session(bench.index, "--threads", n) for n in (2, 1)])
    report("session, 2 threads", two, "us", one=one)
    for job, rounds in (("add", 5), ("duplicates", 3), ("neighbors", 1)):

        def run(count: int, job: str = job) -> float:
            operands = [bench.new("added"), bench.corpus] if job == "add" else [bench.index]
            return bench.run(job, *operands, "--threads", count)

        two, one = take_turns(rounds, lambda _: run(2), lambda _: run(1))
        report(f"{job}, 2 threads", two, "s", one=one)


def live(bench: Bench) -> None:
    """One request at a time, while another process adds 20 documents a second."""
    index = bench.copy_of_index()
    session = bench.session(index, *ONE_THREAD)

    def latencies() -> list[float]:
        lines = (json_lines([request]) for request in bench.requests(bench.rows(30_000)))
        return [1e6 * seconds(lambda line=line: session.exchange(line)) for line in lines]  # type: ignore[misc]

    latencies()
    idle = statistics.median(latencies())
    command = bench.command("add", index, "-", "--stream", *ONE_THREAD)
    done = threading.Event()

    def feed() -> None:
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as writer:
            assert writer.stdin
            for number, record in enumerate(bench.records):
                writer.stdin.write(json_lines([{"id": f"+{number}", "text": record["text"]}]))
                writer.stdin.flush()
                if done.wait(0.05):
                    return

    feeder = threading.Thread(target=feed)
    feeder.start()
    time.sleep(0.2)
    busy = statistics.quantiles(latencies(), n=100)
    done.set()
    feeder.join()
    report("idle session, median", idle, "us", busy_median=busy[49], busy_p99=busy[98])


def skewed(bench: Bench) -> None:
    """After one story floods in and half is removed, in many commits, against a fresh index."""
    index, records = bench.copy_of_index(), list(bench.records)
    words = bench.rng.choice(records)["text"].split()
    for wave in range(20):
        flood = [
            {"id": f"+{wave}.{n}", "text": " ".join([bench.records[row]["text"], *words[::2]])}
            for n, row in enumerate(bench.rows(len(bench.records) // 200))
        ]
        bench.add(index, flood)
        records += flood
    bench.rng.shuffle(records)
    kept, removed = records[::2], [record["id"] for record in records[1::2]]
    for part in range(20):
        bench.run("remove", index, *removed[part::20])
    bench.add(bench.new("fresh"), kept, *bench.settings)
    sessions = [bench.session(path, *ONE_THREAD) for path in (bench.scratch / "fresh", index)]
    fresh, lived = bench.race(sessions, [record["id"] for record in kept])
    report("fresh index", fresh, "us", skewed=lived)


def drip(bench: Bench) -> None:
    """An index made by 5,000 one-document processes, against one made at once."""
    records, dripped, bulk = bench.records[:5000], bench.new("dripped"), bench.new("bulk")
    total = sum(bench.add(dripped, [record], *bench.settings) for record in records)
    report("one-document add, mean", 1e3 * total / len(records), "ms")
    bench.add(bulk, records, *bench.settings)
    sessions = [bench.session(path, *ONE_THREAD) for path in (bulk, dripped)]
    at_once, one_by_one = bench.race(sessions, [record["id"] for record in records])
    report("bulk-built index", at_once, "us", dripped=one_by_one)
