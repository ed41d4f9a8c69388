"""Threads, signals and fork. What could hang runs in a process of its own."""

from concurrent.futures import ThreadPoolExecutor

import pytest

START = """
import itertools, os, signal, sys, threading, docsim
index = docsim.open("index")

def fork():
    child = os.fork()
    if child == 0:
        signal.alarm(30)  # a child that hangs must not outlive the test
    return child

def exit_code(child):
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
"""


def test_pandas_and_scipy_are_optional(news, script):
    source = """
index.add([{"text": "ice", "tags": ["a"]}])
index.query("ice")._repr_html_(), dict(index.neighbors())
print(sorted({"numpy", "pandas", "scipy"} & set(sys.modules)))
"""
    assert script(START + source) == "[]\n"


def test_threads_share_an_index(news):
    def work(number):
        news.add({"id": number, "text": f"word{number}"})
        return [hit.id for hit in news.query(f"word{number}")]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(8))) == [[str(number)] for number in range(8)]


def test_other_threads_run_during_a_call(news, script):
    # The add can end only if the other thread runs while it waits for the pipe.
    source = """
os.mkfifo("pipe.jsonl")

def feed():
    with open("pipe.jsonl", "w") as pipe:
        pipe.writelines('{"text": "%s"}\\n' % ("word " * 200) for _ in range(500))

threading.Thread(target=feed).start()
print(index.add("pipe.jsonl").added)
"""
    assert script(START + source) == "500\n"


def test_a_daemon_thread_at_work_does_not_spoil_the_exit(news, script):
    source = """
started = threading.Event()

def keep_adding():
    for number in itertools.count():
        index.add([f"word{number}"])
        started.set()

threading.Thread(target=keep_adding, daemon=True).start()
print(started.wait())
"""
    assert [script(START + source) for _ in range(8)] == ["True\n"] * 8
    news.check()


INTERRUPT = """
signal.signal(signal.SIGALRM, signal.default_int_handler)

def interrupted(call):
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.2)
        call()
    except KeyboardInterrupt:
        print("interrupted")
"""


@pytest.mark.parametrize(
    "source",
    [
        "interrupted(lambda: index.add(itertools.repeat('endless')))",
        """
import subprocess
feed = subprocess.Popen(["yes", '{"text": "endless"}'], stdout=subprocess.PIPE)
os.dup2(feed.stdout.fileno(), 0)
interrupted(lambda: index.add("-", format="jsonl"))
feed.kill()
""",
        """
def holding_the_lock():
    yield "first"
    interrupted(lambda: docsim.open("index", wait=float("inf")).add(["waits"]))
    sys.exit()
index.add(holding_the_lock())
""",
        # Every document ties with every other, so the whole job would take minutes.
        """
twins = docsim.open("twins", create=True)
twins.add(itertools.repeat("all alike", 50_000))
interrupted(lambda: twins.query_many(itertools.repeat("alike", 100_000), k=1))
""",
        """
twins = docsim.open("twins", create=True)
twins.add(itertools.repeat("all alike", 50_000))
interrupted(twins.neighbors)
""",
    ],
    ids=["records", "pipe", "lock", "query_many", "neighbors"],
)
def test_ctrl_c_ends_a_call_and_changes_nothing(news, script, source):
    assert script(START + INTERRUPT + source) == "interrupted\n"
    assert len(news) == 30


def test_no_thread_outlives_a_call(news, script):
    # A forked child would try to join it at exit.
    source = """
index.add(f"word{number}" for number in range(5000))
index.compact(), index.backup("backups"), index.neighbors()
print(len(os.listdir("/proc/self/task")))
"""
    assert script(START + source) == "1\n"


def test_a_child_forked_between_calls_can_do_everything(news, script):
    source = """
index.add(["parent"])
expected = index.neighbors()
for number in range(3):
    child = fork()
    if child == 0:
        assert index.neighbors() == expected
        index.add({"id": "child", "text": f"word{number} " * 100_000})
        index.remove("child")
        index.compact()
        index.backup("backups")
        sys.exit(7)
    print(exit_code(child))
print(index.add(["parent again"]).documents)
index.check()
"""
    assert script(START + source) == "7\n7\n7\n32\n"


def test_a_child_forked_during_a_call_says_why_it_cannot(news, script):
    source = """
def records():
    yield from (f"text {number}" for number in range(3000))
    child = fork()
    if child:
        print(exit_code(child))
    yield "last"

try:
    print(index.add(records()).documents)
    index.check()
except RuntimeError as error:
    try:
        index.query("ice")
    except RuntimeError:
        sys.exit(7 if "forked" in str(error) else 1)
"""
    assert script(START + source) == "7\n3031\n"


def test_forks_beside_a_querying_thread_answer_or_refuse(news, script):
    source = """
expected = index.query("ice")
stop = threading.Event()

def keep_querying():
    while not stop.is_set():
        index.query_many(["ice"] * 20)

threading.Thread(target=keep_querying).start()
codes = set()
for _ in range(20):
    child = fork()
    if child == 0:
        try:
            sys.exit(index.query("ice") != expected)
        except RuntimeError as error:
            sys.exit("forked" not in str(error))
    codes.add(exit_code(child))
stop.set()
print(codes)
"""
    assert script(START + source) == "{0}\n"
