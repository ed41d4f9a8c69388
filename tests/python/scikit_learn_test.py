import random

import docsim
import numpy
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics.pairwise import linear_kernel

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
