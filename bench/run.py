#!/usr/bin/python3
"""Measures docsim on a JSON Lines corpus whose records have an `id` and a `text`."""

from __future__ import annotations

import argparse
import tempfile
from pathlib import Path

from against_itself import drip, live, options, skewed, threads
from against_peers import add, duplicates, neighbors, process, query, recall
from choices import choices
from chores import chores
from cliffs import fields, large_document, latency, prompt, strangers, ties
from copies import copies, shingles
from frames import matrices, names
from growth import confined, growth
from harness import Bench
from interfaces import interfaces
from scale import scale
from serving import serve
from settings import settings

USUAL = [query, neighbors, duplicates, add]
OTHERS = [
    recall,
    process,
    options,
    choices,
    interfaces,
    serve,
    threads,
    live,
    skewed,
    drip,
    settings,
    names,
    matrices,
    chores,
    scale,
    growth,
    confined,
    latency,
    fields,
    prompt,
    strangers,
    ties,
    large_document,
    copies,
    shingles,
]
SUBJECTS = {subject.__name__: subject for subject in USUAL + OTHERS}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="\n".join(f"{name:16}{subject.__doc__}" for name, subject in SUBJECTS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("corpus", type=Path)
    parser.add_argument("subjects", nargs="*", help="those below; the first four by default")
    parser.add_argument("--docsim", type=Path, default=Path(__file__).parents[1] / "build/docsim")
    parser.add_argument("--stop-words", choices=["english", "none"], default="english")
    args = parser.parse_intermixed_args()
    if unknown := set(args.subjects) - set(SUBJECTS):
        parser.error(f"unknown subjects: {', '.join(unknown)}")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(args.docsim.resolve(), args.corpus, Path(scratch), args.stop_words)
        for subject in [SUBJECTS[name] for name in args.subjects] or USUAL:
            subject(bench)


if __name__ == "__main__":
    main()
