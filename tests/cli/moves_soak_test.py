"""Folders are moved, relinked, deleted and rebuilt under running commands."""

import contextlib
import json
import os
import random
import shutil
import subprocess
import time

from driver import BINARY, PATIENCE, Index, delete_busy, json_lines, run, values

ROUNDS = 500 if os.environ.get("DOCSIM_SOAK") == "1" else 40


def stock(name, count=200):
    return {f"{name}{n}": f"{name} w{n} w{n % 7}" for n in range(count)}


class Round:
    """One command on `current`, which meanwhile gives way to another index."""

    def __init__(self, folder, rng):
        self.folder, self.rng = folder, rng
        self.current, self.old, self.new = (folder / name for name in ("current", "old", "new"))
        self.backups = folder / "backups"
        self.upset = rng.choice((self.move, self.relink, self.delete, self.rebuild))
        Index(self.new).add(stock("new"))
        Index(self.old).add(stock("old"))
        run("backup", self.old, self.backups)
        Index(self.old).add(stock("later"))
        if self.upset == self.relink:
            self.current.symlink_to("old")
        else:
            self.old.rename(self.current)

    def move(self):
        self.current.rename(self.old)
        with contextlib.suppress(OSError):  # the command has made a new index there
            self.new.rename(self.current)

    def relink(self):
        (self.folder / "link").symlink_to("new")
        (self.folder / "link").replace(self.current)

    def delete(self):
        self.current.rename(self.folder / "going")
        shutil.rmtree(self.folder / "going", ignore_errors=True)

    def rebuild(self):
        delete_busy(self.current)
        Index(self.current).add(stock("rebuilt"))

    def start(self, kind):
        args = {
            "add": ["add", self.current, "-", "--format", "jsonl"],
            "stream": ["add", self.current, "-", "--stream"],
            "compact": ["compact", self.current],
            "backup": ["backup", self.current, self.backups, "--keep", "1"],
            "restore": ["restore", self.backups, self.current, "--replace"],
        }[kind]
        pipe = subprocess.PIPE
        return subprocess.Popen(
            [BINARY, *args, "--json"], stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0
        )

    def feed(self, process, texts):
        with contextlib.suppress(BrokenPipeError):
            for id, text in texts:
                process.stdin.write(json_lines([{"id": id, "text": text}]))
                time.sleep(self.rng.random() * 0.001)

    def play(self, kind):
        """Returns whether the command got through."""
        sent = list(stock("sent", 40).items()) if kind in ("add", "stream") else []
        cut = self.rng.randrange(41)
        process = self.start(kind)
        self.feed(process, sent[:cut])
        time.sleep(self.rng.random() * 0.02)
        self.upset()
        self.feed(process, sent[cut:])
        output, errors = process.communicate(timeout=PATIENCE)
        assert process.returncode >= 0, errors

        if kind == "stream":
            acknowledged = {json.loads(line)["id"] for line in output.splitlines()}
        else:
            acknowledged = set(dict(sent)) if process.returncode == 0 else set()
        self.verify(kind, acknowledged)
        return process.returncode == 0

    def verify(self, kind, acknowledged):
        remaining = {path.resolve() for path in (self.current, self.old, self.new) if path.exists()}
        held = [Index(path).texts() for path in remaining if run("check", path)]
        everything = {id for texts in held for id in texts}
        whole = [stock("new"), stock("old") | stock("later"), stock("rebuilt"), {}]
        if kind == "restore":
            # It may come between the deletion and the add of a rebuild.
            whole += [stock("old"), stock("old") | stock("rebuilt")]
        for texts in held:
            assert {id: text for id, text in texts.items() if "sent" not in id} in whole
        kept_old = self.upset in (self.move, self.relink)
        if kept_old:
            assert acknowledged <= everything
        if kind != "restore":
            assert "new0" in everything
            assert ("later0" in everything) == kept_old
            assert ("rebuilt0" in everything) == (self.upset == self.rebuild)

        assert values("backups", self.backups, "--verify")
        run("restore", self.backups, self.folder / "restored")
        assert Index(self.folder / "restored").texts() in (stock("old"), whole[1])


def test_every_index_that_remains_is_sound_and_whole(tmp_path):
    rng = random.Random(1)
    finished = []
    for number in range(ROUNDS):
        folder = tmp_path / str(number)
        folder.mkdir()
        kind = rng.choice(("add", "stream", "stream", "compact", "backup", "restore"))
        finished.append(Round(folder, rng).play(kind))
        shutil.rmtree(folder)
    assert not all(finished), "no command was disturbed"
    assert any(finished), "no command got through"
