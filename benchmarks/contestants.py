"""One contestant on one job, in a process of its own. Peers run this in their own environment.

Each contestant turns the data into its own input first, untimed, and gives back the call to time.
"""

import json
import sys
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from benchmarks.datasets import target
from benchmarks.measuring import best_time, peak_bytes


class Job(NamedTuple):
    """Picks by "ks" or "spxy", or "spheres" of this radius."""

    method: str
    amount: float
    metric: str = "euclidean"


Call = Callable[[], Any]


def splitlab(X: np.ndarray, job: Job, from_first_row: bool = False) -> Call:
    import splitlab as sl

    sl.warm_up()
    if job.method == "spheres":
        return lambda: sl.sphere_exclusion(X, job.amount, metric=job.metric).labels
    strategy = sl.STRATEGIES[job.method]
    strategy = strategy() if job.method in ("random", "mdks") else strategy(metric=job.metric)
    options = {"y": target(X) if strategy.needs_y else None, "include": [0] if from_first_row else None}
    return lambda: sl.partition(X, strategy, train_size=int(job.amount), **options).train


def astartes(X: np.ndarray, job: Job) -> Call:
    from astartes.samplers import SPXY, KennardStone, SphereExclusion

    sampler = {"ks": KennardStone, "spxy": SPXY, "spheres": SphereExclusion}[job.method]
    y, options = target(X), {"metric": job.metric, "distance_cutoff": job.amount}
    return lambda: sampler(X, y, None, options)


def kennard_stone(X: np.ndarray, job: Job) -> Call:
    from kennard_stone import train_test_split

    return lambda: train_test_split(X, train_size=int(job.amount), metric=job.metric, n_jobs=-1)


def skmatter(X: np.ndarray, job: Job) -> Call:
    from skmatter.sample_selection import FPS

    return lambda: FPS(n_to_select=int(job.amount)).fit(X)


def fpsample(X: np.ndarray, job: Job) -> Call:
    from fpsample import bucket_fps_kdline_sampling

    return lambda: bucket_fps_kdline_sampling(
        X, int(job.amount), h=5 if len(X) < 30_000 else 7 if len(X) < 500_000 else 9, start_idx=0
    )


def rdkit(X: np.ndarray, job: Job) -> Call:
    from rdkit.DataStructs import CreateFromBitString
    from rdkit.SimDivFilters.rdSimDivPickers import LeaderPicker, MaxMinPicker

    prints = [CreateFromBitString((row + ord("0")).tobytes().decode()) for row in X]
    if job.method == "spheres":
        return lambda: LeaderPicker().LazyBitVectorPick(prints, len(prints), job.amount)
    return lambda: MaxMinPicker().LazyBitVectorPick(prints, len(prints), int(job.amount), seed=1)


def gram_matrix(X: np.ndarray, job: Job) -> Call:
    """What anyone would write in NumPy. It is not exact, and is no peer."""

    def select() -> list[int]:
        squares, matrix = np.einsum("ij,ij->i", X, X), X @ X.T.copy()
        matrix *= -2
        matrix += squares
        matrix += squares[:, None]
        picks = list(divmod(int(matrix.argmax()), len(X)))
        nearest = matrix[picks].min(axis=0)
        while len(picks) < job.amount:
            picks.append(int(nearest.argmax()))
            np.minimum(nearest, matrix[picks[-1]], out=nearest)
        return picks

    return select


CONTESTANTS: dict[str, Callable[[np.ndarray, Job], Call]] = {
    "splitlab": splitlab,
    "splitlab from row 0": lambda X, job: splitlab(X, job, from_first_row=True),
    "astartes": astartes,
    "kennard-stone": kennard_stone,
    "skmatter": skmatter,
    "fpsample": fpsample,
    "RDKit": rdkit,
    "NumPy": gram_matrix,
}


def main(name: str, folder: str, job: str) -> None:
    """Say "ready" once set up, then print the time and the memory that the call took beyond its input."""
    warnings.simplefilter("ignore")
    call, results = CONTESTANTS[name](np.load(Path(folder, "X.npy")), Job(*json.loads(job))), []
    print("ready", flush=True)
    before = peak_bytes(reset=True)
    time = best_time(lambda: results.__setitem__(slice(None), [call()]))
    print(json.dumps([time, peak_bytes() - before]))
    if name == "splitlab":
        np.save(Path(folder, "result.npy"), results[0])


if __name__ == "__main__":
    main(*sys.argv[1:])
