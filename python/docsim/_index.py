"""Opening, changing and keeping an index."""

from __future__ import annotations

import enum
import json
import os
import shutil
import tempfile
import weakref
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from typing import TYPE_CHECKING, Any, TypeVar

from . import _native
from ._contents import Contents
from ._judging import Judging
from ._options import (
    DuplicateOptions,
    Ids,
    InputOptions,
    Path,
    Settings,
    Where,
    listed,
    native_ids,
    native_path,
    native_settings,
    reusable,
)
from ._progress import Progress
from ._records import is_missing, to_cell
from ._results import (
    AddSummary,
    Backup,
    DedupeSummary,
    RemoveSummary,
    Salvage,
    Similar,
    Stats,
    SyncSummary,
    UpdateSummary,
    backup_of,
)
from ._searches import Searches
from ._sources import Source

if TYPE_CHECKING:
    from typing_extensions import Unpack


class _Temporary(enum.Enum):
    """Not None, which a missing setting of the caller's could be."""

    INDEX = enum.auto()


_Summary = TypeVar("_Summary", AddSummary, RemoveSummary, SyncSummary)


def _summary(kind: type[_Summary], values: dict[str, Any]) -> _Summary:
    return kind(*(values[name] for name in kind._fields))


def _chosen(call: str, ids: Ids | None, where: Where) -> tuple[list[str], Where]:
    if (ids is None) == (where is None):
        raise TypeError(f"{call} needs either ids or where")
    where = reusable(where)
    if ids is None and not where:
        raise ValueError(f"where has no condition. To {call} all, pass index.ids()")
    return native_ids(ids), where


def _resources(
    threads: int | None, wait: float, cache_bytes: int | None, memory: int | str | None
) -> dict[str, Any]:
    budget = None if memory is None else str(memory)
    return {"threads": threads, "wait": wait, "memory": budget, "cache_bytes": cache_bytes}


def _delete_if_ours(folder: str, owner: int) -> None:
    if os.getpid() == owner:  # a forked child only borrows it
        shutil.rmtree(folder, ignore_errors=True)


