"""Calls that need no index."""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from . import _native
from ._options import (
    InputOptions,
    Path,
    Settings,
    Weighting,
    encoded_path,
    native_input,
    native_settings,
)
from ._records import to_text
from ._results import Comparison

if TYPE_CHECKING:
    from typing_extensions import Unpack


def compare(
    a: str, b: str, *, weighting: Weighting | None = None, **settings: Unpack[Settings]
) -> Comparison:
    """Compares two texts as if they were a whole collection."""
    native = native_settings(settings)
    return Comparison(*_native.compare(to_text(a), to_text(b), native, weighting))


def tokens(text: str, **settings: Unpack[Settings]) -> list[str]:
    """The terms of a text in order, repeats included."""
    return _native.tokens(to_text(text), native_settings(settings))


def stop_words(**settings: Unpack[Settings]) -> list[str]:
    """The words that these settings leave out, sorted. By default, the English ones."""
    return _native.stop_words(native_settings(settings))


def read_text(path: Path, *, format: str | None = None, encoding: str | None = None) -> str:
    """The whole text of a file: unpacked, decoded, and without markup."""
    return _native.read_text(encoded_path(path), {"format": format, "encoding": encoding})


def read(paths: Path | Iterable[Path], **options: Unpack[InputOptions]) -> Iterator[dict[str, Any]]:
    """The documents that `Index.add` would take from files and folders, as dicts."""
    reader = open_reader(paths, native_input(options))

    def documents() -> Iterator[dict[str, Any]]:
        yield from map(json.loads, iter(reader.next, None))
        warn_of(reader)

    return documents()


def open_reader(paths: Path | Iterable[Path], options: dict[str, Any]) -> _native.Reader:
    many = [paths] if isinstance(paths, (str, os.PathLike)) else paths
    return _native.Reader([encoded_path(path) for path in many], options)


def warn_of(reader: _native.Reader, stacklevel: int = 3) -> None:
    for warning in reader.warnings():
        warnings.warn(warning, stacklevel=stacklevel)
