"""Fracas beside its baselines, in one run: `python tests/benchmarks/run.py [WORD...]`.

It needs the `bench` extra, a Unix and Chromium. Each WORD picks the benchmarks whose name holds it.
Rivals take turns, and the best of their repeats counts, since other load only adds time.
Set FRACAS_RELEASE to a Python that has an earlier Fracas, to compare simulations with that too.
"""

import os
import pty
import re
import subprocess
import sys
import tempfile
import time
import timeit
from functools import partial
from pathlib import Path
from typing import NamedTuple

import fracas

HERE = Path(__file__).parent
CASES = HERE.parent / "odds" / "cases"
FRACAS = str(Path(sys.executable).with_name("fracas"))
FIVE = ("gurps-lite", "tunnels-and-trolls", "aff", "troika", "die-duel")
REPEATS = 3
REFUSED = 2
RELEASE_TARGETS = {"tunnels-and-trolls": "at least 2", "gurps-lite": "at least 1.3"}
TIME_AN_AMBUSH = """
import sys, time, fracas
ambush = fracas.load_encounter("ambush", sys.argv[1])
fracas.simulate(ambush, fights=1)  # So that no import is timed.
began = time.process_time()
fracas.simulate(ambush, fights=1000, seed=1)
print(time.process_time() - began)
"""


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float
    refused: bool


def environment():
    """Like an installed program, a command may keep its compiled bytecode."""
    return {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}


def cost(*command, may_refuse=False):
    """Run a whole process."""
    began = time.perf_counter()
    with tempfile.TemporaryFile() as output:
        child = subprocess.Popen(list(map(str, command)), stdout=output, env=environment())
        _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    refused = may_refuse and child.returncode == REFUSED
    assert child.returncode == 0 or refused, command
    wall, cpu = time.perf_counter() - began, usage.ru_utime + usage.ru_stime
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(wall, cpu, megabytes, refused)


def seconds_until_shown(pattern, *command):
    """Run a command in a pseudo-terminal, and stop it once it has shown something."""
    screen, terminal = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    began, shown = time.perf_counter(), b""
    with subprocess.Popen(command, env=environment() | {"TERM": "xterm"}, **streams) as child:
        os.close(terminal)
        try:
            while not re.search(pattern, shown):
                shown += (more := os.read(screen, 4096))
                assert more, shown
            return time.perf_counter() - began
        finally:
            child.kill()
            os.close(screen)


def best(*rivals, repeats=REPEATS):
    rounds = [[rival() for rival in rivals] for _ in range(repeats)]
    return [min(results) for results in zip(*rounds, strict=True)]


def cpu(*command):
    return lambda: cost(*command).cpu


def simulating(fights, jobs):
    flags = ("--method", "simulate", "--fights", fights, "--seed", 1, "--jobs", jobs, "--json")
    return FRACAS, "odds", CASES / "troika-4v6.toml", *flags


def simulation():
    ours, plain = best(cpu(*simulating(10_000, 1)), cpu(sys.executable, HERE / "troika_plain.py"))
    yield "10,000 Troika! fights / plain script", ours, plain, "s", "at most 4"


def answers():
    def wall(*arguments):
        return lambda: cost(FRACAS, *arguments, "--seed", 1).wall

    unit, balancing, *games = best(
        cpu(sys.executable, HERE / "troika_plain.py"),
        wall("balance", "ambush", "--vary", "Goblin.count=1..12"),
        *(wall("odds", "ambush", "--ruleset", ruleset) for ruleset in FIVE),
    )
    for ruleset, seconds in zip(FIVE, games, strict=True):
        yield f"odds ambush under {ruleset} / plain script", seconds, unit, "s", "at most 4"
    yield "balance ambush over 12 values / plain script", balancing, unit, "s", "at most 6"


def first_figure():
    for ruleset in FIVE:
        command = FRACAS, "odds", "ambush", "--ruleset", ruleset, "--seed", "1"
        (seconds,) = best(partial(seconds_until_shown, rb"Heroes \S*\d%", *command))
        work = f"first figure of odds ambush in a terminal, {ruleset} / its limit"
        yield work, seconds, 1, "s", "at most 1"


def release():
    def milliseconds(python, ruleset, *flags):
        command = (python, *flags, "-c", TIME_AN_AMBUSH, ruleset)
        return lambda: float(subprocess.check_output(command))  # 1,000 fights, in seconds

    if not (python := os.environ.get("FRACAS_RELEASE")):
        return
    for ruleset in (*FIVE, "classic-d20"):
        # -I keeps PYTHONPATH from giving the release this checkout's code.
        then, now = best(milliseconds(python, ruleset, "-I"), milliseconds(sys.executable, ruleset))
        target = RELEASE_TARGETS.get(ruleset, "at least 1")
        yield f"{ruleset}, an ambush in the release / now", then, now, "ms", target


