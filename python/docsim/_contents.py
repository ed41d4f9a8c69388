"""The calls of Index that give what it holds."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from . import _native
from ._matrices import MatrixOptions, matrix_options, sparse_rows
from ._opened import Opened
from ._options import (
    Id,
    Path,
    Record,
    Text,
    Weighting,
    Where,
    listed,
    native_id,
    native_path,
)
from ._progress import Progress
from ._results import (
    Stats,
    WeightedTerm,
    stats_of,
)

if TYPE_CHECKING:
    import scipy.sparse


class Contents(Opened):
    _vectorizer: tuple[object, _native.Vectorizer] | None = None

    def get(self, id: Id) -> dict[str, Any]:
        """A document as a flat dict, which `add` reads back. KeyError if there is none."""
        document: dict[str, Any] = json.loads(self._latest().get(native_id(id)))
        return document

    def vector(self, id: Id, *, weighting: Weighting | None = None) -> list[WeightedTerm]:
        """A document's terms, heaviest first."""
        return [WeightedTerm(*term) for term in self._latest().vector(native_id(id), weighting)]

    def ids(self, where: Where = None) -> list[str]:
        """The ids of all documents, or of those that meet the conditions, in stored order."""
        return self._latest().select(where)

    def export(self, where: Where = None) -> Iterator[dict[str, Any]]:
        """The documents of `ids`, as `get` gives them, all from one commit."""
        searcher = self._latest()
        return (json.loads(searcher.get(id)) for id in searcher.select(where))

    def terms(self) -> dict[str, int]:
        """Maps each term to the number of documents that hold it."""
        return self._latest().terms()

    def tokens(self, text: str) -> list[str]:
        """The terms of a text under this index's settings."""
        return self._latest().tokens(self._text(text))

    def stop_words(self) -> list[str]:
        """The words that this index leaves out, sorted."""
        return self._latest().stop_words()

    def to_scipy(
        self,
        *,
        ids: Iterable[Id] | None = None,
        weighting: Weighting | None = None,
        min_df: float = 1,
        max_df: float = 1.0,
    ) -> tuple[scipy.sparse.csr_matrix, list[str], list[str]]:
        """The weighted document-term matrix, the terms of its columns and the ids of its rows.

        ids: the rows, in this order. Frequencies stay those of the whole index.
        min_df, max_df: the fewest and the most documents that hold a column's term; an int is a
            number and a float a share. TF-IDF rows have a norm of 1 over the columns that remain.
        """
        chosen = None if ids is None else [native_id(id) for id in listed(ids, "ids")]
        options = matrix_options(weighting, min_df, max_df)
        rows, terms, names = _native.matrix(self._latest(), options, chosen)
        return sparse_rows(rows, len(terms)), terms, names

    def _vectorizer_for(self, options: MatrixOptions) -> _native.Vectorizer:
        """The last is kept, since making one reads the vocabulary."""
        searcher, kept = self._latest(), self._vectorizer
        key = searcher.commit(), repr(options)  # 1 is not 1.0 here
        if kept is None or kept[0] != key:
            kept = self._vectorizer = key, _native.vectorizer_of(searcher, options)
        return kept[1]

    def transform(
        self,
        texts: Iterable[Text] | None = None,
        *,
        records: Iterable[Record] | None = None,
        weighting: Weighting | None = None,
        min_df: float = 1,
        max_df: float = 1.0,
    ) -> scipy.sparse.csr_matrix:
        """A row for each text or record, with the columns that `to_scipy` has for these options."""
        queries = self._texts_or_records("transform", texts, records)
        vectorizer = self._vectorizer_for(matrix_options(weighting, min_df, max_df))
        with Progress("Reading"):
            return sparse_rows(
                vectorizer.transform(queries, False, self._threads), vectorizer.width()
            )

    def export_matrix(self, folder: Path, *, weighting: Weighting | None = None) -> None:
        """Writes the same as matrix.mtx (Matrix Market), terms.jsonl and ids.jsonl."""
        self._latest().export_matrix(native_path(folder), weighting)

    def stats(self) -> Stats:
        """The index's counts, size, settings and keys."""
        return stats_of(*self._latest().stats())

    def __len__(self) -> int:
        return self._latest().size()

    def __iter__(self) -> Iterator[str]:
        return iter(self.ids())

    def __contains__(self, id: Id) -> bool:
        try:
            self._latest().get(native_id(id))
        except KeyError:
            return False
        return True
