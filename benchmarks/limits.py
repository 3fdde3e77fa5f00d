"""Memory, growth with the rows, the cost of a sweep, and reading."""

import tempfile
from argparse import Namespace
from pathlib import Path

import numpy as np
import pandas as pd

import splitlab as sl
from benchmarks import datasets
from benchmarks.contestants import Job
from benchmarks.measuring import best_time, heading, megabytes, row, seconds
from benchmarks.racing import timed
from splitlab.workflow.spreadsheets import table_bytes


def run(options: Namespace) -> None:
    sl.warm_up()
    for part in (memory, growth, sweep, reading):
        if options.only in part.__name__:
            part()
            print()


def memory() -> None:
    heading("100,000 × 700 spectra (560 MB), 10% selected", "Time", "Memory beyond the input")
    jobs = [Job(name, 10_000) for name in ("random", "ks", "spxy", "mdks", "mlm")]
    jobs += [Job("ks", 10_000, metric) for metric in ("cityblock", "chebyshev", "correlation")]
    with tempfile.TemporaryDirectory() as folder:
        np.save(Path(folder, "X.npy"), datasets.spectra(100_000, 700))
        for job in jobs:
            found = timed("splitlab", folder, job, 600)
            metric = "" if job.metric == "euclidean" else f", {job.metric}"
            row(sl.STRATEGIES[job.method].label + metric, seconds(found.time), megabytes(found.memory))


def growth() -> None:
    heading("1,000 picks", "10,000 rows", "100,000 rows", "Factor", "Farthest pair, 10,000", "Farthest pair, 100,000")
    for make, width in (
        (datasets.spectra, 700),
        (datasets.gaussian, 50),
        (datasets.blobs, 8),
        (datasets.embeddings, 384),
    ):
        picks, pairs = [], []
        for X in (make(10_000, width), make(100_000, width)):
            picks.append(best_time(lambda X=X: sl.partition(X, "ks", train_size=1000, include=[0])))
            space = sl.Study(X).space()
            pairs.append(best_time(lambda space=space: space.scan.farthest_pair(space.rows)))
        row(
            f"{make.__name__}, {width} columns",
            *map(seconds, picks),
            f"{picks[1] / picks[0]:.1f}",
            *map(seconds, pairs),
        )


def sweep() -> None:
    heading("Radius sweep", "50 radii", "One clustering at the smallest", "Factor")
    cases = {
        "spectra 825 × 700": (datasets.spectra(825, 700), "euclidean"),
        "spectra 8,000 × 200": (datasets.spectra(8_000, 200), "euclidean"),
        "blobs 100,000 × 8": (datasets.blobs(100_000, 8), "euclidean"),
        "bits 20,000 × 2,048": (datasets.bits(20_000, 2048), "jaccard"),
    }
    for name, (X, metric) in cases.items():
        smallest = sl.radius_sweep(X, metric=metric)["radius"].min()
        many = best_time(lambda X=X, metric=metric: sl.radius_sweep(X, metric=metric))
        one = best_time(lambda X=X, metric=metric, radius=smallest: sl.sphere_exclusion(X, radius, metric=metric))
        row(name, seconds(many), seconds(one), f"{many / one:.1f}")


def reading() -> None:
    heading("Clean CSV", "read_table", "pandas.read_csv", "Factor")
    for count, width in ((1_000_000, 22), (32_000, 700), (1_100, 20_000)):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "table.csv")
            frame = pd.DataFrame(datasets.spectra(count, width).round(6), columns=map(str, range(1000, 1000 + width)))
            path.write_bytes(table_bytes(frame, "csv"))
            ours, theirs = (
                best_time(lambda read=read, path=path: read(path), budget=4) for read in (sl.read_table, pd.read_csv)
            )
            row(
                f"{count:,} × {width:,} ({megabytes(path.stat().st_size)})",
                seconds(ours),
                seconds(theirs),
                f"{ours / theirs:.1f}",
            )
