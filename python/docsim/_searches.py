"""The calls of Index that compare documents."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from . import _native
from ._graph import Graph
from ._hit_table import HitTable
from ._hits import Answers, Column, Hits
from ._opened import Opened
from ._options import (
    Documents,
    DuplicateOptions,
    Id,
    InputOptions,
    MatchOptions,
    Path,
    Record,
    SearchOptions,
    Text,
    Weighting,
    listed,
    native_documents,
    native_id,
    split,
)
from ._progress import Progress
from ._records import to_text
from ._results import (
    Comparison,
    Pair,
)
from ._sources import Source
from ._tables import columns_of, frame_like, is_in_memory, is_of, labels_of, named, places_of
from ._texts import read_text

if TYPE_CHECKING:
    import numpy
    from typing_extensions import Unpack


class Searches(Opened):
    def _query(
        self,
        text: Text,
        id: Documents | None,
        title: Documents | None,
        file: Path | None,
        record: Record | None,
    ) -> _native.Query:
        by_name = id is not None or title is not None
        if by_name + (text is not None) + (file is not None) + (record is not None) != 1:
            raise TypeError("query needs one of: a text, a file, a record, or ids and titles")
        if by_name:
            return id, title
        if record is not None:
            return self._record(record)
        return self._text(text) if file is None else read_text(file)

    def query(
        self,
        text: Text = None,
        *,
        id: Documents | None = None,
        title: Documents | None = None,
        file: Path | None = None,
        record: Record | None = None,
        k: int = 10,
        **options: Unpack[SearchOptions],
    ) -> Hits:
        """The `k` documents most like a text, a file's text, a record, or stored documents.

        A record's title, fields and tags count as those of a stored document do.
        Several ids or titles stand for the mean of those documents, which are no hits themselves.
        A dict gives each a weight, such as {"a": 2, "b": -0.5}.
        KeyError for an unknown id or title. For the options, see SearchOptions.
        """
        query = self._query(text, id, title, file, record)
        return self._opened().search(query, {"k": k, **options})

    def scores(
        self,
        text: Text = None,
        *,
        id: Documents | None = None,
        title: Documents | None = None,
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
        ids: Iterable[Documents] | None = None,
        titles: Iterable[str] | None = None,
        records: Iterable[Record] | None = None,
        k: int = 10,
        skip_bad: bool = False,
        **options: Unpack[SearchOptions],
    ) -> Answers:
        """`query` for each text, id, title or record, on every core and from one commit.

        ids: each item is what `query` takes as `id`.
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
            queries = [(native_documents(id), None) for id in listed(ids, "ids")]
        elif titles is not None:
            queries = [(None, to_text(title)) for title in listed(titles, "titles")]
        else:
            queries = self._records(records)
        with Progress("Searching"):
            answers, bad, no_hits = self._latest().search_many(
                queries, {"k": k, **options}, skip_bad, self._threads
            )
        return Answers(answers, bad, labels_of(given[0]), no_hits, options.get("offset") or 0)

    def _match(self, records: Source, options: dict[str, Any]) -> tuple[HitTable, _native.Matcher]:
        matcher = _native.Matcher(self._latest(), options, self._threads)
        with Progress("Matching"):
            records.feed(matcher, lists_are_terms=self._takes_term_lists())
            return matcher.finish(), matcher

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
        table, matcher = self._match(records, {"k": k, "one_to_one": one_to_one, **searching})
        key = reading.get("id")
        left: Column
        columns = columns_of(source) if key is not None and is_in_memory(source) else []
        if places := places_of(key, [name for name, _ in columns]):
            left = named(table.rows(), columns[places[0]][1])
        elif key is not None or records.is_files:
            left = named(table.rows(), matcher.ids())[0], str
        else:
            left = named(table.rows(), labels_of(source))
        right = ([*map(int, table.ids())], int) if id_type is int else (table.ids(), str)
        frame = frame_like(source, table.pairs(left, right))
        if id_type in (None, int, str):
            return frame
        if not is_of(frame, "pandas", "DataFrame"):
            raise TypeError("for Polars and Arrow, id_type must be int or str")
        return frame.astype({"right": id_type})

    def neighbors(
        self, k: int = 10, *, shard: tuple[int, int] = (1, 1), **options: Unpack[SearchOptions]
    ) -> Graph:
        """The hits of every document. `shard=(i, n)` does only part i of n, counted from 1."""
        with Progress("Searching"):
            return Graph(
                *self._latest().neighbors({"k": k, **options}, shard, self._threads), k or 10
            )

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

    def compare(self, a: Id, b: Id, *, weighting: Weighting | None = None) -> Comparison:
        """Compares two stored documents."""
        return Comparison(*self._latest().compare(native_id(a), native_id(b), weighting))