class Index(Searches, Judging, Contents):
    """An index of documents, from `docsim.open`.

    Each call that changes it is one durable commit: all of it happens, or none. Each call that
    reads it sees the latest commit of any process. Threads may share it, and it can be pickled.
    """

    def __init__(
        self,
        path: bytes,
        threads: int | None,
        wait: float,
        cache_bytes: int | None,
        memory: int | str | None = None,
    ) -> None:
        self._arguments = path, threads, wait, cache_bytes, memory
        self._delete: Callable[[], object] | None = None  # the folder of a temporary index
        super().__init__(path, _resources(threads or None, wait, cache_bytes, memory))

    def _writer(self, **options: Any) -> closing[_native.Writer]:
        self._opened()
        return closing(_native.Writer(self._path, False, self._resources | options))

    def add(
        self,
        source: Path | Iterable[Any],
        *,
        replace: bool = False,
        skip_bad: bool = False,
        unless_similar: float | None = None,
        **options: Unpack[InputOptions],
    ) -> AddSummary:
        """Adds a DataFrame, a dict, an iterable of dicts or strings, or a file or folder.

        A lone string is a path; strings in a list are texts, and pathlib.Paths there are paths.
        A text that is None or NaN makes an empty document. Under the preset "tokens", a text may
        be a list of terms. For the options, see InputOptions.

        replace: lets a record take the place of the one with its id, whole. Otherwise a known id
            has its fields merged, and with another text is a ValueError.
        skip_bad: lists bad records in the summary and adds the rest.
        unless_similar: skips a new record whose cosine with one that is kept reaches this.
        """
        records = Source(source, options)
        adding = {"replace": replace, "skip_bad": skip_bad, "unless_similar": unless_similar}
        with self._writer(**adding) as writer, Progress("Adding"):
            records.feed(writer, lists_are_terms=self._takes_term_lists())
            summary = writer.commit()
        summary["similar"] = [Similar(*record) for record in summary["similar"]]
        return _summary(AddSummary, summary)

    def sync(
        self,
        source: Path | Iterable[Any],
        *,
        where: Where = None,
        dry_run: bool = False,
        skip_bad: bool = False,
        **options: Unpack[InputOptions],
    ) -> SyncSummary:
        """Makes the index, or its part that meets `where`, equal to what `add` would read.

        Each record replaces the document with its id, and the other documents are removed. A source
        without a record is a ValueError. `dry_run` lists what would be done, and changes nothing.
        """
        if options.get("limit") is not None:
            raise TypeError("sync takes no limit: it would remove all that comes after")
        records, where = Source(source, options, removes=True), reusable(where)
        if where is not None and not where:
            raise ValueError("where has no condition. To sync the whole index, leave it out")
        with self._writer(skip_bad=skip_bad) as writer, Progress("Syncing"):
            writer.start_sync(where, dry_run)
            records.feed(writer, lists_are_terms=self._takes_term_lists())
            return _summary(SyncSummary, writer.commit())

    def update(
        self,
        ids: Ids | None = None,
        *,
        where: Where = None,
        set: Mapping[str, object] | None = None,
        unset: str | Iterable[str] = (),
        missing_ok: bool = False,
    ) -> UpdateSummary:
        """Changes titles, labels and fields of the documents that `remove` would choose.

        set: values by key, which keep their types. A missing value, such as None, unsets its key.
        """
        chosen, where = _chosen("update", ids, where)
        given = {str(key): value for key, value in (set or {}).items()}
        values = [
            (key, *to_cell(value)[:2]) for key, value in given.items() if not is_missing(value)
        ]
        gone = [unset] if isinstance(unset, str) else list(listed(unset, "unset"))
        gone += [key for key, value in given.items() if is_missing(value)]
        with self._writer() as writer:
            updated = writer.update(chosen, where, missing_ok, values, gone)
            return UpdateSummary(updated, writer.commit()["documents"])

    def remove(
        self, ids: Ids | None = None, *, where: Where = None, missing_ok: bool = False
    ) -> RemoveSummary:
        """Removes one id, several, or the documents that `self.ids(where)` lists.

        An unknown id or key is a KeyError, and nothing is removed, unless `missing_ok` is set.
        """
        chosen, where = _chosen("remove", ids, where)
        with self._writer() as writer:
            writer.remove(chosen, where, missing_ok)
            return _summary(RemoveSummary, writer.commit())

    def dedupe(
        self,
        min_score: float = 0.9,
        *,
        keep: str = "first",
        dry_run: bool = False,
        **options: Unpack[DuplicateOptions],
    ) -> DedupeSummary:
        """Removes each document that reaches the score with a preferred one that stays.

        keep: the order of preference: "first" added, "last", "min:KEY" or "max:KEY".
        """
        native: dict[str, Any] = {"min_score": min_score, "keep": keep, **options}
        with Progress("Comparing"):
            if dry_run:
                searcher = self._latest()
                copies = searcher.copies(native, True, self._threads)
                left = searcher.size() - len(copies)
            else:
                with self._writer() as writer:
                    copies = writer.dedupe(native, self._threads)
                    left = writer.commit()["documents"]
        return DedupeSummary(len(copies), left, [Similar(*copy) for copy in copies])

    def check(self) -> None:
        """Verifies every checksum and all that was derived from the texts. Raises DamagedError."""
        self._opened()
        with Progress("Checking"):
            _native.check(self._path, self._resources)

    def reindex(self, **settings: Unpack[Settings]) -> Stats:
        """Indexes every document afresh, in one commit. Settings that are not named stay."""
        self._opened()
        if settings.get("stem", "none") is None:  # as stats gives it
            settings["stem"] = "none"
        with Progress("Indexing"):
            _native.reindex(self._path, self._resources | native_settings(settings))
        return self.stats()

    def compact(self) -> None:
        """Merges the index's files, and drops every trace of removed documents from them."""
        self._opened()
        with Progress("Compacting"):
            _native.compact(self._path, self._resources)

    def backup(self, folder: Path, *, keep: int | None = None) -> Backup:
        """Adds the latest commit to a folder of backups, and keeps the newest `keep` of them."""
        self._opened()
        options = self._resources | {"keep": keep}
        return backup_of(*_native.backup(self._path, native_path(folder), options))

    def close(self) -> None:
        """Frees the caches and files, and deletes a temporary index. No other needs it."""
        self._index = self._vectorizer = None
        if self._delete:
            self._delete()

    def __enter__(self) -> Index:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        self._opened()
        return Index, self._arguments

    def __repr__(self) -> str:
        return f"<docsim.Index {self.path!r}{', closed' if self._index is None else ''}>"


