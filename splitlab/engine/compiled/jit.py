"""How kernels are compiled and run.

Kernels are serial and release the interpreter lock: Numba's own parallel mode aborts the process when
two threads enter it under the workqueue layer. They allocate nothing, so reference counting is off.
"""

import hashlib
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from numba import njit
from numba.core.caching import FunctionCache

Job = TypeVar("Job")
Result = TypeVar("Result")

THREADS = min(8, len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)

_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def step(function: Callable[..., Any], **options: Any) -> Any:
    """Compile a function that only kernels call."""
    return njit(function, **{"no_cpython_wrapper": True, "fastmath": False, **_OPTIONS, **options})


def inlined(function: Callable[..., Any]) -> Any:
    """Compile a small step into its callers."""
    return step(function, forceinline=True)


def any_order(function: Callable[..., Any]) -> Any:
    """Compile a step whose sums may be added in any order, which lets them use vector instructions."""
    return step(function, fastmath={"reassoc", "contract", "nsz", "nnan"})


class _EngineCache(FunctionCache):
    """Numba watches only a kernel's own file, but kernels call into the engine's other files."""

    _SOURCES = hashlib.sha256(b"".join(map(Path.read_bytes, sorted(Path(__file__).parents[1].rglob("*.py"))))).digest()

    def _index_key(self, *arguments: Any) -> tuple[Any, ...]:
        return (*super()._index_key(*arguments), self._SOURCES)


def kernel(function: Callable[..., Any]) -> Any:
    """Compile a function that Python calls, and keep it on disk where some folder is writable."""
    compiled: Any = njit(function, nogil=True, **_OPTIONS)
    with suppress(RuntimeError):
        compiled._cache = _EngineCache(function)
    return compiled


def in_threads(function: Callable[[Job], Result], jobs: Sequence[Job]) -> list[Result]:
    """Run the first job here and the others on the pool; any that the pool has not begun by then, here too."""
    futures = [_pool(os.getpid()).submit(function, job) for job in jobs[1:]]
    first = function(jobs[0])
    return [
        first,
        *(function(job) if future.cancel() else future.result() for job, future in zip(jobs[1:], futures, strict=True)),
    ]


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """A pool for each process, since a forked one inherits the pool without its threads."""
    return ThreadPoolExecutor(max(THREADS - 1, 1), "splitlab")


def shares(count: int, parts: int) -> list[slice]:
    """Divide `count` items into at most that many runs."""
    size = -(-count // parts)
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]


def threads_for(work: float) -> int:
    """How many threads pay for this many multiplications."""
    return THREADS if work > 2e7 else 1
