"""`import fracas` loads nothing until it is used, and nobody can tell."""

import ast
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest


def printed(code):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert not done.stderr
    return done.stdout.split()


def test_the_pytest_plugin_imports_next_to_nothing():
    code = (
        "import sys, pytest; before = set(sys.modules); import fracas.testing.fixtures;"
        "print(*sorted(set(sys.modules) - before))"
    )
    assert printed(code) == ["fracas", "fracas.lazy", "fracas.testing", "fracas.testing.fixtures"]


def test_a_bare_import_reaches_everything():
    code = (
        "import fracas; print({*fracas.__all__, 'engine'} <= {*dir(fracas)});"
        "print(fracas.engine.hooks.__name__, hasattr(fracas, 'nothing'), hasattr(fracas, 'a.b'));"
        "from fracas import *; print(Game.__name__, fracas.testing.Rehearsal.__name__)"
    )
    assert printed(code) == ["True", "fracas.engine.hooks", "False", "False", "Game", "Rehearsal"]


def test_threads_can_ask_for_names_at_once():
    code = (
        "import sys, fracas; from concurrent.futures import ThreadPoolExecutor as Pool;"
        "sys.setswitchinterval(1e-5); names = [*fracas.__all__[::-9], 'engine', 'odds', 'table'];"
        "print(all([*Pool(len(names)).map(lambda name: getattr(fracas, name), names)]))"
    )
    assert printed(code) == ["True"]


@pytest.mark.parametrize("name", ["fracas", "fracas.loading", "fracas.narration", "fracas.testing"])
def test_each_name_is_what_type_checkers_are_told(name):
    package = import_module(name)
    tree = ast.parse(Path(package.__file__).read_text("utf-8"))
    lines = (node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom))
    told = {each.name: line.module for line in lines for each in line.names}
    del told["TYPE_CHECKING"], told["on_demand"]
    assert set(told) == set(package.__all__)
    for export, home in told.items():
        assert getattr(package, export) is getattr(import_module(home), export)


def test_a_narrated_fight_loads_nothing_that_it_has_no_use_for():
    code = (
        "import sys; from fracas.cli import main;"
        "main(['run', 'ambush', '--seed', '1'], standalone_mode=False); print(*sys.modules)"
    )
    assert not {*printed(code)} & {
        *("importlib.metadata", "json", "numpy", "rich.console", "fracas_gurps"),
        *("fracas.odds", "fracas.orders", "fracas.table", "fracas.loading.rosters.importing"),
    }
