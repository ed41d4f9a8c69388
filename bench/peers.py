"""What people use instead. Each `similar` gives the rows of a document's ten neighbours."""

from __future__ import annotations

import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from harness import Record
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics.pairwise import linear_kernel

K = 10
# Lucene's "more like this" takes as many terms by default.
QUERY_TERMS = 25


def others(rows: Any, own: int) -> list[int]:
    return [int(row) for row in rows if row != own][:K]


class Scipy:
    """A scan of a prebuilt float32 inverted matrix: the fastest exact peer that we know."""

    def __init__(self, records: Sequence[Record], stop_words: str) -> None:
        self.vectorizer = TfidfVectorizer(
            stop_words=None if stop_words == "none" else stop_words, dtype=np.float32
        )
        self.matrix = self.vectorizer.fit_transform(record["text"] for record in records)
        self.inverted = self.matrix.T.tocsr()
        self.words = self.vectorizer.get_feature_names_out()
        self.analyze = self.vectorizer.build_analyzer()
        self.idf = self.vectorizer.idf_.astype(np.float32)

    def vector(self, row: int) -> tuple[Any, Any]:
        start, end = self.matrix.indptr[row : row + 2]
        return self.matrix.indices[start:end], self.matrix.data[start:end]

    def best(self, terms: Any, weights: Any) -> Any:
        scores = weights @ self.inverted[terms]
        # A floor from a coarse pass is much quicker than partitioning every score.
        peaks = np.maximum.reduceat(scores, np.arange(0, scores.size, 256))
        floor = np.partition(peaks, -K - 1)[-K - 1] if peaks.size > K else 0
        (rows,) = np.nonzero(scores >= max(floor, 1e-30))
        return rows[np.argsort(-scores[rows])[: K + 1]]

    def similar(self, row: int) -> list[int]:
        return others(self.best(*self.vector(row)), row)

    def search(self, text: str) -> Any:
        vocabulary = self.vectorizer.vocabulary_
        found = [vocabulary[word] for word in self.analyze(text) if word in vocabulary]
        terms, counts = np.unique(np.array(found, dtype=np.int32), return_counts=True)
        return self.best(terms, self.idf[terms] * counts.astype(np.float32))

    def top_words(self, row: int, rarest: bool = False) -> list[str]:
        terms, weights = self.vector(row)
        order = np.argsort(-(self.idf[terms] if rarest else weights))
        return list(self.words[terms[order[:QUERY_TERMS]]])


class ScikitLearn:
    """The usual recipe: one row of `linear_kernel`."""

    def __init__(self, scipy: Scipy) -> None:
        self.matrix = scipy.matrix

    def similar(self, row: int) -> list[int]:
        scores = linear_kernel(self.matrix[row], self.matrix)[0]
        rows = np.argpartition(-scores, K + 1)[: K + 1]
        return others(rows[np.argsort(-scores[rows])], row)


def load_fts5(records: Sequence[Record], path: Path) -> sqlite3.Connection:
    """One transaction, with a large buffer, from records already in memory."""
    path.unlink(missing_ok=True)
    database = sqlite3.connect(path)
    with database:
        database.execute("CREATE VIRTUAL TABLE docs USING fts5(id UNINDEXED, text)")
        database.execute(f"INSERT INTO docs(docs, rank) VALUES ('hashsize', {64 << 20})")
        database.executemany("INSERT INTO docs VALUES (:id, :text)", records)
    return database


class Fts5:
    """BM25 over the document's heaviest words."""

    def __init__(self, records: Sequence[Record], scipy: Scipy, path: Path) -> None:
        self.database, self.scipy = load_fts5(records, path), scipy

    def statement(self, row: int, rarest: bool = False) -> str:
        words = " OR ".join(f'"{word}"' for word in self.scipy.top_words(row, rarest)) or '""'
        return f"SELECT rowid - 1 FROM docs WHERE docs MATCH '{words}' ORDER BY rank LIMIT {K + 1}"

    def similar(self, row: int) -> list[int]:
        return others((found for (found,) in self.database.execute(self.statement(row))), row)


class Xapian:
    """BM25 over the terms that Xapian's query expansion picks from the document."""

    def __init__(self, scipy: Scipy, records: Sequence[Record], path: Path) -> None:
        import xapian  # only this peer needs it

        self.xapian = xapian
        database = xapian.WritableDatabase(str(path), xapian.DB_CREATE_OR_OVERWRITE)
        for record in records:
            document = xapian.Document()
            for word in scipy.analyze(record["text"]):
                document.add_term(word[:60])
            database.add_document(document)
        database.close()
        self.enquire = xapian.Enquire(xapian.Database(str(path)))

    def similar(self, row: int) -> list[int]:
        relevant = self.xapian.RSet()
        relevant.add_document(row + 1)
        expansion = self.enquire.get_eset(QUERY_TERMS, relevant, self.enquire.INCLUDE_QUERY_TERMS)
        terms = [item.term for item in expansion]
        self.enquire.set_query(self.xapian.Query(self.xapian.Query.OP_OR, terms))
        return others((match.docid - 1 for match in self.enquire.get_mset(0, K + 1)), row)
