"""Each way to install docsim, from an empty folder, adds documents and queries them."""

import json

import pytest
from examples import CPP_PAGE, ROOT, blocks, check_first_program, run

FILMS = ROOT / "sample" / "films.csv"
PROGRAM = f"""
import docsim, sys
assert docsim.__file__.startswith(sys.prefix)
with docsim.open("films", create=True) as index:
    index.add({str(FILMS)!r})
    print(index.query(title="Red Dust")[0].title)
"""


def check_files(prefix, folder):
    docsim = prefix / "bin" / "docsim"
    run(docsim, "add", "films", FILMS, cwd=folder)
    reply = json.loads(run(docsim, "query", "films", "--title", "Red Dust", "--json", cwd=folder))
    assert reply["hits"][0]["title"] == "The Last Orbit"
    for name, command in {
        "man/man1/docsim.1": ["manual"],
        "bash-completion/completions/docsim": ["completion", "bash"],
        "fish/vendor_completions.d/docsim.fish": ["completion", "fish"],
        "zsh/vendor-completions/_docsim": ["completion", "zsh"],
    }.items():
        assert (prefix / "share" / name).read_text() == run(docsim, *command)
    check_first_program(folder / "app", f"-DCMAKE_PREFIX_PATH={prefix}")


def test_deb(release, tmp_path):
    run("dpkg-deb", "--extract", release("*.deb"), tmp_path / "root")
    check_files(tmp_path / "root" / "usr", tmp_path)


def test_cmake_install(build, tmp_path):
    run("cmake", "--install", build, "--prefix", tmp_path / "prefix")
    check_files(tmp_path / "prefix", tmp_path)


def test_fetch_content(checkout, tmp_path, monkeypatch):
    # These folders, with Make, give the compiler the paths of an ordinary build, so ccache hits.
    source = tmp_path / "docsim"
    monkeypatch.setenv("CCACHE_BASEDIR", str(source))
    monkeypatch.setenv("CCACHE_NOHASHDIR", "1")
    commit = run("git", "rev-parse", "HEAD", cwd=checkout).strip()
    folders = f"SOURCE_DIR {source} BINARY_DIR {source}/build PATCH_COMMAND mkdir -p build"
    origin = f"{checkout.as_uri()} GIT_TAG {commit} {folders}"
    check_first_program(
        tmp_path / "app",
        "-GUnix Makefiles",
        "-DCMAKE_BUILD_TYPE=Release",
        "-DCMAKE_CXX_COMPILER_LAUNCHER=ccache",
        find=blocks(CPP_PAGE, "cmake")[1].replace("${DOCSIM_URL} GIT_TAG main", origin),
    )


def test_the_wheel_passes_the_python_tests(python_with_wheel, checkout, tmp_path, monkeypatch):
    monkeypatch.setenv("DOCSIM", str(python_with_wheel.with_name("docsim")))
    tests = checkout / "tests" / "python"
    assert " passed" in run(python_with_wheel, "-m", "pytest", "-q", tests, cwd=tmp_path)


@pytest.mark.parametrize("order", [1, -1], ids=["before", "after"])
def test_the_wheel_lives_beside_pyarrow(order, python_with_wheel, tmp_path):
    # Its writer of ORC files uses protobuf, and that uses Abseil.
    imports = ", ".join(["docsim", "pyarrow.orc"][::order])
    program = f"""import {imports}
pyarrow.orc.write_table(pyarrow.table({{"text": ["red dust", "blue sea"]}}), "a.orc")
with docsim.open("texts", create=True) as index:
    index.add(pyarrow.orc.read_table("a.orc"))
    assert len(index.query(text="dust")) == 1
{PROGRAM}"""
    assert run(python_with_wheel, "-c", program, cwd=tmp_path) == "The Last Orbit\n"


def test_pip_install_of_a_git_url(checkout, pip_install, tmp_path):
    python = pip_install(f"git+{checkout.as_uri()}")
    assert run(python, "-c", PROGRAM, cwd=tmp_path) == "The Last Orbit\n"
    assert run(python.with_name("docsim"), "--version").startswith("docsim ")
