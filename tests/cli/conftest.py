"""Black-box tests of the docsim command. DOCSIM names the binary; build/docsim by default."""

import pytest
from driver import SAMPLE, Index


@pytest.fixture
def index(tmp_path):
    """An index that does not exist yet."""
    return Index(tmp_path / "index")


@pytest.fixture(scope="session")
def news(tmp_path_factory):
    """The sample articles. Tests only read it."""
    articles = Index(tmp_path_factory.mktemp("news") / "index")
    articles.one("add", SAMPLE / "articles.jsonl")
    return articles


@pytest.fixture
def fruit(index):
    index.add({"A": "apple banana", "B": "apple cherry"}, "--preset", "sklearn")
    return index
