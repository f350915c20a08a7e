"""Telling a table's rows of totals and averages from its fighters."""

import re
from collections import defaultdict
from collections.abc import Mapping
from math import inf

from attrs import Factory, define

from fracas.schema.names import quote

_FIGURE = re.compile(r"[+-]?\d{1,12}(?:[.,](\d{1,20}))?")
# A dash, or a formula or its error as a CSV holds them.
_NO_WORD = re.compile(r"[\W\d]*|[=#].*|n/?a", re.IGNORECASE)
_TOTAL = re.compile(r"\b(?:(?:sub)?totals?|sum)\b|^$", re.IGNORECASE)
_ONLY_TOTAL = re.compile(r"\W*(?:grand |sub-? ?)?totals?\W*", re.IGNORECASE)
_STATISTIC = re.compile(
    r"\W*(?:(?P<mean>averages?|avg|mean)|(?P<low>min(?:imum)?|lowest)"
    r"|(?P<high>max(?:imum)?|highest))\W*",
    re.IGNORECASE,
)


@define
class _Column:
    count: int = 0
    total: float = 0
    low: float = inf
    high: float = -inf

    @property
    def mean(self) -> float:
        return self.total / self.count

    def add(self, value: float) -> None:
        self.count, self.total = self.count + 1, self.total + value
        self.low, self.high = min(self.low, value), max(self.high, value)


def _columns() -> dict[str, _Column]:
    return defaultdict(_Column)


@define
class Summaries:
    """Is shown the rows of one table, from the top."""

    _whole: dict[str, _Column] = Factory(_columns)
    _section: dict[str, _Column] = Factory(_columns)
    _follows_one: bool = False

    def is_one(self, label: str, cells: Mapping[str, str]) -> bool:
        """Say whether the next row sums up others. `cells` are its stats, by their headings.

        "Sum" and "Total Eclipse" could be fighters, so their figures have to bear it out.
        """
        figures = {key: found for key, cell in cells.items() if (found := _FIGURE.fullmatch(cell))}
        is_one = self._sums_up(label, figures) and all(map(_NO_WORD.fullmatch, cells.values()))
        if not is_one:
            if self._follows_one:
                self._section = _columns()
            for key, figure in figures.items():
                self._whole[key].add(_value(figure))
                self._section[key].add(_value(figure))
        self._follows_one = is_one
        return is_one

    def _sums_up(self, label: str, figures: Mapping[str, re.Match[str]]) -> bool:
        if not figures:
            return bool(_ONLY_TOTAL.fullmatch(label))
        if _TOTAL.search(label):  # A row of totals may average what it makes no sense to add.
            return self._bear_out(figures, "total", "mean")
        # "Average" and "Max" may be fighters with just such scores, but never with fractions.
        has_fractions = any(figure[1] for figure in figures.values())
        if (self._follows_one or has_fractions) and (word := _STATISTIC.fullmatch(label)):
            return self._bear_out(figures, str(word.lastgroup))
        return False

    def _bear_out(self, figures: Mapping[str, re.Match[str]], kind: str, other: str = "") -> bool:
        """Whether some figures are of this kind for the rows above, and the rest of the `other`."""
        for above in (self._section, self._whole):
            rest = {
                k: figure for k, figure in figures.items() if not _agrees(figure, above[k], kind)
            }
            if len(rest) < len(figures) and all(
                other and _agrees(figure, above[key], other) for key, figure in rest.items()
            ):
                return True
        return False


def doubt(label: str) -> str:
    """Return a warning for a row that is kept although it is named like a summary, or else ""."""
    if _ONLY_TOTAL.fullmatch(label) or label.casefold() == "average":
        return f"took the row {quote(label)} for a fighter; if it sums up the others, delete it"
    return ""


def why_ignored(label: str) -> str:
    row = f"the row {quote(label)}" if label else "a row with no name"
    return f"ignored {row}, which sums up the others; if it is a fighter, rename it"


def _agrees(figure: re.Match[str], column: _Column, kind: str) -> bool:
    rounding = 0.5 / 10 ** len(figure[1] or "")
    return column.count > 1 and bool(abs(getattr(column, kind) - _value(figure)) <= rounding + 1e-9)


def _value(figure: re.Match[str]) -> float:
    return float(figure[0].replace(",", "."))
