"""The keyword arguments that several calls share, as types. The library checks them."""

from __future__ import annotations

import datetime
import decimal
import operator
import os
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, SupportsIndex, TypedDict, Union

from ._records import assignments, is_missing, to_cell
from ._tables import cells, is_frame

Path = Union[str, "os.PathLike[str]"]
Id = Union[str, SupportsIndex]
Ids = Union[Id, Iterable[Id]]
Documents = Union[Ids, Mapping[Any, float]]  # ids or titles, or the weight of each
Where = Union[str, Iterable[str], Mapping[str, object], None]
Text = Union[str, Sequence[str], None]  # a list is for the preset "tokens"
Record = Mapping[str, Any]
KeyCounts = Union[Mapping[str, int], str, Iterable[str]]
Range = Union[int, tuple[int, int], str]
Weighting = Literal["log-tfidf", "tfidf", "count", "binary"]

_LARGEST_EXACT_FLOAT = 2**53
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d.*)?")


class Settings(TypedDict, total=False):
    """How a document becomes terms. Chosen when an index is created, and changed by `reindex`.

    preset: "standard" (the default), "names", "tokens", "sklearn" or "bow".
    weight: how often the words of "text", "title" or a field count, as in {"title": 2}.
    tags: the fields whose items are one term each: a key, a list of keys, or a dict of counts.
    stop_words: "english", "none", the path of a file of words, or a collection of words. A list
        with a path or a collection in it adds lists up: ["english", path], ["english", ["film"]].
    stem: a Snowball language, such as "english"; or "none".
    ngrams: the most words in a term, or a pair of the fewest and the most.
    chars: makes terms of this many characters in place of words; a number or a pair, 0 for none.
    strip_accents, keep_accents: whether "José" is "jose". The one is the other's opposite.
    """

    preset: Literal["standard", "sklearn", "bow", "names", "tokens"] | None
    weight: KeyCounts | None
    tags: KeyCounts | None
    stop_words: Path | Iterable[Path | Iterable[str]] | None
    stem: str | None
    ngrams: Range | None
    chars: Range | None
    strip_accents: bool | None
    keep_accents: bool | None


class SearchOptions(TypedDict, total=False):
    """How hits are chosen, and what they carry.

    measure: "cosine" (the default), "jaccard", "containment" or "euclidean".
    weighting: "log-tfidf", "tfidf", "count" or "binary"; by default the preset's.
    min_score, max_distance: inclusive limits; the second is for "euclidean".
    where: a condition such as "year>=2000", a list of them, or a dict of values to equal, in
        which a list means any of its items.
    fields: the fields to return with each hit; "text" is allowed.
    explain: whether to list the terms that each hit shares with the query, and its `reasons`.
    same: keys, of each of which a hit must share a value with the query's document or record.
    distinct: passes over a hit whose cosine with an earlier one, or with a document of the query,
        reaches this.
    recent, now: with "date:30d", a score halves at that age. `now` is the present by default.
    expand: keeps the best three, and finds the rest by a second search that they inform.
    unlike_id, unlike_title: documents to steer away from.
    offset: how many of the first hits to leave out.
    """

    measure: str
    weighting: Weighting | None
    min_score: float | None
    max_distance: float | None
    where: Where
    fields: str | Iterable[str] | None
    explain: bool
    same: str | Iterable[str] | None
    distinct: float | None
    recent: str | None
    now: str | datetime.date | None
    expand: bool
    unlike_id: Ids | None
    unlike_title: str | Iterable[str] | None
    offset: int | None


class DuplicateOptions(TypedDict, total=False):
    """Those of SearchOptions that suit pairs. `where` applies to both documents."""

    measure: str
    weighting: Weighting | None
    where: Where
    same: str | Iterable[str] | None


class InputOptions(TypedDict, total=False):
    """How records become documents.

    id, text, title, label: the columns to use. Several text columns are joined.
    set: fields, or the label, to give every document.
    limit: how many records to take.
    html: the columns that hold HTML, of which the text is kept.
    records: where a dict or a JSON file has its records, such as "data.items".
    format, encoding: for files; by default the extension's format, and UTF-8.
    include, exclude: patterns such as "*.md", for what is found in folders.
    no_header, quotes: for tables; the columns are then "column_1", "column_2" and so on.
    """

    id: str | None
    text: str | Iterable[str] | None
    title: str | None
    label: str | None
    set: Mapping[str, object] | None
    limit: int | None
    format: Literal["csv", "tsv", "jsonl", "json", "text", "html", "markdown"] | None
    encoding: str | None
    html: str | Iterable[str] | None
    records: str | None
    no_header: bool
    include: str | Iterable[str] | None
    exclude: str | Iterable[str] | None
    quotes: Literal["double", "backslash", "none"] | None


class MatchOptions(SearchOptions, InputOptions, total=False):
    """How records are read, and how their hits are chosen."""


def split(options: Mapping[str, Any], kind: type) -> tuple[dict[str, Any], dict[str, Any]]:
    """The options that `kind` declares, and the others."""
    own = {name: value for name, value in options.items() if name in kind.__annotations__}
    return own, {name: value for name, value in options.items() if name not in own}


