#!/usr/bin/env python3
"""Draws the charts of docs/performance.md. It needs matplotlib.

    bench/chart.py speed                                  from the page's tables against FastNoise2
    build/release/bin/bench-cliffs | bench/chart.py cliffs
"""
import sys
from collections import defaultdict
from pathlib import Path

import matplotlib.pyplot as plt
from matplotlib.ticker import NullFormatter

DOCS = Path(__file__).resolve().parent.parent / "docs"
COLOURS = ["#1b6ca8", "#7db8e0", "#c8571b", "#f0ac7e"]


def plain_log(axes, which):
    axes.set(**{f"{which}scale": "log"})
    axis = getattr(axes, f"{which}axis")
    axis.set_major_formatter("{x:g}")
    axis.set_minor_formatter(NullFormatter())


def speed():
    section = (DOCS / "performance.md").read_text(encoding="utf-8").split("## Against FastNoise2")[1].split("\n## ")[0]
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in section.splitlines() if line.startswith("| ")]
    rows = [row for row in rows if row[1][0].isdigit()]
    figure, axes = plt.subplots(figsize=(9, 0.22 * len(rows) + 0.7), layout="constrained")
    for column, compiler in ((1, "GCC"), (2, "Clang")):
        places = [i + (column - 1.5) * 0.42 for i in range(len(rows))]
        ratios = [float(row[column]) for row in rows]
        bars = axes.barh(places, [r - 1 for r in ratios], 0.4, left=1, color=COLOURS[column - 1], label=compiler)
        axes.bar_label(bars, [row[column] for row in rows], padding=2, fontsize=6)
    plain_log(axes, "x")
    axes.axvline(1, color="#333", linewidth=0.8)
    axes.set_yticks(range(len(rows)), [row[0] for row in rows])
    axes.invert_yaxis()
    axes.margins(y=0.01)
    axes.set(xlim=(0.55, 400), xlabel="Speed as a multiple of FastNoise2's (the line), on one thread")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="lower right")
    figure.savefig(DOCS / "images/speed.svg", metadata={"Date": None})


def cliffs():
    panels = defaultdict(lambda: defaultdict(list))
    for line in sys.stdin:
        panel, curve, x, time = line.split("\t")
        panels[panel][curve].append((float(x), float(time)))
    figure, table = plt.subplots(4, 3, figsize=(11, 10), layout="constrained")
    colours = dict(zip(next(iter(panels.values())), COLOURS))
    for axes, (panel, curves) in zip(table.flat, panels.items()):
        for curve, points in curves.items():
            axes.plot(*zip(*points), color=colours[curve], linewidth=1, label=curve)
        plain_log(axes, "x")
        plain_log(axes, "y")
        axes.set(title=panel, xlabel="n", ylabel="ns per sample")
        axes.grid(which="both", linewidth=0.3, color="#ddd")
    for axes in table.flat[len(panels):]:
        axes.axis("off")
    table.flat[-1].legend(*table.flat[0].get_legend_handles_labels(), frameon=False, loc="center")
    figure.savefig(DOCS / "images/cliffs.png", dpi=90)


plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "eddy", "font.size": 9})
charts = {"speed": speed, "cliffs": cliffs}
if len(sys.argv) != 2 or sys.argv[1] not in charts:
    sys.exit(__doc__)
charts[sys.argv[1]]()
