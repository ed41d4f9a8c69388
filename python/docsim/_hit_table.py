"""The hits of many rows, as python/native/hit_table.h packs them."""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from typing import Any

from ._hits import Column, Columns, DistanceHits, Hit, Hits, SharedTerm, described


class HitTable:
    """Row i has the entries from starts[i] to starts[i + 1]. A target numbers a document."""

    def __init__(
        self,
        starts: bytearray,
        targets: bytearray,
        scores: bytearray,
        similarities: bytearray,
        documents: dict[int, Hit],
        explanations: list[tuple[list[SharedTerm], dict[str, Any] | None]],
        offset: int,
        score_name: str,
        asked: tuple[str, ...],
    ) -> None:
        self.starts = array("q", starts)
        self.targets = array("I", targets)
        self.scores = array("d", scores)
        self.score_name = score_name
        self.is_distance = score_name == DistanceHits._score_name
        self.first_rank = offset + 1
        self._similarities = array("d", similarities)
        self._documents, self._explanations, self._asked = documents, explanations, asked

    def _hit(self, entry: int) -> Hit:
        id, _, title, label, fields, *_ = self._documents[self.targets[entry]]
        terms, reasons = self._explanations[entry] if self._explanations else ([], None)
        similarity = self._similarities[entry] if self._similarities else None
        return Hit(
            id, self.scores[entry], title, label, dict(fields), terms, similarity, None, reasons
        )

    def hits(self, row: int) -> Hits:
        entries = range(self.starts[row], self.starts[row + 1])
        hits = DistanceHits() if self.is_distance else Hits()
        hits.extend(map(self._hit, entries))
        hits._asked = self._asked
        return hits

    def _sizes(self) -> Iterator[int]:
        return (end - start for start, end in zip(self.starts, self.starts[1:]))

    # Each of these has a value for each entry.

    def rows(self) -> list[int]:
        return [row for row, size in enumerate(self._sizes()) for _ in range(size)]

    def ranks(self) -> list[int]:
        return [self.first_rank + place for size in self._sizes() for place in range(size)]

    def ids(self) -> list[str]:
        return [self._documents[target].id for target in self.targets]

    def after(self, first: Columns) -> Columns:
        """These columns, then the score and whatever else the hits carry."""
        columns = first | {self.score_name: (self.scores, float)}
        if self._similarities or self._explanations:
            hits = list(map(self._hit, range(len(self.targets))))
        else:  # what remains is the same wherever a document is a hit
            hits = [self._documents[target] for target in self.targets]
        return columns | described(hits, list(columns), self._asked)

    def pairs(self, left: Column, right: Column) -> Columns:
        return self.after({"left": left, "right": right, "rank": (self.ranks(), int)})
