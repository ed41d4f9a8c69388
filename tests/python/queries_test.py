"""Each call gives what the command of the same name prints."""

import os
import pickle
from pathlib import Path

import docsim
import pytest
import scipy.io


def as_json(hits, score="score"):
    return [{"id": h.id, score: h.score, "title": h.title, "label": h.label} for h in hits]


@pytest.mark.parametrize(
    ("keywords", "flags"),
    [
        ({"id": "space-1", "k": 3}, "--id space-1 -k 3"),
        ({"id": ["space-1", "weather-1"]}, "--id space-1 --id weather-1"),
        ({"text": "water", "weighting": "count"}, "--text water --weighting count"),
        (
            {"file": "sample/README.md", "min_score": 0.01},
            "--file sample/README.md --min-score .01",
        ),
        ({"id": "space-1", "measure": "jaccard"}, "--id space-1 --measure jaccard"),
        ({"text": "ice", "measure": "containment"}, "--text ice --measure containment"),
        ({"id": "space-1", "where": "date>2025-03-01"}, "--id space-1 --where date>2025-03-01"),
    ],
)
def test_query(news, command, keywords, flags):
    hits = news.query(**keywords)
    assert hits
    assert [{"hits": as_json(hits)}] == command("query", "index", *flags.split())


def test_euclidean_hits_have_distances(news, command):
    hits = news.query(id="space-1", measure="euclidean")
    (printed,) = command("query", "index", "--id", "space-1", "--measure", "euclidean")
    assert as_json(hits, "distance") == printed["hits"]
    assert list(hits.to_pandas()["distance"]) == [hit.distance for hit in hits]


def test_fields_and_explanations(news):
    hit = news.query(title="orbiter maps buried ice on mars", fields="date", explain=True)[0]
    assert hit.fields == {"date": news.get(hit.id)["date"]}
    assert sum(term.contribution for term in hit.terms) == pytest.approx(hit.score)


def test_query_many_is_query_for_each(news):
    documents = list(news.export())
    for one, many in (("text", "texts"), ("id", "ids"), ("title", "titles")):
        values = [document[one] for document in documents]
        expected = [news.query(**{one: value}, k=3) for value in values]
        assert news.query_many(**{many: values}, k=3) == expected


def test_neighbors_in_every_form(news):
    options = {"k": 3, "fields": ["date"], "explain": True}
    graph = news.neighbors(**options)
    assert dict(graph) == {id: news.query(id=id, **options) for id in news}
    edges = [(id, n + 1, hit.id, hit.score) for id in graph for n, hit in enumerate(graph[id])]
    frame = graph.to_pandas()
    assert list(frame) == ["id", "rank", "neighbor", "score", "title", "label", "terms", "date"]
    assert list(frame.iloc[:, :4].itertuples(index=False)) == edges
    cells = {(graph.ids[i], graph.columns[j]): x for (i, j), x in graph.to_scipy().todok().items()}
    assert cells == {(id, neighbor): score for id, _, neighbor, score in edges}

    shards = [news.neighbors(3, shard=(number, 4)) for number in range(1, 5)]
    assert [edge for shard in shards for edge in shard.edges()] == edges
    assert shards[0].to_scipy().shape == (7, 30)


def test_an_empty_index_has_empty_results(index):
    assert index.query("zebra") == index.duplicates() == []
    assert index.neighbors().to_scipy().shape == index.to_scipy()[0].shape == (0, 0)
    assert index.neighbors().to_pandas().empty


def test_duplicates(news, command):
    assert news.duplicates(0.7) == [["weather-1", "weather-2"]]
    pairs = [pair._asdict() for pair in news.duplicate_pairs(0.1)]
    assert pairs == command("duplicates", "index", "--pairs", "--min-score", "0.1")


def test_classify_and_eval(news, command):
    vote = news.classify("ice on Mars", k=3)
    (printed,) = command("classify", "index", "--text", "ice on Mars", "-k", "3")
    assert {**vote._asdict(), "hits": as_json(vote.hits)} == printed
    assert news.classify_many(["ice on Mars", "zzz"], k=3) == [vote, (None, 0, [])]
    figures, (printed,) = news.eval(3), command("eval", "index", "-k", "3")
    assert figures[:3] == (30, printed["precision_at_k"], printed["accuracy"])
    assert sum(figures.confusion.values()) == sum(label.documents for label in figures.labels) == 30


def test_compare_terms_and_tokens(news, command):
    by_id = news.compare("space-1", "space-2")._asdict()
    assert [by_id] == command("compare", "--index", "index", "space-1", "space-2")
    assert docsim.compare("a b", "b c", preset="bow") == pytest.approx((0.5, 2**0.5, 1 / 3))
    assert news.terms() == {row["term"]: row["df"] for row in command("terms", "index")}
    assert news.tokens("The Rovers") == ["rovers"]
    assert docsim.tokens("The Rovers", stop_words=["x"]) == ["the", "rovers"]


def test_a_build_stems_or_says_that_it_cannot():
    if os.environ.get("DOCSIM_STEMMING") == "0":
        with pytest.raises(NotImplementedError, match="has no stemmer"):
            docsim.tokens("Rovers", stem="english")
    else:
        assert docsim.tokens("Rovers", stem="english") == ["rover"]


def test_the_matrix_holds_the_vectors(news):
    matrix, terms, ids = news.to_scipy(weighting="tfidf")
    row = matrix[ids.index("space-2")]
    vector = {term.term: term.weight for term in news.vector("space-2", weighting="tfidf")}
    assert dict(zip((terms[j] for j in row.indices), row.data)) == pytest.approx(vector)
    news.export_matrix("out", weighting="tfidf")
    assert abs(scipy.io.mmread("out/matrix.mtx") - matrix).max() < 1e-12


def test_a_notebook_shows_text_as_text(index):
    markup = "<b>bold</b>"
    index.add({"id": markup, "title": markup, "label": markup, markup: markup, "text": "red fox"})
    table = index.query("fox", fields=[markup], explain=True)._repr_html_()
    assert "<b>" not in table
    assert table.count("&lt;b&gt;bold&lt;/b&gt;") == 5


def test_a_field_does_not_hide_a_column(index):
    index.add({"text": "fox", "score": 99})
    frame = index.query("fox", fields="score").to_pandas()
    assert (frame["score"][0], frame["fields.score"][0]) == (1, 99)


def test_results_and_indexes_can_be_pickled(news):
    hits, graph, copy = pickle.loads(pickle.dumps((news.query("ice"), news.neighbors(), news)))
    assert (hits, graph) == (copy.query("ice"), copy.neighbors())


def test_a_commit_by_another_process_is_seen(news, command, monkeypatch):
    command("remove", "index", "space-1")
    monkeypatch.chdir("sample")
    assert len(news) == 29


def test_backup_restore_check_and_compact(news):
    first = news.backup("backups")
    news.remove("space-1")
    news.compact()
    news.check()
    assert docsim.backups("backups", verify=True) == [first]
    with pytest.raises(FileExistsError):
        docsim.restore("backups", "index")
    assert docsim.restore("backups", "index", replace=True) == first
    assert len(news) == first.documents == 30


def test_settings_are_fixed_at_creation():
    Path("stop.txt").write_text("red\nblue\n")
    docsim.open("index", create=True, preset="sklearn", stop_words=Path("stop.txt"), ngrams=2)
    settings = docsim.open("index", create=True, stop_words={"blue", "red"}).stats().settings
    assert settings.items() >= dict(stop_words=["blue", "red"], stem=None, ngrams=2).items()
    with pytest.raises(ValueError, match="other settings"):
        docsim.open("index", preset="bow")
