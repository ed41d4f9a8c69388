"""Frames in and frames out, and the way back from results to rows."""

import gc
import os
import random
import tempfile

import docsim
import numpy
import pandas
import pytest
from sklearn.cluster import DBSCAN

FIRMS = ["Acme Corporation", "Globex Ltd", None, "ACME corporation", "Initech", "Globex Ltd"]


@pytest.fixture(autouse=True)
def _nothing_is_left_behind(tmp_path, monkeypatch):
    (tmp_path / "tmp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "tmp"))
    yield
    gc.collect()
    assert not os.listdir(tmp_path / "tmp")


def pairs(frame):
    return list(zip(frame["left"], frame["right"]))


def test_match_names_rows_by_their_labels():
    right = pandas.Series(FIRMS, index=[10, 20, 30, 40, 40, 5])
    left = pandas.Series(
        ["globex", numpy.nan, "Initech Inc", "globex"],
        index=pandas.to_datetime(["2020", "2021", "2022", "2022"]),
    )
    found = docsim.match(left, right)
    assert list(found) == ["left", "right", "rank", "score"]
    assert pairs(found) == list(zip(left.index[[0, 2, 3]], [20, 40, 20]))
    assert list(docsim.match(left, right, one_to_one=True)["right"]) == [20, 40, 5]
    for empty in (
        docsim.match(left[:0], right),
        docsim.match(left, right[:0]),
        docsim.match(left[1:2], right),
    ):
        assert empty.empty
        assert list(empty.dtypes) == list(found.dtypes)


def test_all_columns_of_a_frame_count():
    right = pandas.DataFrame({"id": [7, 7], "name": ["Acme", "Acme"], "city": ["Oslo", "Lima"]})
    left = pandas.DataFrame(
        {"firm": ["Acme"], "town": ["Lima"]}, index=pandas.MultiIndex.from_tuples([("a", 1)])
    )
    assert pairs(docsim.match(left, right)) == [(("a", 1), 1)]
    assert list(docsim.match(left["firm"], right, text="name", fields="city")["city"]) == ["Oslo"]


def test_options_that_name_columns_leave_the_text_alone():
    right = pandas.DataFrame(
        {"id": [9, 3], "name": ["Acme", "Globex"], "city": ["Paris", "Acme Bay"]}
    )
    plain = docsim.match(["Acme"], right, k=2)
    shown = docsim.match(["Acme"], right, k=2, fields=right.columns[1:], id="id")
    assert shown[["right", "name"]].to_numpy().tolist() == [[9, "Acme"], [3, "Globex"]]
    assert list(shown["score"]) == list(plain["score"])
    assert pairs(docsim.match(["Acme"], right, where={"name": "Globex"})) == [(0, 1)]
    assert pairs(
        docsim.match(pandas.DataFrame({"firm": ["globex"]}), right, text=["firm", "name"])
    ) == [(0, 1)]
    assert list(docsim.match([], right[:0], fields="name"))[-1] == "name"
    for options in ({"where": "id=3"}, {"where": {"id": 3}}, {"keep": "max:id"}):
        with pytest.raises(ValueError, match="Rename"):
            docsim.group(right, **options)


def test_a_gap_does_not_change_whole_numbers():
    assert list(docsim.match([12345], pandas.Series([12345, numpy.nan]))["score"]) == [1]


def test_repeated_labels_are_no_ids(index):
    assert index.add(pandas.Series(["ice", "sun"], pandas.Index([1, 1], name="day"))).added == 2


def test_related_equals_the_neighbours_of_an_index():
    films = pandas.read_csv("sample/films.csv").set_index("id")
    with docsim.open() as index:
        index.add(films)
        expected = {(id, neighbor): score for id, _, neighbor, score in index.neighbors(20).edges()}
    found = docsim.related(films[["overview", "title"]], k=20)
    assert {
        (str(a), str(b)): score for a, b, _, score in found.itertuples(index=False)
    } == pytest.approx(expected)
    assert expected


def test_group_can_be_assigned_whatever_the_index():
    firms = pandas.DataFrame({"name": FIRMS, "staff": [1, 2, 3, 9, 5, 1]}, index=list("abcdcf"))
    with pytest.warns(UserWarning, match="reset_index"):
        firms["group"] = docsim.group(firms["name"], 0.8)
    assert list(firms["group"]) == list("abcacb")
    staffed = firms[["name", "staff"]].reset_index(drop=True)
    assert list(docsim.group(staffed, keep="max:staff")) == [3, 1, 2, 3, 4, 1]
    assert docsim.group(staffed[:0], keep="max:staff").empty
    assert list(docsim.group(pandas.DataFrame({"title": ["Acme"] * 2, "note": None}))) == [0, 0]
    assert list(docsim.group([])) == []


def test_a_temporary_index_goes_after_an_error_or_when_forgotten(script):
    with pytest.raises(ValueError, match="preset"):
        docsim.open(preset="none")
    with pytest.raises(ValueError, match="nome"):
        docsim.related(pandas.DataFrame({"name": FIRMS}), text="nome")
    with pytest.raises(TypeError):
        docsim.open(None)
    forgotten = docsim.open().path
    assert not os.path.exists(forgotten)
    path = script("""
        import docsim, os, sys
        index = docsim.open()
        if os.fork() == 0:
            sys.exit()
        os.wait()
        index.add(["still here"])
        print(index.path, end="")
    """)
    assert not os.path.exists(os.path.dirname(path))


def test_results_lead_back_to_rows(index):
    texts = pandas.Series(
        ["ice snow", "ice rain", "sun"], index=pandas.Index([30, 10, 20], name="key")
    )
    index.add(texts)
    assert list(index.query("rain").to_pandas(id_type=int)["id"]) == [10]
    assert list(index.neighbors().to_pandas(id_type=texts.index.dtype)["neighbor"]) == [10, 30]
    matrix, terms, ids = index.to_scipy(ids=[20, 30, 20], weighting="count")
    assert (ids, terms) == (["20", "30", "20"], ["ice", "rain", "snow", "sun"])
    assert matrix.toarray().tolist() == [[0, 0, 0, 1], [1, 0, 1, 0], [0, 0, 0, 1]]
    asked = pandas.DataFrame({"code": [1.5, 2.5], "text": ["sun", "snow"]}, index=["p", "q"])
    assert pairs(index.match(asked, id_type=int)) == [("p", 20), ("q", 30)]
    assert pairs(index.match(asked, id="code")) == [(1.5, "20"), (2.5, "30")]
    assert pairs(index.match([{"id": "z", "text": "sun"}], id="id")) == [("z", "20")]


def test_query_many_gives_one_table_past_an_ambiguous_title(index):
    index.add(
        {"id": n, "title": title, "text": "ice"} for n, title in enumerate(["Up", "Up", "Heat"])
    )
    titles = pandas.Series(["Up", "Heat", "Alien"], index=list("abc"))
    with pytest.raises(ValueError, match="Up"):
        index.query_many(titles=titles)
    answers = index.query_many(titles=titles, skip_bad=True)
    assert list(answers.bad) == [0, 2]
    assert answers.to_pandas()[["query", "rank", "id"]].to_numpy().tolist() == [
        ["b", 1, "0"],
        ["b", 2, "1"],
    ]


def test_empty_results_keep_their_columns_and_types(news):
    for call in (
        lambda text: news.query(text, fields=["date"]).to_pandas(),
        lambda text: news.query_many([text], fields=["date"]).to_pandas(),
        lambda text: news.match([text], fields=["date"]),
    ):
        full, empty = call("Mars"), call("zzz")
        assert (full.empty, empty.empty) == (False, True)
        assert list(empty) == list(full)
        assert list(empty.dtypes)[:-1] == list(full.dtypes)[:-1]  # a field has no fixed type


@pytest.mark.parametrize("measure", ["cosine", "jaccard", "containment", "euclidean"])
def test_scores_are_those_of_the_hits(index, measure):
    generator = random.Random(2)
    words = [f"w{number}" for number in range(300)]
    weights = [1 / (1 + rank) for rank in range(300)]
    for count in (3000, 40):
        index.add(
            " ".join(generator.choices(words, weights, k=generator.randrange(90)))
            for _ in range(count)
        )
    index.remove(index.ids()[::7])
    ids = index.ids()
    for _ in range(30):  # enough for the caches to change their form
        text = " ".join(generator.choices([*words, "new"], [*weights, 1], k=20))
        hits = {hit.id: hit.score for hit in index.query(text, k=len(ids), measure=measure)}
        unlike = numpy.inf if measure == "euclidean" else 0
        assert index.scores(text, measure=measure).tolist() == [hits.get(id, unlike) for id in ids]


def test_a_graph_of_distances_suits_dbscan(index):
    index.add(
        {"id": n, "text": text}
        for n, text in enumerate(["ice snow", "sun", "ice snow", "sun", "ice snow hail", ""])
    )
    distances = index.neighbors(k=1).to_scipy(distance=True, ids=[5, 4, 3, 2, 1, 0])
    assert (distances != distances.T).nnz == 0
    assert distances[0].data.tolist() == [1]  # or UMAP would refuse the empty text
    assert distances.getnnz(axis=1).min() == 1
    labels = DBSCAN(eps=0.5, min_samples=2, metric="precomputed").fit_predict(distances)
    assert labels.tolist() == [-1, 0, 1, 0, 1, 0]


def test_empty_results_gain_no_column(index):
    index.add([{"title": "Up", "text": "ice"}])
    assert list(index.query("zzz").to_pandas()) == ["id", "score", "title"]


def test_nothing_prints_more_than_a_screen(index):
    index.add({"id": n, "text": "ice " * 2000} for n in range(500))
    hits = index.query("ice", k=500, fields="text")
    with pytest.raises(KeyError) as error:
        index.get("x" * 5000)
    for shown in (
        hits,
        hits[0],
        index.query_many(["ice"] * 99),
        index.dedupe(dry_run=True),
        error.value,
    ):
        assert len(repr(shown)) < 2000
    assert index.dedupe(keep="last")[:2] == (499, 1)
    assert index.ids() == ["499"]


def test_progress_shows_only_where_someone_watches(index, monkeypatch, capsys):
    monkeypatch.setattr(docsim._progress, "_QUIET_SECONDS", 0)
    index.add(["ice"])
    assert capsys.readouterr().err == ""
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    index.add(["snow", "hail"])
    assert capsys.readouterr().err == "\rAdding: 2\r         \r"


def test_keeping_fields_changes_no_score():
    people = pandas.DataFrame({"name": ["Jo Li"] * 2, "title": ["Chief", "Porter"], "n": [1, 2]})
    assert list(docsim.match(["Jo Li"], people, text="name", where="n>1")["score"]) == [1]
    assert list(docsim.group(people, text="name", keep="max:n")) == [1, 1]


def test_a_column_that_no_side_has_is_an_error():
    firms = pandas.DataFrame({"name": ["Acme", "Globex"], "city": ["Oslo"] * 2})
    for keywords in ({"text": ["nmae", "city"]}, {"title": "nmae"}, {"fields": "nmae"}):
        with pytest.raises(ValueError, match="no column 'nmae' among 'name', 'city'$"):
            docsim.related(firms, **keywords)


def test_rows_are_grouped_by_weighted_columns_alone():
    firms = pandas.DataFrame({"name": ["Acme", "Acme", "Globex"], "city": [None, None, "Rome"]})
    assert list(docsim.group(firms, weight={"name": 3})) == [0, 0, 2]


@pytest.mark.parametrize("text", ["Acme", "zzz"])
def test_ids_and_fields_keep_their_types(text):
    large = pandas.array([2**60 + 1, None], "Int64")
    firms = pandas.DataFrame({"key": [7, 8], "name": ["Acme", "Globex"], "large": large})
    pairs = docsim.match([text], firms.set_index("key"), id="key", text="name", fields="large")
    assert (pairs["right"].dtype, pairs["large"].dtype) == ("int64", "Int64")
    assert list(pairs["large"]) == ([2**60 + 1] if text == "Acme" else [])
