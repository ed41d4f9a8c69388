"""add, remove, and the care of an index."""

import json
import resource

import pytest
from driver import SAMPLE, STEMS, Conversation, Index, ids, refusal, run, values


def test_add_counts_each_outcome(fruit):
    records = [
        {"id": "A", "text": "apple banana"},
        {"id": "B", "text": "apple cherry", "title": "Cherries"},
        {"id": "C", "text": ""},
    ]
    expected = dict(added=1, replaced=1, unchanged=1, skipped=0, empty=1, documents=3)
    assert fruit.add(records) == expected


def test_add_says_which_columns_it_used(index):
    summary = index.text("add", SAMPLE / "films.csv")
    assert "Added 10 documents" in summary
    assert "text from overview" in summary


def test_columns_set_and_limit(index, tmp_path):
    table = tmp_path / "table.csv"
    table.write_text("key,name,kind,plot\n007,Spy,film,secret agent\n8,Other,film,more\n")
    columns = ("--id", "key", "--title", "name", "--label", "kind", "--text", "plot")
    index.one("add", table, *columns, "--set", "from=a=b", "--limit", "1")
    assert index.all("export") == [
        {"id": "007", "title": "Spy", "label": "film", "text": "secret agent", "from": "a=b"}
    ]


def test_a_bad_record_adds_nothing_unless_skipped(fruit, tmp_path):
    feed = tmp_path / "feed.jsonl"
    feed.write_text('{"id": "C", "text": "fig"}\n{"id": \n{"id": "A", "text": "other"}\n')
    assert "feed.jsonl" in fruit.refusal("add", feed)
    assert fruit.one("stats")["documents"] == 2
    done = run("add", fruit.path, feed, "--skip-bad", "--json")
    summary = json.loads(done.stdout)
    assert (summary["added"], summary["skipped"]) == (1, 2)
    assert done.stderr.count("warning: skipped") == 2


def test_a_failed_first_add_leaves_no_index(index):
    assert "missing.csv" in index.refusal("add", "missing.csv")
    assert not index.path.exists()


def test_other_settings_are_refused(fruit):
    assert "sklearn" in fruit.refusal("add", SAMPLE / "films.csv", "--preset", "bow")


@pytest.mark.skipif(STEMS, reason="this build has a stemmer")
def test_a_build_without_a_stemmer_says_so(index):
    done = run("add", index.path, SAMPLE / "films.csv", "--stem", "english", code=1)
    assert "has no stemmer, which --stem english needs" in done.stderr
    assert not index.path.exists()


@pytest.mark.skipif(not STEMS, reason="this build has no stemmer")
def test_settings_are_stored(index, tmp_path):
    words = tmp_path / "words.txt"
    words.write_text("the\n")
    index.add({"a": "the dogs ran"}, "--stop-words", words, "--stem", "english", "--ngrams", "2")
    assert index.one("stats")["settings"] == dict(
        preset="standard",
        stop_words=["the"],
        stem="english",
        ngrams=2,
        chars=0,
        strip_accents=False,
        weight={"text": 1, "title": 1},
        tags={},
        weighting="log-tfidf",
    )
    assert sorted(index.one("tokens", "--text", "the dogs ran")["terms"]) == [
        "dog",
        "dog ran",
        "ran",
    ]


def test_remove_is_all_or_nothing(fruit):
    assert "--missing-ok" in fruit.refusal("remove", "A", "nothing")
    assert fruit.one("remove", "A", "A", "nothing", "--missing-ok") == dict(removed=1, documents=1)


def test_remove_by_condition_after_a_dry_run(index):
    index.one("add", SAMPLE / "articles.jsonl")
    where = ("--where", "date<2025-02-01", "--where", "label=weather")
    plan = index.one("remove", *where, "--dry-run")
    assert (sorted(plan["ids"]), plan["documents"]) == (["weather-1", "weather-2"], 28)
    assert index.one("remove", *where) == {"removed": 2, "documents": 28}


