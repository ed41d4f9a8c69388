"""Polars and Arrow, which Debian lacks. tests/packaging/run has them."""

import datetime

import docsim
import pandas
import pytest

polars = pytest.importorskip("polars")
pyarrow = pytest.importorskip("pyarrow")

COLUMNS = {
    "id": [1, 2, 3],
    "text": ["Acme Corp", None, "ACME corp"],
    "tags": [["a"], [], None],
    "day": [datetime.date(2024, 3, 1), None, None],
}


class Stream:
    """Offers nothing but Arrow's standard interface."""

    def __init__(self, columns):
        self._table = pyarrow.table(columns)

    def __arrow_c_stream__(self, requested_schema=None):
        return self._table.__arrow_c_stream__(requested_schema)


@pytest.mark.parametrize("make", [polars.DataFrame, polars.LazyFrame, pyarrow.table, Stream])
def test_a_table_is_read_like_its_records(index, make):
    index.add(make(COLUMNS))
    records = [dict(zip(COLUMNS, row)) for row in zip(*COLUMNS.values())]
    assert index.sync(records).unchanged == 3
    assert len(index.match(make(COLUMNS))) == 4


@pytest.mark.parametrize("make", [polars.DataFrame, pyarrow.table])
def test_columns_come_back_in_their_own_kind(index, make):
    frame = make(COLUMNS)
    found = docsim.match(frame["text"], frame["text"], k=2)
    assert type(found) is type(frame)
    assert pyarrow.table(found)["right"].to_pylist() == [0, 2, 0, 2]
    assert docsim.match(frame["text"][:0], frame["text"]).schema == found.schema
    assert pyarrow.chunked_array(docsim.group(frame["text"])).to_pylist() == [0, 1, 0]
    index.add(frame)
    assert index.to_scipy(ids=frame["id"])[2] == ["1", "2", "3"]
    assert [len(hits) for hits in index.query_many(frame["text"])] == [2, 0, 2]


def test_narrow_floats_gain_no_digits(index):
    table = pyarrow.table({"id": [1], "text": ["a"], "x": pyarrow.array([0.1], pyarrow.float32())})
    for source in (table, polars.DataFrame(table)):
        index.sync(source)
        assert index.get(1)["x"] == 0.1


@pytest.mark.parametrize("make", [polars.DataFrame, pyarrow.table])
def test_labels_and_terms_cross_between_packages(make):
    right = pandas.Series(["acme"], index=["x"])
    found = pyarrow.table(docsim.match(make(COLUMNS), right, id="id", text="text", explain=True))
    assert found.select(["left", "right"]).to_pydict() == {"left": [1, 3], "right": ["x", "x"]}
    assert "acme" in [term["term"] for term in found["terms"][0].as_py()]
