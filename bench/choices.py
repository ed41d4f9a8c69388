"""The options that choose hits, and labels, against the plain query."""

from __future__ import annotations

import datetime

from harness import ONE_THREAD, Bench, report, take_turns

VARIANTS = ["--same label", "--recent day:30d", "--recent day:365d", "--distinct 0.9", "--expand"]


def choices(bench: Bench) -> None:
    """--same, --recent, --distinct, --expand and classify. The corpus needs labels."""
    today = datetime.date.today()
    dated = (
        {**record, "day": str(today - datetime.timedelta(days=bench.rng.randrange(730)))}
        for record in bench.records
    )
    index = bench.new("dated")
    bench.add(index, dated)
    plain = bench.session(index, *ONE_THREAD)
    for flags in VARIANTS:
        base, other = bench.race(
            [plain, bench.session(index, *ONE_THREAD, *flags.split(), by="id")]
        )
        report(flags, base, "us", this=other)

    asked = bench.write("asked.jsonl", (bench.records[row] for row in bench.rows(30_000)))
    base, other = take_turns(
        1,
        lambda _: bench.run("match", index, asked, *ONE_THREAD),
        lambda _: bench.run("classify", index, asked, *ONE_THREAD),
    )
    report("match of 30,000 records", base, "s", classify=other)
    base, other = take_turns(
        1,
        lambda _: bench.run("neighbors", index),
        lambda _: bench.run("neighbors", index, "--same", "label"),
    )
    report("neighbors", base, "s", same=other)
