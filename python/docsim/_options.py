"""The keyword arguments that several calls share."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal, SupportsIndex, TypedDict, Union

from ._records import assignments

Path = Union[str, "os.PathLike[str]"]
Id = Union[str, SupportsIndex]
Ids = Union[Id, Iterable[Id]]
Where = Union[str, Iterable[str], Mapping[str, object], None]
Weighting = Literal["log-tfidf", "tfidf", "count", "binary"]


class Settings(TypedDict, total=False):
    """How text becomes terms. Fixed when an index is created.

    preset: "standard" (the default), "sklearn" or "bow".
    stop_words: "english", "none", the path of a file of words, or a collection of words.
    stem: a Snowball language, such as "english".
    ngrams: the most words in a term.
    """

    preset: Literal["standard", "sklearn", "bow"] | None
    stop_words: Path | Iterable[str] | None
    stem: str | None
    ngrams: int | None


class SearchOptions(TypedDict, total=False):
    """How hits are chosen, and what they carry.

    measure: "cosine" (the default), "jaccard" or "euclidean".
    weighting: "log-tfidf", "tfidf", "count" or "binary"; by default the preset's.
    min_score, max_distance: inclusive limits; the second is for "euclidean".
    where: a condition such as "year>=2000", a list of them, or a dict of values to equal.
    fields: the fields to return with each hit; "text" is allowed.
    explain: whether to list the terms that each hit shares with the query.
    """

    measure: Literal["cosine", "jaccard", "euclidean"]
    weighting: Weighting | None
    min_score: float | None
    max_distance: float | None
    where: Where
    fields: str | Iterable[str] | None
    explain: bool


class DuplicateOptions(TypedDict, total=False):
    """Those of SearchOptions that suit pairs. `where` applies to both documents."""

    measure: Literal["cosine", "jaccard"]
    weighting: Weighting | None
    where: Where


class InputOptions(TypedDict, total=False):
    """How records become documents.

    id, text, title, label: the columns to use. Several text columns are joined.
    set: fields, or the label, to give every document.
    limit: how many records to take.
    format, encoding: for files; by default the extension's format, and UTF-8.
    """

    id: str | None
    text: str | Iterable[str] | None
    title: str | None
    label: str | None
    set: Mapping[str, object] | None
    limit: int | None
    format: Literal["csv", "tsv", "jsonl", "json", "text", "html"] | None
    encoding: str | None


def named(options: Mapping[str, Any], known: type) -> dict[str, Any]:
    """The options that have a value. TypeError for one that `known` does not declare."""
    for key in options:
        if key not in known.__annotations__:
            raise TypeError(f'unknown option "{key}". Use: {", ".join(known.__annotations__)}')
    return {key: value for key, value in options.items() if value is not None}


def reusable(where: Where) -> Where:
    """An iterator of conditions would be empty, and so match everything, at its second use."""
    return where if where is None or isinstance(where, (str, Mapping)) else list(where)


def native_settings(settings: Mapping[str, Any]) -> dict[str, Any]:
    native = named(settings, Settings)
    words = native.get("stop_words")
    if isinstance(words, os.PathLike):
        native["stop_words"] = native_path(words)
    elif words is not None:
        native["stop_words"] = os.fsencode(words) if isinstance(words, str) else list(words)
    return native


def native_input(options: Mapping[str, Any]) -> dict[str, Any]:
    native = named(options, InputOptions)
    if "set" in native:
        native["set"] = assignments(native["set"])
    return native


def native_path(path: Path) -> bytes:
    """Absolute, so that a later change of the working folder does not matter."""
    return os.path.join(os.getcwdb(), encoded_path(path))


def encoded_path(path: Path) -> bytes:
    encoded = os.fsencode(path)
    if not encoded or b"\0" in encoded:
        raise ValueError(f"{path!r} is not a path")
    return encoded


def native_id(id: Id) -> str:
    """As in JSON, the number 7 is the id "7"."""
    return id if isinstance(id, str) else str(operator.index(id))


def native_ids(ids: Ids | None) -> list[str]:
    if isinstance(ids, str):
        return [ids]
    if isinstance(ids, (bytes, bytearray)):
        raise TypeError("an id is a string or an integer, not bytes")
    if isinstance(ids, Iterable):
        return [native_id(id) for id in ids]
    return [] if ids is None else [native_id(ids)]
