"""Messages and reprs that fit a screen."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from typing import Any

_SCREEN_CHARACTERS = 1600
_MOST_ITEMS = 50


def shortened(text: str, most: int = _SCREEN_CHARACTERS) -> str:
    """Without its middle, since the end of a message says what to do."""
    return text if len(text) <= most else f"{text[: most * 3 // 4]} … {text[-(most // 4) :]}"


def list_repr(items: Any, most: int = _SCREEN_CHARACTERS) -> str:
    shown: list[str] = []
    for item in itertools.islice(items, _MOST_ITEMS):
        text = shortened(repr(item), most)
        if shown and sum(map(len, shown)) + len(text) > most:
            break
        shown.append(text)
    rest: Iterable[str] = (
        [f"… and {len(items) - len(shown):,} more"] if len(items) > len(shown) else []
    )
    return f"[{', '.join([*shown, *rest])}]"


def tuple_repr(values: Any) -> str:
    """Of a named tuple."""
    most = _SCREEN_CHARACTERS // 4

    def part(value: object) -> str:
        return list_repr(value, most) if isinstance(value, list) else shortened(repr(value), most)

    unused = {name for name in values._field_defaults if getattr(values, name) is None}
    parts = (
        f"{name}={part(one)}" for name, one in zip(values._fields, values) if name not in unused
    )
    return f"{type(values).__name__}({', '.join(parts)})"
