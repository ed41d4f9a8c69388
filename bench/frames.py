"""The Python calls on frames and matrices, beside the usual scikit-learn recipes."""

from __future__ import annotations

from typing import Any

import numpy
import pandas
from harness import Bench, report, seconds, take_turns
from sklearn.feature_extraction.text import TfidfVectorizer

CHUNK_ROWS = 500
MATCHED_SHARE = 8
SCORED_QUERIES = 50


def usual_match(left: pandas.Series, right: pandas.Series) -> pandas.DataFrame:
    vectorizer = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 3))
    columns = vectorizer.fit_transform(right).T.tocsr()
    rows = vectorizer.transform(left)
    best = []
    for start in range(0, len(left), CHUNK_ROWS):
        scores = rows[start : start + CHUNK_ROWS] @ columns
        for first, end in zip(scores.indptr, scores.indptr[1:]):
            best.append(
                scores.indices[first + scores.data[first:end].argmax()] if end > first else 0
            )
    return pandas.DataFrame({"left": left.index, "right": right.index[best]})


def names(bench: Bench) -> None:
    """`docsim.match` of an eighth of the texts against the rest; for a corpus of names."""
    import docsim

    texts = pandas.Series([record["text"] for record in bench.records]).sample(
        frac=1, random_state=1
    )
    left, right = (
        texts.iloc[: len(texts) // MATCHED_SHARE],
        texts.iloc[len(texts) // MATCHED_SHARE :],
    )
    ours, theirs = take_turns(
        2,
        lambda _: seconds(lambda: docsim.match(left, right, threads=1)),
        lambda _: seconds(lambda: usual_match(left, right)),
    )
    report("docsim.match", ours, "s", sklearn=theirs)


def matrices(bench: Bench) -> None:
    """`Vectorizer.fit_transform` and `Index.scores`. Both subjects need docsim on PYTHONPATH."""
    import docsim.sklearn

    texts = [record["text"] for record in bench.records]

    def fit(vectorizer: Any) -> float:
        return seconds(lambda: vectorizer.fit_transform(texts))

    ours, theirs = take_turns(
        2,
        lambda _: fit(docsim.sklearn.Vectorizer(preset="sklearn", threads=1)),
        lambda _: fit(TfidfVectorizer()),
    )
    report("fit_transform", ours, "s", sklearn=theirs)
    with docsim.open(preset="sklearn", threads=1) as index:
        index.add(texts)
        matrix, _, ids = index.to_scipy()
        rows = bench.rng.sample(range(len(ids)), SCORED_QUERIES)

        def product(row: int) -> numpy.ndarray:
            return matrix @ matrix[row].toarray()[0]

        first = seconds(lambda: index.scores(id=ids[0]))
        numpy.testing.assert_allclose(index.scores(id=ids[0]), product(0), atol=1e-9)
        ours, theirs = take_turns(
            3,
            lambda _: seconds(lambda: [index.scores(id=ids[row]) for row in rows]) / len(rows),
            lambda _: seconds(lambda: [product(row) for row in rows]) / len(rows),
        )
    report("scores, the first call", first, "s")
    report("scores", ours, "s", scipy=theirs)
