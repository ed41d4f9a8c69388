"""Each route that reads, beside its command."""

import time

import jsonschema
import pytest
from driver import PATIENCE, SAMPLE, Index, json_lines, run
from server import Server, document_path

REQUESTS = [
    {"id": "weather-3", "k": 3, "distinct": 0.8, "same": "label", "expand": True, "explain": True},
    {"title": "kimchi fried rice", "recent": "date:9d", "now": "2025-06-01", "fields": ["date"]},
    {"text": "the of", "request_id": [1]},
    {"id": {"space-1": 1, "space-2": -0.5}, "measure": "euclidean"},
    {"record": {"title": "Mars"}, "where": "label=space", "offset": 1},
]


@pytest.fixture(scope="module")
def server(news):
    with Server(news.path) as running:
        yield running


def test_a_query_is_answered_as_in_a_session(server, news):
    requests = [*REQUESTS, {"id": "nothing", "request_id": 7}, {"k": 0}]
    expected = news.all("query", stdin=json_lines(requests))
    replies = [server.call("POST", "/query", request) for request in requests]
    assert [reply.body for reply in replies] == expected == server.ok("POST", "/query", requests)
    assert [reply.status for reply in replies] == [200] * len(REQUESTS) + [404, 400]
    assert server.ok("POST", "/query", []) == []


def test_a_plain_text_is_a_query_only_where_it_is_meant(server, news):
    expected = news.one("query", "--text", "ice on Mars")
    assert server.ok("POST", "/query", b"ice on Mars", {"Content-Type": "text/plain"}) == expected
    assert server.ok("POST", "/query", ["ice on Mars"]) == [expected]
    plain = {"Content-Type": "text/plain;charset=UTF-8"}
    assert server.ok("POST", "/query", b"[ice] on Mars", plain) == expected
    assert server.ok("POST", "/query", b'[\n {"text": "ice on Mars"}]', plain) == [expected]
    for body in ("ice".encode("utf-16-le"), b'{"text": "ice", "k": 1, "k": 2}'):
        assert server.call("POST", "/query", body, plain).code == (400, "invalid_argument")
    for body in (b"text=ice", b"", b'{"text": ', b"[1", b'{"text": "\xff"}'):
        assert server.call("POST", "/query", body).code == (400, "invalid_argument")


def test_classify(server, news):
    text = "a late goal won the cup"
    expected = news.one("classify", "--text", text, "--explain")
    assert server.ok("POST", "/classify", {"text": text, "explain": True}) == expected
    good, none, bad = server.ok("POST", "/classify", [text, "zzz", {"text": text, "expand": True}])
    assert (good["label"], none["label"], bad["error"]["code"]) == (
        "football",
        None,
        "invalid_argument",
    )


def test_a_document_stats_and_eval(server, news):
    assert server.ok("GET", "/documents/space-1") == news.one("get", "space-1")
    vector = news.one("get", "space-1", "--vector", "--weighting", "count")
    assert server.ok("GET", "/documents/space-1", vector="true", weighting="count") == vector
    assert server.call("GET", "/documents/nothing").code == (404, "not_found")
    assert server.ok("GET", "/stats") == news.one("stats")
    assert server.ok("GET", "/eval", k=3, expand="") == news.one("eval", "-k", "3", "--expand")
    assert server.ok("GET", "/labels")["labels"]["space"] == 6


def all_pages(server, path, key, **parameters):
    items, offset = [], 0
    while offset is not None:
        page = server.ok("GET", path, offset=offset, limit=2, **parameters)
        items, offset = items + page[key], page["next"]
    assert page["total"] == len(items) > 2
    return items


def test_duplicates_in_pages(server, news):
    flags = ("duplicates", "--min-score", "0.15", "--fields", "date")
    asked = {"min_score": 0.15, "fields": "date"}
    assert all_pages(server, "/duplicates", "groups", **asked) == news.all(*flags)
    assert all_pages(server, "/duplicates", "pairs", pairs="true", **asked) == news.all(
        *flags, "--pairs"
    )
    assert server.call("GET", "/duplicates", min_score=2).code == (400, "invalid_argument")


