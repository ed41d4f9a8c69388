"""Runs docs/spark.md, and a larger job, on two executor processes that listen only on loopback."""

import os
import random
import shutil
import sys

import docsim
import docsim.spark
import pyspark
from examples import scripts
from pyspark.sql import SparkSession

LOOPBACK = "127.0.0.1"
SHARDS = 7


def start():
    os.environ.update(
        PYSPARK_PYTHON=sys.executable,
        SPARK_HOME=os.path.dirname(pyspark.__file__),
        SPARK_LOCAL_HOSTNAME=LOOPBACK,
        SPARK_LOCAL_IP=LOOPBACK,
        SPARK_SCALA_VERSION="2.13",
    )
    options = {
        "spark.driver.bindAddress": LOOPBACK,
        "spark.driver.host": LOOPBACK,
        "spark.master.rest.enabled": "false",
        "spark.scheduler.maxRegisteredResourcesWaitingTime": "300s",
        "spark.scheduler.minRegisteredResourcesRatio": "1",
        "spark.cores.max": "2",
        "spark.ui.enabled": "false",
    }
    return SparkSession.builder.master("local-cluster[2,1,1024]").config(map=options).getOrCreate()


def executors_that_ran_tasks(spark):
    summaries = spark.sparkContext._jsc.sc().statusStore().executorList(True)
    return sum(summaries.apply(i).completedTasks() > 0 for i in range(summaries.size()))


def main():
    spark = start()
    for page, script in scripts("python").items():
        if page.endswith("spark.md"):
            exec(script, {})

    generator = random.Random(1)
    words = [f"word{number}" for number in range(400)]
    index = docsim.open("generated", create=True)
    for _ in range(3):
        index.add(" ".join(generator.choices(words, k=generator.randrange(30))) for _ in range(500))
    index.remove(index.ids()[::10])
    jobs = [
        (docsim.spark.neighbors(spark, index, shards=SHARDS, **options), index.neighbors(**options))
        for options in ({"k": 5}, {"k": 2, "measure": "euclidean"})
    ]
    rows = [(n, " ".join(generator.choices(words, k=5)) if n % 9 else None) for n in range(300)]
    asked = spark.createDataFrame(rows, "key long, name string").repartition(SHARDS)
    matched = docsim.spark.match(spark, index, asked, k=3, id="key", text="name")
    expected = index.match([name for _, name in rows], k=3)
    shutil.rmtree("generated")  # the executors must read their own copies
    for frame, local in jobs:
        assert frame.columns == list(local.to_pandas())
        assert [tuple(row) for row in frame.collect()] == list(local.edges()) != []
    assert matched.columns == list(expected)
    assert (
        sorted(map(tuple, matched.collect()))
        == sorted(expected.itertuples(index=False, name=None))
        != []
    )
    executors = executors_that_ran_tasks(spark)
    spark.stop()
    print(f"equal on {executors} executors")


if __name__ == "__main__":
    main()
