"""The answer to a query. python/native/convert.cc fills these types by position."""

from __future__ import annotations

import html
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    import pandas

_NOTEBOOK_ROWS = 100
_NOTEBOOK_CHARACTERS = 300


class SharedTerm(NamedTuple):
    """A term of both the query and a hit, with its part of the score."""

    term: str
    contribution: float


class Hit(NamedTuple):
    """A similar document. `fields` and `terms` are empty unless they were asked for."""

    id: str
    score: float
    title: str | None
    label: str | None
    fields: dict[str, Any]
    terms: list[SharedTerm]

    @property
    def distance(self) -> float:
        """Another name for `score`, which is a distance under the Euclidean measure."""
        return self.score


def described(hits: Sequence[Hit], taken: Sequence[str]) -> dict[str, list[Any]]:
    """A column for each thing that some hit carries, beside those whose names are `taken`."""
    columns: dict[str, list[Any]] = {}
    for name in ("title", "label", "terms"):
        values = [getattr(hit, name) for hit in hits]
        if any(values):
            columns[name] = values
    for key in dict.fromkeys(key for hit in hits for key in hit.fields):
        name = f"fields.{key}" if key in taken or key in columns else key
        columns[name] = [hit.fields.get(key) for hit in hits]
    return columns


def _cell(tag: str, value: object) -> str:
    text = "" if value is None else str(value)
    if len(text) > _NOTEBOOK_CHARACTERS:
        text = text[:_NOTEBOOK_CHARACTERS] + "…"
    return f'<{tag} style="text-align: left">{html.escape(text)}</{tag}>'


class Hits(list[Hit]):
    """A list of hits, best first. A notebook shows it as a table."""

    __slots__ = ()
    _score_name = "score"

    def _columns(self) -> dict[str, list[Any]]:
        columns: dict[str, list[Any]] = {
            "id": [hit.id for hit in self],
            self._score_name: [hit.score for hit in self],
        }
        return columns | described(self, list(columns))

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each hit: id, score or distance, and whatever else the hits carry."""
        import pandas

        return pandas.DataFrame(self._columns())

    def _repr_html_(self) -> str:
        shown = type(self)(self[:_NOTEBOOK_ROWS])
        columns = shown._columns()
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
