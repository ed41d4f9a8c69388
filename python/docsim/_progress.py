"""A line that shows how far a long call is, in a terminal or a notebook."""

from __future__ import annotations

import sys
import threading
import time

_QUIET_SECONDS = 1.0
_SECONDS_BETWEEN = 0.25
_current = threading.local()


def _is_watched() -> bool:
    stream = type(sys.stderr).__module__
    return stream.startswith("ipykernel") or bool(sys.stderr and sys.stderr.isatty())


class Progress:
    """Shows what the library reports on this thread, and erases it at the end."""

    def __init__(self, activity: str) -> None:
        self._activity = activity
        self._due = time.monotonic() + _QUIET_SECONDS
        self._width = 0

    def __enter__(self) -> None:
        self._outer = getattr(_current, "progress", None)
        _current.progress = self

    def __exit__(self, *exception: object) -> None:
        _current.progress = self._outer
        if self._width:
            self._draw("")

    def show(self, done: int, total: int) -> None:
        if not done or time.monotonic() < self._due or not _is_watched():
            return
        self._due = time.monotonic() + _SECONDS_BETWEEN
        self._draw(f"{self._activity}: {f'{min(done / total, 1):.0%}' if total else f'{done:,}'}")

    def _draw(self, line: str) -> None:
        self._width = max(self._width, len(line))
        print("\r" + line.ljust(self._width), end="" if line else "\r", file=sys.stderr, flush=True)


def report(done: int, total: int) -> None:
    """Called by the library. `total` is 0 if it is unknown."""
    if progress := getattr(_current, "progress", None):
        progress.show(done, total)
