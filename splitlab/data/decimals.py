"""Works out the decimal mark, or says why a file does not show it."""

from collections.abc import Callable

import numpy as np

from splitlab.data.grid import Grid, matches
from splitlab.data.numerals import WITH_COMMA, WITH_POINT, undecorated
from splitlab.data.wording import quoted
from splitlab.errors import SplitlabError

_CLEAR_MAJORITY = 10


def guess_decimal(grid: Grid, separator: str | None, place: Callable[[int], str]) -> str | None:
    """The mark that the numeric cells in `grid` prove, or None if none of them has a mark.

    Only cells such as 1,234 depend on the answer. Their own columns are asked first, then the others.
    `place` names the line of a row, for the refusal.
    """
    cells = undecorated(grid.typed())

    def where(pattern: str) -> np.ndarray:
        return matches(cells, pattern).reshape(grid.shape)

    point, comma = where(WITH_POINT), where(WITH_COMMA)
    either = point & comma
    doubtful = either & where("[.,]")
    for columns in (doubtful.any(axis=0), slice(None)):
        points, commas = (point & ~comma)[:, columns].sum(), (comma & ~point)[:, columns].sum()
        if max(points, commas) > min(points, commas) * (_CLEAR_MAJORITY if doubtful.any() else 0):
            return "." if points > commas else ","
    if not doubtful.any():
        return None
    suspect = doubtful & where(",")
    if not suspect.any() and separator != ",":
        # 1.234 is taken at face value, unless plain 987 in the same column suggests thousands.
        suspect = doubtful & (either & ~doubtful & where(r"^-?[1-9]\d{1,2}$")).any(axis=0)
    if not suspect.any():
        return "."
    row, column = np.argwhere(suspect)[0]
    value = grid[row, column : column + 1].strings()[0]
    raise SplitlabError(
        f"{quoted(value)} in {place(row)} could be a decimal number or a number of thousands, and the rest "
        'of the file does not show which. Set the decimal mark to "." or ",".'
    )
