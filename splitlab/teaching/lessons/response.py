"""SPXY covers the response, and so cannot choose what to label."""

from functools import cache

import numpy as np

from splitlab.diagnostics.trace import widest_hole
from splitlab.distances import Study
from splitlab.plots.lessons import selection_figure, strips_figure
from splitlab.splitting import partition
from splitlab.teaching.lesson import Lesson, Outcome, choice, picks_control
from splitlab.teaching.material import kennard_stone, points_of, teaching_set
from splitlab.teaching.words import in_common, number, verdict

_RESPONSES = {"peak": "A narrow peak", "ridge": "A ridge", "slope": "An even slope"}


@cache
def _labelled(response: str) -> Study:
    points = points_of(teaching_set("uniform"))
    across, up = points.T
    shapes = {
        "peak": 10 * np.exp(-((across - 0.8) ** 2 + (up + 0.7) ** 2) / 0.4),
        "ridge": 10 * np.exp(-((across + 0.9) ** 2) / 0.1),
        "slope": 5 + 1.25 * (across + up),
    }
    return Study(points, shapes[response])


def run(response: str, picks: int) -> Outcome:
    study = _labelled(response)
    selections = {
        "Kennard–Stone": kennard_stone(study, picks),
        "SPXY": partition(study, "spxy", train_size=picks).train,
    }
    blind, joint = (widest_hole(study.target_space(), rows).radius for rows in selections.values())
    figures = [selection_figure(points_of(study), rows, name, shades=study.y) for name, rows in selections.items()]
    values = {"All": study.y} | {name: study.y[rows] for name, rows in selections.items()}
    moved = picks - in_common(*selections.values())
    headline = verdict(
        joint,
        blind,
        lower="SPXY covers y better",
        alike="Here SPXY covers y no better",
        higher="Here SPXY covers y worse",
    )
    conclusion = (
        f"**{headline}:** no sample's y is more than {number(joint)} from a picked y, against {number(blind)} for "
        f"Kennard–Stone. Knowing y changed {moved} of the {picks} picks. But SPXY had to read **all {len(study)}** "
        f"values of y first, so it cannot tell you which {picks} samples to send to the laboratory."
    )
    figures.append(strips_figure(values, "The y of the picks", "y"))
    return Outcome(figures, conclusion, {"ks": blind, "spxy": joint, "moved": moved})


LESSON = Lesson(
    "response",
    "SPXY covers the response",
    "The picks span X. Do they span y, the thing you want to predict?",
    (choice("response", "Response", "How y depends on X. The samples stay the same.", _RESPONSES), picks_control(14)),
    ("spxy", "ks"),
    run,
)
