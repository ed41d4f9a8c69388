"""A column or a frame as records whose ids are their positions."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from ._options import listed
from ._tables import Table, cells, columns_of, is_column, is_frame, is_of, labels_of, places_of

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
    """`table` is to be read with the options `reading`, and `labels` names its rows.

    Of the columns that an option names, it takes those that it has.
    """

    def __init__(
        self, source: Any, reading: Mapping[str, Any], not_text: Collection[str], keeps_fields: bool
    ) -> None:
        self.source = source
        if is_frame(source):
            found = columns_of(source)
        else:
            column = source if is_column(source) else list(listed(source, "the texts"))
            found = [(str(getattr(source, "name", None) or "text"), column)]
        self.header = [name for name, _ in found]
        self._columns = [column for _, column in found]
        key = self.places(reading.get("id"))[:1]
        self.labels = self._columns[key[0]] if key else labels_of(source)
        texts = self._texts(reading.get("text"), key, not_text) if is_frame(source) else [0]
        # Texts are read as copies, so that every column can be a field too.
        copies = {place: f"docsim text {place}" for place in texts}
        html = self.places(reading.get("html"))
        self.reading: dict[str, Any] = {
            **reading,
            **{role: None for role in ("title", "label") if not self.places(reading.get(role))},
            "id": _ROW,
            "text": list(copies.values()),
            "html": [copies[place] for place in html if place in copies],
        }
        self.table = Table(
            [_ROW, *copies.values(), *(self.header if keeps_fields else [])],
            self._rows(texts, self._columns if keeps_fields else []),
        )

    def places(self, names: Any) -> list[int]:
        found = (place for name in names_in(names) for place in places_of(name, self.header))
        return list(dict.fromkeys(found))

    def column(self, name: str) -> Any:
        require(name, [self])
        return self._columns[self.places(name)[0]]

    def _texts(self, given: Any, key: list[int], not_text: Collection[str]) -> list[int]:
        if given is not None:
            if not self.places(given):
                require(given, [self])
            return self.places(given)
        is_pandas = is_of(self.source, "pandas", "DataFrame")
        levels = len(self.header) - self.source.shape[1] if is_pandas else 0
        places = [i for i in range(levels, len(self.header)) if i not in key]
        return [i for i in places if self.header[i].casefold() not in not_text] or places

    def _rows(self, texts: list[int], fields: list[Any]) -> Iterator[tuple[Any, ...]]:
        # Of one width, so that equal scores are ordered by position.
        ids = map("{:010}".format, range(len(self._columns[0]) if self._columns else 0))
        copies = [map(_text, cells(self._columns[place])) for place in texts]
        return zip(ids, *copies, *map(cells, fields))


def require(names: Any, sides: Collection[Numbered]) -> None:
    """Each of these columns must be on one of the sides."""
    for name in names_in(names):
        if not any(side.places(name) for side in sides):
            known = dict.fromkeys(one for side in sides for one in side.header)
            raise ValueError(f"no column {name!r} among {', '.join(map(repr, known))}")
