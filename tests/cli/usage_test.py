"""Help, completion, wrong usage and failing output."""

import os
import re
import shlex
import shutil
import signal
import subprocess

import pytest
from driver import ROOT, refusal, run

COMMANDS = re.findall(r"^  ([a-z]+)  ", run("--help").stdout, flags=re.M)


def flags_of(command):
    return re.findall(r"^  (--?[a-z-]+)", run(command, "--help").stdout, flags=re.M)


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_examples_and_the_reference_has_every_flag(command):
    assert "Examples" in run("help", command).stdout
    reference = (ROOT / "docs" / "commands.md").read_text()
    assert f"docsim {command}" in reference
    assert [flag for flag in flags_of(command) if f"`{flag}" not in reference] == []


@pytest.mark.parametrize(
    "line, words",
    [
        ("", "--help"),
        ("qurey index", 'Did you mean "query"'),
        ("--json stats index", "comes before"),
        ("query index --explian", 'Did you mean "--explain"'),
        ("query", "Usage: docsim query INDEX"),
        ("query index storm", 'unexpected argument "storm"'),
        ("query index -k", "-k needs a value"),
        ("query index --explain=no", "takes no value"),
        ("query index -k 0", "at least 1"),
        ("query index -k -1", "at least 1"),
        ("query index -k 99999999999999999999", "at most"),
        ("query index -k 1 -k 2", "more than once"),
        ("query index --min-score nan", "--min-score"),
        ("query index --measure near", "cosine, jaccard, euclidean"),
        ("query index --id a --text b", "does not go with"),
        ("query index --where date", "date"),
        ("query index --id a", "index"),
        ("stats index --threads 0", "--threads"),
        ("add index - --set label", "KEY=VALUE"),
        ("add index - --unless-similar 90", "at most 1"),
        ("add index -", "--format"),
        ("remove index", "either ids or --where"),
        ("remove index a --where b=c", "either ids or --where"),
        ("neighbors index --shard 0/4", "from 1 to N"),
        ("neighbors index --shard 5/4", "from 1 to N"),
        ("neighbors index --shard 4", "from 1 to N"),
        ("neighbors index --csv --json", "does not go with"),
        ("classify index", "--text"),
        ("compare a b --index index --preset bow", "does not go with"),
        ("tokens", "--text"),
        ("completion csh", "bash"),
    ],
)
def test_wrong_usage_says_what_to_do(line, words, tmp_path):
    assert words in refusal(*shlex.split(line), cwd=tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_an_empty_value_does_not_swallow_the_next_flag():
    assert run("tokens", "--text=", "--json").stdout == '{"terms":[]}\n'


@pytest.mark.parametrize(
    "name, content, flags, words",
    [
        ("a.csv", "a,b\n1,2\n", (), "with --text."),
        ("a.csv", "a,b\n1,2\n", ("--text", "c"), "Check --text, --id"),
        ("a.jsonl", '{"id": {"n": 1}, "text": "x"}\n', (), '--id "id.KEY"'),
        ("a.jsonl", '{"text": "x"}\n', ("--ngrams", "99"), "--ngrams is 99"),
    ],
)
def test_the_librarys_errors_name_flags(index, tmp_path, name, content, flags, words):
    (tmp_path / name).write_text(content)
    assert words in index.refusal("add", tmp_path / name, *flags)


def test_a_value_may_follow_its_flag_in_any_usual_way(news):
    for words in (["-k", "2"], ["-k2"], ["-k=2"]):
        assert len(news.hits(*words, "--id=space-1")) == 2


def test_bytes_that_are_not_text_are_refused(news):
    for flag in ("--text", "--id", "--title", "--where", "--fields", "--measure"):
        query = () if flag in ("--text", "--id", "--title") else ("--id", "space-1")
        assert news.refusal("query", *query, flag, b"caf\xe9")


def test_a_full_disk_is_an_error(news):
    with open("/dev/full", "wb") as full:
        assert "No space" in run("export", news.path, stdout=full, code=1).stderr


def test_a_closed_pipe_is_quiet(news):
    reading, writing = os.pipe()
    os.close(reading)
    done = run("export", news.path, stdout=writing, code=-signal.SIGPIPE, restore_signals=False)
    os.close(writing)
    assert done.stderr == ""


def shell(name, script):
    if not shutil.which(name):
        pytest.skip(f"{name} is not installed")
    script = run("completion", name).stdout + script
    return subprocess.run([name, "-c", script], capture_output=True, text=True, check=True).stdout


COMPLETIONS = [
    ("nei", "neighbors"),
    ("add x --unl", "--unless-similar"),
    ("eval --measure j", "jaccard"),
]


@pytest.mark.parametrize("typed, expected", COMPLETIONS)
def test_bash_completion(typed, expected):
    script = f"COMP_WORDS=(docsim {typed}); COMP_CWORD={len(typed.split())}; _docsim"
    assert shell("bash", script + '; echo "${COMPREPLY[@]}"').split() == [expected]


@pytest.mark.parametrize("typed, expected", COMPLETIONS)
def test_fish_completion(typed, expected):
    script = f"function docsim; end; complete -C 'docsim {typed}'"
    assert shell("fish", script).split()[0] == expected


def test_the_manual_has_every_command_and_flag():
    manual = run("manual").stdout.replace("\\-", "-")
    assert len(COMMANDS) > 15
    for command in COMMANDS:
        assert f"docsim {command}" in manual
        assert [flag for flag in flags_of(command) if flag not in manual] == []
