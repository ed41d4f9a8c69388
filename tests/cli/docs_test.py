"""Runs the `sh` blocks of each page, in order, as one script."""

import os
import subprocess
import sys

import pytest
from driver import BINARY, PATIENCE, ROOT, STEMS

sys.path.append(str(ROOT / "tests" / "packaging"))

from examples import scripts  # noqa: E402

SCRIPTS = scripts("sh")


@pytest.mark.parametrize("page", SCRIPTS)
def test_examples_run(page, tmp_path):
    if not STEMS and "--stem english" in SCRIPTS[page]:
        pytest.skip("this build has no stemmer")
    # Stands in for the repository's root, so that the examples leave nothing there.
    (tmp_path / "sample").symlink_to(ROOT / "sample")
    done = subprocess.run(
        ["bash", "-euxo", "pipefail", "-c", SCRIPTS[page]],
        cwd=tmp_path,
        env={**os.environ, "PATH": f"{BINARY.parent}{os.pathsep}{os.environ['PATH']}"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
    assert done.returncode == 0, done.stderr
    assert '{"error"' not in done.stdout
