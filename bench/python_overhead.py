#!/usr/bin/env python3
"""Measures what the Python package adds to the library's own time.

Usage: PYTHONPATH=build/python bench/python_overhead.py CORPUS.jsonl

Queries: the same calls, one at a time on one thread, from Python and from a C++ program that this
script compiles against the build. Adding: a DataFrame against the file that it was read from.
Rounds alternate between the two sides, and the best round of each counts.
"""

from __future__ import annotations

import argparse
import json
import random
import subprocess
import tempfile
import time
from pathlib import Path

import docsim
import pandas

HERE = Path(__file__).resolve().parent
QUERIES = 500
QUERY_WORDS = 8
WARM_ROUNDS = 3


def add_seconds(source: pandas.DataFrame | Path) -> float:
    with tempfile.TemporaryDirectory() as folder, docsim.open(folder, create=True) as index:
        start = time.perf_counter()
        index.add(source)
        return time.perf_counter() - start


def python_seconds(index: docsim.Index, kind: str, queries: list[str]) -> float:
    start = time.perf_counter()
    if kind == "id":
        for query in queries:
            index.query(id=query)
    else:
        for query in queries:
            index.query(query)
    return time.perf_counter() - start


def compile_timer(build: Path, program: Path) -> None:
    source, headers = HERE / "python_overhead" / "timer.cc", HERE.parent / "include"
    libraries = [
        f"-L{build}",
        f"-Wl,-rpath,{build}",
        "-ldocsim",
        "-labsl_statusor",
        "-labsl_status",
    ]
    command = [
        "c++",
        "-std=c++23",
        "-O2",
        "-Wno-cpp",
        f"-I{headers}",
        str(source),
        "-o",
        str(program),
    ]
    subprocess.run(command + libraries, check=True)


def compare_queries(
    timer: Path, index: docsim.Index, kind: str, queries: list[str], rounds: int
) -> None:
    command = [str(timer), index.path, kind, *queries]
    ours, theirs = [], []
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as cpp:
        assert cpp.stdin and cpp.stdout
        for _ in range(WARM_ROUNDS + rounds):
            cpp.stdin.write(b"\n")
            theirs.append(float(cpp.stdout.readline()))
            ours.append(python_seconds(index, kind, queries))
    python, native = (min(times) / len(queries) * 1e6 for times in (ours, theirs))
    print(
        f"query by {kind}: Python {python:.1f} us, C++ {native:.1f} us, {python - native:+.1f} us"
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpus", type=Path, help="JSON Lines with a text column")
    parser.add_argument("--build", type=Path, default=HERE.parent / "build")
    parser.add_argument("--rounds", type=int, default=7)
    arguments = parser.parse_args()

    with arguments.corpus.open("rb") as lines:
        frame = pandas.DataFrame([json.loads(line) for line in lines])
    times = [(add_seconds(frame), add_seconds(arguments.corpus)) for _ in range(arguments.rounds)]
    table: float = min(pair[0] for pair in times)
    file: float = min(pair[1] for pair in times)
    print(f"add {len(frame)}: DataFrame {table:.3f} s, file {file:.3f} s, {table / file:.2f} times")

    with tempfile.TemporaryDirectory() as scratch:
        timer = Path(scratch, "timer")
        compile_timer(arguments.build.resolve(), timer)
        index = docsim.open(Path(scratch, "index"), create=True)
        index.add(arguments.corpus)
        ids = random.Random(1).choices(index.ids(), k=QUERIES)
        texts = [" ".join(index.tokens(index.get(id)["text"])[:QUERY_WORDS]) for id in ids]
        for kind, queries in (("id", ids), ("text", texts)):
            compare_queries(timer, index, kind, queries, 5 * arguments.rounds)


if __name__ == "__main__":
    main()