def test_any_string_can_be_an_id(index):
    odd = ["[a,b]", "-5", "++", "%%", "a b", "--json", "--", "--where="]
    index.add(dict.fromkeys(odd, "words"))
    for name in odd:
        assert sorted(ids(index.hits("--id", name))) == sorted(set(odd) - {name})
    assert index.one("remove", *odd[:5], "--", *odd[5:]) == {"removed": 8, "documents": 0}


def test_remove_takes_very_many_ids(index):
    names = [str(n) for n in range(30_000)]
    index.add(dict.fromkeys(names, "words"))
    assert index.one("remove", *names) == {"removed": 30_000, "documents": 0}


def test_a_second_writer_gives_up_after_its_wait(fruit):
    with Conversation("add", fruit.path, "-", "--format", "jsonl") as writer:
        writer.hold_the_lock()
        done = run("remove", fruit.path, "A", "--wait", "0.05", code=1)
        assert str(writer.process.pid) in done.stderr
    assert fruit.one("stats")["documents"] == 2


def test_export_reads_back(news, index):
    documents = news.all("export")
    index.add(documents)
    assert sorted(index.all("export"), key=str) == sorted(documents, key=str)
    assert index.hits("--id", "space-1") == news.hits("--id", "space-1")


def test_backup_and_restore(fruit, tmp_path):
    folder = tmp_path / "backups"
    first = fruit.one("backup", folder)
    assert (first["number"], first["documents"]) == (1, 2)
    fruit.one("remove", "A")
    second = fruit.one("backup", folder)
    assert values("backups", folder, "--verify") == [first, second]

    assert "--replace" in refusal("restore", folder, fruit.path)
    assert values("restore", folder, fruit.path, "--backup", "1", "--replace") == [first]
    assert ids(fruit.hits("--id", "B")) == ["A"]
    values("restore", folder, tmp_path / "copy")
    assert ids(Index(tmp_path / "copy").all("export")) == ["B"]

    third = fruit.one("backup", folder, "--keep", "1")
    assert values("backups", folder) == [third]


def test_compact_and_check(fruit):
    fruit.one("remove", "A")
    assert fruit.one("compact")["documents"] == 1
    assert fruit.one("check") == {"ok": True}
    for table in fruit.path.rglob("*.sst"):
        table.unlink()
    assert "restore" in run("check", fruit.path, code=1).stderr.lower()


def test_a_removal_needs_no_room_for_the_merge_that_it_starts(index):
    index.add({str(n): " ".join(f"w{n * i % 500}" for i in range(300)) for n in range(1000)})

    def limit_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    assert index.one("remove", *map(str, range(300)), preexec_fn=limit_size)["documents"] == 700
    index.text("check")


def test_a_removal_by_condition_can_be_repeated(fruit):
    fruit.add([{"id": "C", "text": "plum", "old": "yes"}])
    assert fruit.one("remove", "--where", "old=yes")["removed"] == 1
    assert fruit.one("remove", "--where", "old=yes")["removed"] == 0
    assert '"olde"' in fruit.refusal("remove", "--where", "not olde=yes")
    assert fruit.one("remove", "--where", "not olde=yes", "--missing-ok")["removed"] == 0


def test_replace_leaves_nothing_of_the_old_record(index):
    index.add([{"id": "a", "title": "T", "text": "storm", "email": "x@example.org"}])
    plain = {"id": "a", "text": "storm"}
    assert index.add([plain])["unchanged"] == 1
    assert index.add([plain], "--replace")["replaced"] == 1
    assert index.all("export") == [plain]
    assert index.add([plain], "--replace")["unchanged"] == 1


def test_a_record_without_an_id_is_not_relabelled_by_accident(index, tmp_path):
    for name in ("good.csv", "bad.csv"):
        (tmp_path / name).write_text("text\nit was a film\n")
    index.one("add", tmp_path / "good.csv", "--set", "label=pos")
    again = ("add", tmp_path / "bad.csv", "--set", "label=neg")
    assert "--replace" in index.refusal(*again)
    assert index.one("export")["label"] == "pos"
    assert index.one(*again, "--replace")["replaced"] == 1
    assert index.one("export")["label"] == "neg"
