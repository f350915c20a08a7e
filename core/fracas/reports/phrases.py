"""Figures as a person would say them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import ceil

from fracas.odds import Balance, BestOrders, Chance, Comparison, Hint, Odds, Sweep
from fracas.odds.intervals import Shift
from fracas.odds.results import Advice, BestPlay, Length, Orders, Sharpness
from fracas.odds.simulation.precision import margin

SITUATIONS = "The commonest such moments, with the chance to win from there:"

TRY_SPREAD = "Better tactics can change these odds: --spread shows by how much."

STOPPED = "Stopped early: these are only the figures so far."

_ROUNDING = 1e-12
_INTERVALS = "Ranges are 95% intervals."


def percent(p: float) -> str:
    """A chance, which is never rounded to a certainty."""
    if p < _ROUNDING or p > 1 - _ROUNDING:
        return f"{p:.0%}"
    if p < 0.001:
        return "<0.1%"
    return ">99.9%" if p > 0.999 else f"{p:.1%}"


def interval(chance: Chance) -> str:
    """The range of a sampled chance, and nothing for an exact one."""
    return f"{100 * chance.low:.1f}-{chance.high:.1%}" if chance.low < chance.high else ""


def shift(change: Shift, scale: float) -> tuple[str, str]:
    """A difference, and its range if it was sampled."""
    middle, low, high = (
        f"{scale * value:+z.1f}" for value in (change.change, change.low, change.high)
    )
    return middle, f"{low} to {high}" if change.low < change.high else ""


def counted(number: float, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def method(odds: Odds) -> str:
    """How the odds were found."""
    how = "Exact odds"
    if odds.fights:
        what = "simulated run" if odds.stages else "simulated fight"
        how = f"{counted(odds.fights, what)}, seed {odds.seed}"
    elif odds.best_play:
        how += f" with best play by {odds.best_play.side}"
    return f"{how}{_until(odds.round_limit)}." + (f" {_INTERVALS}" if odds.fights else "")


def methods(fights: Sequence[int | None], seed: int | None, round_limit: int | None) -> str:
    """How several odds were found, given the fights simulated for each."""
    if not any(fights):
        return f"Exact odds{_until(round_limit)}."
    fewest, most = min(filter(None, fights)), max(filter(None, fights))
    simulated = f"{f'{fewest:,} to ' if fewest < most else ''}{counted(most, 'simulated fight')}"
    how = f"{simulated} each" if all(fights) else f"Exact where no range is given, else {simulated}"
    return f"{how}, seed {seed}{_until(round_limit)}. {_INTERVALS}"


def comparison_method(comparison: Comparison) -> str:
    results = comparison.results
    seed = next((odds.seed for odds in results if odds.fights), None)
    return methods([odds.fights for odds in results], seed, results[0].round_limit)


def balance_method(balance: Balance) -> str:
    return methods([point.fights for point in balance.curve], balance.seed, balance.round_limit)


def sweep_method(sweep: Sweep) -> str:
    seed = next((row.seed for row in sweep.rows if row.seed is not None), None)
    fights = [point.fights for row in sweep.rows for point in row.curve]
    return methods(fights, seed, sweep.rows[0].round_limit).removesuffix(f" {_INTERVALS}")


def sweep_key(sweep: Sweep) -> str:
    """What the cells of a grid are, and how sure."""
    first = sweep.rows[0]
    widest = max(margin(point.wins[row.side]) for row in sweep.rows for point in row.curve)
    sure = f", each within {ceil(100 * widest)} points" if widest else ""
    return (
        f"The chance that {first.side} win{sure}, by {sweep.vary} down and {first.vary} across. "
        f"* marks the nearest to {100 * first.target:g}% in each row."
    )


def so_far(result: Odds | Comparison | Balance | Sweep) -> str:
    """The newest figure of a result that is still forming, in a few words."""
    if isinstance(result, Sweep):
        return f"{result.vary} = {value(result.values[-1])}: {so_far(result.rows[-1])}"
    if isinstance(result, Comparison):
        return f"{result.labels[-1]}: {so_far(result.results[-1])}"
    if isinstance(result, Balance):
        chance = percent(result.nearest.wins[result.side].p)
        return f"nearest so far, {result.vary} = {value(result.best)} at {chance}"
    by_sides = set(result.wins) <= set(result.sides)
    side = next(name for name, chance in result.wins.items() if by_sides or chance.p)
    return f"{side} {percent(result.wins[side].p)} {interval(result.wins[side])}".strip()


def value(varied: object) -> str:
    return str(varied).lower() if isinstance(varied, bool) else str(varied)


def _until(round_limit: int | None) -> str:
    return f", to the end of round {round_limit}" if round_limit else ""


def length(rounds: Length) -> str:
    if rounds.mean is None:
        return "No fight came to an end."
    if len(rounds.distribution) == 1:
        return f"Fights that end do so in round {rounds.percentile(1)}."
    return (
        f"Rounds: {rounds.mean.mean:.1f} on average. Half are over by round "
        f"{rounds.percentile(0.5)}, and 9 in 10 by round {rounds.percentile(0.9)}."
    )


def workload(odds: Odds) -> str:
    players, gm = odds.rolls.players.mean, odds.rolls.gm.mean
    return f"Rolls on average: {players:,.1f} by the players and {gm:,.1f} by the GM."


def histogram(rounds: Length, most: int) -> list[tuple[str, float]]:
    """The chance of each length, in at most `most` labelled bins. The last takes the long tail."""
    first, last = rounds.percentile(0.001), rounds.percentile(0.995)
    if first is None or last is None:
        return []
    width = ceil((last - first + 1) / most)
    starts = range(first, last + 1, width)
    chances = [0.0] * len(starts)
    for number, chance in rounds.distribution.items():
        chances[min(max(0, (number - first) // width), len(starts) - 1)] += chance
    labels = [f"{start}-{start + width - 1}" if width > 1 else str(start) for start in starts]
    if max(rounds.distribution) >= starts[-1] + width:
        labels[-1] = f"{starts[-1]}+"
    return list(zip(labels, chances, strict=True))


def tactics(orders: Iterable[Orders], label: str = "Tactics") -> list[str]:
    """A line for each set of tactics, naming all who follow it."""
    followers: dict[str, dict[str, None]] = {}
    for each in orders:
        followers.setdefault(each.text, {})[each.who] = None
    return [f"{label} of {_some(list(who))}: {text}." for text, who in followers.items()]


def _some(names: Sequence[str], most: int = 6) -> str:
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def assumptions(odds: Odds) -> list[str]:
    """Why fights were unresolved, and all that the figures take for granted."""
    reasons = [
        f"Unresolved {percent(chance.p)} of the time: {reason}."
        for reason, chance in odds.unresolved_reasons.items()
    ]
    solved = odds.best_play.side if odds.best_play else None
    exempt = {solved} | {fighter.group for fighter in odds.fighters if fighter.side == solved}
    orders = [each for each in odds.tactics if each.who not in exempt]
    return [*reasons, *tactics(orders), *odds.notes]


def comparison_assumptions(comparison: Comparison) -> list[str]:
    """What holds for every ruleset, and then what holds for some."""
    return _common_first(comparison.labels, [assumptions(odds) for odds in comparison.results])


def sweep_assumptions(sweep: Sweep) -> list[str]:
    labels = [f"{sweep.vary} = {value(each)}" for each in sweep.values]
    return _common_first(labels, [[*tactics(row.tactics), *row.notes] for row in sweep.rows])


def _common_first(labels: Sequence[str], each: Sequence[Sequence[str]]) -> list[str]:
    common = [line for line in each[0] if all(line in lines for lines in each)]
    whose: dict[str, list[str]] = {}
    for label, lines in zip(labels, each, strict=True):
        for line in lines:
            whose.setdefault(line, []).append(label)
    return common + [
        f"{', '.join(some)}: {line}" for line, some in whose.items() if line not in common
    ]


def gain(play: BestPlay) -> str:
    if not play.changes:
        return f"The usual tactics are already best for {play.side}."
    return (
        f"Best play takes {play.side} from {percent(play.default_win)} to {percent(play.win)}, "
        f"a gain of {100 * play.gain:.1f} points."
    )


def sharpness(row: Sharpness, odds: Odds) -> str:
    if len(row.sharp) > 1:
        return "Both sharp" if len(odds.sides) == 2 else "All sharp"
    return f"{row.sharp[0]} sharp" if row.sharp else "As written"


def spread(odds: Odds, side: str) -> str:
    """One side's chance as written, and if each side is sharp."""
    plain, *rows = odds.spread
    others = (
        f"{percent(row.wins[side].p if side in row.wins else 0)} if {row.sharp[0]} fight well"
        for row in rows
        if len(row.sharp) == 1
    )
    return f"{side} win {'; '.join([percent(plain.wins[side].p), *others])}."


