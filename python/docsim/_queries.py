"""The half of Index that reads."""

from __future__ import annotations

import json
import os
from array import array
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from . import _native
from ._graph import Graph, sparse_rows
from ._hits import Hits
from ._options import (
    DuplicateOptions,
    Id,
    Ids,
    Path,
    Record,
    SearchOptions,
    Text,
    Weighting,
    Where,
    listed,
    native_id,
    native_ids,
    native_path,
)
from ._records import is_frame, table_of, to_text
from ._results import (
    Classification,
    Comparison,
    Evaluation,
    LabelFigures,
    Pair,
    Stats,
    WeightedTerm,
    stats_of,
)
from ._terms import is_term_list, joined
from ._texts import read_text

if TYPE_CHECKING:
    import scipy.sparse
    from typing_extensions import Unpack


class Queries:
    """Each call answers from the latest commit, whichever process made it."""

    def __init__(self, path: bytes, resources: dict[str, Any]) -> None:
        self._path = path
        self._index: _native.Index | None = _native.Index(path, resources)
        self._resources = resources
        self._threads: int = resources["threads"] or 0

    @property
    def path(self) -> str:
        """The index's folder."""
        return os.fsdecode(self._path)

    def _opened(self) -> _native.Index:
        if (index := self._index) is None:
            raise ValueError("the index is closed")
        return index

    def _latest(self) -> _native.Searcher:
        return self._opened().latest()

    def _takes_term_lists(self) -> bool:
        return self._latest().preset() == "tokens"

    def _text(self, value: object) -> str:
        if is_term_list(value) and self._takes_term_lists():
            value = joined(value)
        return to_text(value)

    def _record(self, value: Any) -> dict[str, Any]:
        if not hasattr(value, "keys") or is_frame(value):  # a dict, or a row of a frame
            raise TypeError(f"a record must be a dict, not {type(value).__name__}")
        record = dict(value)
        if is_term_list(record.get("text")) and self._takes_term_lists():
            record["text"] = joined(record["text"])
        return record

    def _records(self, values: Any) -> list[_native.Query]:
        if is_frame(values):
            header, rows = table_of(values)
            values = (dict(zip(header, row)) for row in rows)
        return [self._record(value) for value in listed(values, "records")]

    def query(
        self,
        text: Text = None,
        *,
        id: Ids | None = None,
        title: str | Iterable[str] | None = None,
        file: Path | None = None,
        record: Record | None = None,
        k: int = 10,
        **options: Unpack[SearchOptions],
    ) -> Hits:
        """The `k` documents most like a text, a file's text, a record, or stored documents.

        A record's title, fields and tags count as those of a stored document do.
        Several ids or titles stand for the mean of those documents, which are no hits themselves.
        KeyError for an unknown id or title. For the options, see SearchOptions.
        """
        query: _native.Query
        by_name = id is not None or title is not None
        if by_name + (text is not None) + (file is not None) + (record is not None) != 1:
            raise TypeError("query needs one of: a text, a file, a record, or ids and titles")
        if by_name:
            titles = (
                title if isinstance(title, str) else listed(() if title is None else title, "title")
            )
            query = native_ids(id), titles
        elif record is not None:
            query = self._record(record)
        else:
            query = self._text(text) if file is None else read_text(file)
        return self._opened().search(query, {"k": k, **options})

    def query_many(
        self,
        texts: Iterable[Text] | None = None,
        *,
        ids: Iterable[Id] | None = None,
        titles: Iterable[str] | None = None,
        records: Iterable[Record] | None = None,
        k: int = 10,
        **options: Unpack[SearchOptions],
    ) -> list[Hits]:
        """`query` for each text, id, title or record, on every core and from one commit."""
        if sum(given is not None for given in (texts, ids, titles, records)) != 1:
            raise TypeError("query_many needs one of: texts, ids, titles or records")
        queries: list[_native.Query]
        if texts is not None:
            queries = [self._text(text) for text in listed(texts, "texts")]
        elif ids is not None:
            queries = [(native_id(id), ()) for id in listed(ids, "ids")]
        elif titles is not None:
            queries = [((), title) for title in listed(titles, "titles")]
        else:
            queries = self._records(records)
        return self._latest().search_many(queries, {"k": k, **options}, self._threads)

    def neighbors(
        self, k: int = 10, *, shard: tuple[int, int] = (1, 1), **options: Unpack[SearchOptions]
    ) -> Graph:
        """The hits of every document. `shard=(i, n)` does only part i of n, counted from 1."""
        parts = self._latest().neighbors({"k": k, **options}, shard, self._threads)
        return Graph(*parts, _native.score_name(options.get("measure")))

    def duplicates(
        self, min_score: float = 0.9, **options: Unpack[DuplicateOptions]
    ) -> list[list[str]]:
        """The ids of each group of documents that pairs at or above the score connect."""
        native: dict[str, Any] = {"min_score": min_score, **options}
        return self._latest().duplicate_groups(native, self._threads)

    def duplicate_pairs(
        self, min_score: float = 0.9, **options: Unpack[DuplicateOptions]
    ) -> list[Pair]:
        """Each pair of documents at or above the score, once."""
        native: dict[str, Any] = {"min_score": min_score, **options}
        return [Pair(*pair) for pair in self._latest().duplicate_pairs(native, self._threads)]

    def classify(
        self,
        text: Text = None,
        *,
        record: Record | None = None,
        k: int = 10,
        **options: Unpack[SearchOptions],
    ) -> Classification:
        """Labels a text or a record by a vote of its `k` nearest labelled documents."""
        texts = [text] if record is None or text is not None else None
        records = None if record is None else [record]
        return self.classify_many(texts, records=records, k=k, **options)[0]

    def classify_many(
        self,
        texts: Iterable[Text] | None = None,
        *,
        records: Iterable[Record] | None = None,
        k: int = 10,
        **options: Unpack[SearchOptions],
    ) -> list[Classification]:
        """`classify` for each text or record, on every core and from one commit."""
        if (texts is None) == (records is None):
            raise TypeError("classify needs either texts or records")
        queries: list[_native.Query] = (
            self._records(records)
            if texts is None
            else [self._text(text) for text in listed(texts, "texts")]
        )
        votes = self._latest().classify(queries, {"k": k, **options}, self._threads)
        return [Classification(*vote) for vote in votes]

    def eval(self, k: int = 10, **options: Unpack[SearchOptions]) -> Evaluation:
        """Classifies each labelled document from the others, and says how well that went."""
        figures = self._latest().evaluate({"k": k, **options}, self._threads)
        documents, precision, accuracy, labels, confusion = figures
        by_label = [LabelFigures(*label) for label in labels]
        return Evaluation(documents, precision, accuracy, by_label, confusion)

    def compare(self, a: Id, b: Id, *, weighting: Weighting | None = None) -> Comparison:
        """Compares two stored documents."""
        return Comparison(*self._latest().compare(native_id(a), native_id(b), weighting))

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
        self, *, weighting: Weighting | None = None
    ) -> tuple[scipy.sparse.csr_matrix, list[str], list[str]]:
        """The weighted document-term matrix, the terms of its columns and the ids of its rows."""
        starts, columns, weights, terms, ids = self._latest().matrix(weighting)
        parts = array("q", starts), array("I", columns), array("d", weights)
        return sparse_rows(*parts, len(terms)), terms, ids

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
