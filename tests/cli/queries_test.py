"""query, the whole-collection jobs, and the commands that look inside an index."""

import csv
import io
import json

import pytest
from driver import SAMPLE, ids


def test_every_way_to_name_a_query(news, tmp_path):
    document = news.one("get", "space-1")
    (tmp_path / "query.txt").write_text(document["text"])
    by_id = news.hits("--id", "space-1", "-k", "3")
    assert news.hits("--title", document["title"].upper(), "-k", "3") == by_id
    by_text = news.hits("--text", document["text"], "-k", "4")
    assert ids(by_text) == ["space-1", *ids(by_id)]
    assert news.hits("--file", tmp_path / "query.txt", "-k", "4") == by_text


def test_a_taste_leaves_its_documents_out(news):
    found = ids(news.hits("--id", "space-1", "--title", "Kimchi fried rice"))
    assert {name.split("-")[0] for name in found} >= {"space", "cooking"}
    assert not {"space-1", "cooking-5"} & set(found)


def test_where_fields_and_explain(news):
    hits = news.hits("--id", "space-1", "--where", "date>=2025-03-01", "--fields=date", "--explain")
    assert hits
    for hit in hits:
        assert hit["fields"]["date"] >= "2025-03-01"
        assert sum(term["contribution"] for term in hit["terms"]) == pytest.approx(hit["score"])


def test_unknown_things_are_named(news):
    assert "nothing" in news.refusal("query", "--id", "nothing")
    assert "Kimchi fried rice" in news.refusal("query", "--title", "Kimchi fride rice")
    assert "colour" in news.refusal("query", "--id", "space-1", "--where", "colour=red")


def test_an_ambiguous_title_lists_the_ids(index):
    index.add([{"id": name, "title": "Twin", "text": "words"} for name in ("first", "second")])
    message = index.refusal("query", "--title", "Twin")
    assert "first" in message and "second" in message


def test_neighbors_are_the_queries_and_shards_add_up(news):
    whole = news.all("neighbors", "-k", "3")
    assert len(whole) == 30
    assert whole[7]["hits"] == news.hits("--id", whole[7]["id"], "-k", "3")
    parts = [news.all("neighbors", "-k", "3", "--shard", f"{n}/3") for n in (1, 2, 3)]
    assert sum(parts, []) == whole


def test_a_field_that_has_a_column_gets_no_second(news):
    assert news.text("neighbors", "--csv", "--fields", "title") == news.text("neighbors", "--csv")


def test_eval_reports_no_weighting_for_jaccard(news):
    assert news.one("eval", "--measure", "jaccard")["weighting"] is None
    assert "tfidf" not in news.text("eval", "--measure", "jaccard")


def test_neighbors_as_csv(news):
    rows = csv.DictReader(io.StringIO(news.text("neighbors", "--csv", "--fields", "date")))
    assert [(row["id"], row["neighbor"], float(row["score"]), row["date"]) for row in rows] == [
        (line["id"], hit["id"], hit["score"], hit["fields"]["date"])
        for line in news.all("neighbors", "--fields", "date")
        for hit in line["hits"]
    ]


def test_duplicates_as_groups_and_pairs(news):
    assert news.all("duplicates") == [{"ids": ["weather-1", "weather-2"]}]
    score = news.cosine("weather-1", "weather-2")
    assert news.all("duplicates", "--pairs") == [
        {"a": "weather-1", "b": "weather-2", "score": score}
    ]
    assert news.text("duplicates", "--csv") == "group,id\n1,weather-1\n1,weather-2\n"
    assert news.all("duplicates", "--where", "label!=weather") == []
    assert "Storm floods coastal towns" in news.text("duplicates")


def test_classify_a_text(news):
    vote = news.one("classify", "--text", "the striker scored a goal", "-k", "3")
    assert (vote["label"], vote["confidence"], len(vote["hits"])) == ("football", 1, 3)
    assert news.one("classify", "--text", "zzz") == {"label": None, "confidence": 0, "hits": []}


def test_classify_records(news, tmp_path):
    table = tmp_path / "new.csv"
    table.write_text("id,story\n" + "".join(f"{n},bake the dough\n" for n in range(1500)))
    votes = news.all("classify", table, "--text", "story")
    assert [(vote["id"], vote["label"]) for vote in votes] == [
        (str(n), "cooking") for n in range(1500)
    ]


def test_eval_agrees_with_the_neighbors(news):
    labels = {document["id"]: document["label"] for document in news.all("export")}
    agreeing = sum(
        hit["label"] == labels[line["id"]]
        for line in news.all("neighbors", "-k", "5")
        for hit in line["hits"]
    )
    figures = news.one("eval", "-k", "5")
    assert figures["precision_at_k"] == pytest.approx(agreeing / 150)
    assert set(figures["labels"]) == set(labels.values())
    assert sum(cell["documents"] for cell in figures["confusion"]) == figures["documents"] == 30
    ranking = news.all("eval", "-k", "5", "--compare")
    assert len({(row["measure"], row["weighting"]) for row in ranking}) == 10
    assert figures in ranking


def test_eval_shows_the_confusion(index):
    texts = [("x", "aa"), ("x", "aa"), ("x", "aa"), ("y", "aa"), ("y", "bb")]
    index.add([{"label": label, "text": text} for label, text in texts])
    grid = [line.split() for line in index.text("eval").splitlines()[-2:]]
    assert grid == [["x", "3", "0", "0"], ["y", "1", "0", "1"]]


def test_get_returns_the_record(news):
    first = json.loads((SAMPLE / "articles.jsonl").read_text().splitlines()[0])
    assert news.one("get", first["id"]) == first
    assert first["text"] in news.text("get", first["id"])


def test_vector_terms_and_tokens(fruit):
    vector = fruit.one("get", "A", "--vector", "--weighting", "count")["terms"]
    assert vector == [dict(term=term, count=1, weight=1) for term in ("apple", "banana")]
    assert fruit.all("terms") == [
        {"term": term, "df": df} for term, df in [("apple", 2), ("banana", 1), ("cherry", 1)]
    ]
    assert fruit.all("terms", "--top", "1") == [{"term": "apple", "df": 2}]
    assert fruit.one("tokens", "--text", "The FIG, a fig") == {"terms": ["the", "fig", "fig"]}


def test_export_a_matrix(fruit, tmp_path):
    assert fruit.one("export", "--matrix", tmp_path / "out") == {"documents": 2, "terms": 3}
    assert (tmp_path / "out" / "matrix.mtx").read_text().startswith("%%MatrixMarket")
