"""An embedded index of similar documents, exact and fast. `docsim.open` is the way in."""

import importlib
from types import ModuleType

from ._errors import DamagedError
from ._frames import group, match, related
from ._graph import Graph
from ._hits import Answers, Hit, Hits, SharedTerm
from ._index import Index, backups, open, restore, salvage
from ._native import version as __version__
from ._options import DuplicateOptions, InputOptions, MatchOptions, SearchOptions, Settings
from ._results import (
    AddSummary,
    Backup,
    Classification,
    Comparison,
    DedupeSummary,
    Evaluation,
    LabelFigures,
    Pair,
    RemoveSummary,
    Retrieval,
    Salvage,
    Similar,
    Stats,
    SyncSummary,
    UpdateSummary,
    WeightedTerm,
)
from ._texts import compare, read, read_text, stop_words, tokens

__all__ = [
    "AddSummary",
    "Answers",
    "Backup",
    "Classification",
    "Comparison",
    "DamagedError",
    "DedupeSummary",
    "DuplicateOptions",
    "Evaluation",
    "Graph",
    "Hit",
    "Hits",
    "Index",
    "InputOptions",
    "LabelFigures",
    "MatchOptions",
    "Pair",
    "RemoveSummary",
    "Retrieval",
    "Salvage",
    "SearchOptions",
    "Settings",
    "SharedTerm",
    "Similar",
    "Stats",
    "SyncSummary",
    "UpdateSummary",
    "WeightedTerm",
    "__version__",
    "backups",
    "compare",
    "group",
    "match",
    "open",
    "read",
    "read_text",
    "related",
    "restore",
    "salvage",
    "stop_words",
    "tokens",
]


def __getattr__(name: str) -> ModuleType:
    # These two import large packages, so they wait until they are used.
    if name in ("sklearn", "spark"):
        return importlib.import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
