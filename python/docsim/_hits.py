"""The answer to a query. python/native/hits.cc fills these types by position."""

from __future__ import annotations

import html
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from ._brief import list_repr, tuple_repr
from ._tables import frame_like, named

if TYPE_CHECKING:
    import pandas

_NOTEBOOK_ROWS = 100
_NOTEBOOK_CHARACTERS = 300


class SharedTerm(NamedTuple):
    """A term of both the query and a hit, with its part of the score."""

    term: str
    contribution: float


class Hit(NamedTuple):
    """A similar document. `fields` and `terms` are empty unless they were asked for.

    similarity: under `recent`, the score that its age has not lowered.
    weight: from `classify`, what it adds to its label.
    reasons: under `explain`, what `same`, `recent`, `distinct` and `expand` did for it.
    """

    id: str
    score: float
    title: str | None
    label: str | None
    fields: dict[str, Any]
    terms: list[SharedTerm]
    similarity: float | None = None
    weight: float | None = None
    reasons: dict[str, Any] | None = None

    @property
    def distance(self) -> float:
        """Another name for `score`, which is a distance under the Euclidean measure."""
        return self.score

    def __repr__(self) -> str:
        return tuple_repr(self)


Column = tuple[Any, "type | None"]  # as frame_like takes them
Columns = dict[str, Column]


def described(hits: Sequence[Hit], taken: Sequence[str], asked: Sequence[str]) -> Columns:
    """A column for what some hit carries and for what was `asked`, in which a dot marks a field."""
    columns: Columns = {}
    for name, kind in {"similarity": float, "weight": float, "title": str, "label": str}.items():
        values = [getattr(hit, name) for hit in hits]
        if name in asked or any(value not in (None, "") for value in values):
            columns[name] = values, kind
    if "terms" in asked or any(hit.terms for hit in hits):
        columns["terms"] = [hit.terms for hit in hits], None
    if "reasons" in asked or any(hit.reasons for hit in hits):
        columns["reasons"] = [hit.reasons for hit in hits], None
    keys = [key[1:] for key in asked if key.startswith(".")]
    for key in dict.fromkeys([*keys, *(key for hit in hits for key in hit.fields)]):
        name = f"fields.{key}" if key in taken or key in columns else key
        columns[name] = [hit.fields.get(key) for hit in hits], None
    return columns


def to_pandas(columns: Columns, ids: Sequence[str], id_type: Any) -> pandas.DataFrame:
    frame = frame_like(None, columns)
    return frame if id_type is None else frame.astype(dict.fromkeys(ids, id_type))


def _cell(tag: str, value: object) -> str:
    text = "" if value is None else str(value)
    if len(text) > _NOTEBOOK_CHARACTERS:
        text = text[:_NOTEBOOK_CHARACTERS] + "…"
    return f'<{tag} style="text-align: left">{html.escape(text)}</{tag}>'


class Hits(list[Hit]):
    """A list of hits, best first. A notebook shows it as a table."""

    __slots__ = ("_asked",)
    _asked: tuple[str, ...]
    _score_name = "score"

    def _after(self, first: Columns, hits: Sequence[Hit]) -> Columns:
        columns = first | {self._score_name: ([hit.score for hit in hits], float)}
        return columns | described(hits, list(columns), getattr(self, "_asked", ()))

    def _columns(self) -> Columns:
        return self._after({"id": ([hit.id for hit in self], str)}, self)

    def to_pandas(self, *, id_type: Any = None) -> pandas.DataFrame:
        """A row for each hit: id, score or distance, and whatever else the hits carry.

        id_type: a type for the ids, such as `int` or the dtype of your own column.
        """
        return to_pandas(self._columns(), ["id"], id_type)

    def __repr__(self) -> str:
        return list_repr(self)

    def _repr_html_(self) -> str:
        shown = type(self)(self[:_NOTEBOOK_ROWS])
        columns = {name: values for name, (values, _) in shown._columns().items()}
        columns[self._score_name] = [f"{hit.score:.4f}" for hit in shown]
        if any(hit.terms for hit in shown):
            columns["terms"] = [", ".join(term for term, _ in hit.terms) for hit in shown]
        head = "".join(_cell("th", name) for name in columns)
        body = "".join(
            f"<tr>{''.join(_cell('td', value) for value in row)}</tr>"
            for row in zip(*columns.values())
        )
        rest = f"<p>and {len(self) - len(shown)} more</p>" if len(self) > len(shown) else ""
        # The classes keep a notebook from reading dollar signs as mathematics.
        return (
            '<table class="tex2jax_ignore mathjax_ignore">'
            f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>{rest}"
        )


class DistanceHits(Hits):
    """Hits under the Euclidean measure."""

    __slots__ = ()
    _score_name = "distance"


class Answers(list[Hits]):
    """The hits of several queries, in order.

    bad: under `skip_bad`, why each query failed that did, by its position. It has no hits.
    """

    def __init__(
        self, answers: Sequence[Hits], bad: dict[int, str], queries: Any, no_hits: Hits, offset: int
    ) -> None:
        super().__init__(answers)
        self.bad = bad
        self._queries, self._first_rank = queries, offset + 1
        self._like = next(filter(None, answers), no_hits)

    def to_pandas(self, *, id_type: Any = None) -> pandas.DataFrame:
        """A row for each hit: query, rank, id, score or distance, and what else the hits carry.

        A query is named by its label if it came from pandas, and else by its position.
        """
        hits = [hit for answer in self for hit in answer]
        rows = (row for row, answer in enumerate(self) for _ in answer)
        columns: Columns = {
            "query": named(rows, self._queries),
            "rank": (
                [rank + self._first_rank for answer in self for rank in range(len(answer))],
                int,
            ),
            "id": ([hit.id for hit in hits], str),
        }
        return to_pandas(self._like._after(columns, hits), ["id"], id_type)

    def __repr__(self) -> str:
        return list_repr(self)
