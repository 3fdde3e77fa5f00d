"""Independent jobs on several threads, with progress that can interrupt them."""

from collections.abc import Callable, Sequence
from contextvars import copy_context
from typing import Any, TypeVar

from splitlab.engine import Progress, advance, one_blas_thread

Job = TypeVar("Job")
Result = TypeVar("Result")


def run_all(work: Callable[[Job], Result], jobs: Sequence[Job], n_jobs: int | None) -> list[Result]:
    """The result of each job, in order. Each counts as one step of progress, reported from this thread.

    Threads share X without copying it, and stopping one run leaves other visitors' runs alone.
    """
    from joblib import Parallel, delayed

    results = []
    with one_blas_thread():
        parallel = Parallel(n_jobs, backend="threading", return_as="generator", pre_dispatch="n_jobs")
        stream: Any = parallel(delayed(work)(job) for job in jobs)
        for result in stream:
            results.append(result)
            try:
                advance(1)
            except BaseException as interruption:
                stream.throw(interruption)  # joblib drops the waiting jobs and raises it again.
    return results


def heartbeat() -> Progress:
    """A callback for work inside the current run. It counts no step of that run, but lets it be interrupted."""
    run = copy_context()
    return lambda done, total: run.run(advance)
