"""Runs `docsim serve`, and checks each reply against the server's own OpenAPI description."""

import http.client
import json
import os
import socket
import subprocess
import urllib.parse
from typing import NamedTuple

import jsonschema
from driver import BINARY, PATIENCE

TOKEN = "a-secret/token="


class Reply(NamedTuple):
    status: int
    body: object
    headers: object

    @property
    def code(self):
        return self.status, self.body["error"]["code"]


def document_path(id):
    return "/documents/" + urllib.parse.quote(id, safe="")


class Server:
    def __init__(self, index, *flags, token=TOKEN, **options):
        self.process = subprocess.Popen(
            [BINARY, "serve", index, "--port", "0", "--json", *flags],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env={**os.environ, "DOCSIM_TOKEN": token},
            **options,
        )
        line = self.process.stdout.readline()
        assert line, self.process.stderr.read()
        self.url, self.token = json.loads(line)["url"], token
        self.port = urllib.parse.urlsplit(self.url).port
        self.description = None
        self.description = self.call("GET", "/openapi.json").body

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.process.terminate()
            output = self.process.communicate(timeout=PATIENCE)
            assert (self.process.returncode, output) == (0, (b"", b""))

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.port), timeout=PATIENCE)

    def call(self, method, path, body=None, headers=(), **parameters):
        """`body` is bytes, or a value to send as JSON. A header of None is left out."""
        target = f"{path}?{urllib.parse.urlencode(parameters, doseq=True)}" if parameters else path
        headers = {"Authorization": self.token and f"Bearer {self.token}" or None, **dict(headers)}
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        connection.request(
            method, target, data, {k: v for k, v in headers.items() if v is not None}
        )
        response = connection.getresponse()
        content = response.read()
        connection.close()
        assert TOKEN.encode() not in content
        if response.getheader("Content-Type") != "application/json" or method == "HEAD":
            return Reply(response.status, content.decode(), response.headers)
        reply = Reply(response.status, json.loads(content), response.headers)
        if self.description and path != "/openapi.json":
            self._check(method, path, None if data is body else body, parameters, reply)
        return reply

    def ok(self, *args, **options):
        reply = self.call(*args, **options)
        assert reply.status == 200, reply.body
        return reply.body

    def _check(self, method, path, body, parameters, reply):
        def check(value, part):
            schema = part["content"]["application/json"]["schema"]
            jsonschema.Draft202012Validator(
                schema | {"components": self.description["components"]}
            ).validate(value)

        route = "/documents/{id}" if path.startswith("/documents/") else path
        operation = self.description["paths"].get(route, {}).get(method.lower())
        if reply.status >= 400:
            return check(
                reply.body, self.description["paths"]["/stats"]["get"]["responses"]["default"]
            )
        assert set(parameters) <= {one["name"] for one in operation["parameters"]}
        if isinstance(body, dict):
            check(body, operation["requestBody"])
        return check(reply.body, operation["responses"][str(reply.status)])
