"""Real processes that are killed, race and repeat. DOCSIM_SOAK=1 runs them at full length."""

import json
import os
import random
import resource
import signal
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from driver import BINARY, Conversation, Index, json_lines, run

FULL = os.environ.get("DOCSIM_SOAK") == "1"


class Victim:
    """An index with backups, and what each must hold."""

    def __init__(self, folder):
        self.rng = random.Random(1)
        self.index, self.backups = Index(folder / "index"), folder / "backups"
        self.input, self.restored = folder / "input.jsonl", Index(folder / "restored")
        self.state = self.texts(range(300))
        self.index.add(self.state)
        self.index.one("backup", self.backups)
        self.saved = self.state
        self.seconds = {}

    def texts(self, numbers):
        words = [f"w{int(3000 ** self.rng.random())}" for _ in range(500)]
        return {str(n): " ".join(self.rng.choices(words, k=30)) for n in numbers}

    def plan(self, kind):
        """The command's arguments, and the index's contents afterwards."""
        path = self.index.path
        if kind in ("add", "stream"):
            texts = self.texts(self.rng.sample(range(1500), self.rng.choice((1, 20, 400))))
            self.input.write_bytes(json_lines({"id": i, "text": t} for i, t in texts.items()))
            flags = ["--stream"] * (kind == "stream")
            return ["add", path, self.input, "--replace", *flags], self.state | texts
        if kind == "remove":
            ids = set(self.rng.sample(sorted(self.state), len(self.state) // 3)) | {"absent"}
            left = {i: text for i, text in self.state.items() if i not in ids}
            return ["remove", path, "--missing-ok", *ids], left
        if kind == "restore":
            return ["restore", self.backups, path, "--replace"], self.saved
        if kind == "backup":
            return ["backup", path, self.backups, "--keep", "2"], self.state
        return ["compact", path], self.state

    def backed_up(self):
        run("restore", self.backups, self.restored.path, "--replace")
        return self.restored.texts()

    def strike(self, kind):
        """Kills one command at a random moment, then repeats it. True if it was still running."""
        args, after = self.plan(kind)
        process = subprocess.Popen([BINARY, *args, "--json"], stdout=subprocess.PIPE)
        time.sleep(self.rng.random() * self.seconds.get(kind, 0.01))
        process.send_signal(signal.SIGINT if self.rng.random() < 0.05 else signal.SIGKILL)
        lines = process.communicate()[0].split(b"\n")[:-1]
        assert process.returncode <= 0

        run("check", self.index.path)
        found = self.index.texts()
        if kind == "stream":
            assert all(text in (self.state.get(i), after[i]) for i, text in found.items())
            assert found.keys() >= self.state.keys()
            assert all(found[i] == after[i] for i in (json.loads(line)["id"] for line in lines))
        else:
            assert found == after or (found == self.state and not lines)
        if kind == "backup":
            assert self.backed_up() in ([after] if lines else [self.saved, after])
            self.saved = after

        start = time.perf_counter()
        run(*args)
        self.seconds[kind] = 1.3 * (time.perf_counter() - start)
        assert self.index.texts() == after
        self.state = after
        return process.returncode != 0


def test_killed_commands_lose_nothing_acknowledged(tmp_path):
    victim = Victim(tmp_path)
    kinds = ("add", "add", "stream", "remove", "compact", "backup", "restore")
    killed = 0
    while killed < (1000 if FULL else 30):
        killed += victim.strike(victim.rng.choice(kinds))
    victim.index.add({"last": "word"})
    assert sorted(os.listdir(victim.index.path)) == ["DOCSIM", "db", "docsim.lock"]
    assert len(os.listdir(victim.index.path / "db")) < 20


def test_readers_beside_a_writer_see_whole_fresh_commits(tmp_path):
    index = Index(tmp_path / "index")

    def commit(number):
        """Adds a document, and rewrites a pair that must always agree."""
        records = [{"id": side, "text": "pair", "title": str(number)} for side in "ab"]
        index.add([*records, {"id": f"n{number}", "text": f"filler w{number}"}])

    commit(0)
    acknowledged, done = [0], threading.Event()

    def read(standing):
        answers = 0
        with Conversation("query", index.path) as session:
            while not done.is_set():
                least = acknowledged[0]
                reply = session.ask({"text": "pair"}) if standing else None
                hits = reply["hits"] if reply else index.hits("--text", "pair")
                first, second = (int(hit["title"]) for hit in hits)
                assert first == second >= least
                answers += 1
                time.sleep(0.002)
        return answers

    with ThreadPoolExecutor(4) as pool:
        readers = [pool.submit(read, standing) for standing in (True, True, True, False)]
        try:
            for number in range(1, (10_000 if FULL else 100) + 1):
                commit(number)
                acknowledged[0] = number
        finally:
            done.set()
        assert all(reader.result() > 10 for reader in readers)
    run("check", index.path)


def test_many_short_adds_need_few_files(tmp_path):
    index, count = Index(tmp_path / "index"), 5000 if FULL else 120

    def limit_files():
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))

    for number in range(count):
        record = json_lines([{"id": str(number), "text": f"all w{number} w{number % 7}"}])
        run("add", index.path, "-", "--format", "jsonl", stdin=record, preexec_fn=limit_files)
    assert index.one("stats")["documents"] == count
    assert sum(1 for _ in index.path.rglob("*")) < 25
    run("check", index.path)
