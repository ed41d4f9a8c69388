"""An embedded index of similar documents, exact and fast. `docsim.open` is the way in."""

from ._errors import DamagedError
from ._graph import Graph
from ._hits import Hit, Hits, SharedTerm
from ._index import Index, backups, open, restore, salvage
from ._native import version as __version__
from ._options import DuplicateOptions, InputOptions, SearchOptions, Settings
from ._results import (
    AddSummary,
    Backup,
    Classification,
    Comparison,
    Evaluation,
    LabelFigures,
    Pair,
    RemoveSummary,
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
    "Backup",
    "Classification",
    "Comparison",
    "DamagedError",
    "DuplicateOptions",
    "Evaluation",
    "Graph",
    "Hit",
    "Hits",
    "Index",
    "InputOptions",
    "LabelFigures",
    "Pair",
    "RemoveSummary",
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
    "open",
    "read",
    "read_text",
    "restore",
    "salvage",
    "stop_words",
    "tokens",
]
