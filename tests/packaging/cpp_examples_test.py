"""Installs the build, then builds and runs each `cpp` block as a program of its own."""

import os

import pytest
from examples import CPP_PAGE, PAGES, ROOT, blocks, check_first_program, run, run_program

FIRST = blocks(CPP_PAGE, "cpp")[0]
OTHERS = {
    source: f"{page.relative_to(ROOT)}-{number}"
    for page in reversed(PAGES)
    for number, source in enumerate(blocks(page, "cpp"), 1)
    if source != FIRST
}


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    prefix = tmp_path_factory.mktemp("prefix")
    run("cmake", "--install", os.environ.get("DOCSIM_BUILD", ROOT / "build"), "--prefix", prefix)
    return f"-DCMAKE_PREFIX_PATH={prefix}"


def test_the_first_program_prints_what_the_page_says(installed, tmp_path):
    check_first_program(tmp_path, installed)


def test_every_header_needs_only_cpp20(installed, tmp_path):
    headers = sorted(path.name for path in (ROOT / "include" / "docsim").glob("*.h"))
    source = "".join(f"#include <docsim/{name}>\n" for name in headers) + "int main() {}\n"
    assert run_program(tmp_path, source, installed, "-DCMAKE_CXX_STANDARD=20") == ""


@pytest.mark.parametrize("source", OTHERS, ids=OTHERS.get)
def test_the_other_programs_run(installed, tmp_path, source):
    assert run_program(tmp_path, source, installed)
