"""The options that choose hits, labels and known pairs, as Python gives them."""

import datetime
import pickle

import docsim
import pandas
import pytest

OPTIONS = {"same": "label", "distinct": 0.8, "recent": "date:20d", "expand": True, "offset": 1}
OPTIONS |= {"now": datetime.date(2025, 6, 1), "unlike_id": "weather-6", "explain": True}


def test_each_call_gives_the_same_hits(news):
    hits = news.query(id="weather-3", **OPTIONS)
    assert hits and all(hit.score <= hit.similarity for hit in hits)
    assert hits[0].reasons["same"] == ["weather"]
    assert pickle.loads(pickle.dumps(hits)) == hits
    graph, answers = news.neighbors(**OPTIONS), news.query_many(ids=["weather-3"], **OPTIONS)
    assert graph["weather-3"] == answers[0] == hits
    edges = graph.to_pandas().query("id == 'weather-3'")
    for table in (edges, answers.to_pandas()):
        assert list(table["rank"]) == list(range(2, 2 + len(hits)))
        assert list(table["similarity"]) == [hit.similarity for hit in hits]
        assert list(table["reasons"]) == [hit.reasons for hit in hits]


def test_a_dict_holds_weights(index):
    index.add({"id": n, "title": f"T{n}", "text": f"ship w{n} w{n + 1}"} for n in range(6))
    hits = index.query(id={1: 1, 2: -0.5})
    assert hits == index.query(id=1, unlike_id=2) == index.query(title="T1", unlike_title=["T2"])
    assert hits == index.query_many(ids=[{1: 4, 2: -2}])[0] != index.query(id={1: 1, 2: 0})
    assert {hit.id for hit in hits} == {"0", "3", "4", "5"}


def test_a_frame_is_matched_within_its_blocks():
    firms = pandas.DataFrame({"name": ["Acme"] * 2, "city": ["Oslo", "Rome"]})
    bills = pandas.DataFrame({"payee": ["Acme"] * 2, "city": ["Rome", None]})
    with pytest.warns(UserWarning, match="1 of 2 queries"):
        pairs = docsim.match(bills, firms, same="city")
    assert pairs[["left", "right", "score"]].values.tolist() == [[0, 1, 1]]
    assert list(docsim.group(firms, same="city")) == [0, 1]


def test_a_frame_chooses_by_a_column_that_is_no_text():
    people = pandas.DataFrame(
        {"name": ["Jo Li", "Jo Li", "Jo", "Al"], "title": "Chief"}, list("wxyz")
    )
    pairs = docsim.related(people, same="title", distinct=0.9, explain=True).set_index("left")
    assert "z" not in pairs.index
    assert pairs.loc["w", "reasons"]["passed_over"] == [{"id": "x", "similar_to": "w", "score": 1}]


def test_a_label_shows_its_evidence(news):
    label, confidence, hits = news.classify("the orbiter found water ice and rain")
    sums = hits.to_pandas().groupby("label")["weight"].sum()
    assert label == sums.idxmax()
    assert confidence == pytest.approx(sums.max() / sums[sums > 0].sum())


def test_known_pairs_in_each_form(news, tmp_path):
    pairs = [("weather-1", "weather-2"), ("space-1", "cooking-1")]
    frame = pandas.DataFrame(pairs)
    frame.to_csv(tmp_path / "known.csv", index=False)
    figures = news.eval(1, truth=pairs)
    assert (figures.queries, figures.first_right) == (4, 0.5)
    assert figures == news.eval(1, truth=frame) == news.eval(1, truth=tmp_path / "known.csv")
    one_way = frame.set_axis(["id", "relevant"], axis=1)
    assert news.eval(truth=dict(pairs)) == news.eval(truth=one_way)
    assert news.eval(truth=one_way.groupby("id")["relevant"].agg(list)) == news.eval(truth=one_way)
    assert news.eval(truth=one_way).queries == 2
    records = [{"id": 7, "text": "kimchi"}]
    assert news.eval(truth={7: "cooking-5"}, records=records).ndcg == 1
