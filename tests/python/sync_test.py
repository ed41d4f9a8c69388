import datetime

import pandas
import pytest


def test_a_cell_can_be_run_again(index):
    frame = pandas.read_csv("sample/films.csv")
    assert index.sync(frame).added == 10
    commit = index.stats().commit
    assert index.sync("sample/films.csv", dry_run=True).removed == 0
    assert (index.sync(frame).unchanged, index.stats().commit) == (10, commit)
    assert index.sync(frame[2:], dry_run=True).ids == ["1", "2"]
    assert index.sync(frame[frame.year > 2019], where="year>2019 or year>2017").removed == 2
    for empty in ([], [""], frame[:0]):
        with pytest.raises(ValueError, match="no record"):
            index.sync(empty)
    with pytest.raises(TypeError, match="limit"):
        index.sync(frame, limit=1)
    with pytest.raises(TypeError, match="pathlib"):
        index.sync(["sample/films.csv"])
    assert index.sync([{"id": 1, "text": "x"}, {"id": 3}], skip_bad=True).documents == 2


def test_update_keeps_types_and_unsets_missing_values(news):
    assert news.update("space-1", set={"tags": ["a"], "n": 2, "date": None}, unset="label") == (
        1,
        30,
    )
    assert news.ids(where="tags=a and n>1 and not date exists and not label exists") == ["space-1"]
    assert news.update(where={"label": "space"}, set={"label": 7}).updated == 5
    stats = news.stats()
    assert stats.keys == {"title": 30, "label": 29, "date": 29, "tags": 1, "n": 1}
    assert stats.time <= datetime.datetime.now(datetime.timezone.utc)
    with pytest.raises(KeyError):
        news.update("nothing", set={"n": 1})


def test_a_dict_may_hold_records(index):
    assert index.add({"total": 2, "posts": [{"body": "a"}, {"body": "b"}]}).added == 2
    columns = {"text": ["c", "d"], "label": ["x", "y"]}
    feed = {"description": "e", "items": [{"text": "f"}]}
    for ambiguous, path, count in ((columns, "*", 2), (feed, "items", 1)):
        with pytest.raises(ValueError, match=r'`records="\."`'):
            index.add(ambiguous)
        assert index.add(ambiguous, records=path).added == count
        assert index.add(ambiguous, records=".").added == 1
    with pytest.raises(TypeError, match="no_header"):
        index.add(["text"], no_header=True)
