"""Runs the `python` blocks of each page, in order, as one program."""

import sys
from pathlib import Path

import pytest

sys.path.append(str(Path(__file__).parents[1] / "packaging"))

from examples import scripts  # noqa: E402

SCRIPTS = scripts("python")


# tests/packaging/spark_test.py runs the page on Spark.
@pytest.mark.parametrize("page", [page for page in SCRIPTS if not page.endswith("spark.md")])
def test_examples_run(page):
    exec(compile(SCRIPTS[page], page, "exec"), {})
