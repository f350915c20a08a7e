"""What a text report says, in order, for a front end to lay out."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, TypeVar

from attrs import evolve, frozen

from fracas.loading.encounters.cautions import fold_loss_notes
from fracas.odds import Balance, BestOrders, Comparison, Hint, Odds, Sweep
from fracas.reports import grids, phrases
from fracas.reports.grids import Bar, Grid
from fracas.reports.ruleset_text import inline_toml, toml_key

Noted = TypeVar("Noted", Odds, Balance, BestOrders)

_BINS = 10
_CHOICES = 8


@frozen
class Passage:
    """Some lines of a report, and how much they should stand out."""

    lines: Sequence[str]
    style: Literal["", "bold", "dim", "yellow"] = ""
    verbatim: bool = False
    """Whether the lines are for copying, and so must not be wrapped."""


def outline(
    result: Odds | Comparison | Balance | Sweep | BestOrders | Hint,
) -> Iterator[Passage | Grid]:
    """Yield the passages and tables that the command line prints for any result."""
    if not isinstance(result, BestOrders | Hint) and not result.complete:
        yield Passage([phrases.STOPPED, ""], "yellow")
    if isinstance(result, Odds):
        yield from _odds(_briefly(result))
    elif isinstance(result, BestOrders):
        yield from _orders(_briefly(result))
    elif isinstance(result, Hint):
        yield grids.prospects(result)
        yield Passage([phrases.hint_verdict(result)], "dim")
    elif isinstance(result, Sweep):
        first = result.rows[0]
        yield from _heading(f"{first.title} ({first.ruleset})", phrases.sweep_method(result))
        yield Passage([phrases.sweep_key(result), ""])
        yield grids.sweep(result)
        yield from _cautions(first)
        rows = tuple(map(_briefly, result.rows))
        yield Passage(phrases.sweep_assumptions(evolve(result, rows=rows)), "dim")
    elif isinstance(result, Comparison):
        yield from _heading(result.results[0].title, phrases.comparison_method(result))
        yield grids.results(result)
        yield from _cautions(result)
        yield from [grids.differences(result)] if result.differences else ()
        results = tuple(map(_briefly, result.results))
        yield Passage(phrases.comparison_assumptions(evolve(result, results=results)), "dim")
    else:
        yield from _heading(f"{result.title} ({result.ruleset})", phrases.balance_method(result))
        yield grids.curve(result)
        yield Passage([phrases.verdict(result)], "bold")
        yield from _cautions(result)
        yield Passage([*phrases.tactics(result.tactics), *_briefly(result).notes], "dim")


def brief_outline(odds: Odds) -> Iterator[Passage | Grid]:
    """Yield only the outcomes, which players may see."""
    yield grids.outcomes(odds)
    yield Passage([phrases.method(odds)], "dim")


def _briefly(result: Noted) -> Noted:
    """Fold long notes on imported files, which would push the answer off a terminal."""
    return evolve(result, notes=fold_loss_notes(result.notes))


def _cautions(result: Odds | Comparison | Balance | BestOrders) -> Iterator[Passage]:
    if cautions := phrases.cautions(result):
        yield Passage([*(f"Caution: {each}" for each in cautions), ""], "yellow")


def _heading(title: str, method: str) -> Iterator[Passage]:
    yield Passage([title], "bold")
    yield Passage([method, ""], "dim")


def _orders(found: BestOrders) -> Iterator[Passage]:
    yield from _heading(f"{found.title} ({found.ruleset})", phrases.search_method(found))
    yield Passage([phrases.search_verdict(found), ""], "bold")
    yield from _cautions(found)
    if found.orders:
        yield Passage([*phrases.tactics(found.words), ""])
        yield Passage(_orders_toml(found.orders), verbatim=True)
    yield Passage(found.notes, "dim")


def _orders_toml(orders: Mapping[str, Any]) -> list[str]:
    tables = [
        *((f"[side.{toml_key(name)}]", keys) for name, keys in orders.get("side", {}).items()),
        *(("[[fighter]]", keys) for keys in orders.get("fighter", ())),
    ]
    return [
        line
        for heading, keys in tables
        for line in (heading, *(f"{key} = {inline_toml(value)}" for key, value in keys.items()), "")
    ]


def _odds(odds: Odds) -> Iterator[Passage | Grid]:
    yield from _heading(f"{odds.title} ({odds.ruleset})", phrases.method(odds))
    yield grids.outcomes(odds)
    yield from _cautions(odds)
    if odds.spread:
        yield Passage([phrases.spread(odds, grids.winners([odds])[0]), ""], "bold")
        yield grids.spread(odds)
        yield Passage([*phrases.sharp_orders(odds), ""])
    if odds.stages:
        yield grids.stages(odds)
    fighters = grids.fighters(odds)
    if fighters.rows and len(fighters.headings) > fighters.names:
        yield fighters
    if play := odds.best_play:
        yield Passage([phrases.gain(play), ""], "bold")
        if play.changes:
            yield grids.changes(play, _CHOICES)
            yield Passage([phrases.SITUATIONS])
            yield grids.advice(play, odds.health is not None, _CHOICES)
    yield Passage([phrases.length(odds.rounds)])
    if len(bins := phrases.histogram(odds.rounds, _BINS)) > 1:
        tallest = max(chance for _, chance in bins)
        yield Grid(["", "", ""], [[at, Bar(p / tallest), phrases.percent(p)] for at, p in bins], 0)
    yield Passage([phrases.workload(odds)])
    yield Passage(phrases.assumptions(odds), "dim")
    if odds.health and not (odds.spread or odds.stages or odds.best_play):
        yield Passage([phrases.TRY_SPREAD], "dim")
