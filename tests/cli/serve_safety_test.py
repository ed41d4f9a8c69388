"""Who may use the server, what they see, and its limits."""

import json
import os
import resource
import tempfile
from pathlib import Path

import pytest
from driver import Index, refusal
from server import TOKEN, Server


def without_token():
    return {name: value for name, value in os.environ.items() if name != "DOCSIM_TOKEN"}


@pytest.fixture
def public():
    """An index that every user can read, as one under pytest's own folder is not."""
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        index = Index(Path(folder, "index"))
        index.add({"a": "ice"})
        for path in [Path(folder), *Path(folder).rglob("*")]:
            path.chmod(0o755)
        yield index


@pytest.fixture(scope="module")
def server(news):
    with Server(news.path, "--allow-host", "docs.example") as running:
        yield running


def test_by_default_it_reads_for_this_machine_without_a_token(public):
    with Server(public.path, token="") as server:
        assert server.url.startswith("http://127.0.0.1:")
        assert server.ok("GET", "/stats")["documents"] == 1
        for method in ("PATCH", "DELETE"):
            assert server.call(method, "/documents/a", {"set": {"x": 1}}).code == (
                403,
                "permission_denied",
            )
        assert server.call("POST", "/documents", {"text": "snow"}).status == 403


@pytest.mark.parametrize(
    "flags", [["--write"], ["--host", "0.0.0.0"], ["--allow-host", "a.example"]]
)
def test_these_need_a_token(public, flags):
    assert "DOCSIM_TOKEN" in refusal(
        "serve", public.path, "--port", "0", *flags, env=without_token()
    )


@pytest.mark.parametrize("gate", ["..", ".", "db", "DOCSIM"])
def test_so_does_an_index_that_others_cannot_read(public, gate):
    (public.path / gate).chmod(0o750)
    assert "cannot read" in refusal("serve", public.path, "--port", "0", env=without_token())


@pytest.mark.parametrize(
    "given",
    [None, "Bearer ", f"Bearer {TOKEN}x", f"Bearer {TOKEN[:-1]}", f"Bearer {TOKEN * 2}", TOKEN],
)
def test_every_route_for_data_needs_the_token(server, given):
    for path, operations in server.description["paths"].items():
        for method in operations:
            reply = server.call(
                method.upper(), path.replace("{id}", "space-1"), None, {"Authorization": given}
            )
            assert (reply.status, reply.headers["WWW-Authenticate"]) == (401, "Bearer")
    assert server.call("GET", "/", None, {"Authorization": given}).status == 200


