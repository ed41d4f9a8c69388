"""add --stream."""

import select

from driver import Conversation, json_lines, run


def test_it_acknowledges_and_blocks_nobody(index):
    with Conversation("add", index.path, "-", "--stream", "--unless-similar", "0.9") as stream:
        assert stream.ask({"id": "a", "text": "red apples"}) == {"id": "a", "status": "added"}
        assert index.one("get", "a")["text"] == "red apples"
        index.add({"b": "green pears"}, "--wait", "0")
        assert stream.ask({"id": "c", "text": "green pears"}) == dict(
            id="c", status="skipped", similar_to="b", score=1
        )


def test_it_answers_every_record_in_order(index):
    good = [{"id": str(n), "text": f"story {n}"} for n in range(500)]
    feed = json_lines(good) + b"{broken\n" + json_lines([{"id": "0", "text": "new"}, good[1]])
    *added, broken, clash, again = index.all("add", "-", "--stream", stdin=feed)
    assert added == [{"id": record["id"], "status": "added"} for record in good]
    assert (broken["id"], broken["error"]["code"]) == (None, "invalid_argument")
    assert "501" in broken["error"]["message"]
    assert (clash["id"], clash["status"]) == ("0", "error")
    assert clash["error"]["code"] == "already_exists"
    assert again == {"id": "1", "status": "unchanged"}


def test_a_first_record_without_a_text_is_named(index):
    first = {"id": "a"}
    alone = index.one("add", "-", "--stream", stdin=json_lines([first]))
    assert (alone["id"], alone["status"]) == ("a", "error")
    feed = json_lines([first, {"id": "b", "text": "plum"}])
    assert index.all("add", "-", "--stream", stdin=feed) == [alone, {"id": "b", "status": "added"}]


def test_it_waits_for_a_bulk_add_unless_told_how_long(fruit):
    record = json_lines([{"id": "C", "text": "plum"}])
    with Conversation("add", fruit.path, "-", "--format", "jsonl") as bulk:
        bulk.hold_the_lock()
        run("add", fruit.path, "-", "--stream", "--wait", "0.05", stdin=record, code=1)
        with Conversation("add", fruit.path, "-", "--stream") as stream:
            stream.send(record)
            assert not select.select([stream.process.stdout], [], [], 0.2)[0]
            bulk.process.stdin.close()
            assert stream.reply() == {"id": "C", "status": "added"}
    assert fruit.one("stats")["documents"] == 4


def test_it_does_not_remake_an_index_that_went_missing(fruit):
    with Conversation("add", fruit.path, "-", "--stream") as stream:
        assert stream.ask({"id": "C", "text": "plum"})["status"] == "added"
        fruit.path.rename(fruit.path.with_name("moved"))
        stream.send(b'{"id": "D", "text": "pear"}\n')
        assert stream.process.wait() == 2
    assert not fruit.path.exists()
