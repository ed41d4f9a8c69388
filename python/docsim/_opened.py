"""An open index, and the caller's texts and records as it takes them."""

from __future__ import annotations

import os
from typing import Any

from . import _native
from ._options import (
    listed,
)
from ._records import to_text
from ._tables import is_frame, table_of
from ._terms import is_term_list, joined


class Opened:
    """Each call answers from the latest commit, whichever process made it."""

    def __init__(self, path: bytes, resources: dict[str, Any]) -> None:
        self._path = path
        self._index: _native.Index | None = _native.Index(path, resources)
        self._resources = resources
        self._threads: int = resources["threads"] or 0

    @property
    def path(self) -> str:
        """The index's folder."""
        return os.fsdecode(self._path)

    def _opened(self) -> _native.Index:
        if (index := self._index) is None:
            raise ValueError("the index is closed")
        return index

    def _latest(self) -> _native.Searcher:
        return self._opened().latest()

    def _takes_term_lists(self) -> bool:
        return self._latest().preset() == "tokens"

    def _text(self, value: object) -> str:
        if is_term_list(value) and self._takes_term_lists():
            value = joined(value)
        return to_text(value)

    def _record(self, value: Any) -> dict[str, Any]:
        if not hasattr(value, "keys") or is_frame(value):  # a dict, or a row of a frame
            raise TypeError(f"a record must be a dict, not {type(value).__name__}")
        record = dict(value)
        if is_term_list(record.get("text")) and self._takes_term_lists():
            record["text"] = joined(record["text"])
        return record

    def _records(self, values: Any) -> list[_native.Query]:
        if is_frame(values):
            header, rows = table_of(values)
            values = (dict(zip(header, row)) for row in rows)
        return [self._record(value) for value in listed(values, "records")]

    def _texts_or_records(self, call: str, texts: Any, records: Any) -> list[_native.Query]:
        if (texts is None) == (records is None):
            raise TypeError(f"{call} needs either texts or records")
        if texts is None:
            return self._records(records)
        return [self._text(text) for text in listed(texts, "texts")]
