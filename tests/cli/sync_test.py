"""Keeping an index in step with a site or an export: sync, update, and which file is which."""

import gzip
import json
import os
import random
import subprocess

import pytest
from driver import BINARY, PATIENCE, SAMPLE, Index, files_of, ids, json_lines, run


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = tmp_path / "site"
    (folder / "sea").mkdir(parents=True)
    (folder / "sea/a.md").write_text("---\ntitle: Storm\ndate: 2024-01-02\ntags: [x]\n---\nwaves")
    (folder / "b.md").write_text("---\ntitle: Bread\ndate: 2024-01-03\ntags: [y]\n---\nflour")
    return folder


def stored_ids(index, *flags):
    return sorted(ids(index.all("ids", *flags)))


def sync(index, records, *flags, **options):
    return run(
        "sync",
        index.path,
        "-",
        "--format",
        "jsonl",
        "--json",
        *flags,
        stdin=json_lines(records),
        **options,
    )


def changes(summary):
    return [summary[key] for key in ("added", "replaced", "unchanged", "removed")]


def test_pages_are_alike_only_by_their_content(index, site):
    frame = "<title>{}</title><nav>Home About</nav><p>{}</p><footer>Copyright</footer>"
    (site / "c.html").write_text(frame.format("Zebra", "stripes"))
    (site / "d.html").write_text(frame.format("Moon", "craters"))
    index.one("add", "site")
    assert (
        index.cosine("site/sea/a.md", "site/b.md")
        == index.cosine("site/c.html", "site/d.html")
        == 0
    )
    assert ids(index.hits("--text", "zebra")) == ["site/c.html"]
    assert stored_ids(index, "--where", "tags=x and date<2024-01-03") == ["site/sea/a.md"]


def test_one_file_is_one_document_however_it_is_typed(index, site, tmp_path):
    index.one("add", "site")
    before = index.all("export")
    (tmp_path / "link").symlink_to(site)
    (site / "latest.md").symlink_to("b.md")
    for path, folder in ((site, "/"), ("link", "."), ("../site/.", site), (".", site)):
        assert changes(index.one("sync", path, cwd=folder)) == [0, 0, 2, 0]
    index.one("reindex")
    (site / "b.md").write_text("yeast")
    assert "--replace" in index.refusal("add", site / "latest.md")
    index.one("add", site / "latest.md", "--replace")
    assert index.all("export") == [before[1], {"id": "site/b.md", "title": "b", "text": "yeast"}]
    assert not any(
        str(tmp_path).encode() in (data or b"") for data in files_of(index.path).values()
    )


def test_a_file_is_known_without_its_origin_but_another_is_not_taken_for_it(index, site, tmp_path):
    index.one("add", "site")
    copy = Index(tmp_path / "copy")
    copy.add(index.all("export"))
    assert copy.one("add", site)["added"] == 0
    (tmp_path / "other/site").mkdir(parents=True)
    (tmp_path / "other/site/b.md").write_text("another")
    assert index.one("add", tmp_path / "other/site", "--replace", cwd="other")["added"] == 1


def test_sync_follows_edits_renames_and_deletions(index, site):
    assert changes(index.one("sync", "site")) == [2, 0, 0, 0]
    commit = index.one("stats")["commit"]
    assert changes(index.one("sync", "site")) == [0, 0, 2, 0]
    (site / "b.md").rename(site / "c.md")
    (site / "sea/a.md").write_text("waves")
    plan = index.one("sync", "site", "--dry-run")
    assert index.one("stats")["commit"] == commit
    assert [plan.pop(key) for key in ("added_ids", "replaced_ids", "ids")] == [
        ["site/c.md"],
        ["site/sea/a.md"],
        ["site/b.md"],
    ]
    assert {**index.one("sync", "site"), "dry_run": True} == plan
    assert stored_ids(index) == ["site/c.md", "site/sea/a.md"]
    assert index.one("stats")["keys"] == {"title": 2, "label": 1, "date": 1, "tags": 1}


