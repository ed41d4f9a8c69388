"""Small histories whose scores are known."""

import pytest
from driver import ids, values

SKLEARN = ("--preset", "sklearn")


def near(number):
    return pytest.approx(number, abs=1e-6)


@pytest.mark.parametrize(
    "a, b, measure, expected",
    [
        ("b c d", "a c d", "cosine", 0.666667),
        ("b c d", "a a c c d d", "cosine", 0.666667),
        ("a c d", "a a c c d d", "cosine", 1),
        ("a a b b b d", "a b d", "euclidean", 2.236068),
        ("a b b c c c d", "a b d", "euclidean", 3.162278),
        ("a a b c c d d", "a b d", "euclidean", 2.449490),
        (
            "apple banana everyone like likey watch card holder",
            "apple banana coupon passport love you",
            "jaccard",
            0.166667,
        ),
    ],
)
def test_bags_of_words(a, b, measure, expected):
    (comparison,) = values("compare", a, b, "--preset", "bow")
    assert comparison[measure] == near(expected)
    assert comparison["cosine"] <= 1


def test_two_files_compare_as_their_texts(tmp_path):
    (tmp_path / "a.txt").write_text("apple banana")
    (tmp_path / "b.txt").write_text("apple cherry")
    (comparison,) = values("compare", "--files", "a.txt", "b.txt", *SKLEARN, cwd=tmp_path)
    assert comparison["cosine"] == near(0.336097)


def test_scores_follow_adds_and_removals(fruit):
    assert fruit.cosine("A", "B") == near(0.336097)
    fruit.add({"C": "apple durian"})
    assert fruit.cosine("A", "B") == near(0.258615)
    assert fruit.one("remove", "C") == {"removed": 1, "documents": 2}
    assert fruit.cosine("A", "B") == near(0.336097)
    assert fruit.one("stats")["terms"] == 3


def test_a_blank_counts_but_is_never_a_hit(fruit):
    assert fruit.add({"blank": ""})["empty"] == 1
    assert fruit.cosine("A", "B") == near(0.366447)
    euclidean = ("--measure", "euclidean")
    assert fruit.hits("--id", "A", *euclidean) == [{"id": "B", "distance": near(1.125658)}]
    assert fruit.hits("--id", "blank") == fruit.hits("--id", "blank", *euclidean) == []
    assert fruit.cosine("A", "blank") == 0


def test_a_replacement_makes_twins(fruit):
    fruit.add({"C": "apple durian"})
    assert fruit.add({"B": "apple banana"}, "--replace")["replaced"] == 1
    assert fruit.cosine("A", "C") == near(0.311917)
    assert fruit.hits("--id", "A")[0] == {"id": "B", "score": 1}
    assert fruit.hits("--id", "B")[0] == {"id": "A", "score": 1}


def test_counts_are_never_capped(index):
    index.add(
        {"a": "apple " * 70_000 + "banana " * 300, "b": "apple " * 300 + "banana " * 70_000},
        *SKLEARN,
    )
    assert index.hits("--id", "a") == [{"id": "b", "score": near(0.008571)}]


def test_limits_are_inclusive(index):
    index.add({"a": "aa bb cc", "b": "aa bb dd ee"}, *SKLEARN)
    assert ids(index.hits("--id", "a", "--measure", "jaccard", "--min-score", "0.4")) == ["b"]


def test_many_copies_are_one_group(index):
    copies = {f"{n:05}": "one story told again" for n in range(10_000)}
    index.add(copies, *SKLEARN)
    assert index.all("duplicates") == [{"ids": list(copies)}]


def test_ties_are_cut_by_id(index):
    index.add(dict.fromkeys("dbca", "same words"), *SKLEARN)
    assert ids(index.hits("--text", "same words", "-k", "2", "--min-score", "1")) == ["a", "b"]


def test_a_huge_k(fruit):
    assert ids(fruit.hits("--id", "A", "-k", "2000000000")) == ["B"]


@pytest.mark.parametrize("measure", ["cosine", "jaccard", "euclidean"])
def test_only_documents_without_terms(index, measure):
    index.add({"a": "", "b": "?!"}, *SKLEARN)
    assert index.hits("--id", "a", "--measure", measure) == []
    assert index.hits("--text", "apple", "--measure", measure) == []


def test_ids_are_exact_strings(index):
    index.add(dict.fromkeys(["Doc-1", "doc-1", "doc"], "words"), *SKLEARN)
    index.one("remove", "Doc-1")
    assert sorted(ids(index.all("export"))) == ["doc", "doc-1"]


def test_new_words_keep_a_story_from_being_a_repeat(index):
    index.add({"short": "oil prices rise"}, *SKLEARN)
    story = "oil prices rise after producers agree deep output cuts and traders fear winter"
    assert index.add({"long": story}, "--unless-similar", "0.9")["added"] == 1


def test_an_emptied_index_is_as_new(fruit):
    assert fruit.one("remove", "A", "B")["documents"] == 0
    assert fruit.one("stats")["terms"] == 0
    fruit.add({"A": "apple banana", "B": "apple cherry"})
    assert fruit.cosine("A", "B") == near(0.336097)


@pytest.mark.parametrize("preset", ["standard", "sklearn"])
def test_containment_is_the_share_of_the_querys_terms(index, preset):
    index.add({"long": "apple banana cherry durian", "short": "apple banana"}, "--preset", preset)
    measure = ("--measure", "containment")
    assert index.hits("--id", "short", *measure) == [{"id": "long", "score": 1}]
    assert index.hits("--text", "cherry cherry unheard", *measure) == [{"id": "long", "score": 0.5}]
    neighbors = {line["id"]: line["hits"][0]["score"] for line in index.all("neighbors", *measure)}
    assert neighbors == {"long": 0.5, "short": 1}
    assert "cosine or jaccard" in index.refusal("duplicates", *measure)
