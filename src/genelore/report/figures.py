"""Plots as SVG with editable text. They are drawn by templates: a plotting library took most of a section's time.

Series differ by dash as well as by colour. Green and amber are not used, as they mean known and new on the page.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd

from genelore.printable import printable
from genelore.report.rendering import TEMPLATES

BLUE, GREY = "#0072b2", "#6b7280"
METHOD_COLOURS = (BLUE, "#cc79a7", "#56b4e9", "#332288")
METHOD_DASHES = ("none", "12 3", "9 2 2 2 2 2", "5 2", "16 2 4 2")
BASELINE_COLOURS = ("#222222", GREY, "#a8aeb8")
BASELINE_DASHES = ("6 3", "2 2", "none", "7 2 2 2")
LEFT, RIGHT, TOP, BOTTOM = 56, 440, 10, 260
LONGEST_BAR, LONGEST_LABEL = 230, 22


@dataclass(frozen=True)
class Look:
    colour: str
    dash: str
    width: float


@dataclass(frozen=True)
class Axis:
    """It runs from its first tick to its last."""

    title: str
    ticks: Mapping[float, str]
    is_logarithmic: bool = False

    def places(self, values: Any, start: float, end: float) -> np.ndarray:
        ends, values = np.array([min(self.ticks), max(self.ticks)]), np.array(values, dtype=float)
        if self.is_logarithmic:
            ends, values = np.log(ends), np.log(values.clip(min=ends[0]))
        return np.interp(values, ends, [start, end]).round(1)


def share_axis(title: str) -> Axis:
    return Axis(title, {tick / 5: f"{tick / 5:.1f}" for tick in range(6)})


def logarithmic_axis(title: str, values: pd.Series) -> Axis:
    powers = np.log10(values[values > 0])
    lowest = int(np.floor(powers.min()))
    highest = max(int(np.ceil(powers.max())), lowest + 1)
    return Axis(title, {10.0**power: f"{10**power:,}" for power in range(lowest, highest + 1)}, True)


def category_axis(title: str, names: Sequence[str]) -> Axis:
    """The names stand at 0, 1, 2 and so on."""
    return Axis(title, {-0.5: "", **dict(enumerate(names)), len(names) - 0.5: ""})


def method_looks(methods: Collection[str], baselines: Collection[str]) -> dict[str, Look]:
    """One look per method for all of a study's plots. Baselines are grey."""
    colours = zip(cycle(METHOD_COLOURS), cycle(METHOD_DASHES))
    greys = zip(cycle(BASELINE_COLOURS), cycle(BASELINE_DASHES))
    return {
        name: Look(*next(greys), 1.4) if name in baselines else Look(*next(colours), 2.4) for name in methods
    }


def curves(
    tables: Mapping[str, pd.DataFrame],
    columns: Mapping[str, Axis],
    looks: Mapping[str, Look],
    guide: tuple[Sequence[float], Sequence[float]] = ((), ()),
    has_dots: bool = False,
) -> str:
    """A line for each method's table. `columns` are those for x and y, and `guide` is a faint line's x and y."""
    (x, x_axis), (y, y_axis) = columns.items()
    series = [
        {"name": _label(name), "look": looks[name], "points": _points(x_axis, y_axis, table[x], table[y])}
        for name, table in tables.items()
    ]
    return _plot(x_axis, y_axis, guide, series=series[::-1], legend=series, has_dots=has_dots, cloud=[])


def calibration(tables: Mapping[str, pd.DataFrame], looks: Mapping[str, Look]) -> str:
    columns = {"score": share_axis("Score"), "observed": share_axis("Share that was right")}
    return curves(tables, columns, looks, guide=((0, 1), (0, 1)), has_dots=True)


def terms_against_chance(terms: pd.DataFrame) -> str:
    x = logarithmic_axis("Share of genes with the term", pd.Series([1, *terms["prior"]]))
    y, chance = share_axis("Average precision of the term"), np.geomspace(min(x.ticks), 1, 50).tolist()
    cloud = _points(x, y, terms["prior"], terms["ap"])
    return _plot(x, y, (chance, chance), series=[], legend=[], has_dots=False, cloud=cloud)


def bars(values: pd.Series, number_format: str, title: str) -> str:
    lengths = (LONGEST_BAR * values.clip(lower=0) / (values.max() or 1)).round(1)
    rows = zip(map(_label, values.index), lengths, map(number_format.format, values), strict=True)
    return TEMPLATES.get_template("bars.svg").render(bars=list(rows), title=title, colour=BLUE)


def _plot(x: Axis, y: Axis, guide: tuple[Sequence[float], Sequence[float]], **content: Any) -> str:
    return TEMPLATES.get_template("plot.svg").render(
        content,
        frame=(LEFT, RIGHT, TOP, BOTTOM),
        titles=(x.title, y.title),
        x_ticks=list(zip(x.places(list(x.ticks), LEFT, RIGHT), x.ticks.values(), strict=True)),
        y_ticks=list(zip(y.places(list(y.ticks), BOTTOM, TOP), y.ticks.values(), strict=True)),
        guide=_points(x, y, *guide),
        colour=BLUE,
    )


def _points(x_axis: Axis, y_axis: Axis, x: Any, y: Any) -> list[tuple[float, float]]:
    """In order, without the missing ones and those that fall on another."""
    points = np.column_stack([x_axis.places(x, LEFT, RIGHT), y_axis.places(y, BOTTOM, TOP)])
    return list(dict.fromkeys(map(tuple, points[~np.isnan(points).any(axis=1)].tolist())))


def _label(name: str) -> str:
    name = printable(name)
    return name if len(name) <= LONGEST_LABEL else f"{name[: LONGEST_LABEL - 1]}…"
