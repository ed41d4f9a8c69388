"""The library's errors as Python's exceptions."""

from __future__ import annotations

import re
import time
from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")


class DamagedError(OSError):
    """An index or a backup is damaged. Restore a backup, or see `docsim.salvage`."""


_KINDS: dict[str, type[Exception]] = {
    "INVALID_ARGUMENT": ValueError,
    "FAILED_PRECONDITION": ValueError,
    "NOT_FOUND": KeyError,
    "ALREADY_EXISTS": ValueError,
    "UNAVAILABLE": TimeoutError,
    "DATA_LOSS": DamagedError,
    "UNIMPLEMENTED": NotImplementedError,
}
_PATH_KINDS: dict[str, type[Exception]] = {
    "NOT_FOUND": FileNotFoundError,
    "ALREADY_EXISTS": FileExistsError,
}
_SWITCHES = {"replace", "skip_bad"}
_QUOTED_OR_FLAG = re.compile(r""""[^"]*"|`[^`]*`|(?<!\S)--([a-z][a-z-]*)( COLUMN)?""")
_LONGEST_UNBROKEN_WAIT = 0.25


def with_keywords(message: str) -> str:
    """Names the keyword argument wherever the library names a flag of the command line."""

    def replace(match: re.Match[str]) -> str:
        if not match[1]:
            return match[0]
        keyword = match[1].replace("-", "_")
        return f"`{keyword}=True`" if keyword in _SWITCHES else f"`{keyword}`"

    return _QUOTED_OR_FLAG.sub(replace, message)


def from_status(code: str, message: str, about_path: bool) -> Exception:
    kinds = _KINDS | _PATH_KINDS if about_path else _KINDS
    kind: type[Exception] = kinds.get(code, OSError)
    return kind(with_keywords(message))


def waiting(seconds: float, attempt: Callable[[float], Result]) -> Result:
    """Waits for a lock in short attempts, so that Ctrl-C is seen between them."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            return attempt(max(0, min(_LONGEST_UNBROKEN_WAIT, deadline - time.monotonic())))
        except TimeoutError as error:
            if not time.monotonic() < deadline:
                message = re.sub(r"wait of \S+ s", f"wait of {seconds:g} s", str(error))
                raise TimeoutError(message) from None
