"""The routes that write: as their commands, in groups, and durably."""

import http.client
import itertools
import os
import re
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from driver import PATIENCE, ROOT, SAMPLE, Conversation, Index, json_lines
from server import TOKEN, Server

FIRST = [{"id": "a", "text": "ice snow", "year": 1}, {"id": "b", "text": "sun"}]


@pytest.fixture
def server(index):
    index.add(FIRST)
    with Server(index.path, "--write") as running:
        yield running


@pytest.mark.parametrize(
    ("records", "options"),
    [
        (
            [
                {"id": "c", "text": "hail"},
                {"id": "d", "text": ""},
                FIRST[1],
                {**FIRST[0], "n": [1]},
            ],
            {},
        ),
        ([{"id": "a", "text": "fog"}], {"replace": "true"}),
        (
            [{"id": "a", "text": "fog"}, {"id": "e"}, {"id": "f", "text": "dew"}],
            {"skip_bad": "true"},
        ),
        ([{"id": "c", "text": "snow ice"}, {"id": "d", "text": "fog"}], {"unless_similar": "0.9"}),
        (
            [{"key": 7, "plot": "<p>fog"}],
            {"id": "key", "text": "plot", "html": "plot", "set": "x=1"},
        ),
        ([{"text": "fog"}, {"text": "fog"}], {}),
        ([{"id": "e", "text": "fog"}, {"id": "e", "text": ""}], {"replace": "true"}),
    ],
)
@pytest.mark.parametrize("as_lines", [False, True])
def test_adding_is_add(server, index, tmp_path, records, options, as_lines):
    twin = Index(tmp_path / "twin")
    twin.add(FIRST)
    flags = [
        f"--{name}".replace("_", "-") + ("" if value == "true" else f"={value}")
        for name, value in options.items()
    ]
    *similar, summary = twin.all("add", "-", "--format", "jsonl", *flags, stdin=json_lines(records))
    reply = server.ok("POST", "/documents", json_lines(records) if as_lines else records, **options)
    assert ({key: reply[key] for key in summary}, reply.get("similar", [])) == (summary, similar)
    assert index.all("export") == twin.all("export")
    if records[0] == {"text": "fog"}:
        assert {*reply["ids"], "a", "b"} == set(index.texts())


def test_update_and_remove(server, index):
    change = {"set": {"title": "T", "tags": ["x"], "year": None}}
    assert server.ok("PATCH", "/documents/a", change) == {"updated": 1, "documents": 2}
    assert server.ok("GET", "/documents/a") == {
        "id": "a",
        "title": "T",
        "text": "ice snow",
        "tags": ["x"],
    }
    assert server.ok("PATCH", "/documents/a", {"set": {"title": "T"}})["updated"] == 0
    for body in (
        {"set": {"text": "x"}},
        {"title": "U"},
        {},
        [],
        {"unset": [1]},
        {"unset": ["yaer"]},
        {"set": {"label": ["x"]}},
    ):
        assert server.call("PATCH", "/documents/a", body).code == (400, "invalid_argument")
    assert server.ok("DELETE", "/documents/a") == {"removed": 1, "documents": 1}
    assert server.call("DELETE", "/documents/a").code == (404, "not_found")
    assert server.ok("DELETE", "/documents/a", missing_ok="true")["removed"] == 0
    assert index.texts() == {"b": "sun"}


