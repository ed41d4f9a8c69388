"""The neighbours of many documents, held as a sparse matrix."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from ._hits import DistanceHits, Hit, Hits, SharedTerm, described

if TYPE_CHECKING:
    import pandas
    import scipy.sparse


def sparse_rows(
    starts: array[int], columns: array[int], values: array[float], width: int
) -> scipy.sparse.csr_matrix:
    import numpy
    import scipy.sparse

    parts = tuple(numpy.array(part) for part in (values, columns, starts))
    return scipy.sparse.csr_matrix(parts, shape=(len(starts) - 1, width))


class Graph(Mapping[str, Hits]):
    """Maps the id of each document to its hits, in stored order.

    ids: the documents whose neighbours were sought; those of the shard, if one was named.
    columns: all documents of the commit.
    """

    def __init__(
        self,
        columns: list[str],
        rows: bytearray,
        starts: bytearray,
        targets: bytearray,
        scores: bytearray,
        documents: dict[int, Hit],
        terms: list[list[SharedTerm]],
        score_name: str,
    ) -> None:
        self.columns = columns
        self.ids = [columns[row] for row in array("I", rows)]
        self._row_of = {id: row for row, id in enumerate(self.ids)}
        self._starts = array("q", starts)
        self._targets = array("I", targets)
        self._scores = array("d", scores)
        self._documents = documents
        self._terms = terms
        self._kind: type[Hits] = Hits
        if score_name == DistanceHits._score_name:
            self._kind = DistanceHits

    def _hit(self, entry: int) -> Hit:
        id, _, title, label, fields, _ = self._documents[self._targets[entry]]
        terms = self._terms[entry] if self._terms else []
        return Hit(id, self._scores[entry], title, label, dict(fields), terms)

    def __getitem__(self, id: str) -> Hits:
        row = self._row_of[id]
        return self._kind(map(self._hit, range(self._starts[row], self._starts[row + 1])))

    def __iter__(self) -> Iterator[str]:
        return iter(self.ids)

    def __len__(self) -> int:
        return len(self.ids)

    def __repr__(self) -> str:
        return f"<docsim.Graph of {len(self)} documents and {len(self._scores)} hits>"

    def edges(self) -> Iterator[tuple[str, int, str, float]]:
        """Every hit as (id, rank, neighbor, score). Ranks count from 1."""
        for id, start, end in zip(self.ids, self._starts, self._starts[1:]):
            for rank, entry in enumerate(range(start, end), 1):
                yield id, rank, self.columns[self._targets[entry]], self._scores[entry]

    def to_scipy(self) -> scipy.sparse.csr_matrix:
        """The scores, with a row for each of `ids` and a column for each of `columns`."""
        return sparse_rows(self._starts, self._targets, self._scores, len(self.columns))

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each of `edges`, with what else the neighbour carries."""
        import pandas

        names = ["id", "rank", "neighbor", self._kind._score_name]
        frame = pandas.DataFrame(self.edges(), columns=names)
        neighbors = [self._documents[target] for target in self._targets]
        columns = described(neighbors, names)
        if self._terms:
            columns["terms"] = self._terms
        for name, values in columns.items():
            frame[name] = values
        return frame
