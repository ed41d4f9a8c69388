"""Checks that each folder includes only those before it in LIBRARY, and keeps to its subject."""

from __future__ import annotations

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

# docs/architecture.md says what each holds.
INDEX = "text input fields format scoring snapshot filter scan search jobs write maintenance"
LIBRARY = ["include", "proto", "system", "base", "storage"]
LIBRARY += [f"index/{name}" for name in INDEX.split()]
MAY_INCLUDE = {folder: set(LIBRARY[: place + 1]) for place, folder in enumerate(LIBRARY)} | {
    "include": {"include"},
    "service": {"include", "service"},
    "cli": {"include", "system", "service", "cli"},
    "python": {"include", "service", "python"},
}
for name in ("text", "input", "fields"):  # they know no index
    MAY_INCLUDE[f"index/{name}"] -= {"proto", "storage"}

# A pattern, the folders that alone may hold it, and the reason.
RULES = [
    (r'#include [<"]rocksdb/', ("storage",), "only storage includes RocksDB"),
    (
        r'#include <(linux/|malloc|sched|endian|sys/(xattr|epoll|eventfd|prctl|vfs))|"/(proc|sys)/'
        r"|\b(renameat2|sync_file_range|syncfs|madvise|mremap|pipe2|ppoll|group_member)\("
        r"|O_TMPFILE|O_PATH|POLLRDHUP|program_invocation",
        ("system",),
        "what only Linux has belongs in system",
    ),
    (
        r"[=!]= Measure::k|case Measure::k",
        (),
        "nothing branches on a measure: ask its Similarity or MeasureInfo",
    ),
    (
        r'^[^/`]*"(?:[^"`]* )?--[a-z]|\w --"',
        ("service", "cli"),
        "the library names options by OptionName, not as flags",
    ),
]


def folder_of(path: str) -> str | None:
    """Its entry in MAY_INCLUDE; for any other folder of the project, that folder."""
    if path.startswith("docsim/"):
        return "include"
    parts = path.split("/")
    if not (ROOT / parts[0]).is_dir():
        return None
    return "/".join(parts[:2]) if parts[0] == "index" else parts[0]


def faults(path: str, text: str) -> Iterator[str]:
    folder = folder_of(path)
    if folder not in MAY_INCLUDE:
        yield f"{path}: {folder} has no place among the layers"
        return
    for number, line in enumerate(text.splitlines(), 1):
        included = re.match(r'#include [<"](.+)[>"]', line)
        other = folder_of(included[1]) if included else None
        if other is not None and other not in MAY_INCLUDE[folder]:
            yield f"{path}:{number}: {folder} may not include {other}"
        for pattern, folders, reason in RULES:
            if folder not in folders and re.search(pattern, line):
                yield f"{path}:{number}: {reason}"


def main() -> int:
    command = ["git", "ls-files", "*.cc", "*.h", ":!tests", ":!bench"]
    listing = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    paths = listing.stdout.split()
    found = [fault for path in paths for fault in faults(path, (ROOT / path).read_text())]
    print("\n".join(found) or f"layers: {len(paths)} files are in order")
    return int(bool(found))


if __name__ == "__main__":
    sys.exit(main())
