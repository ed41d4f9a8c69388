"""The other commands, at two sizes, to show any cost that grows faster than the collection."""

from __future__ import annotations

import csv
from collections.abc import Sequence

from harness import Bench, Record, report


def time_all(bench: Bench, records: Sequence[Record]) -> dict[str, float]:
    table, folder, index = bench.scratch / "table.csv", bench.new("folder"), bench.new("chores")
    with table.open("w", newline="") as file:
        writer = csv.DictWriter(file, ["id", "title", "text", "label"], extrasaction="ignore")
        writer.writeheader()
        writer.writerows({"label": "none", **record} for record in records)
    folder.mkdir()
    for row, record in enumerate(records):
        (folder / f"{row}.txt").write_text(record["text"])
    tenth = bench.rng.sample(list(records), len(records) // 10)
    changed = bench.write("changed.jsonl", ({**r, "text": r["text"] + " more"} for r in tenth))
    backups = bench.new("backups")
    commands: dict[str, list[object]] = {
        "add CSV": ["add", index, table],
        "add folder": ["add", bench.new("other"), folder],
        "add --unless-similar 0.9": ["add", bench.new("unique"), table, "--unless-similar", 0.9],
        "add again": ["add", index, table],
        "sync again": ["sync", index, table],
        "update one": ["update", index, records[0]["id"], "--set", "seen=yes"],
        "classify a tenth": ["classify", index, changed],
        "replace a tenth": ["add", index, changed, "--replace"],
        "eval": ["eval", index],
        "export": ["export", index],
        "export --matrix": ["export", index, "--matrix", bench.new("matrix")],
        "check": ["check", index],
        "backup": ["backup", index, backups],
        "restore": ["restore", backups, bench.new("restored")],
        "remove a tenth": ["remove", index, *(record["id"] for record in tenth)],
        "compact": ["compact", index],
    }
    return {name: bench.run(*args) for name, args in commands.items()}


def chores(bench: Bench) -> None:
    """Every other command on a quarter of the corpus and on all of it, on every core."""
    quarter = time_all(bench, bench.records[::4])
    for name, whole in time_all(bench, bench.records).items():
        report(name, quarter[name], "s", whole=whole)

    def backup_bytes() -> int:
        bench.run("backup", index, backups)
        return sum(path.stat().st_size for path in backups.rglob("*"))

    index, backups = bench.copy_of_index(), bench.new("backups")
    first = backup_bytes()
    bench.add(index, [{**bench.records[0], "id": "+"}])
    report("backup's growth by one document", 100 * (backup_bytes() / first - 1), "%")