def test_two_files_never_share_an_id(index, site, tmp_path):
    index.one("sync", "site")
    (tmp_path / "other/site").mkdir(parents=True)
    (tmp_path / "other/site/b.md").write_text("another")
    assert index.one("sync", "../site", "site", cwd="other")["documents"] == 3


def test_what_is_passed_over_is_kept_under_any_spelling(index, site, tmp_path):
    (site / "c.md").write_text("stays")
    index.one("sync", "site")
    (site / "sea").rename(tmp_path / "moved")
    (site / "sea").symlink_to(tmp_path / "moved")
    assert index.one("sync", site)["removed"] == 0


def test_patterns_choose_among_a_folders_files(index, site):
    (site / "sea/data.csv").write_text("year,n\n2024,1\n")
    assert "--include" in index.refusal("sync", "site")
    assert index.one("sync", "site", "--include", "*.md")["documents"] == 2
    assert index.one("sync", "site", "--exclude", "sea/")["documents"] == 1


def test_a_dry_run_makes_no_index(index, site):
    assert index.one("sync", "site", "--dry-run")["documents"] == 2
    assert not index.path.exists()


def test_a_missing_or_empty_input_changes_nothing(index, site, tmp_path):
    index.one("sync", "site")
    (tmp_path / "none").mkdir()
    for name, content in (
        ("a.csv", "id,text\n"),
        ("a.json", "[]"),
        ("a.md", ""),
        ("a.jsonl", "{"),
        ("b.json", '{"description": "Too many requests"}'),
    ):
        (tmp_path / name).write_text(content)
    for path in ("gone", "none", "a.csv", "a.json", "a.md", "a.jsonl", "b.json"):
        assert (
            path
            in run(
                "sync", index.path, "site/b.md", path, "--skip-bad", "--set", "k=v", code=2
            ).stderr
        )
    for flags in (["--limit", "1"], ["--stream"], ["--unless-similar", "0.9"]):
        assert flags[0] in index.refusal("sync", "site/b.md", *flags)
    assert len(stored_ids(index)) == 2


@pytest.mark.parametrize("content", [b"---\na: [\n---", b"caf\xe9", b"\0\1\2\3", None])
def test_a_page_that_is_passed_over_keeps_its_document(index, site, content):
    (site / "c.md").write_text("stays")
    index.one("sync", "site")
    (site / "sea/a.md").unlink()
    (site / "b.md").unlink()
    (site / "b.md").symlink_to("nowhere") if content is None else (site / "b.md").write_bytes(
        content
    )
    index.one("sync", site, "--skip-bad")
    assert stored_ids(index) == ["site/b.md", "site/c.md"]


def test_a_record_whose_id_is_not_known_stops_all_removal(index):
    index.add({"a": "x", "b": "y", "c": "z"})
    done = sync(index, [{"id": "a", "text": "new"}, ["b"]], "--skip-bad")
    assert changes(json.loads(done.stdout)) == [0, 1, 0, 0]
    assert "nothing was removed" in done.stderr
    sync(index, [{"id": "a", "text": "new"}, {"id": "b"}], "--skip-bad")
    assert index.texts() == {"a": "new", "b": "y"}


def test_an_input_that_repeats_an_id_settles(index):
    records = [{"id": "a", "text": "x"}, {"id": "a", "text": "y"}]
    sync(index, records)
    commit = index.one("stats")["commit"]
    assert changes(json.loads(sync(index, records).stdout)) == [0, 0, 2, 0]
    assert (index.one("stats")["commit"], index.texts()) == (commit, {"a": "y"})


