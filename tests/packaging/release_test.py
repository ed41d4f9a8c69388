"""The files of scripts/release hold what they must, and work where nothing else is installed."""

import re
import shutil
import tarfile
import zipfile

import pytest
from examples import ROOT, run

ARCHIVE = "*-linux-*.tar.gz"
SOURCE = "docsim-*.*.[0-9].tar.gz"
CARRIED = [
    "abseil",
    "boost1.74",
    "bzip2",
    "cmark-gfm",
    "eigen3",
    "gflags",
    "highway",
    "icu",
    "libbsd",
    "libedit",
    "libxml2",
    "libyaml",
    "libzstd",
    "lz4",
    "ncurses",
    "protobuf",
    "robin-map",
    "rocksdb",
    "simdjson",
    "snappy",
    "snowball",
    "tomlplusplus",
    "xxhash",
    "xz-utils",
    "zlib",
    "/usr/share/common-licenses/Apache-2.0",
]


@pytest.fixture
def bare(release, tmp_path):
    """Runs shell commands in a minimal Debian 12, which has the release files in /dist."""

    def shell(commands):
        script = ROOT / "tests" / "platforms" / "in-root"
        return run(script, "bookworm", tmp_path / "root", "bash", "-ec", commands)

    packages = shell("dpkg-query -W")
    assert not re.search(
        r"^(g\+\+|gcc\s|lib(rocksdb|icu|absl|protobuf|xml|simdjson))", packages, re.M
    )
    shutil.copytree(release("*.deb").parent, tmp_path / "root" / "dist")
    yield shell
    shutil.rmtree(tmp_path / "root")


def check_command(shell, docsim):
    printed = shell(f"""
        {docsim} add films sample/films.csv --stem english
        {docsim} query films --title 'Red Dust' -k 1
        coproc {docsim} serve films --port 0 --json
        read -r url <&$COPROC
        exec 3<>/dev/tcp/127.0.0.1/$(grep -oP ':\\K[0-9]+' <<<$url)
        printf 'GET /stats HTTP/1.1\\r\\nHost: localhost\\r\\nConnection: close\\r\\n\\r\\n' >&3
        cat <&3""")
    assert "The Last Orbit" in printed
    assert '"documents":10' in printed


def test_the_archive_needs_only_the_c_library(bare):
    loaded = bare(f"tar -C /opt --strip-components 1 -xf /dist/{ARCHIVE}; ldd /opt/bin/docsim")
    assert set(re.findall(r"(lib\S+) =>", loaded)) == {"libc.so.6", "libm.so.6"}
    check_command(bare, "/opt/bin/docsim")


def test_the_wheel_needs_only_python(bare, release):
    assert "manylinux_2_3" in release("*.whl").name
    bare("""scripts/install-packages <(echo python3-venv)
            python3 -m venv /venv
            /venv/bin/pip install --no-index /dist/*.whl""")
    # A script in its place would start Python for every command.
    assert "ELF" in bare("head -c 4 /venv/bin/docsim")
    check_command(bare, "/venv/bin/docsim")
    program = "import docsim; print(docsim.open('films').query(text='orbits')[0].title)"
    assert bare(f'/venv/bin/python -c "{program}"') == "The Last Orbit\n"


def test_the_debian_package_brings_what_it_needs(bare):
    bare("apt-get update; DEBIAN_FRONTEND=noninteractive apt-get install -y /dist/*.deb")
    assert "not found" not in bare("ldd /usr/lib/libdocsim.so || ldd /usr/lib/*/libdocsim.so")
    check_command(bare, "docsim")


def test_each_holds_the_licences_of_what_it_carries(release, tmp_path):
    run("dpkg-deb", "--extract", release("*.deb"), tmp_path / "deb")
    shutil.unpack_archive(release(ARCHIVE), tmp_path / "archive")
    zipfile.ZipFile(release("*.whl")).extractall(tmp_path / "wheel")
    for kind, more in {"deb": [], "archive": [], "wheel": ["pybind11"]}.items():
        (notice,) = (tmp_path / kind).rglob("NOTICE")
        assert all(name in notice.read_text() for name in ("WHATWG", "Nara Institute"))
        assert set(re.findall(r"^==== (\S+)", notice.read_text(), re.M)) >= {*CARRIED, *more}


def test_the_source_distribution_is_the_whole_commit(release, checkout):
    with tarfile.open(release(SOURCE)) as source:
        names = {file.name.split("/", 1)[1] for file in source if file.isfile()}
    assert names == {*run("git", "ls-files", cwd=checkout).splitlines(), "PKG-INFO"}
