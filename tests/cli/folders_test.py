"""A command touches only what is its own, and leaves it to the right people."""

import os
import shutil
import stat
import struct
import tempfile
from pathlib import Path

import pytest
from driver import BINARY, SAMPLE, Conversation, Index, delete_busy, files_of, refusal, run, values

as_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as other users")


def test_a_first_add_spares_the_index_that_took_its_place(index):
    with Conversation("add", index.path, "-", "--format", "jsonl") as slow:
        slow.hold_the_lock()
        delete_busy(index.path)
        index.add({"new": "words"})
        before = files_of(index.path)
        slow.process.stdin.close()
        assert slow.process.wait() == 1
    assert files_of(index.path) == before


def test_a_file_named_like_the_mark_makes_no_index(fruit, tmp_path):
    mine = tmp_path / "mine"
    (mine / "staging").mkdir(parents=True)
    (mine / "staging" / "f").write_text("my notes")
    (mine / "DOCSIM").write_text("x")
    before = files_of(mine)
    fruit.one("backup", tmp_path / "backups")
    refusal("add", mine, SAMPLE / "films.csv")
    refusal("restore", tmp_path / "backups", mine, "--replace")
    assert files_of(mine) == before


def test_a_copy_takes_over_the_backups_only_from_a_lost_original(fruit, tmp_path):
    backups, copy = tmp_path / "backups", Index(tmp_path / "copy")
    first = fruit.one("backup", backups)
    values("restore", backups, copy.path)
    copy.one("remove", "A", "B")
    assert str(fruit.path) in copy.refusal("backup", backups, "--keep", "1")
    (fruit.path / "DOCSIM").unlink()
    assert str(fruit.path) in copy.refusal("backup", backups, "--keep", "1")
    assert values("backups", backups, "--verify") == [first]
    shutil.rmtree(fruit.path)
    assert copy.one("backup", backups)["number"] == 2


def test_a_backup_is_as_private_as_its_index(fruit, tmp_path):
    fruit.path.chmod(0o700)
    fruit.one("backup", tmp_path / "backups", umask=0o022)
    values("restore", tmp_path / "backups", tmp_path / "copy", umask=0o022)
    for folder in ("backups", "copy"):
        assert stat.S_IMODE((tmp_path / folder).stat().st_mode) == 0o700


def test_a_group_that_an_access_list_shuts_out_stays_out_of_backups(fruit, tmp_path):
    nobody = 0xFFFFFFFF
    # The owner, one other user, the group, the mask and the rest.
    entries = [(1, 7, nobody), (2, 5, 4321), (4, 0, nobody), (16, 5, nobody), (32, 0, nobody)]
    rules = struct.pack("<I", 2) + b"".join(struct.pack("<HHI", *entry) for entry in entries)
    try:
        os.setxattr(fruit.path, "system.posix_acl_access", rules)
    except OSError:
        pytest.skip("the file system has no access lists")
    fruit.one("backup", tmp_path / "backups", umask=0o022)
    assert stat.S_IMODE((tmp_path / "backups").stat().st_mode) == 0o700


def test_a_restore_in_place_is_no_more_private_than_the_original(fruit, tmp_path):
    before = access_of(fruit.path)
    tmp_path.chmod(0o700)
    fruit.one("backup", tmp_path / "backups")
    shutil.rmtree(fruit.path)
    values("restore", tmp_path / "backups", fruit.path)
    assert access_of(fruit.path) == before


def test_an_index_and_its_backups_need_separate_folders(fruit):
    for folder in (fruit.path, fruit.path.parent, fruit.path / "backups"):
        assert "separate folders" in fruit.refusal("backup", folder)


def test_backups_outlive_their_mark(fruit, tmp_path):
    made = fruit.one("backup", tmp_path / "backups")
    (tmp_path / "backups" / "DOCSIM-BACKUPS").unlink()
    assert values("restore", tmp_path / "backups", tmp_path / "copy") == [made]
    assert "lacks the file DOCSIM-BACKUPS" in fruit.refusal("backup", tmp_path / "backups")


def change_in_every_way(index, backups, **user):
    index.one("add", SAMPLE / "films.csv", **user)
    index.one("backup", backups, **user)
    index.one("compact", **user)
    values("restore", backups, index.path, "--replace", **user)


def access_of(folder):
    found = [path.stat() for path in (folder, *folder.rglob("*"))]
    return {(s.st_uid, s.st_gid, stat.S_IMODE(s.st_mode) & ~0o111) for s in found}


def test_new_files_take_the_mode_of_the_index(index, tmp_path):
    index.one("add", SAMPLE / "articles.jsonl", umask=0o002)
    before = access_of(index.path)
    change_in_every_way(index, tmp_path / "backups", umask=0o077)
    assert access_of(index.path) == before


@as_root
def test_root_leaves_an_index_to_its_owner(fruit, tmp_path):
    for path in (fruit.path, *fruit.path.rglob("*")):
        os.chown(path, 1234, 5678)
    before = access_of(fruit.path)
    change_in_every_way(fruit, tmp_path / "backups", umask=0o077)
    assert access_of(fruit.path) == before
    shutil.rmtree(fruit.path)
    values("restore", tmp_path / "backups", fruit.path)
    assert access_of(fruit.path) == before


OWNER, MEMBER = dict(user=1234, group=1234), dict(user=5678, group=5678)


@as_root
@pytest.mark.parametrize("writer, rights", [(OWNER, 0o750), (MEMBER, 0o770)])
def test_an_owner_and_a_group_of_others_both_keep_their_rights(writer, rights):
    # Other users can reach neither the tests' folder nor, perhaps, the program.
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o777)
        index, backups = Index(Path(folder, "index")), Path(folder, "backups")
        common = dict(executable=shutil.copy(BINARY, folder), extra_groups=[], cwd=folder)
        index.add({"A": "apple", "B": "pear"})
        for path in (index.path, *index.path.rglob("*")):
            os.chown(path, OWNER["user"], MEMBER["group"])
            path.chmod(rights | stat.S_ISGID if path.is_dir() else rights & 0o666)
        index.one("backup", backups, **writer, **common)
        for change in (("remove", index.path, "A"), ("restore", backups, index.path, "--replace")):
            run(*change, **writer, **common)
            for reader in (OWNER, MEMBER):
                run("check", index.path, **reader, **common)
