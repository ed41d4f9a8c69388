from pathlib import Path

import docsim
import pandas
import pytest

FRAME = pandas.DataFrame({"plot": ["a text"]})


@pytest.mark.parametrize(
    ("kind", "words", "call"),
    [
        (FileNotFoundError, "create=True", lambda _: docsim.open("nowhere")),
        (FileNotFoundError, "nowhere", lambda index: index.add("nowhere.csv")),
        (FileNotFoundError, "nowhere", lambda _: docsim.tokens("a", stop_words="nowhere")),
        (ValueError, "sample", lambda _: docsim.open("sample", create=True)),
        (ValueError, "not a path", lambda _: docsim.open("index\0more")),
        (ValueError, "sklearn", lambda _: docsim.open("new", create=True, preset="scikit")),
        (KeyError, "--nothing", lambda index: index.query(id="a --nothing")),
        (KeyError, "nothing", lambda index: index.query_many(ids=["space-1", "nothing"])),
        (KeyError, "Orbiter", lambda index: index.query(title="Orbiter maps buried ice on Mar")),
        (ValueError, "at least 1", lambda index: index.query("a", k=-1)),
        (ValueError, "`min_score`", lambda index: index.query("a", min_score=2)),
        (ValueError, "cosine", lambda index: index.query("a", measure="cos")),
        (ValueError, "needs a value", lambda index: index.remove(where={"label": None})),
        (ValueError, "shard", lambda index: index.neighbors(shard=(0, 2))),
        (ValueError, '"plot".*`text`', lambda index: index.add(FRAME)),
        (ValueError, '"plot"', lambda index: index.add(FRAME, text="plots")),
        (ValueError, "name", lambda index: index.add([{"text": "a"}], title="name")),
        (TypeError, "k must be an integer", lambda index: index.query("a", k=1.5)),
        (TypeError, "min_score", lambda index: index.query("a", minscore=0.5)),
        (TypeError, "encoding", lambda index: index.add(FRAME, txt="plot")),
        (TypeError, "one of", lambda index: index.query("a", id="space-1")),
        (TypeError, "list", lambda index: index.query_many("one text")),
        (TypeError, "dict or a string", lambda index: index.add([("a", "tuple")])),
    ],
)
def test_kinds(news, kind, words, call):
    with pytest.raises(kind, match=words):
        call(news)
    assert len(news) == 30


def test_a_closed_index_says_so(news):
    news.close()
    for call in (lambda: news.query("ice"), lambda: news.add(["ice"]), news.compact):
        with pytest.raises(ValueError, match="closed"):
            call()


def test_a_busy_index_times_out(index):
    def records():
        yield "first"
        with pytest.raises(TimeoutError, match="wait of 0.3 s"):
            docsim.open("index", wait=0.3).add(["second"])

    assert index.add(records()).documents == 1


def test_damage(news):
    news.close()
    table = max(Path("index").rglob("*.sst"), key=lambda path: path.stat().st_size)
    table.write_bytes(bytes(64) + table.read_bytes()[64:])
    with pytest.raises(docsim.DamagedError):
        docsim.open("index").check()
