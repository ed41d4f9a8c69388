"""The options that choose hits, and known pairs, through each command."""

import csv
import io
import json
import math

import pytest
from driver import SAMPLE, ids, json_lines, run

FLAGS = ("--same", "label", "--distinct", "0.8", "--recent", "date:20d", "--now", "2025-06-01")
FLAGS += ("--expand", "--unlike-id", "weather-6", "--offset", "1", "-k", "3", "--explain")


def test_a_query_a_request_and_neighbors_agree(news):
    hits = news.hits("--id", "weather-3", *FLAGS)
    assert len(hits) == 2 and all(hit["reasons"]["same"] == ["weather"] for hit in hits)
    for hit in hits:
        factor = 20 / (20 + hit["reasons"]["recent"]["days"])
        assert hit["score"] == pytest.approx(hit["similarity"] * factor)
    request = {
        "id": {"weather-3": 1, "weather-6": -0.5},
        "now": "1 June 2025",
        "recent": "date:20d",
    }
    request |= {"same": "label", "distinct": 0.8, "expand": True, "offset": 1, "explain": True}
    assert news.one("query", "-k", "3", stdin=json_lines([request]))["hits"] == hits
    assert {"id": "weather-3", "hits": hits} in news.all("neighbors", *FLAGS)


def test_a_request_that_unsets_recent_drops_now(news):
    request = json_lines([{"id": "space-1", "recent": None}])
    reply = news.one("query", "--recent", "date:1d", "--now", "2025-01-01", stdin=request)
    assert reply["hits"] == news.hits("--id", "space-1")


@pytest.mark.parametrize("command", [("neighbors",), ("match", SAMPLE / "articles.jsonl")])
def test_csv_counts_ranks_from_the_offset_and_has_the_similarity(news, command):
    flags = ("--recent", "date:20d", "--offset", "2", "-k", "1", "--csv")
    rows = list(csv.DictReader(io.StringIO(news.text(*command, *flags))))
    assert rows and all(row["rank"] == "3" for row in rows)
    assert all(float(row["score"]) < float(row["similarity"]) for row in rows)


def test_match_counts_the_records_that_lack_the_key(news):
    records = json_lines([{"text": "ice", "Label": "space"}, {"text": "ice"}])
    done = run("match", news.path, "-", "--format", "jsonl", "--same", "label", stdin=records)
    first, second = map(json.loads, done.stdout.splitlines())
    assert {hit["label"] for hit in first["hits"]} == {"space"} and second["hits"] == []
    assert "1 of 2 queries" in done.stderr


def test_what_has_no_meaning_is_refused(news):
    assert "something to be like" in news.refusal("query", "--unlike-id", "space-1")
    assert "--where" in news.refusal("query", "--text", "ice", "--same", "label")
    assert "--offset" in news.refusal(
        "match", SAMPLE / "articles.jsonl", "--one-to-one", "--offset", "1"
    )
    assert "--truth" in news.refusal("eval", "--missing-ok")
    assert "give away" in news.refusal("eval", "--same", "label")


def test_dedupe_keeps_copies_of_another_value(index):
    index.add([{"id": id, "text": "Acme", "city": city} for id, city in ("aX", "bY", "cX")])
    assert index.all("dedupe", "--same", "city")[0] == {"id": "c", "similar_to": "a", "score": 1}
    assert sorted(index.texts()) == ["a", "b"]


def test_classify_weighs_fifty_by_cosine_and_ten_otherwise(index):
    index.add([{"id": str(n), "text": f"ice w{n}", "label": "cold"} for n in range(60)])
    sizes = [
        len(index.one("classify", "--text", "ice", *flags)["hits"])
        for flags in ([], ["-k", "7"], ["--measure", "jaccard"])
    ]
    assert sizes == [50, 7, 10]
    assert index.one("classify", "--text", "ice", "--explain")["hits"][0]["weight"] > 0