def sharp_orders(odds: Odds) -> list[str]:
    """What each side does when it is sharp."""
    lines = []
    for row in (row for row in odds.spread if len(row.sharp) == 1):
        lines += tactics(row.orders, "Sharp tactics") or [f"No orders help {row.sharp[0]}."]
    return lines


def search_method(found: BestOrders) -> str:
    judged = (
        f"judged on up to {counted(found.fights, 'fresh fight')} each" if found.fights else "exact"
    )
    tried = counted(found.tried, "set")
    return f"{tried} of orders tried, seed {found.seed}{_until(found.round_limit)}; odds {judged}."


def search_verdict(found: BestOrders) -> str:
    if not found.orders:
        return f"No orders that were tried help {found.side}, who win {percent(found.before)}."
    points, margin = shift(found.gain, 100)
    return (
        f"These orders take {found.side} from {percent(found.before)} to {percent(found.after)}: "
        f"{points} points{f' ({margin})' if margin else ''}."
    )


def hint_verdict(hint: Hint) -> str:
    """Whether the figures tell the best option from the one suggested."""
    best, *others = hint.prospects
    usual = next((each for each in hint.prospects if each.suggested), best)
    if usual is not best and Shift.between(usual.win, best.win).low > 0:
        return f"{best.option} does better than the suggestion."
    if usual is best and all(Shift.between(each.win, best.win).low > 0 for each in others):
        return "The suggestion is the best."
    return "Nothing does clearly better than the suggestion."


def situation(advice: Advice, with_health: bool) -> str:
    """Where everyone stands at a choice: "You on 12 (2 luck spent), Wight on 8"."""
    parts = [f"round {advice.round}"] if advice.round else []
    for fighter in advice.situation:
        health = f" on {fighter.health}" if with_health else ""
        state = f" ({', '.join(fighter.state)})" if fighter.state else ""
        if health or state:
            parts.append(fighter.name + health + state)
    return ", ".join(parts)


def verdict(balance: Balance) -> str:
    return (
        f"Nearest to {100 * balance.target:g}% for {balance.side}: "
        f"{balance.vary} = {value(balance.best)}, "
        f"at {percent(balance.nearest.wins[balance.side].p)}."
    )


def cautions(result: Odds | Comparison | Balance | BestOrders) -> list[str]:
    """What was left out that could change the result. In a comparison, under which rules."""
    if not isinstance(result, Comparison):
        return list(result.cautions)
    return _common_first(result.labels, [odds.cautions for odds in result.results])
