"""Arrays in, arrays out: farthest pair, maximin, leader pass and nearest neighbour.

A `Scan` answers those questions about a sum of `Term`s. `PlainScan` is NumPy and SciPy;
`compiled.CompiledScan` gives the same answers from Numba kernels. Only the latter imports Numba.
"""

from splitlab.engine.blas import one_blas_thread
from splitlab.engine.choice import FULL_LIMIT, choose_scan, warm_up, warm_up_in_background
from splitlab.engine.groups import Groups
from splitlab.engine.progress import Progress, advance, part_of, reporting
from splitlab.engine.rows import first_twins, largest_magnitude, row_blocks
from splitlab.engine.scan import CUTOFFS_PER_PASS, Frontier, Scan
from splitlab.engine.terms import Kind, Term, between
from splitlab.engine.ties import rounded

__all__ = [
    "CUTOFFS_PER_PASS",
    "FULL_LIMIT",
    "Frontier",
    "Groups",
    "Kind",
    "Progress",
    "Scan",
    "Term",
    "advance",
    "between",
    "choose_scan",
    "first_twins",
    "largest_magnitude",
    "one_blas_thread",
    "part_of",
    "reporting",
    "rounded",
    "row_blocks",
    "warm_up",
    "warm_up_in_background",
]
