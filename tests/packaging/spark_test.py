from pathlib import Path

from examples import ROOT, run


def test_spark_gives_the_local_result(python_with_wheel, tmp_path):
    (tmp_path / "sample").symlink_to(ROOT / "sample")
    program = Path(__file__).with_name("spark_driver.py")
    assert run(python_with_wheel, program, cwd=tmp_path).endswith("equal on 2 executors\n")
