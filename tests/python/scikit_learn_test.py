import pickle
import random

import docsim
import numpy
import pytest
from docsim.sklearn import Vectorizer
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import linear_kernel
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

WORDS = ["the", "of", "a", "Ship", "crew", "Mars", "café", "x_1", "it's", "2024", "ΟΔΟΣ", "dust"]


@pytest.mark.parametrize(
    ("theirs", "settings", "weighting"),
    [
        ({}, {}, None),
        ({"stop_words": "english"}, {"stop_words": "english"}, None),
        ({"stop_words": ["crew", "of"]}, {"stop_words": ["crew", "of"]}, None),
        ({"ngram_range": (1, 2)}, {"ngrams": 2}, None),
        ({"ngram_range": (2, 3)}, {"ngrams": (2, 3)}, None),
        ({"analyzer": "char_wb", "ngram_range": (2, 5)}, {"chars": (2, 5)}, None),
        ({"strip_accents": "unicode"}, {"strip_accents": True}, None),
        ({"sublinear_tf": True}, {}, "log-tfidf"),
        ({"use_idf": False, "norm": None}, {}, "count"),
        ({"use_idf": False, "norm": None, "binary": True}, {}, "binary"),
    ],
)
def test_each_documented_option_gives_the_same_numbers(theirs, settings, weighting):
    generator = random.Random(1)
    texts = [" ".join(generator.choices(WORDS, k=generator.randrange(12))) for _ in range(60)]
    vectorizer = TfidfVectorizer(**theirs)
    expected = vectorizer.fit_transform(texts)
    index = docsim.open("index", create=True, preset="sklearn", **settings)
    index.add(texts)

    matrix, terms, _ = index.to_scipy(weighting=weighting)
    assert terms == list(vectorizer.get_feature_names_out())
    numpy.testing.assert_allclose(matrix.toarray(), expected.toarray(), atol=1e-6)
    if "norm" not in theirs:
        scores = linear_kernel(expected)
        numpy.fill_diagonal(scores, 0)
        graph = index.neighbors(k=len(texts), weighting=weighting)
        numpy.testing.assert_allclose(graph.to_scipy().toarray(), scores, atol=1e-6)


def made_up(count, seed):
    generator = random.Random(seed)
    words = [*WORDS, *(f"w{seed * number}" for number in range(40))]
    weights = [1 / rank for rank in range(1, len(words) + 1)]
    return [
        " ".join(generator.choices(words, weights, k=generator.randrange(12))) for _ in range(count)
    ]


def assert_equal(ours, theirs):
    numpy.testing.assert_allclose(ours.toarray(), theirs.toarray(), atol=1e-9, rtol=0)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"stop_words": "english"},
        {"stop_words": ["crew", "of"], "ngram_range": (1, 2)},
        {"ngram_range": (2, 3), "min_df": 2},
        {"analyzer": "char_wb", "ngram_range": (2, 4)},
        {"analyzer": "char_wb"},
        {"stop_words": ["the", "Of", "it's", "ship crew", "café"]},
        {"stop_words": ["café", "Mars"], "strip_accents": "unicode"},
        {"stop_words": "english", "analyzer": "char_wb"},
        {"strip_accents": "unicode", "sublinear_tf": True},
        {"min_df": 0.02, "max_df": 0.3},
        {"min_df": 3, "max_df": 50},
    ],
)
@pytest.mark.filterwarnings("ignore:.*stop_words")
def test_the_vectorizer_equals_theirs(options):
    texts, new = made_up(700, 1), made_up(50, 3)
    theirs, whole = TfidfVectorizer(**options), Vectorizer(preset="sklearn", **options)
    assert_equal(whole.fit_transform(texts), theirs.fit_transform(texts))
    grown = Vectorizer(preset="sklearn", **options).partial_fit(texts[:300])
    grown.transform(new)
    grown = pickle.loads(pickle.dumps(grown)).partial_fit(texts[300:])
    for ours in (whole, grown):
        assert ours.vocabulary_ == theirs.vocabulary_
        assert_equal(ours.transform(new), theirs.transform(new))


def test_an_index_prunes_and_transforms_as_they_do():
    texts, new = made_up(200, 1), made_up(50, 3)
    limits = {"min_df": 3, "max_df": 0.3}
    with docsim.open(preset="sklearn") as index:
        for end in (100, 200):
            index.add(texts[:end])
            theirs = TfidfVectorizer(**limits)
            assert_equal(index.to_scipy(**limits)[0], theirs.fit_transform(texts[:end]))
            assert_equal(index.transform(new, **limits), theirs.transform(new))


@pytest.mark.parametrize("preset", ["standard", "names", "tokens", "bow"])
def test_a_vectorizer_has_the_terms_of_its_preset_also_after_pickling(preset):
    texts = made_up(60, 1)
    vectorizer = pickle.loads(pickle.dumps(Vectorizer(preset=preset).fit(texts)))
    with docsim.open(preset=preset) as index:
        index.add(texts)
        matrix, terms, _ = index.to_scipy()
    assert list(vectorizer.get_feature_names_out()) == terms
    assert_equal(vectorizer.transform(texts), matrix)


def test_a_pipeline_can_be_grid_searched():
    texts, labels = ["red ship", "ship red"] * 6, [0, 1] * 6
    grid = {"vectorizer__ngram_range": [(1, 1), (1, 2)]}
    search = GridSearchCV(make_pipeline(Vectorizer(), LogisticRegression()), grid, cv=2)
    assert search.fit(texts, labels).best_params_ == {"vectorizer__ngram_range": (1, 2)}
    assert list(pickle.loads(pickle.dumps(search)).predict(texts)) == labels


def test_a_vectorizer_refuses_what_theirs_does():
    with pytest.raises(NotFittedError):
        Vectorizer().transform(["ice"])
    with pytest.raises(TypeError, match="list"):
        Vectorizer().fit("ice")
    for limits in ({"min_df": 2}, {"max_df": 1.5}, {"min_df": -1}, {"min_df": 2, "max_df": 1}):
        with pytest.raises(ValueError, match="_df"):
            Vectorizer(**limits).fit(["ice", "snow"])
