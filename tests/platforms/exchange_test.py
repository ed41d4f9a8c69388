"""Two builds read, change and restore each other's indexes. DOCSIM_OTHER starts the second."""

import json
import os
import random
import shlex
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILDS = [[ROOT / "build" / "docsim"], shlex.split(os.environ["DOCSIM_OTHER"])]


def command_of(build, folder):
    def run(*args):
        done = subprocess.run([*build, *args, "--json"], cwd=folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def write_records(path, numbers):
    """Enough for the frequent words to get planes, and in several scripts."""
    rng = random.Random(numbers[0])
    with path.open("w") as file:
        for n in numbers:
            words = (rng.choice("wÉж한") + str(int(3000 ** rng.random())) for _ in range(40))
            print(json.dumps({"id": n, "text": " ".join(words), "year": 2000 + n % 9}), file=file)


def answers(docsim, index):
    """Every digit of every score must agree."""
    docsim("check", index)
    return [
        docsim("neighbors", index, "-k", "3"),
        docsim("query", index, "--text", "w1 é2 ж30 rover", "--where", "year>2003"),
        docsim("query", index, "--id", "7", "--measure", "euclidean"),
        docsim("duplicates", index, "--min-score", "0.3"),
    ]


@pytest.mark.parametrize("order", [1, -1], ids=["ours first", "theirs first"])
def test_each_build_goes_on_from_the_other(order, tmp_path):
    first, second = (command_of(build, tmp_path) for build in BUILDS[::order])
    write_records(tmp_path / "old.jsonl", range(3000))
    write_records(tmp_path / "new.jsonl", range(2900, 3500))
    first("add", "index", "old.jsonl", ROOT / "sample" / "articles.jsonl")
    first("backup", "index", "backups")
    before = answers(first, "index")
    assert answers(second, "index") == before

    second("add", "index", "new.jsonl", "--replace")
    second("remove", "index", "5", "6")
    second("backup", "index", "backups")
    after = answers(second, "index")
    assert after != before
    assert answers(first, "index") == after

    first("restore", "backups", "latest")
    second("compact", "latest")
    assert answers(first, "latest") == after
    second("restore", "backups", "earlier", "--backup", "1")
    assert answers(second, "earlier") == before
