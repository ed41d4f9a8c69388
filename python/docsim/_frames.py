"""Frames in, frames out: the three calls that need no index."""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from . import _native
from ._hit_table import HitTable
from ._index import Index, open
from ._numbered import Numbered, names_in, require
from ._options import InputOptions, Settings, native_settings, split
from ._progress import Progress
from ._sources import Source
from ._tables import cells, frame_like, labels_of, named

_RESOURCES = ("threads", "memory")
_HITS_TO_PAIR_OFF = 10


class _Call:
    """The keywords of one call, sorted by what takes them."""

    def __init__(self, keywords: Mapping[str, Any], preset: str, gives_pairs: bool = True) -> None:
        given = {
            name: list(value) if isinstance(value, Iterator) else value
            for name, value in keywords.items()
        }
        if "limit" in given:
            raise TypeError("limit has no use here. Slice the frame")
        if given.keys() & {"unlike_id", "unlike_title"}:
            raise TypeError("dislikes name the documents of an index. See docsim.open")
        self._opening, given = split(given, Settings)
        self._opening["preset"] = self._opening.get("preset") or preset
        self._opening |= {name: given.pop(name) for name in _RESOURCES if name in given}
        self._reading, self.options = split(given, InputOptions)
        self._is_aged = bool(self.options.get("recent"))
        self._fields = names_in(self.options.pop("fields", None)) if gives_pairs else []
        # The columns that choose among the rows.
        order = [
            *names_in(str(keywords.get("keep")).partition(":")[2] or None),
            *names_in(str(keywords.get("recent")).rpartition(":")[0] or None),
            *names_in(keywords.get("same")),
        ]
        if "id" in order or _native.tests_key(self.options.get("where"), "id"):
            raise ValueError('options cannot choose rows by a column named "id" here. Rename it')
        weighed = [key for name in ("tags", "weight") for key in names_in(self._opening.get(name))]
        roles = [key for name in ("title", "label") for key in names_in(self._reading.get(name))]
        keys = [
            key.split("=")[0].casefold()
            for key in (*order, *weighed, *names_in(self._reading.get("label")))
        ]
        self._not_text = {"id", "label", *keys, *(key.split(".")[0] for key in keys)} - {"text"}
        self._uses_fields = any((order, weighed, roles, self.options.get("where")))
        weighs_title = any(key.split("=")[0].casefold() == "title" for key in weighed)
        if self._uses_fields and not weighs_title and self._reading.get("title") is None:
            # A column that looks like a title is a text if it was chosen, and otherwise a field.
            weight = self._opening.get("weight")
            is_dict = isinstance(weight, Mapping)
            self._opening["weight"] = (
                {**(weight or {}), "title": 0} if is_dict else [*names_in(weight), "title=0"]
            )

    def numbered(self, *sources: Any) -> list[Numbered]:
        sides = [Numbered(one, self._reading, self._not_text, self._uses_fields) for one in sources]
        for name in ("id", "text", "title", "label", "html"):
            require(self._reading.get(name), sides)
        require(self._fields, sides[-1:])
        return sides

    @contextmanager
    def index_of(self, rows: Numbered) -> Iterator[Index]:
        with open(**self._opening) as index:
            if not index.add(rows.table, **rows.reading).documents:  # and so it knows no key
                keyed = self.options.keys() & {"where", "keep", "same", "recent", "now"}
                self.options |= dict.fromkeys(keyed)
            yield index

    def pairs(self, table: HitTable, rows: list[int], left: Numbered, right: Numbered) -> Any:
        found = [int(id) for id in table.ids()]
        columns = table.pairs(named(rows, left.labels), named(found, right.labels))
        columns = {name: columns[name] for name in columns if name not in ("title", "label")}
        if self._is_aged:
            columns.setdefault("similarity", ([], float))
        for reasons in columns.get("reasons", ((), None))[0]:
            for copy in (reasons or {}).get("passed_over", ()):
                names, _ = named([int(copy["id"]), int(copy["similar_to"])], right.labels)
                copy["id"], copy["similar_to"] = cells(names)
        for name in dict.fromkeys(self._fields):
            columns[f"fields.{name}" if name in columns else name] = named(
                found, right.column(name)
            )
        return frame_like(left.source, columns)


def match(
    left: Any, right: Any, k: int | None = None, *, one_to_one: bool = False, **options: Any
) -> Any:
    """The `k` rows of `right` that are most like each row of `left`: left, right, rank and score.

    Each side is a column, a list of texts or a frame. A frame's text is that of all its columns,
    but for the id, the label and those that `tags` or `weight` name; or `text=` names the columns.
    Rows are named by the column `id=`, by their labels in pandas, or else by position. One without
    a hit is left out.

    k: 1 by default; under `one_to_one`, 10.
    one_to_one: uses each row once, taking the best pairs first from all rows' `k` hits.
    The options are Settings (the preset is "names" by default), SearchOptions and InputOptions.
    """
    if k is None:
        k = _HITS_TO_PAIR_OFF if one_to_one else 1
    call = _Call(options, "names")
    asked, stored = call.numbered(left, right)
    with call.index_of(stored) as index:
        searching = {"k": k, "one_to_one": one_to_one, **call.options}
        table, _ = index._match(Source(asked.table, asked.reading), searching)
    return call.pairs(table, table.rows(), asked, stored)


def related(rows: Any, k: int = 10, **options: Any) -> Any:
    """As `match`, for each row and the others of the same frame. The preset is "standard"."""
    call = _Call(options, "standard")
    [stored] = call.numbered(rows)
    with call.index_of(stored) as index:
        graph = index.neighbors(k, **call.options)
    positions = [int(id) for id in graph.ids]
    return call.pairs(graph._table, [positions[row] for row in graph._table.rows()], stored, stored)


def group(rows: Any, min_score: float = 0.9, *, keep: str = "first", **options: Any) -> Any:
    """A column that names, for each row, the row that `Index.dedupe` keeps for it, or itself.

    Rows and options are those of `match`, with DuplicateOptions in place of SearchOptions. The
    column that `keep` names is no part of the text.
    """
    call = _Call({"keep": keep, **options}, "names", gives_pairs=False)
    [stored] = call.numbered(rows)
    with call.index_of(stored) as index:
        kept = list(range(len(index)))
        # Columns with a weight are not in the text, but count as one here.
        weights = _native.resolve(
            native_settings({"preset": "bow", "weight": options.get("weight")})
        )
        counts: Any = weights["weight"]
        spares_textless = not any(counts[key] for key in counts if key != "text")
        with Progress("Comparing"):
            asked = {"min_score": min_score, **call.options}
            for copy, original, _ in index._latest().copies(asked, spares_textless, index._threads):
                kept[int(copy)] = int(original)
    names, kind = named(kept, stored.labels)
    if len(set(cells(names))) < len(set(kept)):
        warnings.warn(
            "different groups have the same name, since the rows' labels repeat. "
            "To tell them apart, call reset_index(drop=True) first",
            stacklevel=2,
        )
    column = frame_like(rows, {"group": (names, kind)})["group"]
    return column if labels_of(rows) is None else column.set_axis(rows.index)
