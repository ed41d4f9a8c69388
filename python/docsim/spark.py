"""`Index.neighbors` as a Spark job. Every executor needs docsim installed."""

from __future__ import annotations

import tarfile
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from pyspark import SparkFiles, TaskContext
from pyspark.sql import DataFrame, SparkSession

from . import _native
from ._index import Index, open, restore
from ._options import SearchOptions, reusable

if TYPE_CHECKING:
    from typing_extensions import Unpack

_SHARDS_PER_CORE = 4


def _ship(spark: SparkSession, index: Index) -> str:
    """Hands Spark a copy of the latest commit, and returns its name among the SparkFiles."""
    # Tasks fetch the archive when they run, so it lives in a folder that ends with the session.
    home = Path(tempfile.mkdtemp(prefix="docsim-", dir=SparkFiles.getRootDirectory()))
    archive = home / f"{home.name}.tar"
    with tempfile.TemporaryDirectory(dir=home) as scratch, tarfile.open(archive, "w") as tar:
        index.backup(f"{scratch}/backup")
        restore(f"{scratch}/backup", f"{scratch}/index")
        tar.add(f"{scratch}/index", "index")
    spark.sparkContext.addArchive(str(archive))
    return f"{archive.name}/index"


def neighbors(
    spark: SparkSession,
    index: Index,
    k: int = 10,
    *,
    shards: int | None = None,
    **options: Unpack[SearchOptions],
) -> DataFrame:
    """A DataFrame of id, rank, neighbor and score (or distance), as `Graph.edges` gives them.

    It is lazy, and always answers from the commit that was the latest at this call. Each of
    `shards` tasks does its part of the documents; the default is four for each core.
    """
    if options.get("fields") or options.get("explain"):
        raise TypeError("fields and explain are not available on Spark. Join on the neighbor")
    count = _SHARDS_PER_CORE * spark.sparkContext.defaultParallelism if shards is None else shards
    if count < 1:
        raise ValueError("shards must be at least 1")
    options["where"] = reusable(options.get("where"))
    index.query("", k=k, **options)  # a wrong option should fail here, and not in every task
    name = _ship(spark, index)

    def run(shard: int) -> Iterator[tuple[str, int, str, float]]:
        with open(SparkFiles.get(name), threads=TaskContext.get().cpus()) as copy:
            return copy.neighbors(k, shard=(shard, count), **options).edges()

    score = _native.score_name(options.get("measure"))
    rows = spark.sparkContext.parallelize(range(1, count + 1), count).flatMap(run)
    return spark.createDataFrame(rows, f"id string, rank int, neighbor string, {score} double")
