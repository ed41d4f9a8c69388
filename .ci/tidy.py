"""Usage: tidy.py CACHE. Runs clang-tidy on each C++ file that changed since it last passed."""

from __future__ import annotations

import hashlib
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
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


def passes(source: str, cache: Path, version: str) -> bool:
    digest = hashlib.sha256(version.encode())
    for file in [
        *(ROOT / name for name in SHARED_INPUTS),
        *sorted(with_includes(ROOT / source, set())),
    ]:
        digest.update(file.read_bytes())
    stamp = cache / digest.hexdigest()
    if stamp.exists():
        return True
    # A file outside the main build borrows its neighbours' flags, which may lack these folders.
    folders = [f"--extra-arg=-I{folder}" for folder in (ROOT, ROOT / "include")]
    command = ["clang-tidy", "--quiet", "-p", "build", *folders, source]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    if done.returncode == 0:
        stamp.touch()
    else:
        print(done.stdout + done.stderr, flush=True)
    return done.returncode == 0


def main() -> int:
    cache = Path(sys.argv[1])
    cache.mkdir(parents=True, exist_ok=True)
    version = output_of("clang-tidy", "--version")
    sources = output_of("git", "ls-files", "*.cc").split()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda source: passes(source, cache, version), sources))
    print(f"clang-tidy: {sum(results)} of {len(results)} files are clean")
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
