"""How kernels are compiled and run.

Kernels are serial and release the interpreter lock: Numba's own parallel mode aborts the process when
two threads enter it under the workqueue layer. They allocate nothing, so reference counting is off.
"""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from numba import njit

Job = TypeVar("Job")
Result = TypeVar("Result")

THREADS = min(8, len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)

_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def step(function: Callable[..., Any], **options: Any) -> Any:
    """Compile a function that only kernels call."""
    return njit(function, no_cpython_wrapper=True, **{"fastmath": False, **_OPTIONS, **options})


def inlined(function: Callable[..., Any]) -> Any:
    """Compile a small step into its callers."""
    return step(function, forceinline=True)


def any_order(function: Callable[..., Any]) -> Any:
    """Compile a step whose sums may be added in any order, which lets them use vector instructions."""
    return step(function, fastmath={"reassoc", "contract", "nsz", "nnan"})


def kernel(function: Callable[..., Any]) -> Any:
    """Compile a function that Python calls, and keep it on disk where some folder is writable."""
    compiled: Any = njit(function, nogil=True, **_OPTIONS)
    with suppress(RuntimeError):
        compiled.enable_caching()
    return compiled


def in_threads(function: Callable[[Job], Result], jobs: Sequence[Job]) -> list[Result]:
    """Run each job on a thread of its own. No pool outlives the call, so forking stays safe."""
    if len(jobs) < 2:
        return [function(job) for job in jobs]
    with ThreadPoolExecutor(len(jobs) - 1) as pool:
        others = pool.map(function, jobs[1:])
        return [function(jobs[0]), *others]


def threads_for(work: float) -> int:
    """How many threads pay for this many multiplications."""
    return THREADS if work > 2e7 else 1