def casters():
    flags = ("--method", "simulate", "--fights", 1000, "--seed", 1, "--jobs", 1, "--json")
    party, plain = cpu(FRACAS, "odds", "wolves-at-dusk", *flags), HERE / "troika_plain.py"
    ours, unit = best(party, cpu(sys.executable, plain))
    yield "1,000 fifth-edition fights with casters / plain script", ours, unit, "s", ""


def cores():
    one, two = best(*(lambda jobs=jobs: cost(*simulating(10_000, jobs)).wall for jobs in (1, 2)))
    yield "one core / two cores", one, two, "s", "at least 1.6"


def exact():
    icepool = (sys.executable, HERE / "icepool_duel.py", 20)
    ours, chain, memo = best(
        cpu(FRACAS, "odds", CASES / "duel-20.toml", "--method", "exact", "--json"),
        cpu(*icepool, "chain"),
        cpu(*icepool, "memo"),
    )
    yield "icepool's general solver / exact duel", chain, ours, "s", "at least 10"
    yield "icepool tuned by hand / exact duel", memo, ours, "s", ""


def exact_duels():
    """Two veterans, in units of the plain script."""
    targets = {"troika": 5, "aff": 15, "gurps-lite": 45}

    def solving(ruleset):
        command = FRACAS, "odds", HERE / "veterans.toml", "--ruleset", ruleset, "--method", "exact"
        return lambda: cost(*command, "--json", may_refuse=True)

    unit, *duels = best(cpu(sys.executable, HERE / "troika_plain.py"), *map(solving, targets))
    for (ruleset, most), duel in zip(targets.items(), duels, strict=True):
        work, seconds = f"exact duel of veterans, {ruleset}", None if duel.refused else duel.cpu
        yield f"{work} / plain script", seconds, unit, "s", f"at most {most}"
        if not duel.refused:
            yield f"{work}, peak memory / 2 GB", duel.megabytes / 1024, 2, "GB", "at most 1"


def rolling():
    import d20

    def microseconds(roll):
        return lambda: timeit.timeit(roll, number=10_000) * 100

    for text in ("1d20+5", "3d6", "4d6kh3"):
        theirs, ours = best(
            microseconds(partial(d20.roll, text)),
            microseconds(lambda text=text: fracas.Dice.parse(text).roll()),
        )
        yield f"d20 / Fracas, rolling {text}", theirs, ours, "µs", "at least 3"


def scaling():
    def per_attack(ruleset, scale):
        sides = (("Hero", "Heroes", "veteran", 4), ("Foe", "Foes", "regular", 6))
        fighters = [{"name": n, "side": s, "tier": t, "count": c * scale} for n, s, t, c in sides]
        encounter = fracas.load_encounter({"fighter": fighters}, ruleset)
        began = time.process_time()
        attacks = fracas.simulate(encounter, fights=400 // scale, seed=1).attacks
        return (time.process_time() - began) / attacks * 1e6

    for ruleset in FIVE:
        small, *large = best(*(partial(per_attack, ruleset, scale) for scale in (1, 10, 100)))
        for name, each in zip(("40 v 60", "400 v 600"), large, strict=True):
            yield f"{ruleset}, an attack in {name} / 4 v 6", each, small, "µs", "at most 2"


def memory():
    many, few = (cost(*simulating(fights, 1)).megabytes for fights in (100_000, 10_000))
    yield "peak memory, 100,000 fights / 10,000", many, few, "MB", "at most 1.1"


def start():
    ours, imports = best(
        cpu(FRACAS, "run", "ambush", "--seed", 1),
        cpu(sys.executable, "-c", "import click, pluggy, attrs, rich.console, tomli"),
        repeats=15,
    )
    yield "fracas run ambush / its imports", ours, imports, "s", "at most 2.5"


def screen():
    import screen_entries

    for ruleset in ("troika", "gurps-lite"):
        times = sorted(screen_entries.milliseconds(FRACAS, ruleset))
        for name, share in (("median", 0.5), ("95th percentile", 0.95)):
            work = f"an entry on the screen, {ruleset}, {name} / its limit"
            yield work, times[int(share * len(times))], 100, "ms", "at most 1"


def main(words):
    print("| Work | Measured | Ratio | Target |\n|---|---|---|---|")
    for benchmark in (
        simulation,
        answers,
        first_figure,
        release,
        casters,
        cores,
        exact,
        exact_duels,
        rolling,
        scaling,
        memory,
        start,
        screen,
    ):
        if not words or any(word in benchmark.__name__ for word in words):
            for work, over, under, unit, target in benchmark():
                if over is None:
                    print(f"| {work} | refused | | {target} |", flush=True)
                    continue
                measured = f"{over:.3g} / {under:.3g} {unit}"
                print(f"| {work} | {measured} | {over / under:.2f} | {target} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
