"""What `add`, `sync` and `match` take: files, frames, dicts and iterables."""

from __future__ import annotations

import itertools
import os
from collections.abc import Iterable, Mapping
from typing import Any

from . import _native
from ._options import native_input
from ._records import to_cell
from ._tables import Table, cells, is_frame, is_of, table_of
from ._terms import joined_records
from ._texts import open_reader, warn_of

_FOR_FILES = ("format", "encoding", "no_header", "quotes", "records", "include", "exclude")


def _may_hold_records(record: Mapping[Any, Any]) -> bool:
    return any(
        isinstance(value, Iterable) and not isinstance(value, (str, bytes))
        for value in record.values()
    )


def _is_texts_by_id(source: Any) -> bool:
    if not is_of(source, "pandas", "Series") or source.index.name is None:
        return False
    if not source.index.is_unique or source.index.hasnans:  # such as dates, which are no ids
        return False
    return not any(isinstance(value, (Mapping, os.PathLike)) for value in source.iloc[:1])


class Source:
    """Opened before the index is locked, so that a wrong path fails at once."""

    def __init__(self, source: Any, options: Mapping[str, Any], *, removes: bool = False) -> None:
        self._options = native_input(options)
        self._reader: _native.Reader | None = None
        if _is_texts_by_id(source):
            source = Table(["id", "text"], zip(cells(source.index), cells(source)))
        if is_frame(source):
            source = table_of(source)
        elif isinstance(source, Mapping):
            if self._options.get("records") or _may_hold_records(source):
                self._reader = _native.read_within(to_cell(source)[0], self._options)
                self._options.pop("records", None)
            source = [source]
        elif not isinstance(source, (str, os.PathLike)):
            items = iter(cells(source))
            first = list(itertools.islice(items, 1))
            source = itertools.chain(first, items)
            if (
                removes
                and first
                and isinstance(first[0], str)
                and "." in first[0]
                and os.path.isfile(first[0])
            ):
                raise TypeError(
                    f"strings in a list are texts, but {first[0]!r} is a file. Pass pathlib.Paths"
                )
            if first and isinstance(first[0], os.PathLike):
                self._reader = open_reader(source, self._options)
        else:
            self._reader = open_reader(source, self._options)
        self._records = source
        unfit = [name for name in _FOR_FILES if self._options.get(name)]
        if unfit and not self._reader:
            raise TypeError(f"{' and '.join(unfit)}: only for files, and this source is not a path")

    @property
    def is_files(self) -> bool:
        return self._reader is not None

    def feed(self, writer: _native.Writer | _native.Matcher, *, lists_are_terms: bool) -> None:
        if self._reader:
            writer.add_files(self._reader)
            warn_of(self._reader, stacklevel=4)
            return
        records, header = self._records, None
        if lists_are_terms:
            records = joined_records(records, self._options.get("text"))
        if isinstance(records, Table):
            header, records = records
        writer.add_records(records, header, self._options)
