"""The hits of many rows, as python/native/hit_table.h packs them."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from . import _native
from ._hits import Columns, DistanceHits, Hit, Hits, SharedTerm, described

Packed = tuple[bytearray, bytearray, bytearray, dict[int, Hit], list[list[SharedTerm]]]


class HitTable:
    """Row i has the entries from starts[i] to starts[i + 1]. A target numbers a document."""

    def __init__(self, packed: Packed, options: Mapping[str, Any]) -> None:
        starts, targets, scores, self.documents, self._terms = packed
        self.starts = array("q", starts)
        self.targets = array("I", targets)
        self.scores = array("d", scores)
        self.score_name = _native.score_name(options.get("measure"))
        self.is_distance = self.score_name == DistanceHits._score_name
        self.asked: tuple[str, ...] = ()  # see _hits.described

    def hits(self, row: int) -> Hits:
        hits = DistanceHits() if self.is_distance else Hits()
        hits._asked = self.asked
        for entry in range(self.starts[row], self.starts[row + 1]):
            id, _, title, label, fields, _ = self.documents[self.targets[entry]]
            terms = self._terms[entry] if self._terms else []
            hits.append(Hit(id, self.scores[entry], title, label, dict(fields), terms))
        return hits

    def _sizes(self) -> Iterator[int]:
        return (end - start for start, end in zip(self.starts, self.starts[1:]))

    # Each of these has a value for each entry.

    def rows(self) -> list[int]:
        return [row for row, size in enumerate(self._sizes()) for _ in range(size)]

    def ranks(self) -> list[int]:
        return [rank for size in self._sizes() for rank in range(1, size + 1)]

    def ids(self) -> list[str]:
        return [self.documents[target].id for target in self.targets]

    def described(self, taken: Sequence[str]) -> Columns:
        columns = described([self.documents[one] for one in self.targets], taken, self.asked)
        if "terms" in self.asked:
            columns["terms"] = self._terms, None
        return columns
