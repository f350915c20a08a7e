"""A result as one HTML page, which needs no network and runs no script."""

from __future__ import annotations

from collections.abc import Sequence

from fracas.odds import Balance, Chance, Comparison, Mean, Odds, Sweep
from fracas.reports import charts, grids, markup, phrases
from fracas.reports.charts import ChartData
from fracas.reports.markup import bullets, paragraph, section, table
from fracas.reports.phrases import percent

_MOST_CHARTED = 40
_CHOICES = 15
_ASSUMED = "What this assumes"

Page = tuple[str, str, str, list[str]]
"""Its kind, title and method, and its parts as HTML."""


def page(result: Odds | Comparison | Balance | Sweep) -> str:
    """Return the page for any result."""
    if isinstance(result, Odds):
        kind, title, method, parts = _odds_page(result)
    elif isinstance(result, Comparison):
        kind, title, method, parts = _comparison_page(result)
    elif isinstance(result, Balance):
        kind, title, method, parts = _balance_page(result)
    else:
        kind, title, method, parts = _sweep_page(result)
    method = method if result.complete else f"{phrases.STOPPED} {method}"
    return markup.document(kind, title, method, parts)


def _odds_page(odds: Odds) -> Page:
    parts = [
        _headlines(odds),
        markup.cautions(phrases.cautions(odds)),
        section("Who wins", _outcomes([""], [odds]), table(grids.outcomes(odds))),
        _spread(odds),
        _stages(odds),
        _best_play(odds),
        _cost(odds),
        _length(odds),
        section(_ASSUMED, bullets(phrases.assumptions(odds))),
    ]
    return f"Odds under {odds.ruleset}", odds.title, phrases.method(odds), parts


def _headlines(odds: Odds) -> str:
    side = grids.winners([odds])[0]
    cards = [(percent(odds.wins[side].p), f"of fights go to {side}")]
    if odds.health:
        cards.append((percent(odds.clean_wins[side].p), f"go to {side} with nobody down"))
    if odds.rounds.mean:
        cards.append((f"{odds.rounds.mean.mean:.1f}", "rounds, on average"))
    players, gm = odds.rolls.players.mean, odds.rolls.gm.mean
    cards.append((f"{players:,.0f} + {gm:,.0f}", "rolls by the players and by the GM"))
    return markup.cards(cards)


def _key(series: ChartData) -> dict[str, str]:
    return {name: colour for name, (colour, values) in series.items() if any(values)}


def _outcomes(labels: Sequence[str], results: Sequence[Odds]) -> str:
    series = {
        f"Won by {name}": (colour, [o.wins[name].p if name in o.wins else 0 for o in results])
        for name, colour in charts.side_colours(grids.winners(results)[:_MOST_CHARTED]).items()
    }
    series["Draw"] = charts.GREY, [odds.draw.p for odds in results]
    series["Unresolved"] = charts.PALE, [odds.unresolved.p for odds in results]
    first = grids.winners(results)[0]
    ranges = [odds.wins.get(first, Chance.exactly(0)) for odds in results]
    chart = charts.shares(labels, series, height=0.44, ranges=ranges)
    return markup.figure(chart, "The chance of each outcome", _key(series))


def _spread(odds: Odds) -> str:
    if not odds.spread:
        return ""
    labels = [phrases.sharpness(row, odds) for row in odds.spread]
    series = {
        f"Won by {name}": (colour, [r.wins[name].p if name in r.wins else 0 for r in odds.spread])
        for name, colour in charts.side_colours(grids.winners([odds])).items()
    }
    return section(
        "What tactics are worth",
        paragraph(phrases.spread(odds, grids.winners([odds])[0])),
        markup.figure(charts.shares(labels, series), "The odds by tactics", _key(series)),
        table(grids.spread(odds)),
        bullets(phrases.sharp_orders(odds)),
    )


def _stages(odds: Odds) -> str:
    if not odds.stages:
        return ""
    series = {"Won so far": (charts.BLUE, [stage.through.p for stage in odds.stages])}
    chart = charts.shares([stage.title for stage in odds.stages], series)
    description = "The chance of getting through each fight"
    return section("Fight by fight", markup.figure(chart, description), table(grids.stages(odds)))


