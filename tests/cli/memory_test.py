"""The memory budget, and running out."""

import resource
import subprocess

import pytest
from driver import BINARY, PATIENCE, Index, json_lines, made_up_texts, refusal

MIB = 1 << 20


def under(limit, *args, stdin=b""):
    """Runs the command as `ulimit -v` would."""

    def set_limit():
        resource.setrlimit(resource.RLIMIT_AS, (limit, limit))

    options = dict(input=stdin, capture_output=True, timeout=PATIENCE, preexec_fn=set_limit)
    return subprocess.run([BINARY, *args], **options)


@pytest.fixture(scope="module")
def floor():
    """The least address space in which the program starts."""
    for limit in range(16 * MIB, 512 * MIB, 4 * MIB):
        if under(limit, "--version").returncode == 0:
            return limit
    pytest.skip("a sanitizer needs the whole address space")


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    index = Index(tmp_path_factory.mktemp("large") / "index")
    index.add({id: f"common {text}" for id, text in made_up_texts(20_000, 30).items()})
    return index


@pytest.mark.parametrize("command", ["add", "stream", "session", "duplicates", "check"])
def test_running_out_is_a_plain_error(floor, large, tmp_path, command):
    records = json_lines({"id": i, "text": t} for i, t in made_up_texts(5000, 100).items())
    codes = []
    for limit in range(floor + 4 * MIB, 1024 * MIB, 8 * MIB):
        new = tmp_path / str(limit)
        args, stdin = {
            "add": (["add", new, "-", "--format", "jsonl"], records),
            "stream": (["add", new, "-", "--stream", "--unless-similar", "0.9"], records),
            "session": (["query", large.path], json_lines([{"id": "1", "k": 5000}] * 20)),
        }.get(command, ([command, large.path], b""))
        done = under(limit, *args, "--threads", "2", stdin=stdin)
        codes.append(done.returncode)
        if done.returncode == 0:
            break
        assert b"error: " in done.stderr and b"damaged" not in done.stderr
    assert set(codes) == {0, 1}


def test_large_answers_are_not_held_all_at_once(floor, large):
    requests = json_lines([{"text": "common", "k": 50_000}] * 250)
    done = under(floor + 400 * MIB, "query", large.path, "--threads", "2", stdin=requests)
    replies = done.stdout.splitlines()
    assert (done.returncode, len(replies), len(set(replies))) == (0, 250, 1)
    assert replies[0].count(b'"id"') == 20_000


def test_the_budget_changes_no_result(large):
    small = large.text("neighbors", "-k", "3", "--memory", "16M")
    assert small == large.text("neighbors", "-k", "3")


@pytest.mark.parametrize("size, words", [("1M", "16"), ("lots", "512M"), ("-1G", "512M")])
def test_a_wrong_size_is_explained(news, size, words):
    assert words in refusal("stats", news.path, f"--memory={size}")
