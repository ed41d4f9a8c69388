"""Lists of a user's own terms, as texts that the preset `tokens` splits into the same terms."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping
from typing import Any

from ._records import is_missing, to_cell
from ._tables import Table


def is_term_list(value: object) -> bool:
    numpy = sys.modules.get("numpy")
    return isinstance(value, (list, tuple)) or bool(numpy and isinstance(value, numpy.ndarray))


def joined(value: Any) -> Any:
    """A list of terms as a text, and anything else as it is. "new york" stays one: "new␣york"."""
    if not is_term_list(value):
        return value
    terms = (term if isinstance(term, str) else _spelled(term) for term in value)
    return " ".join("␣".join(term.split()) for term in terms)


def _spelled(term: object) -> str:
    if is_term_list(term):  # the words of an n-gram
        return str(joined(term))
    return "" if is_missing(term) else to_cell(term)[0]


def _joined_record(record: Any, keys: Iterable[str]) -> Any:
    if not isinstance(record, Mapping):
        return joined(record)
    return {**record, **{key: joined(record[key]) for key in keys if key in record}}


def joined_records(source: Any, text: str | Iterable[str] | None) -> Any:
    """A table or an iterable of records, with the lists in its `text` columns joined."""
    keys = [text] if isinstance(text, str) else list(text or ["text"])
    if isinstance(source, Table):
        texts = [name in keys for name in source.header]
        rows = (
            tuple(joined(cell) if is_text else cell for cell, is_text in zip(row, texts))
            for row in source.rows
        )
        return Table(source.header, rows)
    return (_joined_record(record, keys) for record in source)
