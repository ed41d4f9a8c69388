"""salvage, and the advice that leads to it."""

import json
import time

import pytest
from driver import Conversation, Index, files_of, json_lines, made_up_texts, run

TEXTS = made_up_texts(3000, 100)


@pytest.fixture
def stocked(index):
    index.add(TEXTS)
    return index


def salvage(index, code):
    before = files_of(index.path)
    done = run("salvage", index.path, code=code)
    assert files_of(index.path) == before
    return [json.loads(line) for line in done.stdout.splitlines()], done.stderr


def delete(index, patterns):
    for pattern in patterns.split():
        for path in index.path.glob(pattern):
            path.unlink()


def test_a_sound_index_gives_its_export(news):
    saved, _ = salvage(news, code=0)
    assert sorted(saved, key=str) == sorted(news.all("export"), key=str)


def test_a_flipped_byte_costs_one_page(stocked, tmp_path):
    table = max(stocked.path.rglob("*.sst"), key=lambda path: path.stat().st_size)
    data = bytearray(table.read_bytes())
    data[len(data) // 4] ^= 1
    table.write_bytes(data)
    assert "salvage" in run("check", stocked.path, code=1).stderr

    saved, report = salvage(stocked, code=1)
    lost = set(TEXTS) - {document["id"] for document in saved}
    assert 0 < len(lost) < 200
    assert {line[6:] for line in report.splitlines() if line.startswith("lost: ")} == lost
    fresh = Index(tmp_path / "fresh")
    fresh.add(saved)
    assert fresh.texts() == {id: text for id, text in TEXTS.items() if id not in lost}


@pytest.mark.parametrize("lost", ["DOCSIM", "db/MANIFEST-*", "db/CURRENT", "DOCSIM db/MANIFEST-*"])
def test_no_document_needs_the_bookkeeping(stocked, lost):
    stocked.add({"1": "a later text"}, "--replace")
    stocked.one("remove", "2")
    expected = stocked.texts()
    delete(stocked, lost)
    assert "salvage" in run("export", stocked.path, code=1).stderr
    saved, _ = salvage(stocked, code=0)
    assert {document["id"]: document["text"] for document in saved} == expected


def test_a_lost_last_commit_is_noticed_without_the_bookkeeping(stocked):
    stocked.one("remove", "2")
    max(stocked.path.glob("db/*.sst")).unlink()
    delete(stocked, "DOCSIM db/MANIFEST-*")
    assert "last commit" in salvage(stocked, code=1)[1]


def test_a_killed_add_replaces_no_acknowledged_text(fruit):
    expected, tables = fruit.texts(), set(fruit.path.glob("db/*.sst"))
    texts = {"A": "never committed"} | made_up_texts(20_000, 100)
    with Conversation("add", fruit.path, "-", "--format=jsonl", "--replace", "--memory=16M") as add:
        add.send(json_lines({"id": id, "text": text} for id, text in texts.items()))
        while set(fruit.path.glob("db/*.sst")) <= tables:
            time.sleep(0.01)
    delete(fruit, "DOCSIM db/MANIFEST-*")
    saved, report = salvage(fruit, code=1)
    assert {d["id"]: d["text"] for d in saved if d["id"] in expected} == expected
    assert "never to have finished" in report


def test_a_manifest_without_current_still_tells_of_a_lost_commit(index):
    index.add({str(n): f"text {n}" for n in range(20)})
    index.one("remove", "2")
    for lost in (index.path / "DOCSIM", index.path / "db/CURRENT", max(index.path.rglob("*.sst"))):
        lost.unlink()
    assert "last commit cannot be read" in run("salvage", index.path, code=1).stderr
