"""add --unless-similar."""

import random

import pytest
from driver import SAMPLE, Index, json_lines, made_up_texts, run

GATE = ("--unless-similar", "0.9")
TWIN = "a storm flooded the harbour overnight"


def as_input(texts):
    return json_lines({"id": id, "text": text} for id, text in texts.items())


def test_it_names_the_original(index):
    repeat, summary = index.all("add", SAMPLE / "articles.jsonl", "--unless-similar", "0.8")
    assert (repeat["id"], repeat["similar_to"]) == ("weather-2", "weather-1")
    assert (summary["added"], summary["skipped"]) == (29, 1)


def test_a_first_add_drops_just_what_duplicates_pairs(index, tmp_path):
    """Like an encyclopedia: stubs from one template differ only in a few rare words."""
    rng = random.Random(1)
    template = " ".join(f"t{n}" for n in range(40))
    texts = made_up_texts(1500, 60)
    texts |= {f"stub{n}": f"{template} place{n} county{n % 50} people{n}" for n in range(400)}
    texts |= {f"copy{n}": texts[str(n)] + " more" for n in range(30)}
    texts = dict(rng.sample(sorted(texts.items()), len(texts)))
    whole = Index(tmp_path / "whole")
    whole.add(texts)
    pairs = {frozenset((p["a"], p["b"])): p["score"] for p in whole.all("duplicates", "--pairs")}

    *skipped, summary = index.all("add", "-", "--format", "jsonl", *GATE, stdin=as_input(texts))
    assert {frozenset((s["id"], s["similar_to"])): s["score"] for s in skipped} == pairs
    assert summary["skipped"] == len(pairs) == 30
    index.text("check")


@pytest.mark.parametrize("flags", [("--format", "jsonl"), ("--stream",)])
def test_a_shared_footer_makes_no_duplicates(index, flags):
    footer = " ".join(f"footer{n}" for n in range(80))
    texts = {str(n): " ".join(f"h{n}x{i}" for i in range(6)) + " " + footer for n in range(2000)}
    index.all("add", "-", *flags, *GATE, stdin=as_input(texts))
    assert index.texts() == texts


def test_a_stream_says_that_a_small_index_skips_only_equal_texts(index):
    feed = as_input({"a": TWIN, "b": TWIN + " twice", "c": TWIN})
    done = run("add", index.path, "-", "--stream", "--unless-similar", "0.5", stdin=feed)
    assert sorted(index.texts()) == ["a", "b"]
    assert done.stderr.count("Under 100 documents") == 1


@pytest.mark.parametrize("flags", [(), ("--stream",)])
def test_a_correction_is_never_skipped(index, flags):
    index.add(made_up_texts(150, 20) | {"a": TWIN, "b": TWIN})
    index.add({"a": TWIN.upper()}, "--replace", *GATE, *flags)
    assert index.one("get", "a")["text"] == TWIN.upper()


def test_a_record_is_not_skipped_for_a_text_that_goes(index):
    index.add({"a": TWIN})
    texts = {"b": TWIN, "a": "the bank cut its rate"}
    index.add(texts, "--replace", *GATE)
    assert index.texts() == texts
