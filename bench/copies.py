"""Finding and leaving out copies."""

from __future__ import annotations

import importlib
import json
import re
import shutil
import subprocess

from harness import ONE_THREAD, Bench, report, seconds


def copies(bench: Bench) -> None:
    """`add --unless-similar` and `add` then `dedupe`, against `add` then `duplicates`."""
    adding = bench.run("add", bench.new("all"), bench.corpus, *ONE_THREAD)
    for score in (0.9, 0.7, 0.5):
        least = ("--min-score", score, *ONE_THREAD)
        finding = bench.run("duplicates", bench.scratch / "all", *least)
        copy = shutil.copytree(bench.scratch / "all", bench.new("copy"))
        removing = bench.run("dedupe", copy, *least)
        flags = ("--unless-similar", score, *ONE_THREAD)
        skipping = bench.run("add", bench.new("unique"), bench.corpus, *flags)
        subject = f"add and duplicates at {score}"
        report(subject, adding + finding, "s", unless_similar=skipping, dedupe=adding + removing)


def minhash_pairs(bench: Bench, threshold: float) -> set[tuple[str, ...]]:
    from datasketch import MinHash, MinHashLSH  # which Debian lacks; conda-forge has it

    ids, shingles = [], []
    with bench.corpus.open("rb") as lines:
        for record in map(json.loads, lines):
            words = re.findall(r"\w\w+", record["text"].lower())
            if len(words) >= 5:
                ids.append(record["id"])
                shingles.append(
                    {" ".join(words[i : i + 5]).encode() for i in range(len(words) - 4)}
                )
    index = MinHashLSH(threshold=threshold)
    pairs = set()
    for name, sketch in zip(ids, MinHash.generator(shingles)):
        pairs |= {tuple(sorted((name, other))) for other in index.query(sketch)}
        index.insert(name, sketch)
    return pairs


def shingles(bench: Bench) -> None:
    """From the file to the pairs at Jaccard 0.8 on runs of five words, against MinHash."""
    importlib.import_module("datasketch")  # before the clock starts
    index, found = bench.new("shingles"), []
    ours = bench.run(
        "add", index, bench.corpus, "--preset", "sklearn", "--ngrams", "5-5", *ONE_THREAD
    )
    flags = ("--pairs", "--measure", "jaccard", "--min-score", 0.8, *ONE_THREAD)
    command = bench.command("duplicates", index, *flags)
    ours += seconds(lambda: found.extend(subprocess.check_output(command).splitlines()))
    guessed: set[tuple[str, ...]] = set()
    theirs = seconds(lambda: guessed.update(minhash_pairs(bench, 0.8)))
    exact: set[tuple[str, ...]] = {(pair["a"], pair["b"]) for pair in map(json.loads, found)}
    report("shingles", ours, "s", minhash=theirs)
    print(
        f"of {len(exact)} pairs it misses {len(exact - guessed)}, and adds {len(guessed - exact)}"
    )
