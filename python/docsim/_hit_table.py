"""The hits of many rows, as python/native/hit_table.h packs them."""

from __future__ import annotations

from array import array
from collections.abc import Iterator

from ._hits import Column, Columns, DistanceHits, Hit, Hits, SharedTerm, described


class HitTable:
    """Row i has the entries from starts[i] to starts[i + 1]. A target numbers a document."""

    def __init__(
        self,
        starts: bytearray,
        targets: bytearray,
        scores: bytearray,
        documents: dict[int, Hit],
        terms: list[list[SharedTerm]],
        score_name: str,
        asked: tuple[str, ...],
    ) -> None:
        self.starts = array("q", starts)
        self.targets = array("I", targets)
        self.scores = array("d", scores)
        self.score_name = score_name
        self.is_distance = score_name == DistanceHits._score_name
        self._documents, self._terms, self._asked = documents, terms, asked

    def hits(self, row: int) -> Hits:
        hits = DistanceHits() if self.is_distance else Hits()
        hits._asked = self._asked
        for entry in range(self.starts[row], self.starts[row + 1]):
            id, _, title, label, fields, _ = self._documents[self.targets[entry]]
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
        return [self._documents[target].id for target in self.targets]

    def after(self, first: Columns) -> Columns:
        """These columns, then the score and whatever else the hits carry."""
        columns = first | {self.score_name: (self.scores, float)}
        hits = [self._documents[target] for target in self.targets]
        columns |= described(hits, list(columns), self._asked)
        if "terms" in self._asked:
            columns["terms"] = self._terms, None
        return columns

    def pairs(self, left: Column, right: Column) -> Columns:
        return self.after({"left": left, "right": right, "rank": (self.ranks(), int)})
