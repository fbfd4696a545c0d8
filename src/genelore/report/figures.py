"""Plots as SVG. Series differ by dash as well as by colour, from Okabe and Ito's colour-blind safe set."""

import io
from collections.abc import Callable, Collection, Mapping
from functools import wraps
from itertools import cycle
from typing import Any

import matplotlib
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

BLUE, GREY = "#0072b2", "#6b7280"
METHOD_COLOURS = (BLUE, "#d55e00", "#009e73", "#cc79a7", "#56b4e9", "#e69f00")
METHOD_DASHES = ("-", (0, (7, 1.5)), (0, (5, 1, 1, 1, 1, 1)), (0, (2.5, 1)), (0, (9, 1, 2, 1)))
BASELINE_LOOKS = (("#222222", "--"), (GREY, ":"), (GREY, "-."), ("#a8aeb8", "-"))
STYLE: Any = {
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "genelore",
    "font.size": 9.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#9ca3af",
    "xtick.color": "#4b5563",
    "ytick.color": "#4b5563",
    "legend.frameon": False,
    "legend.fontsize": 8.5,
    "legend.handlelength": 2.6,
}

Looks = Mapping[str, dict[str, Any]]


def method_looks(methods: Collection[str], baselines: Collection[str]) -> Looks:
    """One look per method for all of a study's plots. Baselines are grey."""
    colours, greys = zip(cycle(METHOD_COLOURS), cycle(METHOD_DASHES)), cycle(BASELINE_LOOKS)
    looks = {}
    for name in methods:
        colour, dash = next(greys if name in baselines else colours)
        looks[name] = {"color": colour, "linestyle": dash, "linewidth": 1.3 if name in baselines else 2}
    return looks


def as_svg(draw: Callable[..., None]) -> Callable[..., str]:
    """Turn a function that draws on its first argument into one that returns the SVG."""

    @wraps(draw)
    def render(*arguments: Any, **labels: Any) -> str:
        with matplotlib.rc_context(STYLE):
            figure, text = Figure(figsize=(4.8, 3.7), layout="constrained"), io.StringIO()
            axes = figure.subplots()
            draw(axes, *arguments)
            axes.set(**labels)
            if axes.get_xscale() == "log":  # Its own tick labels are mathtext.
                axes.xaxis.set_major_formatter("{x:,.0f}")
                axes.minorticks_off()
            figure.savefig(text, format="svg", metadata={"Date": None})
        return text.getvalue()

    return render


@as_svg
def curves(axes: Axes, tables: Mapping[str, pd.DataFrame], x: str, y: str, looks: Looks) -> None:
    _lines(axes, tables, x, y, looks)
    axes.set_ylim(0, 1.02)


@as_svg
def calibration(axes: Axes, tables: Mapping[str, pd.DataFrame], looks: Looks) -> None:
    _diagonal(axes)
    _lines(axes, tables, "score", "observed", looks, marker="o", markersize=3.5)


@as_svg
def strata(axes: Axes, tables: Mapping[str, pd.DataFrame], looks: Looks) -> None:
    axes.axhline(0.5, color="#d1d5db", linewidth=1)
    _lines(axes, tables, "annotations", "auroc", looks, marker="o", markersize=3.5)
    axes.set_ylim(0, 1.02)
    axes.tick_params(axis="x", labelrotation=30, labelsize=8)


@as_svg
def terms_against_chance(axes: Axes, terms: pd.DataFrame) -> None:
    _diagonal(axes)
    # Thousands of markers would outweigh the rest of the page.
    many = len(terms) > 1000
    axes.plot(terms["prior"], terms["ap"], "o", color=BLUE, ms=4, mew=0, alpha=0.5, rasterized=many)


@as_svg
def bars(axes: Axes, values: pd.Series, number_format: str) -> None:
    drawn = axes.barh(range(len(values)), values, height=0.6, color=BLUE)
    axes.bar_label(drawn, fmt=number_format, padding=3)
    axes.set_yticks(range(len(values)), [_label(name) for name in values.index])
    axes.set_ylim(max(len(values), 4) - 0.5, -0.5)
    axes.margins(x=0.15)


def _lines(
    axes: Axes, tables: Mapping[str, pd.DataFrame], x: str, y: str, looks: Looks, **style: Any
) -> None:
    lines = [axes.plot(table[x], table[y], **looks[name], **style)[0] for name, table in tables.items()]
    axes.grid(color="#eef0f3")
    axes.figure.legend(lines, map(_label, tables), loc="outside lower center", ncols=3)


def _diagonal(axes: Axes) -> None:
    axes.plot([0, 1], [0, 1], color="#d1d5db", linewidth=1)
    axes.set(xlim=(0, 1.02), ylim=(0, 1.02))


def _label(name: str) -> str:
    """A name that fits, without the control characters that XML forbids."""
    name = "".join(filter(str.isprintable, name))
    return name if len(name) <= 26 else f"{name[:25]}…"
