"""match and dedupe, against naive models."""

import csv
import io
import random

import pytest
from driver import ids, json_lines, run

WORDS = [f"w{number}" for number in range(9)]


def text_of(generator):
    return " ".join(generator.choices(WORDS, k=generator.randrange(5)))


def matches(index, records, *flags):
    return index.all("match", "-", "--format", "jsonl", *flags, stdin=json_lines(records))


@pytest.mark.parametrize("measure", ["cosine", "jaccard", "euclidean"])
def test_match_equals_one_query_each_and_pairs_off_greedily(index, measure):
    generator = random.Random(measure)
    index.add({f"d{number}": text_of(generator) for number in range(60)})
    records = [{"id": f"r{number % 30}", "text": text_of(generator)} for number in range(40)]
    flags = ("-k", "4", "--measure", measure)
    plain = matches(index, records, *flags)
    assert plain == [
        {"id": one["id"], "hits": index.hits("--text", one["text"], *flags)} for one in records
    ]

    def badness(hit):
        return hit["distance"] if "distance" in hit else -hit["score"]

    pairs = [
        (badness(hit), row, hit["id"]) for row, line in enumerate(plain) for hit in line["hits"]
    ]
    chosen = {}
    for _, row, id in sorted(pairs):
        if row not in chosen and [id] not in chosen.values():
            chosen[row] = [id]
    paired = matches(index, records, *flags, "--one-to-one")
    assert [ids(line["hits"]) for line in paired] == [chosen.get(row, []) for row in range(40)]
    assert 10 < len(chosen) < 40


def test_match_keeps_order_across_batches_and_stores_nothing(fruit):
    records = [{"id": str(n), "text": ["banana", "cherry"][n % 2]} for n in range(9000)]
    found = [(line["id"], ids(line["hits"])) for line in matches(fruit, records)]
    assert found == [(str(n), ["AB"[n % 2]]) for n in range(9000)]
    assert fruit.one("stats")["generation"] == 1


def test_csv_shows_both_sides_and_unmatched_records(fruit):
    table = b"code;name\n7;banana\n8;=zebra\n"
    flags = ("-", "--format", "csv", "--id", "code", "--text", "name", "--csv")
    rows = list(csv.DictReader(io.StringIO(fruit.text("match", *flags, stdin=table))))
    shown = [
        [row[key] for key in ("record", "id", "text", "rank", "match.id", "match.text")]
        for row in rows
    ]
    assert shown == [
        ["1", "7", "banana", "1", "A", "apple banana"],
        ["2", "8", "'=zebra", "", "", ""],
    ]


def test_csv_carries_columns_that_only_the_records_have(fruit):
    flags, table = ("match", "-", "--format", "csv", "--csv", "--fields"), b"text,sum\nbanana,12\n"
    (row,) = csv.DictReader(io.StringIO(fruit.text(*flags, "sum", stdin=table)))
    assert (row["sum"], row["match.text"]) == ("12", "apple banana")
    assert "total" in run(flags[0], fruit.path, *flags[1:], "total", stdin=table, code=2).stderr


def test_a_bad_record_ends_a_match_unless_it_is_skipped(fruit):
    lines = b'{"id":"1","text":"banana"}\n{"id":\n{"id":"3","text":"cherry"}\n'
    flags = ("match", "-", "--format", "jsonl")
    assert "--skip-bad" in fruit.refusal(*flags, stdin=lines)
    assert ids(fruit.all(*flags, "--skip-bad", stdin=lines)) == ["1", "3"]
    rows = csv.DictReader(io.StringIO(fruit.text(*flags, "--skip-bad", "--csv", stdin=lines)))
    assert {row["record"] for row in rows} == {"1", "3"}


def test_csv_finds_a_blank_or_nested_value_of_the_records(fruit):
    flags = ("match", "-", "--format", "jsonl", "--csv", "--fields", "note,o.p")
    table = fruit.text(*flags, stdin=b'{"text":"banana","note":"","o":{"p":1}}')
    assert [(row["note"], row["o.p"]) for row in csv.DictReader(io.StringIO(table))] == [("", "1")]


@pytest.mark.parametrize("keep", ["first", "last", "min:year", "max:year"])
@pytest.mark.parametrize("measure", ["cosine", "jaccard"])
def test_dedupe_equals_a_walk_after_any_history(index, keep, measure):
    generator = random.Random(keep + measure)
    stored = {}  # in the order of first addition
    for step in range(12):
        batch = [
            {
                "id": f"d{generator.randrange(70)}",
                "text": text_of(generator),
                "title": generator.choice(WORDS),
            }
            | ({"year": generator.randrange(8, 12)} if generator.random() < 0.8 else {})
            for _ in range(10)
        ]
        index.add(batch, "--replace")
        stored |= {record["id"]: record for record in batch}
        gone = generator.choice(list(stored))
        index.one("remove", stored.pop(gone)["id"])
        if step in (4, 8):
            index.all("compact" if step == 4 else "reindex")

    flags = ("--min-score", "0.6", "--measure", measure)
    pairs = index.all("duplicates", "--pairs", *flags)
    score = {frozenset((pair["a"], pair["b"])): pair["score"] for pair in pairs}
    order = list(stored)[:: -1 if keep == "last" else 1]
    if ":" in keep:
        sign = 1 if keep == "min:year" else -1
        order.sort(key=lambda id: sign * stored[id].get("year", sign * 99))
    kept, expected = [], []
    for id in order:
        near = [(-score[pair], one) for one in kept if (pair := frozenset((id, one))) in score]
        if near and stored[id]["text"]:
            expected.append({"id": id, "similar_to": min(near)[1], "score": -min(near)[0]})
        else:
            kept.append(id)
    summary = {"removed": len(expected), "documents": len(kept)}
    assert len(expected) > 5
    assert index.all("dedupe", "--keep", keep, *flags, "--dry-run") == [
        *expected,
        summary | {"dry_run": True},
    ]
    assert index.all("dedupe", "--keep", keep, *flags) == [*expected, summary]
    assert sorted(index.texts()) == sorted(kept)
    index.all("check")


def test_dedupe_reads_dates_and_refuses_values_without_an_order(index):
    dates = {"a": "2024-03-01", "b": "12 May 2024", "c": "2023/12/31"}
    index.add(
        [
            {"id": id, "text": "one story", "date": date, "day": "03/04/2024"}
            for id, date in dates.items()
        ]
    )
    assert "03/04/2024" in index.refusal("dedupe", "--keep", "max:day")
    assert "min:KEY" in index.refusal("dedupe", "--keep", "newest")
    assert "date" in index.refusal("dedupe", "--keep", "max:dat")
    assert "date" in index.refusal("dedupe", "--fields", "dat")
    assert len(index.texts()) == 3
    index.all("dedupe", "--keep", "max:date")
    assert list(index.texts()) == ["b"]


def test_duplicates_show_what_an_editor_needs(index):
    index.add(
        [{"id": id, "text": "one story", "title": f"T{id}", "by": f"B{id}"} for id in "xy"],
        "--weight",
        "title=0",
    )
    for flags in ([], ["--pairs"]):
        assert all(
            word in index.text("duplicates", "--fields", "by", *flags)
            for word in ("Tx", "Ty", "Bx", "By")
        )
        documents = index.one("duplicates", "--fields", "by", *flags)["documents"]
        assert documents == [{"id": id, "title": f"T{id}", "by": f"B{id}"} for id in "xy"]
    lines = index.text("duplicates", "--pairs", "--fields", "title", "--csv").splitlines()
    assert lines == ["a,b,score,a.title,b.title", "x,y,1,Tx,Ty"]
