"""The metric changes what is far."""

from splitlab.diagnostics.trace import widest_hole
from splitlab.teaching.lesson import Lesson, Outcome, choice, picks_control
from splitlab.teaching.material import kennard_stone, teaching_set
from splitlab.teaching.pictures import cover
from splitlab.teaching.words import in_common, number, verdict

_NAMES = {"cityblock": "Cityblock", "chebyshev": "Chebyshev", "mahalanobis": "Mahalanobis"}
_SHAPES = {
    "cityblock": "adds the differences along the axes, so “equally far” is a diamond",
    "chebyshev": "takes only the larger difference, so “equally far” is a square",
    "mahalanobis": "divides by the spread in each direction, so “equally far” is an ellipse",
}


def run(metric: str, picks: int) -> Outcome:
    study, name = teaching_set("moons"), _NAMES[metric]
    usual, other = kennard_stone(study, picks), kennard_stone(study, picks, metric)
    left, right = cover(study.space(), usual, "Euclidean"), cover(study.space(metric), other, name)
    shared = in_common(usual, other)
    borrowed = widest_hole(study.space(metric), usual).radius
    conclusion = f"**The two metrics agree on {shared} of {picks} picks.** {name} {_SHAPES[metric]}, not a circle. "
    if shared == picks:
        conclusion += "Here that changes nothing: try more picks."
    else:
        judgement = verdict(
            right.radius,
            borrowed,
            lower="its own picks cover better than",
            alike="its own picks cover about as well as",
            higher="its own picks happen to cover worse than",
        )
        conclusion += (
            f"By that measure, {judgement} the Euclidean ones: radius {number(right.radius)} against "
            f"{number(borrowed)}. Radii in different metrics cannot be compared."
        )
    return Outcome([left.figure, right.figure], conclusion, {"shared": shared, "own": right.radius, "other": borrowed})


LESSON = Lesson(
    "metric",
    "The metric changes what is far",
    "Kennard–Stone takes the farthest sample. But what does “far” mean?",
    (choice("metric", "Metric", "How the distance between two samples is measured.", _NAMES), picks_control(12)),
    ("ks",),
    run,
)
