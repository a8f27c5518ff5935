#!/usr/bin/env python3
"""Draws docs/images/speed.svg from the FastNoise2 table in docs/performance.md. It needs matplotlib."""
from pathlib import Path

import matplotlib.pyplot as plt

docs = Path(__file__).resolve().parent.parent / "docs"
section = (docs / "performance.md").read_text(encoding="utf-8").split("## Against FastNoise2")[1].split("\n## ")[0]
heading, *rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in section.splitlines() if line.startswith("| ")]
rows = [row for row in rows if not ("fBm" in row[0] and "points" in row[0]) and "difference" not in row[0]]
names = [row[0].replace("Geometric mean of those nine", "scattered fBm, mean of nine") for row in rows]

plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "eddy", "font.size": 9})
figure, axes = plt.subplots(figsize=(9, 5.6), layout="constrained")
for column, colour in enumerate(["#1b6ca8", "#7db8e0", "#c8571b", "#f0ac7e"], start=1):
    places = [i + (column - 2.5) * 0.21 for i in range(len(rows))]
    bars = axes.barh(places, [float(row[column]) for row in rows], 0.2, color=colour, label=heading[column])
    axes.bar_label(bars, [row[column] for row in rows], padding=2, fontsize=7)
axes.axvline(1, color="#333", linewidth=0.8)
axes.set_yticks(range(len(rows)), names)
axes.invert_yaxis()
axes.margins(y=0.01)
axes.set_xlabel("Speed as a multiple of FastNoise2's (the line), on one thread")
axes.spines[["top", "right"]].set_visible(False)
axes.legend(frameon=False, loc="lower right")
figure.savefig(docs / "images/speed.svg", metadata={"Date": None})
