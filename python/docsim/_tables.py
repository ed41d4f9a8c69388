"""Tables and columns of pandas, Polars and Arrow. None is imported before the caller uses it."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Mapping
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


def _pandas_table(frame: Any) -> Table:
    levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
    if levels:
        frame = frame.reset_index(level=levels)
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


def labels_of(source: Any) -> Any:
    """The index of a pandas object, with a MultiIndex as tuples; else None."""
    return source.index.to_flat_index() if is_of(source, "pandas", "DataFrame", "Series") else None


def named(positions: Iterable[int], labels: Any) -> tuple[Any, type | None]:
    """A column for frame_like: those rows, by their labels if they have any."""
    if labels is None:
        return list(positions), int
    if isinstance(labels, list):
        return [labels[position] for position in positions], None
    return labels.take(list(positions)), None


def _as_structs(values: Iterable[Any]) -> list[Any]:
    """With each named tuple in a list as a dict."""
    return [
        [item._asdict() if hasattr(item, "_asdict") else item for item in value]
        if isinstance(value, list)
        else value
        for value in values
    ]


def frame_like(source: object, columns: Mapping[str, tuple[Any, type | None]]) -> Any:
    """A frame from the package of `source`, by default pandas.

    Each column comes with the type that its values have, unless that is to be found from them.
    """
    if is_of(source, "polars", "DataFrame", "LazyFrame", "Series"):
        polars = sys.modules["polars"]
        return polars.DataFrame(
            polars.Series(name, _as_structs(values), dtype=kind, strict=False)
            for name, (values, kind) in columns.items()
        )
    if is_of(
        source, "pyarrow", "Table", "RecordBatch", "RecordBatchReader", "Array", "ChunkedArray"
    ):
        arrow = sys.modules["pyarrow"]
        kinds = {int: arrow.int64(), float: arrow.float64(), str: arrow.string(), None: None}
        return arrow.table(
            {
                name: arrow.array(_as_structs(values), kinds[kind])
                for name, (values, kind) in columns.items()
            }
        )
    import pandas

    def series(values: Any, kind: type | None) -> Any:
        if isinstance(values, pandas.Index):
            return pandas.Series(values)
        if kind in (int, float):
            return pandas.Series(values, dtype=kind)
        if len(values):
            return pandas.Series(values)
        return pandas.Series([""], dtype=None if kind else object)[:0]  # the version's own type

    return pandas.DataFrame({name: series(*column) for name, column in columns.items()})
