"""A sentence for each step of the player, with that step's numbers. It is plain text, never markup."""

from collections.abc import Callable
from typing import Any

from splitlab.clustering import Clustering
from splitlab.data.wording import counted, quoted
from splitlab.diagnostics.trace import Step
from splitlab.teaching.words import number

Names = Callable[[int | None], str]


def naming(ids: Any) -> Names:
    """How a sentence points at a row: by its number as it is, or by its name in quotation marks."""
    return lambda row: f"sample {ids[row] if str(ids[row]).isdecimal() else quoted(ids[row])}"


def tell_picks(steps: list[Step], name: Names) -> list[str]:
    """For a maximin order, from its second pick."""
    return [_first_pair(steps[0], name), *(_later_pick(step, name) for step in steps[1:])]


def _first_pair(step: Step, name: Names) -> str:
    return (
        f"Picks 1 and 2: no two samples are farther apart than {name(step.partner)} and {name(step.row)}, at "
        f"{_distance(step)}. Every sample is now within {number(step.radius)} of a pick: the covering radius."
    )


def _later_pick(step: Step, name: Names) -> str:
    return (
        f"Pick {len(step.picks) + 1}: {name(step.row)} is {_distance(step)} from its nearest pick, "
        f"{name(step.partner)}, and no candidate is farther. {_change(step.distance, step.radius)}"
    )


def _distance(step: Step) -> str:
    if len(step.parts) < 2:
        return number(step.distance)
    return f"{number(step.distance)} ({number(step.parts[0])} in X + {number(step.parts[1])} in y)"


def _change(before: float, after: float) -> str:
    if number(before) == number(after):
        return f"The covering radius stays at {number(after)}."
    return f"The covering radius {'falls' if after < before else 'rises'} from {number(before)} to {number(after)}."


def tell_swaps(steps: list[Step], name: Names) -> list[str]:
    """For Kennard–Stone's picks and then each swap."""
    total = len(steps) - 1
    coming = f"Next: {counted(total, 'random swap')}." if total else "At this swap_frac, none of them is swapped."
    sentences = [
        f"Kennard–Stone has made its {len(steps[0].picks)} picks, with a covering radius of "
        f"{number(steps[0].radius)}. {coming}"
    ]
    for at, step in enumerate(steps[1:]):
        sentences.append(
            f"Swap {at + 1} of {total}: by chance alone, {name(step.partner)} leaves the training set and "
            f"{name(step.row)} joins it. {_change(steps[at].radius, step.radius)}"
        )
    return sentences


def tell_spheres(steps: list[Step], name: Names, clusters: Clustering) -> list[str]:
    """For the first clusters of sphere exclusion."""
    sentences, free = [], len(clusters.labels)
    for at, step in enumerate(steps):
        free -= len(step.members)
        rest = f"That leaves {free:,} free" if free else "None is left"
        sentences.append(
            f"Sphere {at + 1} of {clusters.n_clusters:,}: {name(step.row)} is the first free sample, so it becomes a "
            f"centre and takes {counted(len(step.members) - 1, 'other free sample')} within "
            f"{number(clusters.cutoff)}. {rest}, and the covering radius is {number(step.radius)}."
        )
    return sentences
