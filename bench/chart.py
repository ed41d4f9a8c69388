#!/usr/bin/python3
"""Reads the output of `run.py CORPUS recall`, and writes a chart of it as SVG."""

from __future__ import annotations

import re
import sys

import matplotlib
from matplotlib.figure import Figure


def main() -> None:
    found = re.findall(r"^(.+), recall (\S+) +(\S+) us", sys.stdin.read(), flags=re.M)
    rows = sorted(
        ((float(time) / 1000, name, float(recall)) for name, recall, time in found), reverse=True
    )
    matplotlib.rcParams["svg.fonttype"] = "none"
    figure = Figure(figsize=(7, 2.4), layout="tight")
    axes = figure.subplots()
    bars = axes.barh(
        [name for _, name, _ in rows],
        [time for time, _, _ in rows],
        color=["#1f6feb" if name == "docsim" else "#8b949e" for _, name, _ in rows],
        log=True,
    )
    axes.bar_label(
        bars, [f"{time:.2g} ms, recall {recall:.2f}" for time, _, recall in rows], padding=4
    )
    axes.set_xlim(rows[-1][0] / 3, rows[0][0] * 15)
    axes.set_xlabel("Milliseconds for a document's ten neighbours (logarithmic)")
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(
        sys.stdout, format="svg", metadata=dict.fromkeys(["Creator", "Date", "Format", "Type"])
    )


if __name__ == "__main__":
    main()
