"""The calls of Index that give labels, and that measure its results."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, overload

from . import _native
from ._opened import Opened
from ._options import Path, Record, SearchOptions, Text, listed, native_path
from ._progress import Progress
from ._records import to_cell
from ._results import Classification, Evaluation, LabelFigures, Retrieval
from ._tables import is_frame, is_of, table_of

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _as_json(truth: Any) -> str:
    """Rows, as a file would have them."""
    if isinstance(truth, Mapping) or (is_of(truth, "pandas", "Series") and truth.index.name):
        truth = ({"id": query, "relevant": _ids(relevant)} for query, relevant in truth.items())
    elif is_frame(truth):
        header, cells = table_of(truth)
        if len(set(header)) < len(header):
            raise ValueError("truth has two columns of one name")
        truth = (dict(zip(header, row)) for row in cells)
    rows = list(listed(truth, "truth"))
    if any(isinstance(row, str) or not isinstance(row, Iterable) for row in rows):
        raise TypeError("truth needs pairs, or the ids that each query should find")
    return to_cell(rows)[0]


def _ids(given: Any) -> Any:
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else given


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
        known: bytes | str = (
            native_path(truth) if isinstance(truth, (str, os.PathLike)) else _as_json(truth)
        )
        with Progress("Evaluating"):
            return Retrieval(
                *_native.evaluate_truth(
                    self._latest(), known, queries, missing_ok, asked, self._threads
                )
            )
