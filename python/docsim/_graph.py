"""The neighbours of many documents, held as a sparse matrix."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from ._hit_table import HitTable
from ._hits import Columns, Hits, to_pandas
from ._matrices import sparse_rows
from ._options import Id, listed, native_id

if TYPE_CHECKING:
    import pandas
    import scipy.sparse

# Stands for a distance of 0, which a sparse matrix would take for no edge. It survives 32 bits.
_LEAST_DISTANCE = 1e-30


def _filled(distances: scipy.sparse.csr_matrix, least: int) -> scipy.sparse.csr_matrix:
    """With edges of distance 1 added, since UMAP and t-SNE refuse a row with too few."""
    import numpy

    size = distances.shape[0]
    steps = numpy.arange(1, min(least, size - 1) + 1)
    short = numpy.flatnonzero(numpy.diff(distances.indptr) < len(steps))
    places = numpy.repeat(short, len(steps)), ((short[:, None] + steps) % max(size, 1)).ravel()
    far = type(distances)((numpy.ones(len(places[0])), places), distances.shape)
    far = far.maximum(far.T)
    return distances + (far - far.multiply(distances != 0))


class Graph(Mapping[str, Hits]):
    """Maps the id of each document to its hits, in stored order.

    ids: the documents whose neighbours were sought; those of the shard, if one was named.
    columns: all documents of the commit.
    """

    def __init__(self, columns: list[str], rows: bytearray, table: HitTable, k: int) -> None:
        self.columns = columns
        self.ids = [columns[row] for row in array("I", rows)]
        self._row_of = {id: row for row, id in enumerate(self.ids)}
        self._table, self._k = table, k

    def __getitem__(self, id: str) -> Hits:
        return self._table.hits(self._row_of[id])

    def __iter__(self) -> Iterator[str]:
        return iter(self.ids)

    def __len__(self) -> int:
        return len(self.ids)

    def __repr__(self) -> str:
        return f"<docsim.Graph of {len(self)} documents and {len(self._table.scores)} hits>"

    def edges(self) -> Iterator[tuple[str, int, str, float]]:
        """Every hit as (id, rank, neighbor, score). Ranks count from 1."""
        table = self._table
        for id, start, end in zip(self.ids, table.starts, table.starts[1:]):
            for rank, entry in enumerate(range(start, end), table.first_rank):
                yield id, rank, self.columns[table.targets[entry]], table.scores[entry]

    def to_scipy(
        self, *, distance: bool = False, ids: Iterable[Id] | None = None
    ) -> scipy.sparse.csr_matrix:
        """The scores, with a row for each of `ids` and a column for each of `columns`.

        distance: gives 1 - score, or the Euclidean distance, with every edge in both directions and
            each row nearest first, as `metric="precomputed"` needs in DBSCAN and UMAP. A row with
            fewer scores than k is filled up with distances of 1.
        ids: the documents of the rows and of the columns, in this order.
        """
        import numpy

        if (distance or ids is not None) and len(self.ids) != len(self.columns):
            raise ValueError("distance and ids need the whole graph, not a shard")
        table = self._table
        matrix = sparse_rows(
            (table.starts[:], table.targets[:], table.scores[:]), len(self.columns)
        )
        if distance:
            distances = matrix.data if table.is_distance else 1 - matrix.data
            matrix.data = numpy.maximum(distances, _LEAST_DISTANCE)
            matrix = matrix.maximum(matrix.T).tocsr()
        if ids is not None:
            chosen = [self._row_of[native_id(id)] for id in listed(ids, "ids")]
            matrix = matrix[chosen][:, chosen]
        if distance:
            if not table.is_distance:
                matrix = _filled(matrix, self._k)
            rows = numpy.repeat(numpy.arange(matrix.shape[0]), numpy.diff(matrix.indptr))
            order = numpy.lexsort((matrix.data, rows))
            matrix = type(matrix)(
                (matrix.data[order], matrix.indices[order], matrix.indptr), matrix.shape
            )
        return matrix

    def to_pandas(self, *, id_type: Any = None) -> pandas.DataFrame:
        """A row for each of `edges`, with what else the neighbour carries."""
        table = self._table
        columns: Columns = {
            "id": ([self.ids[row] for row in table.rows()], str),
            "rank": (table.ranks(), int),
            "neighbor": (table.ids(), str),
        }
        return to_pandas(table.after(columns), ["id", "neighbor"], id_type)
