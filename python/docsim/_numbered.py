"""A column or a frame as records whose ids are their positions."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from ._options import listed
from ._tables import Table, is_frame, is_of, labels_of, table_of

_ROW = "docsim row"


def names_in(given: Any) -> list[str]:
    """From one name or several."""
    if given is None:
        return []
    return [str(name) for name in ([given] if isinstance(given, (str, int)) else given)]


def _text(value: object) -> object:
    if isinstance(value, Mapping):
        raise TypeError("expected texts, not dicts. Make a DataFrame of them")
    # A gap makes floats of a column of whole numbers.
    return int(value) if isinstance(value, float) and value.is_integer() else value


class Numbered:
    """`table` is to be read with the options `reading`. After that, `labels` names its rows.

    Text columns are read as copies, so with `keeps_fields` every column is a field too.
    """

    def __init__(
        self, source: Any, reading: Mapping[str, Any], not_text: Collection[str], keeps_fields: bool
    ) -> None:
        self.source, self.labels = source, labels_of(source)
        if is_frame(source):
            is_pandas = is_of(source, "pandas", "DataFrame")
            self._header, self._rows = table_of(
                source.reset_index(drop=True) if is_pandas else source
            )
        else:
            self._header = [str(getattr(source, "name", None) or "text")]
            self._rows = ((value,) for value in listed(source, "the texts"))
            reading = {"text": self._header, "html": self._header if reading.get("html") else None}
        self._key = None if reading.get("id") is None else self._find(reading["id"])[0]
        if self._key is not None:
            self.labels = []
        self._texts = self._text_columns(reading.get("text"), not_text)
        self._keeps_fields = keeps_fields
        copies = {column: f"docsim text {column}" for column in self._texts}
        html = self._find(reading["html"]) if reading.get("html") else []
        self.reading: dict[str, Any] = {
            **reading,
            "id": _ROW,
            "text": list(copies.values()),
            "html": [copies[column] for column in html if column in copies],
        }
        self.table = Table(
            [_ROW, *copies.values(), *(self._header if keeps_fields else [])], self._numbered()
        )

    def _find(self, given: Any) -> list[int]:
        """Those of the columns that it has, since two frames may call theirs differently."""
        found: list[int] = []
        for name in names_in(given):
            alike = [i for i, one in enumerate(self._header) if one.casefold() == name.casefold()]
            found += [i for i in alike if self._header[i] == name] or alike
        if not found:
            raise ValueError(f"no column {given!r} among {', '.join(map(repr, self._header))}")
        return list(dict.fromkeys(found))

    def _text_columns(self, given: Any, not_text: Collection[str]) -> list[int]:
        if given is not None:
            return self._find(given)
        columns = [i for i in range(len(self._header)) if i != self._key]
        return [i for i in columns if self._header[i].casefold() not in not_text] or columns

    def _numbered(self) -> Iterator[tuple[Any, ...]]:
        for position, row in enumerate(self._rows):
            if self._key is not None:
                self.labels.append(row[self._key])
            # Of one width, so that equal scores are ordered by position.
            cells = (f"{position:010}", *[_text(row[column]) for column in self._texts])
            yield cells + row if self._keeps_fields else cells
