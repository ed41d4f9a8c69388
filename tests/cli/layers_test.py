"""The check of the project's own layers."""

import runpy

import pytest
from driver import ROOT

faults = runpy.run_path(ROOT / ".ci/layers.py")["faults"]


@pytest.mark.parametrize(
    "path, line, words",
    [
        ("index/scan/a.cc", '#include "index/search/ranker.h"', "may not include index/search"),
        ("index/input/a.cc", '#include "storage/folder.h"', "may not include storage"),
        ("cli/a.cc", '#include "base/arena.h"', "may not include base"),
        ("include/docsim/a.h", '#include "proto/index.pb.h"', "may not include proto"),
        ("index/write/a.cc", "#include <rocksdb/db.h>", "only storage"),
        ("storage/a.cc", "renameat2(a, b, c, d, 0);", "only Linux"),
        ("index/jobs/a.cc", "if (measure == Measure::kJaccard) return;", "branches"),
        ("storage/a.cc", 'return Error("raise --wait");', "OptionName"),
        ("index/input/a.cc", 'StrCat("as in --", role);', "OptionName"),
        ("index/new/a.cc", "", "no place"),
    ],
)
def test_a_wrong_line_is_found(path, line, words):
    (fault,) = faults(path, line)
    assert words in fault


def test_lower_layers_may_be_included():
    lines = '#include "index/scan/plan.h"\n#include "docsim/query.h"\n#include <sys/stat.h>'
    assert list(faults("index/search/a.cc", lines)) == []
