"""Runs the `python` blocks of each page, in order, as one program."""

import sys
from pathlib import Path

import pytest

sys.path.append(str(Path(__file__).parents[1] / "packaging"))

from examples import PAGES, blocks  # noqa: E402

# tests/packaging/spark_test.py runs the page on Spark.
WITH_PYTHON = [page for page in PAGES if blocks(page, "python") and page.name != "spark.md"]


@pytest.mark.parametrize("page", WITH_PYTHON, ids=lambda page: page.name)
def test_examples_run(page):
    exec(compile("".join(blocks(page, "python")), page.name, "exec"), {})
