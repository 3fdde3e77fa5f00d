"""Your turn: pick samples by hand, and try to cover the data better than Kennard–Stone."""

from collections.abc import Sequence

import numpy as np

from splitlab.plots.lessons import bars_figure, selection_figure
from splitlab.teaching.lesson import Activity, Outcome, choice, picks_control
from splitlab.teaching.material import RANDOM_DRAWS, TEACHING_SETS, kennard_stone, points_of, random_radii, teaching_set
from splitlab.teaching.pictures import cover
from splitlab.teaching.words import number

GAME = Activity(
    "turn",
    "Your turn",
    "Can you cover the data better than Kennard–Stone?",
    (
        choice(
            "data",
            "Data",
            "The samples to cover.",
            {name: TEACHING_SETS[name] for name in ("uniform", "blobs", "moons", "correlated")},
        ),
        picks_control(5, 2, 10),
    ),
    ("ks",),
)


def after_click(chosen: Sequence[int], row: int, picks: int) -> tuple[int, ...]:
    """A click takes a pick back, or adds one if there is room."""
    if row in chosen:
        return tuple(each for each in chosen if each != row)
    return (*chosen, row)[:picks]


def play(data: str, picks: int, chosen: Sequence[int]) -> Outcome:
    """The board, then the scores and Kennard–Stone's answer, which stays hidden until all picks are made."""
    study, rows = teaching_set(data), np.array(chosen, dtype=np.int64)
    rival = cover(study.space(), kennard_stone(study, picks), "Kennard–Stone")
    random = random_radii(data, picks)
    if chosen:
        board, radius = cover(study.space(), rows, f"You, {len(chosen)} of {picks}")
    else:
        board, radius = selection_figure(points_of(study), rows, f"Click {picks} samples"), np.nan
    board.update_traces(hoverinfo="none", unselected={"marker": {"opacity": 1}}, selector=0)
    board.update_layout(hoverdistance=30).update_xaxes(fixedrange=True).update_yaxes(fixedrange=True)
    radii = {"You": radius, "Kennard–Stone": rival.radius, "Random": float(np.median(random))}
    marked = [True, False, False]
    scores = bars_figure(list(radii), list(radii.values()), marked, "Lower is better", ("", "Covering radius"), "You")
    scores.update_traces(texttemplate="%{y:.3r}", textposition="outside", cliponaxis=False, showlegend=False)
    if len(chosen) < picks:
        conclusion = (
            f"**Click {picks - len(chosen)}{' more' if chosen else ' samples'} so that no sample is far from a "
            "pick.** The distance from the worst-served sample to its nearest pick is the covering radius, and "
            f"{number(rival.radius)} is the one to beat. Click a pick to take it back."
        )
        return Outcome([board, scores], conclusion, radii)
    # A narrow screen shows the board without the conclusion.
    result = "You win" if radius < rival.radius else "A draw" if radius == rival.radius else "Not yet"
    board.update_layout(title={"text": f"{result}: radius {number(radius)}"})
    beaten = f"You did better than {int((random > radius).sum())} of {RANDOM_DRAWS} random draws."
    return Outcome([board, scores, rival.figure], f"{_result(radius, rival.radius)} {beaten}", radii)


def _result(radius: float, rival: float) -> str:
    score = "by a hair" if number(radius) == number(rival) else f"{number(radius)} against {number(rival)}"
    if radius < rival:
        return (
            f"**You beat Kennard–Stone: {score}.** It is greedy: it starts at the edges and never moves a pick, so "
            "its radius can be up to twice the best possible."
        )
    if radius == rival:
        return f"**A draw with Kennard–Stone at {number(rival)}.** It can be beaten: move a pick in from the edge."
    return f"**Kennard–Stone wins: {score}.** It can be beaten: take a pick back and move it towards your widest hole."