def listed(values: Any, name: str) -> Iterable[Any]:
    """`values`, unless going through it would quietly give its letters, keys or column names."""
    if isinstance(values, (str, bytes, bytearray, Mapping)) or is_frame(values):
        raise TypeError(f"{name} must be a list or a column, not a {type(values).__name__}")
    return cells(values)  # type: ignore[no-any-return]


def reusable(where: Where) -> Where:
    """An iterator of conditions would be empty, and so match everything, at its second use."""
    if where is None or isinstance(where, (str, Mapping)):
        return where
    is_list = isinstance(where, Iterable) and not is_frame(where)
    conditions: list[Any] = list(where) if is_list else [where]
    is_mask = isinstance(where, bytes) or getattr(where, "dtype", None) == "bool"
    if not is_mask and all(isinstance(condition, str) for condition in conditions):
        return conditions
    raise TypeError(
        'where takes a condition such as "year>=2000", a list of them, or a dict of values. '
        'For the rows of a mask, pass {"id": frame["id"][mask]}'
    )


def _bound(key: str, value: object) -> tuple[str, bool]:
    """The spelling of a value to equal, and whether it is compared as text."""
    if is_missing(value):
        raise ValueError(f'{key!r} needs a value, not {value!r}. Or write "not {key} exists"')
    if isinstance(value, Mapping):
        raise TypeError(f'{key!r} cannot equal a dict. Name a value inside it, as in "{key}.KEY"')
    if key == "id":
        return native_id(value), True  # type: ignore[arg-type]
    text, is_json, _ = to_cell(value)
    return text, not (is_json or isinstance(value, decimal.Decimal) or _ISO_DATE.fullmatch(text))


def native_where(where: Where) -> list[Any]:
    """Each condition as its text, or as a key and the values that it may equal."""
    where = reusable(where)
    if not isinstance(where, Mapping):
        return list(where or ())
    conditions = []
    for key, value in where.items():
        several = isinstance(value, Iterable) and not isinstance(value, (str, bytes, Mapping))
        values = listed(value, key) if several else [value]
        conditions.append((str(key), [_bound(key, one) for one in values]))
    return conditions


def _is_file(item: object) -> bool:
    if isinstance(item, str):
        return ("/" in item or item.endswith(".txt")) and os.path.isfile(item)
    return isinstance(item, os.PathLike)


def _stop_lists(given: Any) -> tuple[list[bytes], list[str]]:
    """The names of lists, and further words. Among plain words, "english" is a word."""
    if isinstance(given, (str, os.PathLike)):
        return [os.fsencode(given) if isinstance(given, str) else native_path(given)], []
    items = list(listed(given, "stop_words"))
    if all(isinstance(item, str) and not _is_file(item) for item in items):
        return [], items
    names: list[bytes] = []
    words: list[str] = []
    for item in items:
        if _is_file(item):
            names.append(native_path(item))
        elif not isinstance(item, str):
            words.extend(listed(item, "stop_words"))
        elif item == "english":
            names.append(b"english")
        else:
            words.append(item)
    return names, words


def native_settings(settings: Mapping[str, Any]) -> dict[str, Any]:
    native = {
        name: dict(value) if name != "stop_words" and isinstance(value, Mapping) else value
        for name, value in settings.items()
    }
    if native.get("stop_words") is not None:
        native["stop_words"] = _stop_lists(native["stop_words"])
    return native


def native_input(options: Mapping[str, Any]) -> dict[str, Any]:
    native = dict(options)
    for name in ("id", "title", "label"):  # the columns of a frame may be numbers
        if isinstance(native.get(name), int):
            native[name] = str(native[name])
    if (text := native.get("text")) is not None:
        native["text"] = [
            str(one) for one in ([text] if isinstance(text, (str, int)) else listed(text, "text"))
        ]
    if native.get("set") is not None:
        native["set"] = assignments(native["set"])
    return native


def native_path(path: Path) -> bytes:
    """Absolute, so that a later change of the working folder does not matter."""
    encoded = encoded_path(path)
    return encoded if os.path.isabs(encoded) else os.path.join(os.getcwdb(), encoded)


def encoded_path(path: Path) -> bytes:
    encoded = os.fsencode(path)
    if not encoded or b"\0" in encoded:
        raise ValueError(f"{path!r} is not a path")
    return encoded


def native_id(id: Id) -> str:
    """As in JSON, the number 7 is the id "7". So is 7.0, which a column with a gap makes of it."""
    if isinstance(id, str):
        return id
    numpy = sys.modules.get("numpy")
    if isinstance(id, bool) or (numpy and isinstance(id, numpy.bool_)):
        raise TypeError("an id is a string or an integer, not a truth value")
    if isinstance(id, float) and id.is_integer() and abs(id) < _LARGEST_EXACT_FLOAT:
        return str(int(id))
    return str(operator.index(id))


def native_ids(ids: Ids | None) -> list[str]:
    if isinstance(ids, Iterable) and not isinstance(ids, str):
        return [native_id(id) for id in listed(ids, "id")]
    return [] if ids is None else [native_id(ids)]


def native_documents(given: Documents) -> list[str] | dict[str, float]:
    if not isinstance(given, Mapping):
        return native_ids(given)
    weights = {native_id(name): weight for name, weight in given.items()}
    if len(weights) < len(given):
        raise ValueError('the weights name a document twice, as 7 and "7" do')
    return weights
