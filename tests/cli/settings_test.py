"""What is compared: titles, weights, tags, presets, and changing them."""

import json

import pytest
from driver import STEMS, Conversation, ids, refusal, run, values

FILMS = [
    {
        "id": "a",
        "title": "Red Dust",
        "text": "ship",
        "genres": ["Science Fiction", "Drama"],
        "crew": [{"name": "Ann Lee"}],
    },
    {"id": "b", "title": "Harbour", "text": "ship", "genres": "drama | CRIME;", "plot": "fog fog"},
    {"id": "c", "title": "Orbit", "text": "moon", "genres": "['Science  Fiction']"},
    {"id": "d", "text": "fog", "genres": "[]"},
]


def counts(index, key):
    return {term["term"]: term["count"] for term in index.one("get", key, "--vector")["terms"]}


def test_a_title_counts_by_default_but_not_under_sklearn(index):
    index.add([{"id": "a", "title": "Zebra escapes", "text": "The zoo closed"}])
    assert ids(index.hits("--text", "zebra")) == ["a"]
    index.one("reindex", "--preset", "sklearn")
    assert counts(index, "a") == {"the": 1, "zoo": 1, "closed": 1}


def test_a_title_counts_once_if_it_is_a_text_column_too(index):
    index.add(FILMS[:1], "--text", "title", "--text", "text")
    assert counts(index, "a") == {"red": 1, "dust": 1, "ship": 1}


def test_a_files_name_is_not_compared(index, tmp_path):
    (tmp_path / "zebra.txt").write_text("stripes")
    index.one("add", "zebra.txt", cwd=tmp_path)
    index.add([{"id": "zebra.jpg", "title": "zebra", "text": ""}])
    assert ids(index.hits("--text", "zebra")) == ["zebra.jpg"]


def test_weights_and_tags_make_the_vector(index):
    flags = ["--weight", "title=2", "--weight", "plot=3", "--tags", "genres=4,crew.name"]
    index.add(FILMS, *flags)
    assert counts(index, "a") == {
        "red": 2,
        "dust": 2,
        "ship": 1,
        "genres:science fiction": 4,
        "genres:drama": 4,
        "crew.name:ann lee": 1,
    }
    assert counts(index, "b") == {
        "harbour": 2,
        "ship": 1,
        "fog": 6,
        "genres:drama": 4,
        "genres:crime": 4,
    }
    assert counts(index, "c") == {"orbit": 2, "moon": 1, "genres:science fiction": 4}
    assert counts(index, "d") == {"fog": 1}
    assert index.all("export") == FILMS
    assert "genres:drama" in index.text("query", "--id", "a", "--explain")

    index.add([{"id": "d", "text": "fog", "genres": "Crime"}])
    assert counts(index, "d") == {"fog": 1, "genres:crime": 4}
    assert index.one("check") == {"ok": True}


def test_tags_are_found_in_a_table_as_pandas_saves_it(index, tmp_path):
    table = tmp_path / "films.csv"
    table.write_text(
        "id,Text,Genres,year,place\n"
        """a,,"[{'id': 1, 'name': 'Drama'}, {'name': 'War, cold'}]",1999.0,"[Ελλάδα, x]"\n"""
        "b,,[],1999,ΕΛΛΑΔΑ\n"
    )
    index.one("add", table, "--tags", "genres.name,year,place")
    shared = {"year:1999", "place:ελλαδα"}
    assert set(counts(index, "a")) == {
        "genres.name:drama",
        "genres.name:war, cold",
        "place:x",
        *shared,
    }
    assert set(counts(index, "b")) == shared


def test_a_record_is_weighed_like_a_stored_document(index):
    index.add(FILMS, "--tags", "genres=2", "--weight", "title=3")
    hits = index.hits("--record", json.dumps(FILMS[0]))
    assert hits == [{"id": "a", "score": 1, "title": "Red Dust"}, *index.hits("--id", "a")]
    assert ids(index.hits("--record", '{"genres": "crime"}')) == ["b"]
    with Conversation("query", index.path) as session:
        assert session.ask({"record": FILMS[0]}) == {"hits": hits}
        for wrong in ({"record": "ship"}, {"record": {}, "text": "ship"}, {"record": [1]}):
            assert session.ask(wrong)["error"]["code"] == "invalid_argument"
    assert '"plot"' in run("query", index.path, "--record", '{"plot": "ship"}').stderr
    assert "--record" in index.refusal("query", "--record", "{}", "--id", "a")


