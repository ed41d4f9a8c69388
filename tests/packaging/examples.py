"""The examples of the manual and of each release's, and a project that is made of them."""

import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [
    page
    for pattern in ("README.md", "docs/*.md", "tests/examples/*/*.md")
    for page in sorted(ROOT.glob(pattern))
]
CPP_PAGE = ROOT / "docs" / "cpp.md"
FIND_PACKAGE = "find_package(docsim 1.0 REQUIRED)\n"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), flags=re.M | re.S)


def scripts(language):
    """Each page's blocks in order, by its path. A page that repeats another is left out."""
    paths = {}
    for page in PAGES:
        paths.setdefault("".join(blocks(page, language)), str(page.relative_to(ROOT)))
    return {path: script for script, path in paths.items() if script}


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def run_program(folder, source, *cmake_options, find=FIND_PACKAGE):
    """Builds `source` with the CMakeLists.txt of docs/cpp.md, and returns what it prints."""
    project = blocks(CPP_PAGE, "cmake")[0]
    assert FIND_PACKAGE in project
    folder.mkdir(exist_ok=True)
    (folder / "CMakeLists.txt").write_text(project.replace(FIND_PACKAGE, find))
    (folder / "main.cc").write_text(source)
    (folder / "sample").symlink_to(ROOT / "sample")
    run("cmake", "-B", "build", *cmake_options, cwd=folder)
    run("cmake", "--build", "build", cwd=folder)
    return run(folder / "build" / "app", cwd=folder)


def check_first_program(folder, *cmake_options, find=FIND_PACKAGE):
    printed = run_program(folder, blocks(CPP_PAGE, "cpp")[0], *cmake_options, find=find)
    assert printed == blocks(CPP_PAGE, "text")[0]
