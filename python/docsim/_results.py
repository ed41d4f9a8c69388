"""What calls return, other than hits. The names are those of the command line's JSON."""

from __future__ import annotations

import datetime
from typing import Any, NamedTuple

from ._brief import tuple_repr
from ._hits import Hits
from ._options import Settings


class Similar(NamedTuple):
    """A skipped record or a removed copy, and the closest document that stays."""

    id: str
    similar_to: str
    score: float


class AddSummary(NamedTuple):
    """`skipped` counts `similar` and `bad`; `empty`, new texts without terms."""

    added: int
    replaced: int
    unchanged: int
    skipped: int
    empty: int
    documents: int
    similar: list[Similar]
    bad: list[str]

    def __repr__(self) -> str:
        return tuple_repr(self)


class SyncSummary(NamedTuple):
    """After a dry run, `ids` are those that would be removed, and the last two lists are filled."""

    added: int
    replaced: int
    unchanged: int
    skipped: int
    empty: int
    removed: int
    documents: int
    bad: list[str]
    ids: list[str]
    added_ids: list[str]
    replaced_ids: list[str]

    def __repr__(self) -> str:
        return tuple_repr(self)


class UpdateSummary(NamedTuple):
    """How many documents differ now, and how many there are."""

    updated: int
    documents: int


class RemoveSummary(NamedTuple):
    """How many documents went, and how many remain."""

    removed: int
    documents: int


class DedupeSummary(NamedTuple):
    """How many documents went, how many remain, and for which each went."""

    removed: int
    documents: int
    similar: list[Similar]

    def __repr__(self) -> str:
        return tuple_repr(self)


class Comparison(NamedTuple):
    """Two documents under three measures."""

    cosine: float
    euclidean: float
    jaccard: float


class Pair(NamedTuple):
    """Two ids, the lesser first, and their score."""

    a: str
    b: str
    score: float


class Classification(NamedTuple):
    """The label that `hits` give the most weight; None if no labelled document is similar."""

    label: str | None
    confidence: float
    hits: Hits


class LabelFigures(NamedTuple):
    """How well the documents of one label are found and classified."""

    label: str
    documents: int
    precision_at_k: float
    precision: float
    recall: float


class Evaluation(NamedTuple):
    """`confusion` maps (label, predicted label) to a number of documents."""

    documents: int
    precision_at_k: float
    accuracy: float
    labels: list[LabelFigures]
    confusion: dict[tuple[str, str | None], int]

    def __repr__(self) -> str:
        return tuple_repr(self)


class Retrieval(NamedTuple):
    """How well the hits agree with known pairs. The last five are means over the queries."""

    queries: int
    pairs: int
    missing: int
    ndcg: float
    recall_at_k: float
    precision_at_k: float
    first_right: float
    mrr: float


class WeightedTerm(NamedTuple):
    """A term of a document, with how often it occurs there."""

    term: str
    count: int  # type: ignore[assignment]  # hides tuple.count
    weight: float


class Stats(NamedTuple):
    """`generation` counts commits; `commit` is random, and equal in two copies of one commit."""

    documents: int
    empty: int
    terms: int
    bytes: int
    segments: int
    generation: int
    commit: int
    settings: Settings
    time: datetime.datetime | None  # of the last commit
    keys: dict[str, int]  # how many documents have each

    def __repr__(self) -> str:
        return tuple_repr(self)


class Backup(NamedTuple):
    """One backup. `bytes` is the size of the index that it restores."""

    number: int
    time: datetime.datetime
    documents: int
    bytes: int


class Salvage(NamedTuple):
    """`is_whole` says that `documents` are just those of the last commit; if not, see `notes`."""

    documents: list[dict[str, Any]]
    is_whole: bool
    lost_ids: list[str]
    notes: list[str]

    def __repr__(self) -> str:
        return tuple_repr(self)


def _time_of(seconds: int) -> datetime.datetime:
    return datetime.datetime.fromtimestamp(seconds, datetime.timezone.utc)


def stats_of(*values: Any) -> Stats:
    stats = Stats(*values)
    return stats._replace(time=values[-2] and _time_of(values[-2]))


def backup_of(number: int, seconds: int, documents: int, size: int) -> Backup:
    return Backup(number, _time_of(seconds), documents, size)
