"""The half of Index that reads."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from . import _native
from ._graph import Graph
from ._hit_table import HitTable, Packed
from ._hits import Answers, Columns, Hits, asked_for
from ._matrices import MatrixOptions, matrix_options, sparse_rows
from ._options import (
    DuplicateOptions,
    Id,
    Ids,
    InputOptions,
    MatchOptions,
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
    search_options,
    split,
)
from ._progress import Progress
from ._records import to_text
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
from ._sources import Source
from ._tables import frame_like, is_frame, is_of, labels_of, named, table_of
from ._terms import is_term_list, joined
from ._texts import read_text

if TYPE_CHECKING:
    import numpy
    import scipy.sparse
    from typing_extensions import Unpack


class Queries:
    """Each call answers from the latest commit, whichever process made it."""

    def __init__(self, path: bytes, resources: dict[str, Any]) -> None:
        self._path = path
        self._index: _native.Index | None = _native.Index(path, resources)
        self._resources = resources
        self._threads: int = resources["threads"] or 0
        self._names: tuple[int | None, list[str]] = None, []
        self._vectorizer: tuple[object, _native.Vectorizer] | None = None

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

    def _texts_or_records(self, call: str, texts: Any, records: Any) -> list[_native.Query]:
        if (texts is None) == (records is None):
            raise TypeError(f"{call} needs either texts or records")
        if texts is None:
            return self._records(records)
        return [self._text(text) for text in listed(texts, "texts")]

    def _asked(self, options: dict[str, Any], has_hits: bool) -> tuple[str, ...]:
        """The columns of a table beside its own. An empty one gets those that a hit would bring."""
        if has_hits:
            return asked_for(options)
        searcher, kept = self._latest(), self._names
        if kept[0] != searcher.commit():
            kept = self._names = searcher.commit(), searcher.first_names()
        return (*kept[1], *asked_for(options))

    def _query(
        self,
        text: Text,
        id: Ids | None,
        title: str | Iterable[str] | None,
        file: Path | None,
        record: Record | None,
    ) -> _native.Query:
        by_name = id is not None or title is not None
        if by_name + (text is not None) + (file is not None) + (record is not None) != 1:
            raise TypeError("query needs one of: a text, a file, a record, or ids and titles")
        if by_name:
            titles = (
                title if isinstance(title, str) else listed(() if title is None else title, "title")
            )
            return native_ids(id), titles
        if record is not None:
            return self._record(record)
        return self._text(text) if file is None else read_text(file)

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
        query = self._query(text, id, title, file, record)
        native: dict[str, Any] = {"k": k, **options}
        if "fields" in native:
            native = search_options(k, options)
        hits = self._opened().search(query, native)
        if options or not hits:
            hits._asked = self._asked(native, bool(hits))
        return hits

    def scores(
        self,
        text: Text = None,
        *,
        id: Ids | None = None,
        title: str | Iterable[str] | None = None,
        file: Path | None = None,
        record: Record | None = None,
        measure: str = "cosine",
        weighting: Weighting | None = None,
    ) -> numpy.ndarray:
        """The query's score with each of `self.ids()`, in that order. None is left out."""
        import numpy

        query = self._query(text, id, title, file, record)
        return numpy.frombuffer(
            self._latest().scores(query, {"measure": measure, "weighting": weighting})
        )

    def query_many(
        self,
        texts: Iterable[Text] | None = None,
        *,
        ids: Iterable[Id] | None = None,
        titles: Iterable[str] | None = None,
        records: Iterable[Record] | None = None,
        k: int = 10,
        skip_bad: bool = False,
        **options: Unpack[SearchOptions],
    ) -> Answers:
        """`query` for each text, id, title or record, on every core and from one commit.

        skip_bad: an unknown id, or an unknown or ambiguous title, gets no hits and an entry in the
            result's `bad`, where it would raise.
        """
        given = [one for one in (texts, ids, titles, records) if one is not None]
        if len(given) != 1:
            raise TypeError("query_many needs one of: texts, ids, titles or records")
        queries: list[_native.Query]
        if texts is not None:
            queries = [self._text(text) for text in listed(texts, "texts")]
        elif ids is not None:
            queries = [(native_id(id), ()) for id in listed(ids, "ids")]
        elif titles is not None:
            queries = [((), to_text(title)) for title in listed(titles, "titles")]
        else:
            queries = self._records(records)
        native = search_options(k, options)
        with Progress("Searching"):
            answers, bad = self._latest().search_many(queries, native, skip_bad, self._threads)
        asked, if_empty = self._asked(native, True), self._asked(native, False)
        for hits in answers:
            hits._asked = asked if hits else if_empty
        score_name = _native.score_name(options.get("measure"))
        return Answers(
            answers, bad, labels_of(given[0]), asked if any(answers) else if_empty, score_name
        )

    def _table(self, packed: Packed, options: dict[str, Any]) -> HitTable:
        table = HitTable(packed, options)
        table.asked = self._asked(options, bool(table.scores))
        return table

    def _match(self, records: Source, options: dict[str, Any]) -> tuple[list[str], HitTable]:
        matcher = _native.Matcher(self._latest(), options, self._threads)
        with Progress("Matching"):
            records.feed(matcher, lists_are_terms=self._takes_term_lists())
            ids, packed = matcher.finish()
        return ids, self._table(packed, options)

    def match(
        self,
        source: Any,
        k: int = 10,
        *,
        one_to_one: bool = False,
        id_type: Any = None,
        **options: Unpack[MatchOptions],
    ) -> Any:
        """The hits of each record of what `add` would read, as one table. Nothing is stored.

        Its columns are left, right, rank, score or distance, and what else the hits carry. `left`
        is a row's label in pandas, and else its position; for files, or with `id=`, it is the
        record's id. The table is of the source's kind, by default pandas.

        one_to_one: uses each record and each document once, the best pairs first.
        id_type: a type for the ids in `right`, such as `int`.
        """
        reading, searching = split(options, InputOptions)
        records = Source(source, reading)
        ids, table = self._match(
            records, search_options(k, {"one_to_one": one_to_one, **searching})
        )
        key = reading.get("id")
        left: tuple[Any, type | None]
        if key is not None and is_of(source, "pandas", "DataFrame") and key in source.columns:
            left = named(table.rows(), source.set_index(key).index)
        elif key is not None or records.is_files:
            left = [ids[row] for row in table.rows()], str
        else:
            left = named(table.rows(), labels_of(source))
        right = table.ids()
        columns: Columns = {
            "left": left,
            "right": ([int(id) for id in right], int) if id_type is int else (right, str),
            "rank": (table.ranks(), int),
            table.score_name: (table.scores, float),
        }
        frame = frame_like(source, columns | table.described(list(columns)))
        if id_type in (None, int, str):
            return frame
        if not is_of(frame, "pandas", "DataFrame"):
            raise TypeError("for Polars and Arrow, id_type must be int or str")
        return frame.astype({"right": id_type})

    def neighbors(
        self, k: int = 10, *, shard: tuple[int, int] = (1, 1), **options: Unpack[SearchOptions]
    ) -> Graph:
        """The hits of every document. `shard=(i, n)` does only part i of n, counted from 1."""
        native = search_options(k, options)
        with Progress("Searching"):
            ids, rows, packed = self._latest().neighbors(native, shard, self._threads)
        return Graph(ids, rows, self._table(packed, native))

    def duplicates(
        self, min_score: float = 0.9, **options: Unpack[DuplicateOptions]
    ) -> list[list[str]]:
        """The ids of each group of documents that pairs at or above the score connect."""
        native: dict[str, Any] = {"min_score": min_score, **options}
        with Progress("Comparing"):
            return self._latest().duplicate_groups(native, self._threads)

    def duplicate_pairs(
        self, min_score: float = 0.9, **options: Unpack[DuplicateOptions]
    ) -> list[Pair]:
        """Each pair of documents at or above the score, once."""
        native: dict[str, Any] = {"min_score": min_score, **options}
        with Progress("Comparing"):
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
        queries = self._texts_or_records("classify", texts, records)
        with Progress("Classifying"):
            votes = self._latest().classify(queries, {"k": k, **options}, self._threads)
        return [Classification(*vote) for vote in votes]

    def eval(self, k: int = 10, **options: Unpack[SearchOptions]) -> Evaluation:
        """Classifies each labelled document from the others, and says how well that went."""
        with Progress("Evaluating"):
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
