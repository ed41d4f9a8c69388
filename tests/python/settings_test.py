import os
from pathlib import Path

import docsim
import numpy
import pandas
import pytest

STEM = None if os.environ.get("DOCSIM_STEMMING") == "0" else "english"
FILMS = pandas.DataFrame(
    {
        "id": ["a", "b", "c"],
        "title": ["Red Dust", "Harbour", "Orbit"],
        "text": ["ship", "ship", None],
        "label": ["space", "sea", "space"],
        "genres": [["Space", "Drama"], ["Crime"], ["Space"]],
    }
)


def test_records_are_weighed_like_stored_documents():
    index = docsim.open("films", create=True, weight={"title": 2}, tags={"genres": 3})
    index.add(FILMS)
    assert {term.term: term.count for term in index.vector("c")} == {"genres:space": 3, "orbit": 2}
    assert [hits[0][:2] for hits in index.query_many(records=FILMS)] == [(id, 1) for id in "abc"]
    assert index.query(record=FILMS.iloc[0])[1:] == index.query(id="a")
    assert index.classify(record={"genres": ["crime"]}).label == "sea"
    for wrong in ({"record": "ship"}, {"record": FILMS}, {"record": {}, "text": "ship"}):
        with pytest.raises(TypeError):
            index.query(**wrong)


@pytest.mark.parametrize(
    "settings",
    [
        {"preset": "names", "chars": 0, "strip_accents": False, "weight": {"title": 0}},
        {"ngrams": (2, 3), "tags": ["genres"], "stop_words": ["ship"]},
        {"chars": (2, 4), "tags": "genres=2", "stem": STEM},
    ],
)
def test_reindex_gives_a_fresh_index_and_its_settings_can_be_passed_on(index, settings):
    index.add(FILMS)
    stats = index.reindex(**settings)
    for name, chosen in (("fresh", settings), ("copy", stats.settings)):
        other = docsim.open(name, create=True, **chosen)
        other.add(FILMS)
        assert (other.terms(), other.stats().settings) == (index.terms(), stats.settings)


def test_lists_are_terms_under_the_preset_tokens(index):
    with pytest.raises(TypeError):
        index.add([["new york", "City"]])
    with pytest.raises(TypeError):
        index.query(["new york"])
    index.reindex(preset="tokens")
    index.add([["new york", "City"], ("york", 7), numpy.array(["a.b"])])
    index.add({"id": "one", "words": ["new york"]}, text="words")
    index.add(pandas.DataFrame({"text": [["new york", "new"], None]}))
    assert index.terms() == {"new␣york": 3, "City": 1, "york": 1, "7": 1, "a.b": 1, "new": 1}
    assert index.query(["new york"])[0][:2] == ("one", 1)


def test_stop_words_can_be_listed_and_extended(index):
    index.add(["The Who said so"])
    with pytest.warns(UserWarning, match='stop_words="none"'):
        assert index.query("The Who") == []
    index.reindex(stop_words=[*docsim.stop_words(), "said"])
    assert index.stop_words() == sorted([*docsim.stop_words(), "said"])
    assert index.tokens("She said no") == ["no"]
    Path("own.txt").write_text("said")
    for lists in (["english", "own.txt"], [Path("own.txt"), "english"], ["english", {"said"}]):
        assert docsim.stop_words(stop_words=lists) == index.stop_words()
    assert docsim.stop_words(stop_words=["english", "said"]) == ["english", "said"]


def test_wrong_settings_are_named(index):
    with pytest.raises(TypeError, match="whole numbers"):
        index.reindex(weight={"title": 1.5})
    with pytest.raises(TypeError, match="pair"):
        index.reindex(ngrams=(1, 2, 3))
    index.add(FILMS)
    with pytest.warns(UserWarning, match="genre"):
        index.reindex(tags="genre")
