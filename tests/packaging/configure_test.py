"""CMake names the libraries that it cannot use."""

import subprocess

from examples import ROOT


def refusal(folder, *options):
    command = ["cmake", "-S", ROOT, "-B", folder / "build", "-DDOCSIM_BUILD_TESTS=OFF", *options]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode != 0
    return " ".join(done.stderr.split())


def write(path, text=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def test_a_conda_environment_takes_nothing_from_the_system(tmp_path):
    prefix = tmp_path / "conda"
    write(prefix / "conda-meta" / "history")
    write(
        prefix / "lib/cmake/rocksdb/RocksDBConfig.cmake",
        f"""set(RocksDB_VERSION 9.10)
        add_library(RocksDB::rocksdb-shared INTERFACE IMPORTED)
        target_include_directories(RocksDB::rocksdb-shared INTERFACE {prefix}/include)""",
    )
    write(prefix / "lib/cmake/rocksdb/RocksDBConfigVersion.cmake", "set(PACKAGE_VERSION 9.10)")
    write(prefix / "lib/pkgconfig/simdjson.pc", "Name: s\nDescription: s\nVersion: 2.2\n")
    message = refusal(tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}")
    assert "simdjson 2.2 is too old" in message
    assert "-DDOCSIM_STEMMING=OFF" in message
    for name in ("absl 20220623", "icu-uc 72", "Boost 1.74"):
        assert f"{name} or later is missing" in message


def test_what_the_cache_has_from_another_prefix_is_refused(tmp_path):
    message = refusal(tmp_path, f"-DDOCSIM_PROTOC={tmp_path}/bin/protoc")
    assert "DOCSIM_PROTOC is elsewhere" in message
