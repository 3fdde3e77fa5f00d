"""Units decide."""

from functools import cache

import numpy as np

from splitlab.distances import Study
from splitlab.teaching.lesson import Lesson, Outcome, choice
from splitlab.teaching.material import kennard_stone, points_of, teaching_set
from splitlab.teaching.pictures import cover
from splitlab.teaching.words import in_common, number, verdict

_PICKS = 12
_UNITS = {"m": "Metres", "dm": "Decimetres", "cm": "Centimetres", "mm": "Millimetres"}
_PER_METRE = {"m": 1, "dm": 10, "cm": 100, "mm": 1000}


@cache
def _rooms(unit: str, scaling: str) -> Study:
    sizes = (points_of(teaching_set("uniform")) + 3) * [_PER_METRE[unit], 1]
    if scaling == "standard":
        from sklearn.preprocessing import scale

        sizes = scale(sizes)
    return Study(sizes)


def run(unit: str, scaling: str) -> Outcome:
    metres = _rooms("m", "none").space()
    before, after = (kennard_stone(_rooms(each, scaling), _PICKS) for each in ("m", unit))
    left = cover(metres, before, "Length in m", ("Length (m)", "Width (m)"))
    right = cover(metres, after, f"Length in {unit}", (f"Length ({unit})", "Width (m)"))
    ticks = np.arange(-2, 9, 2)
    right.figure.update_xaxes(tickvals=ticks, ticktext=[f"{tick:,}" for tick in ticks * _PER_METRE[unit]])
    shared = in_common(before, after)
    if shared < _PICKS:
        change = verdict(right.radius, left.radius, lower="shrinks", alike="hardly changes,", higher="grows")
        conclusion = (
            f"**Same rooms, other picks: {_PICKS - shared} of {_PICKS} change.** In {_UNITS[unit].lower()}, a "
            f"difference in length counts {_PER_METRE[unit]:,} times as much as the same difference in width. The "
            f"covering radius {change} from {number(left.radius)} m to {number(right.radius)} m. Now try standardising."
        )
    elif scaling == "standard":
        conclusion = (
            f"**Standardised, the unit makes no difference: all {_PICKS} picks are the same.** Each column is "
            "divided by its own standard deviation, and the unit cancels."
        )
    else:
        conclusion = f"**The same unit gives the same {_PICKS} picks.** Now write the length in a smaller unit."
    return Outcome([left.figure, right.figure], conclusion, {"shared": shared, "m": left.radius, "unit": right.radius})


LESSON = Lesson(
    "units",
    "Units decide",
    "Write the length of 200 rooms in millimetres. Are the same rooms picked?",
    (
        choice("unit", "Unit of length", "The width stays in metres.", _UNITS, "mm"),
        choice(
            "scaling",
            "Scaling",
            "Standardising gives each column a mean of 0 and a standard deviation of 1.",
            {"none": "As measured", "standard": "Standardised"},
        ),
    ),
    ("ks",),
    run,
)
