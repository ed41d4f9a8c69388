"""`Index.neighbors` and `Index.match` as Spark jobs. Every executor needs docsim installed."""

from __future__ import annotations

import datetime
import itertools
import tarfile
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pyspark import SparkFiles, TaskContext
from pyspark.sql import DataFrame, Row, SparkSession
from pyspark.sql.types import DoubleType, IntegerType, StringType, StructField, StructType

from . import _native
from ._index import Index, open, restore
from ._options import InputOptions, MatchOptions, SearchOptions, reusable, split
from ._sources import Source
from ._tables import Table

if TYPE_CHECKING:
    from typing_extensions import Unpack

_SHARDS_PER_CORE = 4
_ROWS_AT_ONCE = 16384


def _checked(index: Index, k: int, options: dict[str, Any]) -> dict[str, Any]:
    """Search options for the tasks. A wrong one should fail here, and not in each of them."""
    if options.get("fields") or options.get("explain"):
        raise TypeError("fields and explain are not available on Spark. Join on the hit's id")
    options = options | {"where": reusable(options.get("where"))}
    options |= {name: list(one) for name, one in options.items() if isinstance(one, Iterator)}
    if options.get("recent") and options.get("now") is None:  # the same for every task
        options["now"] = datetime.datetime.now(datetime.timezone.utc)
    index.query_many([], k=k, **options)
    return options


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
    count = _SHARDS_PER_CORE * spark.sparkContext.defaultParallelism if shards is None else shards
    if count < 1:
        raise ValueError("shards must be at least 1")
    searching = _checked(index, k, dict(options))
    name = _ship(spark, index)

    def run(shard: int) -> Iterator[tuple[str, int, str, float]]:
        with open(SparkFiles.get(name), threads=TaskContext.get().cpus()) as copy:
            return copy.neighbors(k, shard=(shard, count), **searching).edges()

    score = _native.score_name(options.get("measure"))
    rows = spark.sparkContext.parallelize(range(1, count + 1), count).flatMap(run)
    return spark.createDataFrame(rows, f"id string, rank int, neighbor string, {score} double")


def match(
    spark: SparkSession,
    index: Index,
    frame: DataFrame,
    k: int = 10,
    **options: Unpack[MatchOptions],
) -> DataFrame:
    """A DataFrame of left, right, rank and score (or distance), as `Index.match` gives them.

    `left` is the frame's column "id", or the one that `id=` names, in its own type. The result is
    lazy, and answers from the commit that was the latest at this call. Each partition is one task.
    """
    if "one_to_one" in options or "limit" in options:
        raise TypeError("one_to_one and limit need all rows in one place, so Spark has neither")
    reading, searching = split(options, InputOptions)
    searching = _checked(index, k, searching)
    key, header = reading.pop("id", None) or "id", list(frame.columns)
    if key not in header:
        raise ValueError(f"the frame has no column {key!r} to name its rows by. Give one as id=")
    index._match(Source(Table(header, []), reading), searching)  # checks the columns
    name = _ship(spark, index)

    def run(rows: Iterable[Any]) -> Iterator[tuple[Any, str, int, float]]:
        rest = iter(rows)
        with open(SparkFiles.get(name), threads=TaskContext.get().cpus()) as copy:
            while batch := list(itertools.islice(rest, _ROWS_AT_ONCE)):
                cells = (Row(cells=list(row)).asDict(recursive=True)["cells"] for row in batch)
                table, _ = copy._match(
                    Source(Table(header, map(tuple, cells)), reading), {"k": k, **searching}
                )
                left = (batch[row][key] for row in table.rows())
                yield from zip(left, table.ids(), table.ranks(), table.scores)

    columns = [
        StructField("left", frame.schema[key].dataType),
        StructField("right", StringType()),
        StructField("rank", IntegerType()),
        StructField(_native.score_name(options.get("measure")), DoubleType()),
    ]
    return spark.createDataFrame(frame.rdd.mapPartitions(run), StructType(columns))