def test_sync_of_a_part_leaves_the_rest_alone(index):
    index.add({"own": "x"})
    wire = ["--set", "source=wire", "--where", "source=wire"]
    sync(index, [{"id": "a", "text": "x"}, {"id": "b", "text": "y"}], *wire)
    sync(index, [{"id": "b", "text": "y"}], *wire)
    assert "outside" in sync(index, [{"id": "own", "text": "x"}], *wire, code=2).stderr
    assert "does not meet" in sync(index, [{"id": "c", "text": "x"}], *wire[2:], code=2).stderr
    assert (
        "sorce" in sync(index, [{"id": "c", "text": "x"}], "--where", "not sorce=a", code=2).stderr
    )
    assert stored_ids(index) == ["b", "own"]


def test_update_changes_names_and_fields_and_their_terms(index):
    index.add(
        [{"id": key, "text": "x", "m": {"n": 1}, "draft": True} for key in "abc"], "--tags", "kind"
    )
    assert index.one(
        "update", "a", "b", "--set", "title=Zebra", "--set", "kind=k", "--unset", "draft"
    ) == {"updated": 2, "documents": 3}
    assert index.one("get", "a") == {
        "id": "a",
        "title": "Zebra",
        "text": "x",
        "m": {"n": 1},
        "kind": "k",
    }
    assert (
        ids(index.hits("--record", '{"kind": "k"}'))
        == ids(index.hits("--text", "zebra"))
        == ["a", "b"]
    )
    assert index.one("update", "--where", "m.n=1", "--set", "kind=k")["updated"] == 1
    before = index.one("stats")
    for wrong in (
        "a --set text=y",
        "a --unset id",
        "a",
        "--set k=v",
        "a nope --set k=v",
        "a --unset drft",
        "a --set m.n=2",
        "a --set k=v --unset k",
    ):
        index.refusal("update", *wrong.split())
    assert index.one("stats") == before


def test_random_syncs_and_updates_equal_a_fresh_index(index, tmp_path):
    rng, model, settings = random.Random(3), {}, ["--tags", "part", "--weight", "note=2"]

    def record(part):
        words = [f"w{rng.randrange(30)}" for _ in range(4)]
        return {
            "id": f"{part}{rng.randrange(25)}",
            "text": " ".join(words[:3]),
            "part": part,
            **rng.choice([{}, {"note": words[3]}]),
        }

    for step in range(25):
        if step % 3 == 2:
            chosen = rng.sample(sorted(model), 3)
            index.one("update", *chosen, "--set", f"note=w{step}")
            model.update({key: {**model[key], "note": f"w{step}"} for key in chosen})
        else:
            part = rng.choice("pq")
            records = [
                one for one in model.values() if one["part"] == part and rng.random() < 0.7
            ] + [record(part) for _ in range(8)]
            sync(index, records, "--where", f"part={part}", *settings)
            model = {key: one for key, one in model.items() if one["part"] != part} | {
                one["id"]: one for one in records
            }
        assert {one["id"]: one for one in index.all("export")} == model
    fresh = Index(tmp_path / "fresh")
    fresh.add(list(model.values()), *settings)
    assert json.loads(index.text("neighbors", "--keyed")) == json.loads(
        fresh.text("neighbors", "--keyed")
    )
    assert index.one("stats")["keys"] == fresh.one("stats")["keys"]
    assert index.one("check") == {"ok": True}


def test_a_sites_data_file_is_one_object(news):
    flags = ["-k", "2", "--fields", "date"]
    assert json.loads(news.text("neighbors", "--keyed", *flags)) == {
        line["id"]: line["hits"] for line in news.all("neighbors", *flags)
    }


def test_a_newline_after_gzip_and_a_non_blocking_pipe_are_read(index):
    source, sink = os.pipe()
    os.set_blocking(source, False)
    command = [BINARY, "add", index.path, "-", "--stream"]
    with subprocess.Popen(command, stdin=source, stdout=subprocess.PIPE) as process:
        for line in (SAMPLE / "articles.jsonl").read_bytes().splitlines(keepends=True)[:2]:
            os.write(sink, gzip.compress(line) + b"\n")
            assert b"added" in process.stdout.readline()
        os.close(sink)
        assert process.wait(PATIENCE) == 0
