"""Runs numbered tasks on an executor, in order and a few at a time, so that memory stays flat."""

from __future__ import annotations

import os
import pickle
import signal
from _thread import interrupt_main
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import (
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)
from contextlib import contextmanager
from functools import cache, lru_cache, partial
from importlib import metadata
from io import BytesIO
from multiprocessing import Pipe, parent_process
from multiprocessing.connection import wait
from threading import Event, Thread
from traceback import walk_stack
from types import FrameType
from typing import Any, TypeVar

from fracas.errors import FracasError, PluginError, blamed_on
from fracas.registry import Library

N = TypeVar("N")
T = TypeVar("T")

# Enough to keep a cluster busy, whose size an executor does not tell.
WAITING = 256
_MOST_PROCESSES_ON_WINDOWS = 61
_SECONDS_BETWEEN_INTERRUPTS = 0.05

_dismissed = Event()
"""Set in a worker once no more of its results are wanted."""


def on_executor(
    task: Callable[[N], T], numbers: Sequence[N], executor: Executor, waiting: int = WAITING
) -> Iterator[T]:
    """Yield `task(number)` for each number. Closing the iterator cancels the rest."""
    if not isinstance(executor, ThreadPoolExecutor):
        task = partial(_run, _version(), _pack(task))
    futures: deque[Future[T]] = deque()
    try:
        for number in numbers:
            futures.append(executor.submit(task, number))
            if len(futures) >= waiting:
                yield futures.popleft().result()
        while futures:
            yield futures.popleft().result()
    finally:
        for future in futures:
            future.cancel()


@contextmanager
def own_processes(jobs: int) -> Iterator[Executor]:
    """Give an executor whose processes end with the work, dropping any tasks that are left."""
    jobs = min(jobs, _MOST_PROCESSES_ON_WINDOWS) if os.name == "nt" else jobs
    heard, said = Pipe(duplex=False)
    try:
        with heard, said, ProcessPoolExecutor(jobs, None, _start_worker, (heard,)) as pool:
            try:
                yield pool
            finally:
                # Killing a worker while it sends a result would hang the pool, so they are told.
                said.send_bytes(b"stop")
    except BrokenExecutor as error:
        raise FracasError("a worker process died; try again with one job (--jobs 1)") from error


class _Packer(pickle.Pickler):
    def reducer_override(self, obj: object) -> Any:
        return obj.reduce_for_worker() if isinstance(obj, Library) else NotImplemented


def _pack(task: object) -> bytes:
    try:
        _Packer(packed := BytesIO()).dump(task)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise PluginError(
            f"the fight cannot be sent to a worker: {error}; "
            "put your plugin in a file, and load it with Library([PATH])"
        ) from error
    return packed.getvalue()


def _run(version: str | None, packed: bytes, number: object) -> Any:
    if _dismissed.is_set():
        raise KeyboardInterrupt
    if version and _version() and version != _version():
        raise FracasError(f"a worker has Fracas {_version()}, not {version}; make them the same")
    return _unpack(packed)(number)


@lru_cache(maxsize=4)
def _unpack(packed: bytes) -> Any:
    # Unpickling loads a ruleset, which is too slow to do for every task.
    with blamed_on("a worker cannot load the fight"):
        return pickle.loads(packed)


@cache
def _version() -> str | None:
    try:
        return metadata.version("fracas")
    except metadata.PackageNotFoundError:
        return None


def _start_worker(dismissal: Any) -> None:
    signal.signal(signal.SIGINT, _drop_task)
    Thread(target=_follow_parent, args=(dismissal,), daemon=True).start()


def _drop_task(_: int, frame: FrameType | None) -> None:
    """Interrupt only a task, and only at the parent's word: Ctrl-C is for the parent to answer."""
    if _dismissed.is_set() and any(each.f_code is _run.__code__ for each, _ in walk_stack(frame)):
        raise KeyboardInterrupt


def _follow_parent(dismissal: Any) -> None:
    """Stop working once the parent writes to the pipe `dismissal`, and die if the parent does."""
    if parent := parent_process():
        wait([dismissal, parent.sentinel])
        _dismissed.set()
        while parent.is_alive():
            interrupt_main()
            parent.join(_SECONDS_BETWEEN_INTERRUPTS)
        os._exit(1)
