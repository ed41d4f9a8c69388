"""Tables and columns of pandas, Polars and Arrow. None is imported before the caller uses it."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

_ROWS_AT_ONCE = 4096


class Table(NamedTuple):
    header: list[str]
    rows: Iterable[tuple[Any, ...]]


def is_of(value: object, package: str, *kinds: str) -> bool:
    # A value cannot be of a package that nobody has imported.
    module = sys.modules.get(package)
    return module is not None and any(isinstance(value, getattr(module, kind)) for kind in kinds)


def is_column(source: object) -> bool:
    return (
        is_of(source, "pandas", "Series", "Index")
        or is_of(source, "polars", "Series")
        or is_of(source, "pyarrow", "Array", "ChunkedArray")
    )


def is_frame(source: object) -> bool:
    if isinstance(source, Table) or is_of(source, "pandas", "DataFrame"):
        return True
    if is_of(source, "polars", "DataFrame", "LazyFrame"):
        return True
    return hasattr(type(source), "__arrow_c_stream__") and not is_column(source)


def is_in_memory(frame: object) -> bool:
    """Whether it can be read a second time, and cheaply."""
    kinds = {"pandas": "DataFrame", "polars": "DataFrame", "pyarrow": "Table"}
    return any(is_of(frame, package, kind) for package, kind in kinds.items())


def cells(column: Any) -> Any:
    """The values of a column as Python's. Anything else is returned as it is."""
    if not is_column(column):
        return column
    is_arrow = is_of(column, "pyarrow", "Array", "ChunkedArray")
    # As a Python float, 0.1 in 32 bits would gain digits.
    if str(column.type if is_arrow else column.dtype).lower() in ("float", "float16", "float32"):
        return list(column.to_numpy(zero_copy_only=False) if is_arrow else column.to_numpy())
    return column.to_pylist() if is_arrow else column.to_list()


def _rows(parts: Iterable[Iterable[Any]]) -> Iterator[tuple[Any, ...]]:
    for columns in parts:
        yield from zip(*map(cells, columns))


def _with_levels(frame: Any) -> Any:
    levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
    return frame.reset_index(level=levels) if levels else frame


def _pandas_table(frame: Any) -> Table:
    frame = _with_levels(frame)
    starts = range(0, len(frame), _ROWS_AT_ONCE)
    parts = (frame.iloc[start : start + _ROWS_AT_ONCE] for start in starts)
    columns = ([column for _, column in part.items()] for part in parts)
    return Table([str(name) for name in frame.columns], _rows(columns))


def table_of(frame: Any) -> Table:
    """A frame's header and rows. Named levels of a pandas index count as columns."""
    if isinstance(frame, Table):
        return frame
    if is_of(frame, "pandas", "DataFrame"):
        return _pandas_table(frame)
    if is_of(frame, "polars", "DataFrame", "LazyFrame"):
        frame = frame.lazy().collect()
        return Table(frame.columns, _rows(one.get_columns() for one in frame.iter_slices()))
    import pyarrow

    stream = pyarrow.RecordBatchReader.from_stream(frame)
    return Table(stream.schema.names, _rows(batch.columns for batch in stream))


def columns_of(frame: Any) -> list[tuple[str, Any]]:
    """The names and columns of a whole frame, as `table_of` has them but in their own types."""
    if is_of(frame, "pandas", "DataFrame"):
        return [(str(name), column) for name, column in _with_levels(frame).items()]
    if is_of(frame, "polars", "DataFrame", "LazyFrame"):
        return [(column.name, column) for column in frame.lazy().collect().get_columns()]
    import pyarrow

    table = pyarrow.RecordBatchReader.from_stream(frame).read_all()
    return list(zip(table.schema.names, table.columns))


def places_of(name: object, header: Sequence[str]) -> list[int]:
    """The columns of this name, or failing those, of another letter case."""
    alike = [i for i, one in enumerate(header) if one.casefold() == str(name).casefold()]
    return [i for i in alike if header[i] == str(name)] or alike


def labels_of(source: Any) -> Any:
    """The index of a pandas object, with a MultiIndex as tuples; else None."""
    return source.index.to_flat_index() if is_of(source, "pandas", "DataFrame", "Series") else None


def named(positions: Iterable[int], labels: Any) -> tuple[Any, type | None]:
    """A column for frame_like: these items of `labels`, in its type; without any, the positions."""
    places = list(positions)
    if labels is None:
        return places, int
    if isinstance(labels, list):
        return [labels[place] for place in places], None
    if is_of(labels, "polars", "Series"):
        return labels[places], None
    if is_of(labels, "pyarrow", "ChunkedArray"):
        return labels.take(sys.modules["pyarrow"].array(places, "int64")), None
    return labels.take(places), None


def _plain_cells(values: Any) -> Any:
    """With None for each of pandas' missing values, which no other package knows."""
    if not is_of(values, "pandas", "Series"):
        return cells(values)
    return [None if gap else value for value, gap in zip(cells(values), values.isna())]


def _as_structs(values: Iterable[Any]) -> list[Any]:
    """With each named tuple in a list as a dict."""
    return [
        [item._asdict() if hasattr(item, "_asdict") else item for item in value]
        if isinstance(value, list)
        else value
        for value in _plain_cells(values)
    ]


def frame_like(source: object, columns: Mapping[str, tuple[Any, type | None]]) -> Any:
    """A frame from the package of `source`, by default pandas.

    Each column comes with the type that its values have, unless that is to be found from them.
    """
    if is_of(source, "polars", "DataFrame", "LazyFrame", "Series"):
        polars = sys.modules["polars"]
        return polars.DataFrame(
            values.alias(name)
            if isinstance(values, polars.Series)
            else polars.Series(name, _as_structs(values), dtype=kind, strict=False)
            for name, (values, kind) in columns.items()
        )
    if is_of(
        source, "pyarrow", "Table", "RecordBatch", "RecordBatchReader", "Array", "ChunkedArray"
    ):
        arrow = sys.modules["pyarrow"]
        kinds = {int: arrow.int64(), float: arrow.float64(), str: arrow.string(), None: None}
        return arrow.table(
            {
                name: values
                if isinstance(values, arrow.ChunkedArray)
                else arrow.array(_as_structs(values), kinds[kind])
                for name, (values, kind) in columns.items()
            }
        )
    import pandas

    def series(values: Any, kind: type | None) -> Any:
        if isinstance(values, (pandas.Index, pandas.Series)):
            return pandas.Series(values).reset_index(drop=True)
        values = cells(values)
        if kind in (int, float):
            return pandas.Series(values, dtype=kind)
        if len(values):
            return pandas.Series(values)
        return pandas.Series([""], dtype=None if kind else object)[:0]  # the version's own type

    return pandas.DataFrame({name: series(*column) for name, column in columns.items()})
