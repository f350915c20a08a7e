"""Charts as inline SVG, in which names stay text."""

from __future__ import annotations

import io
import re
import warnings
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from itertools import cycle
from operator import attrgetter
from typing import Any, ParamSpec

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.colors import LinearSegmentedColormap, to_hex
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from fracas.odds import Balance, Chance, Mean, Sweep
from fracas.odds.balancing import in_words
from fracas.odds.results import Length
from fracas.reports import phrases
from fracas.text import printable

P = ParamSpec("P")

ChartData = Mapping[str, tuple[str, Sequence[float]]]
"""For each name in a chart's key: its colour, and a value for each row."""

INK, MUTED, RULE = "#26221d", "#6f675c", "#e4ded2"
BLUE, RED, AMBER, GREY, PALE = "#2b6a99", "#b5432e", "#dd9a3c", "#8d867b", "#cfc8bb"
DARK_RED, LIGHT_BLUE = "#6e2114", "#8fb8d6"

_SIDES = (BLUE, RED, "#4c8a5b", "#7c5ba6", "#b9791f", "#2f8f8f", "#b4557f")
_HEAT = LinearSegmentedColormap.from_list("", [RED, "#efe9dc", BLUE], N=255)
_WIDTH = 8.6
_LONGEST_LABEL = 34
_MOST_CELLS_LABELLED = 14
_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "fracas",
    "text.parse_math": False,
    "text.usetex": False,
    "text.color": INK,
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans"],
    "font.size": 9.5,
    "axes.axisbelow": True,
    "axes.edgecolor": RULE,
    "axes.labelcolor": MUTED,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "grid.color": RULE,
    "xtick.color": RULE,
    "xtick.labelcolor": MUTED,
    "ytick.left": False,
    "ytick.labelcolor": INK,
}


def side_colours(names: Sequence[str]) -> dict[str, str]:
    return dict(zip(names, cycle(_SIDES)))


def _chart(draw: Callable[P, Axes]) -> Callable[P, str]:
    """Turn a function that draws into one that returns an <svg> element."""

    @wraps(draw)
    def svg(*args: P.args, **kwargs: P.kwargs) -> str:
        text = io.StringIO()
        with rc_context(_STYLE), warnings.catch_warnings():
            # The browser draws the text, so it does not matter what matplotlib's font lacks.
            warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
            figure = draw(*args, **kwargs).figure
            assert isinstance(figure, Figure)
            blank = dict.fromkeys(("Creator", "Date", "Format", "Type"))
            figure.savefig(text, format="svg", transparent=True, metadata=blank)
        element = text.getvalue()[text.getvalue().index("<svg") :]
        return re.sub(r'<g id="[^"]*"', "<g", element)  # They would repeat from chart to chart.

    return svg


def _axes(height: float) -> Axes:
    figure = Figure(figsize=(_WIDTH, height), layout="constrained")
    FigureCanvasSVG(figure)
    return figure.add_subplot()


def _label(text: str) -> str:
    text = printable(text)
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"


def _rows(labels: Sequence[str], height: float) -> Axes:
    axes = _axes(0.45 + height * len(labels))
    axes.set_yticks(range(len(labels)), [_label(label) for label in labels])
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.grid(axis="x")
    return axes


def _error_bars(axes: Axes, rows: Sequence[float], figures: Sequence[Chance | Mean]) -> None:
    for row, figure in zip(rows, figures, strict=True):
        if figure.low < figure.high:
            axes.plot([figure.low, figure.high], [row, row], "|-", color=INK, linewidth=1.1)


@_chart
def shares(
    labels: Sequence[str], series: ChartData, height: float = 0.32, ranges: Sequence[Chance] = ()
) -> Axes:
    """A bar for each label, divided into chances. `ranges` are the intervals of the first."""
    axes = _rows(labels, height)
    lefts = [0.0] * len(labels)
    for colour, values in series.values():
        bars = axes.barh(range(len(labels)), values, 0.72, lefts, color=colour)
        texts = [phrases.percent(value) if value > 0.08 else "" for value in values]
        ink = INK if colour in (AMBER, PALE, LIGHT_BLUE) else "white"
        axes.bar_label(bars, texts, label_type="center", color=ink)
        lefts = [left + value for left, value in zip(lefts, values, strict=True)]
    _error_bars(axes, [row + 0.27 for row in range(len(ranges))], ranges)  # Below the figures.
    axes.set_xlim(0, 1)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    return axes


@_chart
def amounts(labels: Sequence[str], series: Mapping[str, tuple[str, Sequence[Mean]]]) -> Axes:
    """For each label, a bar from each series, side by side."""
    axes = _rows(labels, 0.14 + 0.17 * len(series))
    thickness = 0.76 / len(series)
    for place, (colour, values) in enumerate(series.values()):
        middles = [row - 0.38 + (place + 0.5) * thickness for row in range(len(labels))]
        axes.barh(middles, [value.mean for value in values], thickness, color=colour)
        _error_bars(axes, middles, values)
        for middle, value in zip(middles, values, strict=True):
            at, text = (value.high, middle), f"{value.mean:,.1f}"
            axes.annotate(text, at, (4, 0), textcoords="offset points", va="center", size=8.5)
    axes.margins(x=0.08)
    axes.set_xlim(left=0)
    return axes


