"""Each kind of query through each interface, on a corpus and on a tenth of it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from harness import ONE_THREAD, Bench, Record, Session, json_lines, report, seconds, take_turns
from server import Connection, running_server

QUERIES = 200
ROUNDS = 7

# The C++ timer knows them by their keys.
FEATURES: list[Record] = [
    {},
    {"where": "day>=2026-01-01"},
    {"fields": ["day"]},
    {"same": ["label"]},
    {"recent": "day:30d"},
    {"distinct": 0.9},
    {"expand": True},
    {"explain": True},
]

Ask = Callable[[Record, list[str]], object]


def by_process(bench: Bench, index: Path, options: Record, ids: list[str]) -> None:
    flags = [
        f"--{key}" if value is True else f"--{key}={value[0] if isinstance(value, list) else value}"
        for key, value in options.items()
    ]
    for one in ids:
        bench.run("query", index, "--id", one, *flags, *ONE_THREAD)


def by_session(bench: Bench, index: Path) -> Ask:
    session = Session(bench.command("query", index, *ONE_THREAD))
    return lambda options, ids: [session.exchange(json_lines([{"id": i, **options}])) for i in ids]


@contextmanager
def by_http(bench: Bench, index: Path) -> Iterator[Ask]:
    with running_server(bench, index) as (port, _):
        post = Connection(port).post
        yield lambda options, ids: [post("/query", {"id": i, **options}) for i in ids]


def by_python(index: Path) -> Ask:
    import docsim

    opened = docsim.open(index)
    return lambda options, ids: [opened.query(id=i, **options) for i in ids]


def time_features(bench: Bench, index: Path, all_ids: list[str], timer: Path) -> None:
    def each(ask: Ask, options: Record, ids: list[str], _: int) -> float:
        return 1e6 * seconds(lambda: ask(options, ids)) / len(ids)

    def in_cpp(program: Session, _: int) -> float:
        return 1e6 * float(program.exchange(b"\n", start=b"")[0]) / QUERIES

    with by_http(bench, index) as over_http:
        asks = {
            "python": by_python(index),
            "session": by_session(bench, index),
            "http": over_http,
        }
        for options in FEATURES:
            name, ids = "".join(options) or "id", bench.rng.choices(all_ids, k=QUERIES)
            cpp, process, *others = take_turns(
                ROUNDS,
                partial(in_cpp, Session([str(timer), str(index), name, *ids])),
                partial(each, partial(by_process, bench, index), options, ids[:3]),
                *(partial(each, ask, options, ids) for ask in asks.values()),
            )
            subject = f"{name}, {len(all_ids)} documents, C++"
            report(subject, cpp, "us", **dict(zip(asks, others)), process=process)


def interfaces(bench: Bench) -> None:
    """One query at a time from C++, Python, a session, HTTP and a process, at two sizes."""
    from python_overhead import compile_timer

    timer = bench.scratch / "timer"
    compile_timer(bench.binary.parent, timer)
    for records in (bench.records[::10], bench.records):
        index = bench.new(f"dated {len(records)}")
        dated = (
            {
                **record,
                "label": f"l{n % 9}",
                "day": f"{2025 + n % 2}-{1 + n % 11:02}-{1 + n % 27:02}",
            }
            for n, record in enumerate(records)
        )
        bench.add(index, dated)
        time_features(bench, index, [str(record["id"]) for record in records], timer)
