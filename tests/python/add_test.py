import datetime
import types
from pathlib import Path

import docsim
import numpy
import pandas
import pytest


def test_a_frame_gives_what_its_file_gives(index):
    frame = pandas.read_csv("sample/films.csv").drop(columns="id")
    frame = pandas.concat([frame] * 500)  # twins, and more rows than one batch
    frame.to_csv("films.csv", index=False)
    assert index.add(frame).added == 5000
    with docsim.open("other", create=True) as other:
        other.add("films.csv")
        assert [{**film, "year": str(film["year"])} for film in index.export()] == [*other.export()]
    assert index.add(frame).unchanged == 5000


@pytest.mark.parametrize("missing", [None, float("nan"), numpy.float32("nan"), pandas.NA])
def test_a_missing_text_is_an_empty_document(index, missing):
    column = pandas.Series(["red fox", missing], dtype=object)
    for source in (
        pandas.DataFrame({"text": column}),
        column,
        [{"text": "red fox"}, {"text": missing}],
    ):
        index.remove(index.ids())
        summary = index.add(source)
        assert (summary.added, summary.empty) == (2, 1)
        assert [document["text"] for document in index.export()] == ["red fox", ""]
    assert index.query_many([missing]) == [[]]


def test_values_keep_their_kind(index):
    record = {
        "id": numpy.int64(7),
        "text": "çà et là",
        "yes": True,
        "big": 2**62,
        "tenth": numpy.float32(0.1),
        "endless": float("inf"),
        "day": datetime.date(2024, 2, 29),
        "moment": pandas.Timestamp("2024-02-29 10:00"),
        "never": pandas.NaT,
        "nested": {"tags": ("a", float("nan")), "row": numpy.arange(2)},
        5: b"five",
    }
    index.add(types.MappingProxyType(record))
    assert index.get(7) == {
        "id": "7",
        "text": "çà et là",
        "yes": True,
        "big": 2**62,
        "tenth": 0.1,
        "endless": "inf",
        "day": "2024-02-29",
        "moment": "2024-02-29T10:00:00",
        "nested": {"tags": ["a", None], "row": [0, 1]},
        "5": "five",
    }
    assert index.ids({"yes": True, "tenth": 0.1}) == index.ids("moment>2024-01-01") == ["7"]


def test_columns_are_chosen_and_a_named_index_is_one(index):
    frame = pandas.DataFrame({"key": ["a", "b"], "head": ["H", "I"], "rest": ["one", "two"]})
    index.add(frame.set_index("key"), id="key", text=["head", "rest"], set={"label": "x"}, limit=1)
    assert [*index.export()] == [{"id": "a", "text": "H\none", "label": "x"}]


def test_a_list_of_paths_is_files_and_a_list_of_strings_is_texts(index):
    assert index.add([Path("sample/films.csv"), Path("sample/articles.jsonl")]).added == 40
    assert index.add(Path("sample").glob("*.csv")).unchanged == 10
    assert index.add(["sample/films.csv"]).added == 1


def test_an_export_reads_back(news):
    with docsim.open("copy", create=True) as copy:
        copy.add(news.export())
        assert [*copy.export()] == [*news.export()] == [*docsim.read("sample/articles.jsonl")]


def test_a_failed_add_changes_nothing(index):
    def records():
        yield from ({"id": number, "text": "some text"} for number in range(3000))
        raise ConnectionError

    with pytest.raises(ConnectionError):
        index.add(records())
    with pytest.raises(ValueError, match='record 2: the id "a".*replace=True'):
        index.add([{"id": "a", "text": "one"}, {"id": "a", "text": "two"}])
    assert len(index) == 0


def test_replace(index):
    index.add({"id": "a", "text": "one"})
    assert index.add({"id": "a", "text": "two"}, replace=True).replaced == 1
    assert index.get("a")["text"] == "two"


def test_skip_bad_lists_what_it_passes_over(index):
    records = [{"text": "good"}, {"no": "text"}, {"text": "half \ud800 a pair"}, {"text": b"\xff"}]
    summary = index.add(records, skip_bad=True)
    assert (summary.added, summary.skipped) == (1, 3)
    assert [message[:8] for message in summary.bad] == ["record 2", "record 3", "record 4"]


def test_unless_similar_names_the_closest(index):
    records = [{"id": "a", "text": "red fox"}, {"id": "b", "text": "Red fox!"}]
    assert index.add(records, unless_similar=0.9).similar == [docsim.Similar("b", "a", 1.0)]
    assert list(index) == ["a"]


def test_files_passed_over_are_a_warning(index):
    Path("notes").mkdir()
    Path("notes/a.txt").write_text("kept")
    Path("notes/b.png").write_bytes(b"\x89PNG")
    with pytest.warns(UserWarning, match="b.png"):
        assert index.add("notes").added == 1


def test_remove(news):
    with pytest.raises(KeyError, match="nowhere"):
        news.remove(["space-1", "nowhere"])
    assert "space-1" in news
    assert news.remove(["space-1", "space-1", "nowhere"], missing_ok=True) == (1, 29)
    assert news.remove(where={"label": "space"}) == (5, 24)
    assert "space-2" not in news


@pytest.mark.parametrize("where", [[], {}, "", iter([])])
def test_an_empty_condition_does_not_remove_everything(news, where):
    with pytest.raises(ValueError):
        news.remove(where=where)
    assert len(news) == 30


def test_a_gap_does_not_turn_whole_numbers_into_decimals(index):
    frame = pandas.DataFrame({"id": [1, 2, None], "label": [None, 7, 8], "text": ["a", "b", "c"]})
    index.add(frame, skip_bad=True)
    assert index.get(frame["id"][0]) == {"id": "1", "text": "a"}
    assert index.get(2) == {"id": "2", "label": "7", "text": "b"}


def test_narrow_floats_keep_their_digits(index):
    index.add(pandas.DataFrame({"id": ["a"], "text": ["a"], "w": numpy.float32([0.1])}))
    assert index.get("a")["w"] == 0.1