def test_a_key_that_no_document_has_is_pointed_out(index):
    index.add(FILMS)
    assert '"genre"' in run("reindex", index.path, "--tags", "genre").stderr
    assert "crew.name" in run("reindex", index.path, "--tags", "genre=0,crew").stderr


@pytest.mark.skipif(not STEMS, reason="this build has no stemmer")
def test_reindex_changes_what_is_named_and_sessions_follow(index):
    index.add({"a": "José runs", "b": "dogs"}, "--ngrams", "2", "--weight", "title=5")
    assert "reindex" in index.refusal("add", "-", "--format", "jsonl", "--strip-accents")
    with Conversation("query", index.path) as session:
        assert session.ask({"text": "jose dog"})["hits"] == []
        stats = index.one("reindex", "--stem", "english", "--strip-accents")
        assert ids(session.ask({"text": "jose dog"})["hits"]) == ["b", "a"]
    assert stats == index.one("stats")
    settings = stats["settings"]
    assert (settings["ngrams"], settings["weight"]) == (2, {"text": 1, "title": 5})
    back = index.one("reindex", "--stem", "none", "--keep-accents", "--ngrams", "2-2")["settings"]
    assert back == {**settings, "stem": None, "strip_accents": False, "ngrams": "2-2"}
    assert counts(index, "a") == {"josé runs": 1}


@pytest.mark.parametrize(
    ("query", "first"),
    [("Walmart Stores", "Wal-Mart Stores"), ("Nestle SA", "Nestlé S.A."), ("ATT", "AT&T")],
)
def test_names_match_despite_their_spelling(index, query, first):
    names = ["Ross Stores", "Wal-Mart Stores", "Nestlé S.A.", "AT&T"]
    index.add({name: name for name in names}, "--preset", "names")
    assert ids(index.hits("--text", query))[0] == first
    assert "␣" in index.text("query", "--text", query, "--explain")


def test_a_query_without_terms_says_so(index):
    index.add({"a": "The Who play"})
    assert "--stop-words none" in run("query", index.path, "--text", "The Who").stderr
    assert run("query", index.path, "--text", "zebra").stderr == ""
    with Conversation("query", index.path) as session:
        assert "stop words" in session.ask({"text": "The Who"})["warnings"][0]


def test_a_title_is_found_despite_odd_spaces(index):
    index.add([{"id": "a", "title": "Avatar\u00a0", "text": "x"}, {"id": "b", "text": "x"}])
    assert ids(index.hits("--title", "Avatar")) == ["b"]


def test_stop_lists_add_up_and_can_be_printed(index, tmp_path):
    (tmp_path / "own").write_text("said")
    (tmp_path / "usual").write_text(run("stopwords").stdout)
    text = "It's not what the mayor said, let's see"
    for first in ("english", tmp_path / "usual"):
        lists = ["--stop-words", first, "--stop-words", tmp_path / "own"]
        assert values("tokens", "--text", text, *lists) == [
            {"terms": ["not", "mayor", "let", "see"]}
        ]
    index.add({"a": text}, *lists)
    assert {"said", "the"} < set(index.one("stopwords")["stop_words"])
    assert (
        len(values("stopwords", "--preset", "sklearn", "--stop-words", "english")[0]["stop_words"])
        == 318
    )


@pytest.mark.parametrize(
    "flags",
    [
        "--weight title=1.5",
        "--weight title=-1",
        "--weight =2",
        "--weight title=1 --weight title=2",
        "--tags genres=100000",
        "--ngrams 3-2",
        "--ngrams 0",
        "--chars 2-",
        "--chars 99",
        "--chars 3 --ngrams 2",
        "--strip-accents --keep-accents",
        "--stop-words none --stop-words english",
    ],
)
def test_a_setting_that_cannot_hold_is_refused(flags):
    assert flags.split()[0] in refusal("tokens", "--text", "x", *flags.split())