def test_a_bad_request_adds_nothing(server, index):
    good = {"id": "c", "text": "hail"}
    assert server.call("POST", "/documents", [good, {"id": "a", "text": "x"}]).code == (
        409,
        "already_exists",
    )
    for body in ([good, {"id": "d"}], {"id": "d"}, b"", b"id,text\nc,hail\n", b'[{"text": "hail"}'):
        assert server.call("POST", "/documents", body).code == (400, "invalid_argument")
    post = {"id": "c", "markdown": "hail", "comments": [{"id": "d", "text": "nice"}]}
    assert server.call("POST", "/documents", post).status == 400
    assert server.call("POST", "/documents", b"id,text\nc,hail\n", skip_bad="true").status == 400
    assert server.call("POST", "/documents", [good] * 3000, set="x=" + "y" * 30_000).status == 413
    nested = server.call("POST", "/documents", [good, {"text": {"a": 1}}])
    assert nested.body["error"]["message"].startswith("record 2: ")
    assert sorted(index.texts()) == ["a", "b"]
    assert server.ok("POST", "/documents", post, records="comments")["added"] == 1


def test_a_broken_line_takes_no_other_with_it(server, index):
    lines = ['"c", "text": "hail"}', '"x", "text": "5" tall"}', '"d", "text": "fog"}', '"y", "te']
    body = "".join(f'{{"id": {line}\n' for line in lines).encode()
    assert len(server.ok("POST", "/documents", body, skip_bad="true")["bad"]) == 2
    assert sorted(index.texts()) == ["a", "b", "c", "d"]


def test_writes_commit_in_groups_and_fail_alone(server, index):
    def send(number):
        clash = [{"id": "a", "text": "other"}] if number % 10 == 5 else []
        body = json_lines([{"id": str(number), "text": "fog"}, *clash])
        connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
        connection.request("POST", "/documents", body, {"Authorization": f"Bearer {TOKEN}"})
        return connection

    before = index.one("stats")["generation"]
    with Conversation("add", index.path, "-", "--format", "jsonl") as other:
        other.hold_the_lock()
        connections = [send(number) for number in range(30)]
        assert server.ok("GET", "/stats")["documents"] == 2  # readers do not wait
    statuses = [one.getresponse().status for one in connections]
    assert statuses == [409 if number % 10 == 5 else 200 for number in range(30)]
    assert set(index.texts()) == {"a", "b", *(str(n) for n in range(30) if n % 10 != 5)}
    assert index.one("stats")["generation"] - before < 10  # each failure ends a group


@pytest.mark.parametrize("end", ["kill", "terminate"])
def test_every_acknowledged_write_outlasts_the_server(server, index, end):
    acknowledged, enough = [], threading.Event()

    def write(name):
        for id in (f"{name}-{number}" for number in itertools.count()):
            try:
                server.ok("POST", "/documents", {"id": id, "text": f"fog {id}"})
            except (OSError, http.client.HTTPException):
                return
            acknowledged.append(id)
            if len(acknowledged) > 150:
                enough.set()

    with ThreadPoolExecutor(8) as pool:
        writers = [pool.submit(write, name) for name in range(8)]
        has_enough = enough.wait(PATIENCE)
        getattr(server.process, end)()  # first, or a failure would leave the writers running
        assert has_enough
        assert server.process.wait(PATIENCE) == (0 if end == "terminate" else -9)
        for writer in writers:
            writer.result()
    stored = set(index.texts()) - {"a", "b"}
    assert stored == set(acknowledged) if end == "terminate" else stored >= set(acknowledged)
    index.one("check")


@pytest.mark.parametrize(
    ("language", "command"), [("shell", ["bash", "-e"]), ("js", ["node", "--input-type=module"])]
)
def test_the_clients_of_the_manual_run(index, language, command):
    (code,) = re.findall(
        rf"^```{language}\n(.*?)^```", (ROOT / "docs/server.md").read_text(), re.M | re.S
    )
    index.one("add", SAMPLE / "articles.jsonl")
    with Server(index.path, "--write") as server:
        environment = {"PATH": os.environ["PATH"], "URL": server.url, "DOCSIM_TOKEN": server.token}
        done = subprocess.run(
            command, input=code, env=environment, capture_output=True, text=True, check=True
        )
    assert "error" not in done.stdout
    assert ("Mars" if language == "shell" else "coastal") in done.stdout.replace(
        "Coastal", "coastal"
    )
