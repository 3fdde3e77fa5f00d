"""Which scan to use, so that nobody waits for the compiler on small data."""

import subprocess
import sys
import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from splitlab.engine.groups import Groups
from splitlab.engine.plain import PlainScan
from splitlab.engine.scan import Scan
from splitlab.engine.terms import Kind, Term
from splitlab.errors import SplitlabError

FULL_LIMIT = 15_000
"""The most rows for which the distance matrix is stored: it then takes 1.8 GB."""

_AUTO_STORE_LIMIT = 4_000  # 128 MB
# Work is pairs times columns. SciPy does the first amount in the time it takes to load cached kernels.
_WORK_WORTH_LOADING = 2e9
_TOTAL_WORK_WORTH_COMPILING = 3e10

_loaded = threading.Event()
_warming = threading.Event()
_plain_work_done = 0.0


def choose_scan(terms: Sequence[Term], algorithm: str) -> Scan:
    """The scan for "full", "lazy" or "auto". The choice never changes an answer."""
    count = len(terms[0].rows)
    if algorithm == "full":
        if count > FULL_LIMIT:
            raise SplitlabError(
                f"algorithm='full' would store {count**2 * 8 / 1e9:,.1f} GB of distances for {count:,} rows, "
                f"and stops at {FULL_LIMIT:,} rows. Use algorithm='auto' or 'lazy', which pick the same rows."
            )
        return PlainScan(terms, store=True)
    may_store = algorithm == "auto" and count <= _AUTO_STORE_LIMIT
    if any(term.kind == Kind.OTHER for term in terms) or (may_store and _plain_is_sooner(terms)):
        return PlainScan(terms, store=may_store)
    from splitlab.engine.compiled.scan import CompiledScan

    _loaded.set()
    return CompiledScan(terms)


def _plain_is_sooner(terms: Sequence[Term]) -> bool:
    global _plain_work_done
    columns = sum(term.rows.shape[1] * (20 if term.kind == Kind.MINKOWSKI else 1) for term in terms)
    work = len(terms[0].rows) ** 2 / 2 * (columns + 30)
    if _warming.is_set():
        return work < _TOTAL_WORK_WORTH_COMPILING / 3
    _plain_work_done += work
    return not _loaded.is_set() and work < _WORK_WORTH_LOADING and _plain_work_done < _TOTAL_WORK_WORTH_COMPILING


def warm_up() -> None:
    """Compile every kernel now, or load it from Numba's cache."""
    rows, cutoffs = np.arange(3), np.ones(1)
    scan = choose_scan([Term(Kind.EUCLIDEAN, np.eye(3))], "lazy")
    frontier = scan.frontier(rows)
    frontier.add(np.array(scan.farthest_pair(rows)))
    frontier.distances(rows[2:])
    frontier.take(1, Groups.singletons(3))
    scan.nearest(rows, rows)
    scan.leaders(rows, cutoffs)
    scan.neighbour_counts(cutoffs)
    scan.components(1.0)


@cache
def warm_up_in_background() -> None:
    """Get the kernels ready without holding up this process, which meanwhile uses NumPy on small data."""

    def prepare() -> None:
        # The compiler holds the interpreter lock, so another process fills the cache that this one loads.
        command = [sys.executable, "-c", "import splitlab.engine as engine; engine.warm_up()"]
        try:
            subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, check=False)
            warm_up()
        finally:
            _warming.clear()

    _warming.set()
    threading.Thread(target=prepare, name="splitlab-warm-up", daemon=True).start()
