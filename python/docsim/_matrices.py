"""The library's sparse rows as SciPy's matrices."""

from __future__ import annotations

import numbers
from typing import TYPE_CHECKING, Any

from ._options import Weighting

if TYPE_CHECKING:
    import scipy.sparse

MatrixOptions = tuple["Weighting | None", float, float]


def _frequency(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number of documents or a share, not {value!r}")
    if value < 0:
        raise ValueError(f"{name} cannot be negative")
    return int(value) if isinstance(value, numbers.Integral) else float(value)


def matrix_options(weighting: Weighting | None, min_df: float, max_df: float) -> MatrixOptions:
    return weighting, _frequency("min_df", min_df), _frequency("max_df", max_df)


def sparse_rows(parts: tuple[Any, Any, Any], width: int) -> scipy.sparse.csr_matrix:
    """From buffers of the rows' starts, the columns and the values, which it takes over."""
    import numpy
    import scipy.sparse

    starts, columns, values = map(numpy.frombuffer, parts, ("int64", "int32", "float64"))
    return scipy.sparse.csr_matrix((values, columns, starts), shape=(len(starts) - 1, width))
