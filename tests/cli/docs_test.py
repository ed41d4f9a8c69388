"""Runs the `sh` blocks of the README and of each page under docs/, in order, as one script."""

import os
import re
import subprocess

import pytest
from driver import BINARY, PATIENCE, ROOT, STEMS


def script_of(page):
    return "".join(re.findall(r"^```sh\n(.*?)^```", page.read_text(), flags=re.M | re.S))


PAGES = [page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if script_of(page)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run(page, tmp_path):
    if not STEMS and "--stem english" in script_of(page):
        pytest.skip("this build has no stemmer")
    # Stands in for the repository's root, so that the examples leave nothing there.
    (tmp_path / "sample").symlink_to(ROOT / "sample")
    done = subprocess.run(
        ["bash", "-euxo", "pipefail", "-c", script_of(page)],
        cwd=tmp_path,
        env={**os.environ, "PATH": f"{BINARY.parent}{os.pathsep}{os.environ['PATH']}"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
    assert done.returncode == 0, done.stderr
    assert '{"error"' not in done.stdout