def test_a_list_of_documents(server, news):
    listed = all_pages(server, "/documents", "documents", where="label=space")
    assert [one["id"] for one in listed] == news.text("ids", "--where", "label=space").split()
    found = server.ok("GET", "/documents", title="LAND")["documents"]
    assert [one["id"] for one in found] == ["space-3", "space-4"]


def test_a_long_job_can_be_polled_and_keeps_to_its_commit(index):
    index.add({"a": "ice", "b": "ice"})
    with Server(index.path) as server:
        reply = server.call("GET", "/duplicates", progress="true")
        assert reply.status == 202
        commit = reply.body["commit"]
        index.add({"c": "ice"})
        while reply.status == 202:
            time.sleep(0.01)
            reply = server.call("GET", "/duplicates", progress="true", commit=commit)
        assert reply.body["groups"] == [{"ids": ["a", "b"]}]
        assert server.ok("GET", "/duplicates")["groups"] == [{"ids": ["a", "b", "c"]}]
        assert server.call("GET", "/duplicates", min_score=1, commit=commit).code == (
            409,
            "aborted",
        )


def test_polled_results_do_not_push_each_other_out(server):
    waiting, deadline = {0.51, 0.52, 0.53, 0.54, 0.55, 0.56}, time.monotonic() + PATIENCE
    while waiting:
        assert time.monotonic() < deadline
        for score in sorted(waiting):
            if server.call("GET", "/duplicates", progress="true", min_score=score).status == 200:
                waiting.remove(score)
            time.sleep(0.05)


def test_so_can_one_that_depends_on_the_time(server):
    deadline = time.monotonic() + PATIENCE
    while server.call("GET", "/duplicates", progress="true", where="date<now-1d").status == 202:
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_each_of_its_results_has_its_own_name(server):
    first, second = (server.ok("GET", "/duplicates", where="date<now") for _ in range(2))
    assert first["commit"] != second["commit"]
    assert server.ok("GET", "/duplicates", where="date<now", commit=first["commit"]) == first


def test_a_key_that_few_have_is_suggested(index):
    index.add([*({"id": n, "text": "ice"} for n in range(300)), {"text": "fog", "section": "a"}])
    with Server(index.path) as server:
        error = server.call("POST", "/query", {"text": "ice", "where": "sectoin=a"}).body["error"]
    assert error["message"].endswith('Keys in use: "id", "section"')


def test_any_id_has_an_address(index):
    names = ["a/b.txt", "100% + ?#&", "한글", "x" * 4096]
    index.add(dict.fromkeys(names, "ice"))
    with Server(index.path) as server:
        assert [server.ok("GET", document_path(id))["id"] for id in names] == names
        assert server.ok("GET", "/documents/a/b.txt")["id"] == "a/b.txt"
        assert server.call("GET", "/documents/100%").status == 400


def test_it_follows_commits_a_reindex_a_restore_and_a_loss(tmp_path):
    index = Index(tmp_path / "index")
    index.one("add", SAMPLE / "articles.jsonl")
    index.one("backup", tmp_path / "backups")
    with Server(index.path) as server:

        def agrees():
            asked = index.one("query", "--text", "landing rockets")
            return (
                server.ok("POST", "/query", {"text": "landing rockets"}) == asked and asked["hits"]
            )

        index.add({"new": "landing rockets"})
        assert agrees()[0]["id"] == "new"
        index.one("reindex", "--chars", "4")
        assert len(agrees()) > 2
        index.path.rename(tmp_path / "aside")
        assert server.call("GET", "/documents/new").code == (503, "unavailable")
        run("restore", tmp_path / "backups", index.path)
        assert agrees() is not False
        assert server.call("GET", "/documents/new").status == 404


def test_the_description_is_sound_and_every_route_of_it_exists(server):
    components = server.description["components"]
    for schema in components["schemas"].values():
        jsonschema.Draft202012Validator.check_schema(schema)
    for path, operations in server.description["paths"].items():
        for method in operations:
            reply = server.call(method.upper(), path.replace("{id}", "space-1"))
            assert reply.status in (200, 400, 403)
    assert server.call("GET", "/nothing").code == (404, "not_found")
    wrong = server.call("GET", "/query")
    assert (wrong.status, wrong.headers["Allow"]) == (405, "POST")
    assert server.call("HEAD", "/stats")[:2] == (200, "")
