"""Builds of the last commit, each made once, for the tests that tests/packaging/run runs."""

import sys

import pytest
from examples import ROOT, run


@pytest.fixture(scope="session")
def checkout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("checkout")
    run("git", "clone", ROOT, folder)
    return folder


@pytest.fixture(scope="session")
def release(checkout):
    """Finds the one release file that fits a pattern."""
    run(checkout / "scripts" / "release", "{}.{}".format(*sys.version_info))

    def find(pattern):
        (file,) = (checkout / "dist").glob(pattern)
        return file

    return find


@pytest.fixture(scope="session")
def build(checkout):
    run("cmake", "-B", "build", "-G", "Ninja", "-DDOCSIM_BUILD_TESTS=OFF", cwd=checkout)
    run("cmake", "--build", "build", cwd=checkout)
    return checkout / "build"


@pytest.fixture(scope="session")
def pip_install(tmp_path_factory):
    """Installs into a new virtual environment, and returns its Python."""

    def install(requirement):
        folder = tmp_path_factory.mktemp("venv")
        run(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", folder)
        python = folder / "bin" / "python"
        run(python, "-m", "pip", "install", "--no-index", "--no-build-isolation", requirement)
        return python

    return install


@pytest.fixture(scope="session")
def python_with_wheel(release, pip_install):
    return pip_install(release("*.whl"))
