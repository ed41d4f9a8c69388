import json
import os
import subprocess
import sys
import textwrap
from pathlib import Path

import docsim
import pytest

ROOT = Path(__file__).resolve().parents[2]
# Only ends a test that would hang.
PATIENCE = 120


@pytest.fixture(autouse=True)
def _in_a_stand_in_for_the_checkout(tmp_path, monkeypatch):
    (tmp_path / "sample").symlink_to(ROOT / "sample")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def index():
    with docsim.open("index", create=True) as opened:
        yield opened


@pytest.fixture
def news(index):
    index.add("sample/articles.jsonl")
    return index


def _output(*command):
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def command():
    """The values that the docsim command prints."""

    def run(name, *args):
        lines = _output(os.environ["DOCSIM"], name, "--json", *args).splitlines()
        return [json.loads(line) for line in lines]

    return run


@pytest.fixture
def script():
    """The output of a program that runs in a Python of its own. Unbuffered, for those that fork."""
    return lambda source: _output(sys.executable, "-u", "-c", textwrap.dedent(source))
