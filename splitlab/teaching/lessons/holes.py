"""Random leaves holes, and maximin fills them."""

from splitlab.teaching.lesson import DRAW, Lesson, Outcome, picks_control
from splitlab.teaching.material import RANDOM_DRAWS, at_random, kennard_stone, random_radii, teaching_set
from splitlab.teaching.pictures import cover
from splitlab.teaching.words import number, verdict


def run(picks: int, draw: int) -> Outcome:
    study = teaching_set("blobs")
    random = cover(study.space(), at_random(study, picks, draw), "Random")
    maximin = cover(study.space(), kennard_stone(study, picks), "Kennard–Stone")
    better_draws = int((random_radii("blobs", picks) < maximin.radius).sum())
    headline = verdict(
        maximin.radius,
        random.radius,
        lower="Random leaves a wider hole.",
        alike="This draw was lucky, and covers about as well as Kennard–Stone.",
        higher="This draw was lucky, and covers better than Kennard–Stone.",
    )
    conclusion = (
        f"**{headline}** Its worst-served sample is {number(random.radius)} from the nearest pick. That distance is "
        f"the *covering radius*. Kennard–Stone always picks the worst-served sample next, and reaches "
        f"{number(maximin.radius)}; {better_draws} of {RANDOM_DRAWS} random draws did better."
    )
    numbers = {"random": random.radius, "ks": maximin.radius, "better_draws": better_draws}
    return Outcome([random.figure, maximin.figure], conclusion, numbers)


LESSON = Lesson(
    "holes",
    "Random leaves holes",
    "You can measure only a few samples. Why not choose them at random?",
    (picks_control(12), DRAW),
    ("random", "ks"),
    run,
)
