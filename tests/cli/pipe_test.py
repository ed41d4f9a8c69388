"""The session on a pipe."""

import pytest
from driver import Conversation, ids, json_lines, values


def test_keys_are_the_flags(news):
    cases = [
        ({"id": "space-1", "k": 2}, ["--id", "space-1", "-k", "2"]),
        ({"id": ["space-1", "space-2"]}, ["--id", "space-1", "--id", "space-2"]),
        (
            {"title": "kimchi fried rice", "explain": True, "fields": ["date", "text"]},
            ["--title", "kimchi fried rice", "--explain", "--fields", "date,text"],
        ),
        (
            {"text": "rain", "min_score": 0.03, "measure": "jaccard", "where": "date>2025-02-01"},
            ["--text=rain", "--measure=jaccard", "--min-score=0.03", "--where=date>2025-02-01"],
        ),
        (
            {"text": "storm", "max_distance": 6, "measure": "euclidean", "weighting": "count"},
            ["--text=storm", "--max-distance=6", "--measure=euclidean", "--weighting=count"],
        ),
    ]
    replies = news.all("query", stdin=json_lines(request for request, _ in cases))
    assert replies == [news.one("query", *flags) for _, flags in cases]
    assert all(reply["hits"] for reply in replies)


def test_flags_are_the_defaults(news):
    requests = [{}, {"k": 1}, {"measure": "euclidean"}, {"k": None, "measure": "euclidean"}]
    stdin = json_lines({"id": "space-1", **request} for request in requests)
    replies = news.all("query", "-k", "2", "--min-score", "0.01", stdin=stdin)
    assert [len(reply["hits"]) for reply in replies] == [2, 1, 2, 10]


@pytest.mark.parametrize("where", [None, [], "id exists", "label=space or label=football"])
def test_a_request_cannot_lift_the_sessions_condition(news, where):
    request = {"text": "Mars", "where": where, "k": 30, "measure": "euclidean"}
    reply = news.one("query", "--where", "label=football", stdin=json_lines([request]))
    assert {hit["label"] for hit in reply["hits"]} == {"football"}


def test_a_document_outside_the_sessions_condition_shows_no_words(news):
    requests = json_lines([{"id": "space-1"}, {"id": "space-1", "explain": True}])
    plain, explained = news.all("query", "--where", "label=weather", stdin=requests)
    assert {hit["label"] for hit in plain["hits"]} == {"weather"}
    assert explained["error"]["code"] == "invalid_argument"


def test_a_session_with_a_wrong_condition_does_not_start(news):
    assert '"label"' in news.refusal("query", "--where", "lable=space", stdin=b"Mars\n")


def test_suggested_titles_keep_to_the_sessions_condition(news):
    stdin = json_lines([{"title": "Kimchi fried ric"}])
    assert "Kimchi fried rice" in news.one("query", stdin=stdin)["error"]["message"]
    bound = news.one("query", "--where", "label=football", stdin=stdin)
    assert "Kimchi fried rice" not in bound["error"]["message"]


def test_a_request_cannot_name_a_file(fruit, tmp_path):
    (tmp_path / "private.txt").write_text("banana")
    request = {"file": str(tmp_path / "private.txt"), "explain": True}
    reply = fruit.one("query", stdin=json_lines([request]))
    assert list(reply) == ["error"]
    assert "cannot name a file" in reply["error"]["message"]


def test_a_requests_id_comes_back(fruit):
    requests = [{"id": "A", "request_id": {"n": [1]}}, {"request_id": "x", "k": 0}, {"id": "A"}]
    good, bad, plain = fruit.all("query", stdin=json_lines(requests))
    assert good == {"request_id": {"n": [1]}, **plain}
    assert (bad["request_id"], bad["error"]["code"]) == ("x", "invalid_argument")


def test_every_line_gets_one_reply(fruit):
    stdin = b'\xef\xbb\xbf {"id": "A"}\r\n\nbanana\r\n["cherry"]\n  \ncherry'
    replies = fruit.all("query", stdin=stdin)
    assert [ids(reply["hits"]) for reply in replies] == [["B"], [], ["A"], ["B"], [], ["B"]]


def test_a_number_is_an_id(index):
    index.add({"7": "same words", "007": "same words"})
    assert ids(index.one("query", stdin=b'{"id": 7}')["hits"]) == ["007"]


@pytest.mark.parametrize(
    "line, code, words",
    [
        (b'{"id": "nothing"}', "not_found", "nothing"),
        (b'{"id": "A", "min_scor": 1}', "invalid_argument", "min_score"),
        (b'{"id": "A", "k": 0}', "invalid_argument", "at least 1"),
        (b'{"id": "A", "k": 1.5}', "invalid_argument", "whole number"),
        (b'{"id": "A", "explain": 1}', "invalid_argument", "true or false"),
        (b'{"id": "A", "measure": "near"}', "invalid_argument", "cosine"),
        (b'{"id": "A", "text": "fig"}', "invalid_argument", "either"),
        (b'{"id": [{}]}', "invalid_argument", "string"),
        (b'{"id": {"A": "1"}}', "invalid_argument", "weight"),
        (b'{"id": {"A": 1, "A": 2}}', "invalid_argument", "twice"),
        (b'{"id": {"A": -1}}', "invalid_argument", "above 0"),
        (b'{"id": "A", "recent": "date"}', "invalid_argument", "date:30d"),
        (b'{"id": 1.50}', "invalid_argument", "quotes"),
        (b"{}", "invalid_argument", "either"),
        (b'{"id": "A"} more', "invalid_argument", "JSON"),
        (b'{"id": "A", "where": "a!=b or c"}', "invalid_argument", "not a in"),
        (b"caf\xe9", "invalid_argument", "UTF-8"),
    ],
)
def test_a_bad_request_does_not_end_the_session(fruit, line, code, words):
    before, bad, after = fruit.all("query", stdin=b"banana\n" + line + b"\ncherry\n")
    assert bad["error"]["code"] == code
    assert words in bad["error"]["message"]
    assert (ids(before["hits"]), ids(after["hits"])) == (["A"], ["B"])


def test_an_endless_line_is_refused(fruit):
    bad, after = fruit.all("query", stdin=b"x" * (65 << 20) + b"\ncherry\n")
    assert "64 MiB" in bad["error"]["message"]
    assert ids(after["hits"]) == ["B"]


@pytest.mark.parametrize("threads", ["1", "4"])
def test_replies_keep_their_order(news, threads):
    expected = news.all("neighbors") * 100
    stdin = json_lines({"id": line["id"]} for line in expected)
    replies = news.all("query", "--threads", threads, stdin=stdin)
    assert replies == [{"hits": line["hits"]} for line in expected]


def test_half_a_request_does_not_delay_a_reply(fruit):
    with Conversation("query", fruit.path) as session:
        session.send(b'banana\n{"id"')
        assert ids(session.reply()["hits"]) == ["A"]
        session.send(b': "A"}\n')
        assert ids(session.reply()["hits"]) == ["B"]


def test_answers_follow_commits_and_restores(fruit, tmp_path):
    fruit.one("backup", tmp_path / "backups")
    with Conversation("query", fruit.path) as session:
        assert session.ask({"text": "durian"}) == {"hits": []}
        fruit.add({"C": "apple durian"})
        assert ids(session.ask({"text": "durian"})["hits"]) == ["C"]
        values("restore", tmp_path / "backups", fruit.path, "--replace")
        assert session.ask({"text": "durian"}) == {"hits": []}
