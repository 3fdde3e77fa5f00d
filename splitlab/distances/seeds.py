"""Seeds, as plain integers that can be stated and used again."""

from typing import Any

import numpy as np

from splitlab.distances.matrix import whole_number


def as_seed(random_state: Any) -> int:
    """The seed itself; or one drawn from a NumPy generator, or afresh for None."""
    if isinstance(random_state, np.random.RandomState):
        return int(random_state.randint(2**31))
    if random_state is None or isinstance(random_state, np.random.Generator):
        return int(np.random.default_rng(random_state).integers(2**31))
    return whole_number(random_state, "The seed (random_state)", 0)
