"""What settings cost: adding under each, beside scikit-learn's vectorizer; and reindexing."""

from __future__ import annotations

from functools import partial
from typing import Any

from harness import ONE_THREAD, Bench, report, seconds, take_turns
from sklearn.feature_extraction.text import TfidfVectorizer

UNACCENTED = {"strip_accents": "unicode"}
LIKE_SETTINGS: dict[str, list[dict[str, Any]]] = {
    "--preset names": [UNACCENTED, {"analyzer": "char_wb", "ngram_range": (3, 3), **UNACCENTED}],
    "--preset sklearn --chars 3-5": [{"analyzer": "char_wb", "ngram_range": (3, 5)}],
    "--preset sklearn --ngrams 5-5": [{"ngram_range": (5, 5)}],
}
MOST_RECORDS = 20_000


def settings(bench: Bench) -> None:
    """`add` under runs of characters or words, against TfidfVectorizer; `reindex` against `add`."""
    records = bench.records[:MOST_RECORDS]
    texts, corpus = [record["text"] for record in records], bench.write("some.jsonl", records)

    def add(flags: str, _: int) -> float:
        return bench.run("add", bench.new("grams"), corpus, *flags.split(), *ONE_THREAD)

    def fit(parts: list[dict[str, Any]], _: int) -> float:
        return seconds(lambda: [TfidfVectorizer(**part).fit_transform(texts) for part in parts])

    for flags, parts in LIKE_SETTINGS.items():
        ours, theirs = take_turns(3, partial(add, flags), partial(fit, parts))
        report(f"add {flags}", ours, "s", sklearn=theirs)
    adding, reindexing = take_turns(
        5,
        lambda _: bench.run("add", bench.new("again"), bench.corpus),
        lambda _: bench.run("reindex", bench.scratch / "again"),
    )
    report("reindex", reindexing, "s", add=adding)
