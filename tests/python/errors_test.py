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
        (TypeError, "mask", lambda index: index.remove(where=pandas.Series([True] * 30))),
        (TypeError, "mask", lambda index: index.ids(pandas.Series([], dtype=bool))),
        (TypeError, "mask", lambda index: index.query("a", where=FRAME["plot"] == "a")),
        (TypeError, "numbers", lambda index: index.query(id={"space-1": "much"})),
        (ValueError, "-0.5", lambda index: index.query("ice", unlike_id={"space-1": 2})),
        (TypeError, "dict", lambda index: index.query(text={"ice": 2})),
        (TypeError, "dict", lambda index: index.remove({"space-1": False})),
        (TypeError, "truth value", lambda index: index.remove([True, False])),
        (ValueError, "float", lambda index: index.add([{"id": 2.0**53 + 2, "text": "a"}])),
        (ValueError, "16", lambda _: docsim.open("index", memory="1M")),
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
    table.write_bytes(bytes(table.stat().st_size))
    saved = docsim.salvage("index")
    assert not saved.is_whole and saved.notes


def test_salvage_of_a_sound_index(news):
    saved = docsim.salvage("index")
    assert saved.is_whole
    assert sorted(saved.documents, key=str) == sorted(news.export(), key=str)


def test_a_page_that_confuses_parsers_is_read(index):
    Path("page.html").write_text("<table><svg><select><title><select><td>x")
    index.add("page.html")
    assert index.get("page.html")["title"] == "page"


def test_running_out_of_memory_leaves_the_index_usable(news, script):
    printed = script("""
        import contextlib, resource, docsim

        index = docsim.open("index", threads=2)
        texts = [" ".join(f"w{n}x{i}" for i in range(100)) for n in range(10_000)]
        with open("/proc/self/statm") as sizes:
            used = int(sizes.read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + (40 << 20), resource.RLIM_INFINITY))
        with contextlib.suppress(MemoryError):
            index.query(" ".join(texts))
        try:
            index.add(texts)
        except MemoryError:
            resource.setrlimit(resource.RLIMIT_AS, (resource.RLIM_INFINITY,) * 2)
            print(len(index), index.add(texts).documents)
        index.check()
    """)
    assert printed == "30 10030\n"


def test_an_absolute_path_needs_no_working_folder(news, tmp_path, monkeypatch):
    (tmp_path / "gone").mkdir()
    monkeypatch.chdir(tmp_path / "gone")
    (tmp_path / "gone").rmdir()
    assert len(docsim.open(news.path)) == 30
