"""Everything that Fracas raises on purpose, and laying the blame for anything else on a plugin."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from pathlib import Path
from threading import current_thread, main_thread

from attrs import frozen


class FracasError(Exception):
    """The base of every error that Fracas raises on purpose."""


@frozen
class Problem:
    """One fault in a user's input: what is wrong, and the file and the key or line it is at."""

    message: str
    file: str = ""
    place: str = ""

    def __str__(self) -> str:
        return ": ".join(part for part in (self.file, self.place, self.message) if part)


class InputError(FracasError):
    """A file, a dice expression or an answer was refused. `problems` lists every fault found."""

    def __init__(self, problems: str | Problem | Iterable[Problem]) -> None:
        if isinstance(problems, str):
            problems = Problem(problems)
        self.problems = (problems,) if isinstance(problems, Problem) else tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class LimitError(InputError):
    """The input is well formed, but asks for more work than Fracas allows."""


class PluginError(FracasError):
    """A plugin failed to load, raised an exception or broke the contract of a hook."""


@contextmanager
def blamed_on(culprit: str) -> Iterator[None]:
    """Run a plugin's code, with its prints sent to stderr and its failures as PluginErrors."""
    # All threads share sys.stdout, and two that swapped it at once could leave it swapped.
    may_redirect = current_thread() is main_thread()
    try:
        with redirect_stdout(sys.stderr) if may_redirect else nullcontext():
            yield
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise PluginError(f"{culprit}: {_reason(error)}") from error


def _reason(error: BaseException) -> str:
    from traceback import extract_tb  # It is slow to import.

    reason = str(error) if isinstance(error, FracasError) else f"{type(error).__name__}: {error}"
    frames = extract_tb(error.__traceback__)
    if place := next((each for each in reversed(frames) if each.name == "<module>"), None):
        reason += f" ({Path(place.filename).name}, line {place.lineno})"
    # A plugin for a later API trips over what is new before it can say which API it needs.
    new_name = isinstance(error, ImportError) and error.name == "fracas"
    if new_name or "Plugin.__init__() got an unexpected" in reason:
        reason += "; if that is spelt right, upgrade Fracas"
    return reason