def open(
    path: Path | _Temporary = _Temporary.INDEX,
    *,
    create: bool = False,
    threads: int | None = None,
    wait: float = 60,
    memory: int | str | None = None,
    cache_bytes: int | None = None,
    **settings: Unpack[Settings],
) -> Index:
    """Opens the index in the folder `path`. It takes no lock, so any number may be open.

    Without a path it makes a temporary index, which is deleted when it is closed or forgotten.

    create: makes an empty index if there is none, which is otherwise a FileNotFoundError.
    threads: caps the threads of a call. The default is every core.
    wait: the seconds that a change waits for another writer before it raises TimeoutError.
    memory: the budget in bytes, or such as "512M". The default is half of what the process may use,
        and at most 4 GiB.
    cache_bytes: caps the part of it for decoded data.
    The rest are Settings. ValueError if the index has others; `Index.reindex` changes them.
    """
    if isinstance(path, _Temporary):
        home = tempfile.mkdtemp(prefix="docsim-")
        try:
            index = open(
                os.path.join(home, "index"),
                create=True,
                threads=threads,
                wait=wait,
                memory=memory,
                cache_bytes=cache_bytes,
                **settings,
            )
        except BaseException:
            shutil.rmtree(home)
            raise
        index._delete = weakref.finalize(index, _delete_if_ours, home, os.getpid())
        return index
    folder, wanted = native_path(path), native_settings(settings)
    resources = _resources(threads, wait, cache_bytes, memory)
    _native.check_open(resources | wanted)
    try:
        index = Index(folder, threads, wait, cache_bytes, memory)
    except FileNotFoundError:
        if not create:
            raise FileNotFoundError(
                f"there is no index at {os.fspath(path)!r}. Pass create=True to make one"
            ) from None
        with closing(_native.Writer(folder, True, resources | wanted)) as writer:
            writer.commit()
        return Index(folder, threads, wait, cache_bytes, memory)
    if wanted:
        index._latest().require_settings(wanted)
    return index


def backups(folder: Path, *, verify: bool = False) -> list[Backup]:
    """The backups in a folder, oldest first. `verify` reads them all, and raises DamagedError."""
    return [backup_of(*backup) for backup in _native.backups(native_path(folder), verify)]


def restore(
    folder: Path, path: Path, *, backup: int | None = None, replace: bool = False, wait: float = 60
) -> Backup:
    """Makes the index at `path` from a backup, by default the newest, in one step.

    FileExistsError if an index is there, unless `replace` is set.
    """
    options = {"backup": backup, "replace": replace, "wait": wait}
    return backup_of(*_native.restore(native_path(folder), native_path(path), options))


def salvage(path: Path) -> Salvage:
    """Every document that can still be read from the index at `path`, whatever is damaged."""
    documents, is_whole, lost_ids, notes = _native.salvage(native_path(path))
    return Salvage([json.loads(document) for document in documents], is_whole, lost_ids, notes)
