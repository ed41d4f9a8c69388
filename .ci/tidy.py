"""Usage: tidy.py CACHE [ARGUMENT...]. Runs clang-tidy on each unit of the build that has changed.

A unit is a source file, or several that the build compiles together. Arguments go to clang-tidy.
"""

from __future__ import annotations

import hashlib
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TIDY = "clang-tidy-22"
SHARED_INPUTS = [".clang-tidy", "CMakeLists.txt", "proto/index.proto"]


def output_of(*command: str) -> str:
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout


def with_includes(file: Path, found: set[Path]) -> set[Path]:
    found.add(file)
    for name in re.findall(r'^#include "(.+)"', file.read_text(), flags=re.M):
        for header in (ROOT / name, ROOT / "include" / name):
            if header.is_file() and header not in found:
                with_includes(header, found)
    return found


def units() -> list[Path]:
    """The build's groups of files, and every source that is in none of them."""
    commands = json.loads((ROOT / "build/compile_commands.json").read_text())
    groups = [Path(command["file"]) for command in commands if command["file"].endswith(".cxx")]
    grouped = {file for group in groups for file in with_includes(group, set())}
    sources = [ROOT / name for name in output_of("git", "ls-files", "*.cc").split()]
    return groups + [source for source in sources if source not in grouped]


def passes(unit: Path, cache: Path, arguments: list[str], version: str) -> bool:
    digest = hashlib.sha256(" ".join([version, *arguments]).encode())
    for file in [*(ROOT / name for name in SHARED_INPUTS), *sorted(with_includes(unit, set()))]:
        digest.update(file.read_bytes())
    stamp = cache / digest.hexdigest()
    if stamp.exists():
        return True
    # A file outside the main build borrows its neighbours' flags, which may lack these folders.
    folders = [f"--extra-arg=-I{folder}" for folder in (ROOT, ROOT / "include")]
    command = [TIDY, "--quiet", "-p", "build", *folders, *arguments, str(unit)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    if done.returncode == 0:
        stamp.touch()
    else:
        print(done.stdout + done.stderr, flush=True)
    return done.returncode == 0


def main() -> int:
    cache, arguments = Path(sys.argv[1]), sys.argv[2:]
    cache.mkdir(parents=True, exist_ok=True)
    version = output_of(TIDY, "--version")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda unit: passes(unit, cache, arguments, version), units()))
    print(f"clang-tidy: {sum(results)} of {len(results)} units are clean")
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