def test_a_token_in_the_url_is_neither_taken_nor_shown(server):
    assert server.call("GET", f"/stats?token={TOKEN}", None, {"Authorization": None}).status == 401
    assert server.call("GET", f"/stats?{TOKEN}").status == 400


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "LOCALHOST:9"}, 200),
        ({"Host": "[::1]:9", "Origin": "http://[::1]:9"}, 200),
        ({"Host": "docs.example", "Origin": "https://docs.example"}, 200),
        ({"Origin": "https://docs.example", "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "127.0.0.1.other.example"}, 403),
        ({"Host": "localhost:1@other.example"}, 403),
        ({"Host": "192.0.2.1"}, 403),
        ({"Host": ""}, 403),
        ({"Origin": "http://localhost:3000"}, 403),
        ({"Origin": "https://docs.example:8443"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_a_foreign_host_or_origin_is_refused(server, headers, status):
    reply = server.call("GET", "/stats", None, headers)
    assert reply.status == status
    assert "Access-Control-Allow-Origin" not in reply.headers


def test_no_request_names_a_file(server):
    assert (
        "cannot name a file"
        in server.call("POST", "/query", {"file": "x"}).body["error"]["message"]
    )
    for path in ("/page/../schemas.json", "/page/%2e%2e/schemas.json", "/page/nothing.js"):
        assert server.call("GET", path).status == 404


def test_a_condition_binds_every_route(index):
    shown = [{"id": id, "title": id, "text": "ice", "label": "open", "team": "a"} for id in "xy"]
    hidden = {
        "id": "h",
        "title": "SECRET",
        "text": "ice",
        "label": "SECRET",
        "SECRETS": 1,
        "team": "b",
    }
    index.add([*shown, hidden])
    with Server(index.path, "--where", "team=a", "--write") as server:
        replies = [
            server.call("GET", path, **asked)
            for path in ("/documents", "/duplicates")
            for asked in ({"fields": "title"}, {"fields": "SECRE"}, {"where": "SECRE=1"})
        ]
        replies += [server.call("GET", path) for path in ("/stats", "/labels", "/eval")]
        replies += [
            server.call(
                "POST", path, [{"text": "ice", "where": "team=b"}, {"title": "SECRE"}, "ice"]
            )
            for path in ("/query", "/classify")
        ]
        replies.append(server.call("PATCH", "/documents/x", {"unset": "SECRE"}))
        assert not [reply for reply in replies if "SECRET" in json.dumps(reply.body)]
        stats = server.ok("GET", "/stats")
        assert (stats["documents"], stats["terms"]) == (2, None)
        for method in ("GET", "PATCH", "DELETE"):
            hit, miss = (
                server.call(method, f"/documents/{id}", {"set": {"team": "a"}}) for id in "hz"
            )
            assert hit[:2] == miss[:2] and hit.status == 404
        for record in ({**hidden, "team": "a"}, {"id": "n", "text": "ice"}):
            assert server.call("POST", "/documents", record, replace="true").status == 403
        assert server.call("POST", "/documents", shown, unless_similar=0.9).status == 403
        assert server.call("PATCH", "/documents/x", {"set": {"team": "b"}}).status == 403
        assert server.ok("DELETE", "/documents/y") == {"removed": 1, "documents": 1}
    assert index.all("export") == [shown[0], hidden]


def head(*lines):
    return "\r\n".join(
        [*lines, "Host: localhost", f"Authorization: Bearer {TOKEN}", "", ""]
    ).encode()


def status_on(connection):
    return int(connection.makefile("rb").readline().split()[1])


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (head("POST /query HTTP/1.1", f"Content-Length: {(16 << 20) + 1}"), 413),
        (head("POST /query HTTP/1.1", "Transfer-Encoding: chunked") + b"1000001\r\n", 413),
        (head("GET /stats HTTP/1.1", "X: " + "x" * 40_000), 431),
        (head("POST /query HTTP/1.1", "Content-Length: 9", "Expect: 100-continue"), 100),
        (head("GET /stats HTTP/1.1", "Host: other.example"), 403),
        (b"\x16\x03\x01 not HTTP\r\n\r\n", 400),
    ],
    ids=["body", "chunks", "head", "continue", "two hosts", "other protocol"],
)
def test_the_head_alone_gets_an_answer(server, sent, status):
    with server.connect() as connection:
        connection.sendall(sent)
        assert status_on(connection) == status


def test_the_head_of_a_chunk_has_a_limit(server):
    start = head("POST /query HTTP/1.1", "Transfer-Encoding: chunked")
    with server.connect() as connection:
        connection.sendall(start + b"1;" + b"a" * 140_000)
        # A newer Beast has a limit of its own, and calls the chunk malformed.
        assert status_on(connection) in (431, 400)


def test_limits_on_requests(server):
    assert len(server.ok("POST", "/query", ["ice"] * 1000)) == 1000
    assert server.ok("POST", "/query", b'{"text": "ice"}'.ljust(16 << 20))["hits"]
    for body in (["ice"] * 1001, {"text": "ice", "k": 1001}, {"text": "ice", "offset": 2**64 - 1}):
        assert "1000" in server.call("POST", "/query", body).body["error"]["message"]
    assert server.call("GET", "/documents", limit=1001).status == 400
    assert server.call("GET", "/eval", k=1001).status == 400
    assert server.call("POST", "/marks", {"text": "a" * (2**20 + 1), "terms": []}).status == 413


def test_a_reply_has_a_limit(index):
    index.add({"a": "ice " * 500_000})
    with Server(index.path) as server:
        assert server.call("POST", "/query", [{"text": "ice", "fields": "text"}] * 40).status == 413


def test_idle_and_slow_clients_give_way(news):
    def few_descriptors():
        resource.setrlimit(resource.RLIMIT_NOFILE, (100, 100))

    with Server(news.path, preexec_fn=few_descriptors) as server:
        waiting = [server.connect() for _ in range(120)]
        for connection in waiting[80:]:
            connection.sendall(head("POST /query HTTP/1.1", "Content-Length: 99") + b"{")
        assert server.ok("GET", "/stats")["documents"] == 30
        assert waiting[0].recv(1) == b""


def test_requests_may_follow_each_other_without_waiting(server):
    with server.connect() as connection:
        connection.sendall(
            head("GET /labels HTTP/1.1") * 2 + head("GET /stats HTTP/1.1", "Connection: close")
        )
        assert connection.makefile("rb").read().count(b"HTTP/1.1 200") == 3
