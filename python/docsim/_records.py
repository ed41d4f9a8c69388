"""Python's values as the cells and records that the library reads from files."""

from __future__ import annotations

import datetime
import json
import math
import sys
from collections.abc import Mapping
from typing import Any

_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def _plain(value: Any) -> Any:
    """`value` in JSON's types. Every kind of missing value is None."""
    if value is None or isinstance(value, (str, int)):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None if math.isnan(value) else str(value)
    # A value cannot be of a package that nobody has imported.
    pandas, numpy = sys.modules.get("pandas"), sys.modules.get("numpy")
    if pandas and (value is pandas.NA or value is pandas.NaT):
        return None
    if numpy and isinstance(value, (numpy.datetime64, numpy.timedelta64)):
        return None if numpy.isnat(value) else str(value)
    if numpy and isinstance(value, numpy.floating):
        return _plain(float(str(value)))  # 0.1 in 32 bits is to stay 0.1
    if numpy and isinstance(value, (numpy.integer, numpy.bool_, numpy.ndarray)):
        return _plain(value.tolist())
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [_plain(item) for item in value]
    if isinstance(value, (set, frozenset)):
        return sorted(map(_plain, value), key=str)
    if isinstance(value, (datetime.date, datetime.time)):
        return value.isoformat()
    return value.decode() if isinstance(value, (bytes, bytearray)) else str(value)


def to_cell(value: object) -> tuple[str, bool, bool]:
    """A value's text, whether that is JSON and not a plain string, and whether it is a float."""
    plain = _plain(value)
    if isinstance(plain, str):
        return plain, False, False
    return _to_json(plain), True, isinstance(plain, float)


def is_missing(value: object) -> bool:
    return _plain(value) is None


def to_text(value: object) -> str:
    """A text to compare. A missing one is empty."""
    if isinstance(value, str):
        return value
    if is_missing(value):
        return ""
    raise TypeError(f"a text must be a string, not {type(value).__name__}")


def to_record(value: object) -> str | dict[Any, Any]:
    if isinstance(value, Mapping):
        return dict(value)
    if is_missing(value):
        return ""
    raise TypeError(f"a record must be a dict or a string, not {type(value).__name__}")


def assignments(values: Mapping[str, object]) -> list[tuple[str, str]]:
    for key, value in values.items():
        if is_missing(value):
            raise ValueError(f"{key!r} needs a value, not {value!r}")
    return [(key, to_cell(value)[0]) for key, value in values.items()]
