"""The library's errors as Python's exceptions."""

from __future__ import annotations

from ._brief import shortened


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


def from_status(code: str, message: str, about_path: bool) -> Exception:
    kinds = _KINDS | _PATH_KINDS if about_path else _KINDS
    kind: type[Exception] = kinds.get(code, OSError)
    return kind(shortened(message))
