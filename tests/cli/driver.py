"""Runs the docsim command as a script or a person would."""

import fcntl
import json
import os
import pty
import random
import re
import select
import shutil
import struct
import subprocess
import termios
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SAMPLE = ROOT / "sample"
BINARY = Path(os.environ.get("DOCSIM", ROOT / "build" / "docsim")).resolve()
# Only ends a test that would hang.
PATIENCE = 120
STEMS = os.environ.get("DOCSIM_STEMMING") != "0"


def run(*args, stdin=b"", code=0, **options):
    """The finished process, with its output as text. It must exit with `code`."""
    done = subprocess.run(
        [BINARY, *args],
        input=stdin,
        timeout=PATIENCE,
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options},
    )
    done.stdout, done.stderr = (done.stdout or b"").decode(), done.stderr.decode()
    assert done.returncode == code, done.stderr
    return done


def values(command, *args, **options):
    return [
        json.loads(line) for line in run(command, "--json", *args, **options).stdout.splitlines()
    ]


def refusal(*args, **options):
    """The message of a command that must fail as wrong usage or input."""
    done = run(*args, code=2, **options)
    assert done.stdout == ""
    assert done.stderr.startswith("error: ")
    return done.stderr


def json_lines(records):
    return "".join(json.dumps(record) + "\n" for record in records).encode()


def made_up_texts(count, length, seed=1, words=20_000):
    """Texts by id. As in real ones, a word's frequency falls with its rank."""
    rng = random.Random(seed)
    return {
        str(n): " ".join(f"w{int(words ** rng.random())}" for _ in range(length))
        for n in range(count)
    }


def delete_busy(folder):
    """Deletes a folder file by file, though a command may be making more."""
    while folder.exists():
        shutil.rmtree(folder, ignore_errors=True)


def files_of(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def ids(hits):
    return [hit["id"] for hit in hits]


class Index:
    def __init__(self, path):
        self.path = path

    def all(self, command, *args, **options):
        return values(command, self.path, *args, **options)

    def one(self, command, *args, **options):
        (value,) = self.all(command, *args, **options)
        return value

    def text(self, command, *args, **options):
        return run(command, self.path, *args, **options).stdout

    def refusal(self, command, *args, **options):
        return refusal(command, self.path, *args, **options)

    def add(self, records, *flags):
        """Takes records, or a dict from id to text. Returns the summary."""
        if isinstance(records, dict):
            records = [{"id": key, "text": text} for key, text in records.items()]
        return self.all("add", "-", "--format", "jsonl", *flags, stdin=json_lines(records))[-1]

    def texts(self):
        return {record["id"]: record["text"] for record in self.all("export")}

    def hits(self, *args):
        return self.one("query", *args)["hits"]

    def cosine(self, a, b):
        return values("compare", "--index", self.path, a, b)[0]["cosine"]


class Conversation:
    """A process that answers each line of its input with a JSON line."""

    def __init__(self, *args):
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([BINARY, *args], stdin=pipe, stdout=pipe, bufsize=0)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.__exit__(None, None, None)

    def send(self, data):
        self.process.stdin.write(data)

    def hold_the_lock(self):
        """Sends `add` more than a pipe holds, so that it has begun once this returns."""
        self.send(json_lines([{"id": "big", "text": "word " * 100_000}]))

    def reply(self):
        assert select.select([self.process.stdout], [], [], PATIENCE)[0]
        return json.loads(self.process.stdout.readline())

    def ask(self, request):
        self.send(json_lines([request]))
        return self.reply()


def plain(screen):
    return re.sub(r"\x1b\[[0-9;?]*[A-Za-z]|\r", "", screen)


class Terminal:
    """A process on a terminal of its own."""

    def __init__(self, *args, columns=80, **environment):
        self.master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", 24, columns, 0, 0))
        self.process = subprocess.Popen(
            [BINARY, *args],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env={"TERM": "xterm", "LSAN_OPTIONS": os.getenv("LSAN_OPTIONS", ""), **environment},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.master)

    def read(self, until=None):
        """The output up to a match of the pattern, or to the end of the process."""
        seen = b""
        while until is None or not re.search(until.encode(), seen):
            assert select.select([self.master], [], [], PATIENCE)[0], seen
            try:
                seen += os.read(self.master, 65536)
            except OSError:  # a terminal's end of file
                assert until is None, seen
                break
        return seen.decode()

    def press(self, keys):
        os.write(self.master, keys.encode())

    def enter(self, keys):
        """Types a line and returns what appears before the next prompt."""
        self.press(keys + "\n")
        return plain(self.read(r"\ndocsim> $"))
