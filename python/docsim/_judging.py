"""The calls of Index that give labels, and that measure its results."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, overload

from . import _native
from ._opened import Opened
from ._options import Path, Record, SearchOptions, Text, listed, native_id, native_ids, native_path
from ._progress import Progress
from ._results import Classification, Evaluation, LabelFigures, Retrieval
from ._tables import cells, columns_of, is_frame, places_of

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _known_pairs(truth: Any, both_ways: bool) -> dict[str, set[str]]:
    if isinstance(truth, Mapping):
        truth, both_ways = list(truth.items()), False
    elif is_frame(truth):
        columns = columns_of(truth)
        header = [name for name, _ in columns]
        if len(places := places_of("id", header) + places_of("relevant", header)) == 2:
            columns, both_ways = [columns[place] for place in places], False
        truth = zip(*(cells(column) for _, column in columns))
    known: dict[str, set[str]] = {}
    for pair in listed(truth, "truth"):
        if isinstance(pair, (str, Mapping)) or len(pair) != 2:
            raise ValueError('truth needs pairs of ids, or the columns "id" and "relevant"')
        query, relevant = native_id(pair[0]), native_ids(pair[1])
        known.setdefault(query, set()).update(relevant)
        for other in relevant if both_ways else ():
            known.setdefault(other, set()).add(query)
    return known


class Judging(Opened):
    def classify(
        self,
        text: Text = None,
        *,
        record: Record | None = None,
        k: int | None = None,
        **options: Unpack[SearchOptions],
    ) -> Classification:
        """Labels a text or a record from its `k` nearest labelled documents.

        Under cosine a ridge regression weighs 50 by default; under another measure, 10 vote. Of the
        options that choose hits it takes `same` and `distinct`.
        """
        texts = [text] if record is None or text is not None else None
        records = None if record is None else [record]
        return self.classify_many(texts, records=records, k=k, **options)[0]

    def classify_many(
        self,
        texts: Iterable[Text] | None = None,
        *,
        records: Iterable[Record] | None = None,
        k: int | None = None,
        **options: Unpack[SearchOptions],
    ) -> list[Classification]:
        """`classify` for each text or record, on every core and from one commit."""
        queries = self._texts_or_records("classify", texts, records)
        with Progress("Classifying"):
            votes = _native.classify(self._latest(), queries, {"k": k, **options}, self._threads)
        return [Classification(*vote) for vote in votes]

    @overload
    def eval(self, k: int = 10, **options: Unpack[SearchOptions]) -> Evaluation: ...

    @overload
    def eval(
        self,
        k: int = 10,
        *,
        truth: Path | Iterable[Any],
        records: Iterable[Record] | None = None,
        missing_ok: bool = False,
        **options: Unpack[SearchOptions],
    ) -> Retrieval: ...

    def eval(
        self,
        k: int = 10,
        *,
        truth: Path | Iterable[Any] | None = None,
        records: Iterable[Record] | None = None,
        missing_ok: bool = False,
        **options: Unpack[SearchOptions],
    ) -> Evaluation | Retrieval:
        """Measures how well each document's hits agree with its label, or with known pairs.

        truth: a dict from a query's id to the ids that it should find; pairs, which among stored
            documents count both ways; or a frame or file of either kind.
        records: the queries of `truth`, with their ids, if they are not stored.
        missing_ok: leaves out a pair with an id that is not there.
        """
        asked: dict[str, Any] = {"k": k, **options}
        if truth is None:
            if records is not None or missing_ok:
                raise TypeError("records and missing_ok are only for truth")
            with Progress("Evaluating"):
                figures = _native.evaluate(self._latest(), asked, self._threads)
            documents, precision, accuracy, labels, confusion = figures
            by_label = [LabelFigures(*label) for label in labels]
            return Evaluation(documents, precision, accuracy, by_label, confusion)
        queries = None if records is None else self._records(records)
        known: bytes | dict[str, set[str]] = (
            native_path(truth)
            if isinstance(truth, (str, os.PathLike))
            else _known_pairs(truth, both_ways=records is None)
        )
        with Progress("Evaluating"):
            return Retrieval(
                *_native.evaluate_truth(
                    self._latest(), known, queries, missing_ok, asked, self._threads
                )
            )