@_chart
def lengths(rounds: Length) -> Axes:
    """The chance of ending in each round."""
    bins = phrases.histogram(rounds, 30)
    axes = _axes(2.3)
    axes.bar(range(len(bins)), [chance for _, chance in bins], 0.86, color=BLUE)
    every = 1 + sum(len(label) + 2 for label, _ in bins) // 90
    ticks = range((len(bins) - 1) % every, len(bins), every)
    axes.set_xticks(ticks, [bins[tick][0] for tick in ticks])
    axes.set_xlabel("Last round")
    _percent_axis(axes)
    return axes


@_chart
def curve(balance: Balance) -> Axes:
    """The side's chance at each value, with the target and the nearest value marked."""
    apart = in_words(point.value for point in balance.curve)  # Nothing lies between such values.
    points = list(balance.curve) if apart else sorted(balance.curve, key=attrgetter("value"))
    values = [*range(len(points))] if apart else [point.value for point in points]
    wins = [point.wins[balance.side] for point in points]
    axes = _axes(3.8)
    axes.axhline(balance.target, color=RED, linestyle="--", linewidth=1)
    lows, highs = [win.low for win in wins], [win.high for win in wins]
    if apart:
        axes.vlines(values, lows, highs, color=BLUE, alpha=0.18, linewidth=16)
    else:
        axes.fill_between(values, lows, highs, color=BLUE, alpha=0.18, linewidth=0)
    style = "o" if apart else "o-"
    axes.plot(values, [win.p for win in wins], style, color=BLUE, markersize=6, linewidth=2.2)
    if balance.health:
        clean = [point.clean_wins[balance.side].p for point in points]
        axes.plot(values, clean, style, color=LIGHT_BLUE, markersize=3, linewidth=1.2)
    at = points.index(balance.nearest)
    axes.plot(values[at], wins[at].p, "o", color=RED, markersize=13, fillstyle="none", mew=1.8)
    axes.set_ylim(-0.04, 1.04)
    axes.set_xlabel(_label(balance.vary))
    whole = all(isinstance(value, int) for value in values)
    axes.xaxis.set_major_locator(MaxNLocator(14, integer=whole, steps=[1, 2, 5, 10]))
    if apart:
        axes.set_xlim(-0.5, len(values) - 0.5)
        axes.set_xticks(values, [_label(phrases.value(point.value)) for point in points])
    _percent_axis(axes)
    return axes


@_chart
def heat_map(sweep: Sweep) -> Axes:
    """The side's chance at each pair of values, in the colours of `heat_key`."""
    columns = [_label(phrases.value(point.value)) for point in sweep.rows[0].curve]
    axes = _axes(min(0.9 + 0.42 * len(sweep.rows), 9))
    has_room = max(len(columns), len(sweep.rows)) <= _MOST_CELLS_LABELLED
    for down, row in enumerate(sweep.rows):
        chances = [point.wins[row.side].p for point in row.curve]
        places = range(len(chances))
        axes.bar(places, 0.96, 0.98, down - 0.48, color=[_heat(p, row.target) for p in chances])
        for across, chance in enumerate(chances) if has_room else ():
            text = phrases.percent(chance) + "*" * (row.curve[across] is row.nearest)
            ink = "white" if abs(_lean(chance, row.target)) > 0.66 else INK
            axes.text(across, down, text, ha="center", va="center", color=ink, size=8.5)
    across, down = (1 + len(each) // _MOST_CELLS_LABELLED for each in (columns, sweep.rows))
    labels = [_label(phrases.value(value)) for value in sweep.values]
    axes.set_xticks(range(0, len(columns), across), columns[::across])
    axes.set_yticks(range(0, len(labels), down), labels[::down])
    axes.set(xlim=(-0.5, len(columns) - 0.5), ylim=(len(labels) - 0.5, -0.5))
    axes.set(xlabel=_label(sweep.rows[0].vary), ylabel=_label(sweep.vary))
    return axes


def heat_key(target: float) -> dict[str, str]:
    """Some chances and their colours: red below the target, pale at it and blue above."""
    chances = (0, target / 2, target, (1 + target) / 2, 1)
    return {f"{100 * p:.3g}%{', the target' * (p == target)}": _heat(p, target) for p in chances}


def _heat(chance: float, target: float) -> str:
    return to_hex(_HEAT((1 + _lean(chance, target)) / 2))


def _lean(chance: float, target: float) -> float:
    """How far a chance is from the target: from -1 for none to 1 for certain."""
    room = target if chance < target else 1 - target
    return (chance - target) / room if room else 0


def _percent_axis(axes: Axes) -> None:
    axes.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
    axes.tick_params(axis="y", labelcolor=MUTED)
    axes.grid(axis="y")
