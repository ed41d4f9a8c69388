#!/usr/bin/python3
"""Measures how good docsim's hits and labels are on any set, beside scikit-learn and BM25.

With --truth it gives nDCG at 10 and the share of right first hits. Otherwise the documents need
labels, and it gives precision at 10 and the accuracy of five-fold cross-validation. Files are any
that docsim reads. It needs the Python package: PYTHONPATH=build/python.
"""

from __future__ import annotations

import argparse
import random
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import docsim
import numpy
import scipy.sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import cross_val_predict
from sklearn.naive_bayes import ComplementNB
from sklearn.svm import LinearSVC

Record = dict[str, Any]
Matrices = tuple[Any, Any]  # of the queries and of the documents; their product is the score

K = 10
FOLDS = 5
CHUNK_ROWS = 500
BM25_K1, BM25_B = 1.2, 0.75


def whole_text(record: Record) -> str:
    title, text = record.get("title") or "", record["text"]
    return text if title in text.splitlines() else f"{title}\n{text}"  # type: ignore[no-any-return]


def tfidf_defaults(documents: Sequence[Record], queries: Sequence[Record]) -> Matrices:
    vectorizer = TfidfVectorizer()
    stored = vectorizer.fit_transform(map(whole_text, documents))
    return vectorizer.transform(map(whole_text, queries)), stored


def bm25(index: docsim.Index, documents: Sequence[Record], queries: Sequence[Record]) -> Matrices:
    """On docsim's terms, with each term of the query counted as often as it occurs."""
    counts, _, _ = index.to_scipy(ids=[one["id"] for one in documents], weighting="count")
    lengths = numpy.asarray(counts.sum(axis=1)).ravel()
    df = counts.getnnz(axis=0)
    idf = numpy.log(1 + (len(documents) - df + 0.5) / (df + 0.5))
    damping = BM25_K1 * (1 - BM25_B + BM25_B * lengths / lengths.mean())
    counts.data /= counts.data + numpy.repeat(damping, numpy.diff(counts.indptr))
    return index.transform(records=queries, weighting="count"), counts @ scipy.sparse.diags(idf)


def best_ids(
    matrices: Matrices, documents: Sequence[Record], own: Sequence[int] | None
) -> Iterator[list[str]]:
    """`own` is the row of each query among the documents, if it is one of them."""
    asked, columns = matrices[0], matrices[1].T.tocsr()
    for start in range(0, asked.shape[0], CHUNK_ROWS):
        for row, scores in enumerate(
            (asked[start : start + CHUNK_ROWS] @ columns).toarray(), start
        ):
            if own is not None:
                scores[own[row]] = 0
            best = numpy.argpartition(-scores, min(K, len(scores) - 1))[:K]
            best = best[numpy.argsort(-scores[best], kind="stable")]
            yield [documents[i]["id"] for i in best if scores[i] > 0]


def rankings(
    documents: Sequence[Record], queries: Sequence[Record], are_stored: bool, preset: Any
) -> Iterator[tuple[str, list[list[str]]]]:
    rows = {one["id"]: row for row, one in enumerate(documents)}
    own = [rows[one["id"]] for one in queries] if are_stored else None
    yield "TfidfVectorizer()", list(best_ids(tfidf_defaults(documents, queries), documents, own))
    with docsim.open(preset=preset) as index:
        index.add(documents)
        yield "BM25", list(best_ids(bm25(index, documents, queries), documents, own))
        asked: Any = {"ids": [one["id"] for one in queries]} if are_stored else {"records": queries}
        for name, expand in (("docsim", False), ("docsim --expand", True)):
            answers = index.query_many(k=K, expand=expand, **asked)
            yield name, [[hit.id for hit in hits] for hits in answers]


def predictions(documents: Sequence[Record], preset: Any) -> Iterator[tuple[str, Sequence[Any]]]:
    """All but the first use docsim's vectors, whose IDF has seen every text but no label."""
    folds = numpy.array(random.Random(1).sample(range(len(documents)), len(documents))) % FOLDS
    splits = [(numpy.flatnonzero(folds != i), numpy.flatnonzero(folds == i)) for i in range(FOLDS)]
    labels, ids = [one["label"] for one in documents], [one["id"] for one in documents]
    usual = tfidf_defaults(documents, documents[:1])[1]
    yield "LinearSVC on TfidfVectorizer()", cross_val_predict(LinearSVC(), usual, labels, cv=splits)
    with docsim.open(preset=preset) as index:
        index.add({**one, "fold": int(fold)} for one, fold in zip(documents, folds))
        matrix, _, _ = index.to_scipy(ids=ids)
        for model in (LinearSVC(), ComplementNB()):
            yield type(model).__name__, cross_val_predict(model, matrix, labels, cv=splits)
        given: dict[int, str | None] = {}
        for fold, (_, held_out) in enumerate(splits):
            records = [documents[row] for row in held_out]
            votes = index.classify_many(records=records, where=f"fold!={fold}")
            given.update(zip(held_out, (vote.label for vote in votes)))
        yield "docsim classify", [given[row] for row in range(len(documents))]


def ndcg(hits: Sequence[str], relevant: set[str]) -> float:
    gains = 1 / numpy.log2(numpy.arange(K) + 2)
    return float(
        sum(gain for gain, hit in zip(gains, hits) if hit in relevant) / sum(gains[: len(relevant)])
    )


def first_right(hits: Sequence[str], relevant: set[str]) -> float:
    return float(bool(relevant.intersection(hits[:1])))


def precision(hits: Sequence[str], relevant: set[str]) -> float:
    return len(relevant.intersection(hits)) / K


def show(name: str, figure: str, values: Sequence[float]) -> None:
    print(f"{name:32} {figure:12} {100 * numpy.mean(values):5.1f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("documents", type=Path)
    parser.add_argument("--truth", type=Path, help='records with "id" and a list of "relevant"')
    parser.add_argument("--queries", type=Path, help="those of --truth, if they are not documents")
    parser.add_argument("--preset", default="standard")
    args = parser.parse_args()
    documents = list(docsim.read(args.documents))
    figures: list[Callable[[Sequence[str], set[str]], float]] = [ndcg, first_right]
    if args.truth:
        truth: dict[str, set[str]] = {}
        for row in docsim.read(args.truth, text="relevant"):
            for other in set(row["text"].split("\n")) - {"", None if args.queries else row["id"]}:
                truth.setdefault(row["id"], set()).add(other)
    else:
        documents, figures = [one for one in documents if "label" in one], [precision]
        groups: dict[str, set[str]] = {}
        for one in documents:
            groups.setdefault(one["label"], set()).add(one["id"])
        truth = {one["id"]: groups[one["label"]] for one in documents}
    queries = [
        one
        for one in (docsim.read(args.queries) if args.queries else documents)
        if one["id"] in truth
    ]

    for name, lists in rankings(documents, queries, not args.queries, args.preset):
        for figure in figures:
            show(
                name,
                figure.__name__,
                [figure(hits, truth[one["id"]]) for one, hits in zip(queries, lists)],
            )
    for name, labels in () if args.truth else predictions(documents, args.preset):
        show(name, "accuracy", [label == one["label"] for label, one in zip(labels, documents)])


if __name__ == "__main__":
    main()