def test_compare_tries_an_expanded_search(news):
    (expanded,) = [row for row in news.all("eval", "--compare") if row["expand"]]
    assert expanded == news.one("eval", "--expand")
    assert expanded["accuracy"] == news.one("eval", "-k", "1")["accuracy"]


@pytest.fixture
def ships(index):
    index.add({"1": "red ship sail", "2": "red ship", "3": "red cup", "4": "tea"})
    assert ids(index.hits("--id", "1")) == ["2", "3"]
    return index


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.jsonl", '{"id": 1, "relevant": [3, "4", 1]}\n{"id": "2", "relevant": []}'),
        ("t.json", '{"1": ["3", 4]}'),
        ("t.txt", "id\trelevant\tgrade\n1\t[3.0, 4]\t2\n1\t2\t0\n"),
        ("t.csv", "ID;note;Relevant\n1;;3\n1;sure;4\n1;;4\n"),
    ],
)
def test_figures_of_known_hits(ships, tmp_path, name, content):
    (tmp_path / name).write_text(content)
    figures = ships.one("eval", "--truth", tmp_path / name, "-k", "4")
    gain = 1 / math.log2(3)
    expected = {"queries": 1, "pairs": 2, "ndcg": gain / (1 + gain), "recall_at_k": 0.5}
    expected |= {"precision_at_k": 0.25, "first_right": 0, "mrr": 0.5}
    assert {key: figures[key] for key in expected} == pytest.approx(expected)


@pytest.mark.parametrize(
    "content",
    [
        "1,2\n",
        "left, right\n1, 2\n\n3,\n",
        ",id1,id2\n0,1,2.0\n",
        "a,b,score\n1,2,0.9\n",
        "a,b,is_duplicate\n1,2,yes\n1,3,no\n",
        "group,id,match\n3,1,y\n3,2,y\n3,4,F\n,3,\n,4,\n",
        "Unnamed: 0,doc1,doc2\n0,1,2\n",
        "id,qid1,qid2,is_duplicate\n4,1,2,1\n",
        '{"a": "1", "b": "2", "score": 1}\n',
        '{"ids": ["1", "2"]}\n',
        "[[1, 2]]",
        "1,2,\n",
    ],
)
def test_other_rows_are_pairs_both_ways(ships, tmp_path, content):
    (tmp_path / "t.csv").write_text(content)
    figures = ships.one("eval", "--truth", tmp_path / "t.csv")
    assert (figures["queries"], figures["ndcg"]) == (2, 1)


def test_records_can_be_the_queries(ships, tmp_path):
    (tmp_path / "t.csv").write_text("bill,ship\n1,4\nb,3\nb,9\n")
    (tmp_path / "q.csv").write_text("id,name\n1,tea\nb,sail\n")
    flags = ("eval", tmp_path / "q.csv", "--text", "name", "--truth", tmp_path / "t.csv")
    assert '"9"' in ships.refusal(*flags)
    figures = ships.one(*flags, "--missing-ok")
    assert (figures["queries"], figures["missing"], figures["first_right"]) == (2, 1, 0.5)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("a,b,seen\n1,2,no\n", '"seen"'),
        ("a,b,match\n1,2,\n", "yes or no"),
        ("id,qid,other\n4,1,2\n", "name them"),
        ("id,doc,relevant\n2,3,1\n", "must hold ids"),
        ("id,relevant\n1,2,3\n", "more cells"),
        ("1,teapot\n1,2\n", '"teapot"'),
        ('{"a": [1, 3], "b": [2, 4]}', "several ids"),
        ("98,99\n1,2\n", '"98"'),
        ("a\n1\n", "two columns"),
    ],
)
def test_a_doubtful_file_of_pairs_is_refused(ships, tmp_path, content, words):
    (tmp_path / "t.csv").write_text(content)
    assert words in ships.refusal("eval", "--truth", tmp_path / "t.csv")
