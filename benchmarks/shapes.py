"""Shapes of data on which bounds help least."""

from argparse import Namespace
from functools import partial

from benchmarks import datasets
from benchmarks.contestants import Job
from benchmarks.racing import Case, race

_SHAPES = {
    "Unit embeddings": (datasets.embeddings, 20_000, 384),
    "Heavy tails": (datasets.heavy_tails, 20_000, 20),
    "Each row 50 times": (datasets.duplicates, 20_000, 20),
    "Integer grid": (datasets.grid, 20_000, 4),
    "Sorted by a column": (datasets.sorted_rows, 20_000, 8),
    "Wide spectra": (datasets.spectra, 200, 20_000),
    "Wide Gaussian": (datasets.gaussian, 200, 20_000),
}


def run(options: Namespace) -> None:
    cases = []
    for name, (make, count, width) in _SHAPES.items():
        peers = ("fpsample",) * (width <= 8) + ("skmatter", "kennard-stone", "astartes")
        cases.append(
            Case(f"{name}, {count:,} × {width:,}, 20%", partial(make, count, width), Job("ks", count // 5), peers)
        )
    race(cases, options)