def _best_play(odds: Odds) -> str:
    if (play := odds.best_play) is None:
        return ""
    return section(
        "Best play",
        paragraph(phrases.gain(play)),
        table(grids.changes(play, _CHOICES)),
        paragraph(phrases.SITUATIONS) if play.advice else "",
        table(grids.advice(play, odds.health is not None, _CHOICES)),
    )


def _cost(odds: Odds) -> str:
    grid = grids.fighters(odds)
    if not odds.health:
        return section("Who does what", table(grid)) if len(grid.headings) > grid.names else ""
    listed = grids.listed_fighters(odds)[:_MOST_CHARTED]
    series = {
        "Dead": (charts.DARK_RED, [one.dead.p for one in listed]),
        "Down but alive": (charts.AMBER, [max(0, one.down.p - one.dead.p) for one in listed]),
        "Fled": (charts.PALE, [one.fled.p for one in listed]),
    }
    chart = charts.shares([one.name for one in listed], series, height=0.28)
    figure = markup.figure(chart, "Each fighter's chance of going down", _key(series))
    note = f"Down includes dead. Harm is the mean for a fight, in {odds.health}."
    return section("What it costs", figure, table(grid), bullets([note]))


def _length(odds: Odds) -> str:
    chart = ""
    if len(odds.rounds.distribution) > 1:
        chart = markup.figure(charts.lengths(odds.rounds), "The chance of ending in each round")
    said = f"{phrases.length(odds.rounds)} {phrases.workload(odds)}"
    return section("How long it takes", paragraph(said), chart)


def _comparison_page(comparison: Comparison) -> Page:
    labels, results = comparison.labels, comparison.results
    rounds = [odds.rounds.mean or Mean.exactly(0) for odds in results]
    rolls = {
        "By the players": (charts.BLUE, [odds.rolls.players for odds in results]),
        "By the GM": (charts.AMBER, [odds.rolls.gm for odds in results]),
    }
    rounds_chart = charts.amounts(labels, {"Rounds": (charts.GREY, rounds)})
    rolls_chart = charts.amounts(labels, rolls)
    key = {name: colour for name, (colour, _) in rolls.items()}
    parts = [
        markup.cautions(phrases.cautions(comparison)),
        section("Who wins", _outcomes(labels, results), table(grids.results(comparison))),
        section("What changes", table(grids.differences(comparison))),
        section("Rounds in a fight", markup.figure(rounds_chart, "The mean number of rounds")),
        section("Rolls in a fight", markup.figure(rolls_chart, "The mean rolls", key)),
        section(_ASSUMED, bullets(phrases.comparison_assumptions(comparison))),
    ]
    method = phrases.comparison_method(comparison)
    return "One fight under different rules", results[0].title, method, parts


def _balance_page(balance: Balance) -> Page:
    nearest = balance.nearest
    cards = [
        (
            phrases.value(balance.best),
            f"for {balance.vary} is nearest to {100 * balance.target:g}%",
        ),
        (percent(nearest.wins[balance.side].p), f"of those fights go to {balance.side}"),
    ]
    key = {f"Won by {balance.side}": charts.BLUE}
    if balance.health:
        cards.append((percent(nearest.clean_wins[balance.side].p), "with nobody down"))
        key["With nobody down"] = charts.LIGHT_BLUE
    key["The target, and the nearest value"] = charts.RED
    chart = markup.figure(charts.curve(balance), "The chance of a win at each value", key)
    parts = [
        markup.cards(cards),
        markup.cautions(phrases.cautions(balance)),
        section("Every value tried", chart, table(grids.curve(balance))),
        section(_ASSUMED, bullets([*phrases.tactics(balance.tactics), *balance.notes])),
    ]
    kind = f"Balance under {balance.ruleset}"
    return kind, balance.title, phrases.balance_method(balance), parts


def _sweep_page(sweep: Sweep) -> Page:
    first = sweep.rows[0]
    description = "The chance of a win at each pair of values"
    chart = markup.figure(charts.heat_map(sweep), description, charts.heat_key(first.target))
    key = paragraph(phrases.sweep_key(sweep))
    parts = [
        markup.cautions(phrases.cautions(first)),
        section("The whole grid", key, chart, table(grids.sweep(sweep))),
        section(_ASSUMED, bullets(phrases.sweep_assumptions(sweep))),
    ]
    return f"A sweep under {first.ruleset}", first.title, phrases.sweep_method(sweep), parts
