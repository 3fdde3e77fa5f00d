"""Every feature of the library, at three sizes."""

import gzip
import io
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

import numpy as np

import splitlab as sl
from benchmarks import datasets
from benchmarks.measuring import best_time, heading, row, seconds
from benchmarks.tables import SIZES, WIDTH, spectra_table
from splitlab import diagnostics
from splitlab.distances import METRICS
from splitlab.workflow.spreadsheets import table_bytes

Work = tuple[str, Callable[[], Any]]


def run(options: Namespace) -> None:
    sl.warm_up()
    heading(f"Spectra of {WIDTH} columns, 20% selected", *(f"{count:,} rows" for count in SIZES))
    for works in zip(*map(_works, SIZES), strict=True):
        if options.only in (name := works[0][0]):
            if name.startswith("Read"):
                works = tuple((name, partial(sl.read_table, make())) for _, make in works)
            row(name, *(seconds(best_time(work, budget=0.5, most=3)) for _, work in works))


def _works(count: int) -> Iterator[Work]:
    X = datasets.spectra(count, WIDTH)
    y, groups = datasets.target(X), np.arange(count) // 3
    pick = partial(sl.partition, X, y=y, train_size=0.2, random_state=0)
    for name, strategy in sl.STRATEGIES.items():
        yield strategy.label, partial(pick, name, groups=groups if strategy.needs_groups else None)
    prints = cache(lambda: datasets.bits(count, 2048))
    for metric in list(METRICS)[1:]:
        if metric in ("hamming", "jaccard"):
            yield (
                f"KS, {metric} on 2,048 bits",
                lambda metric=metric: sl.partition(prints(), sl.KennardStone(metric), train_size=0.2),
            )
        else:
            yield f"KS, {metric}", partial(pick, sl.KennardStone(sl.Minkowski(3) if metric == "minkowski" else metric))
    constraints = {"groups": groups, "stratify": groups % 5, "include": range(count // 10), "validation_size": 0.2}
    for name, value in constraints.items():
        yield f"KS with {name}", partial(pick, "ks", **{name: value})
    yield "KennardStoneKFold", lambda: list(sl.KennardStoneKFold().split(X))
    yield "ClusterKFold", lambda: list(sl.ClusterKFold().split(X))
    for order in ("rows", "random", "density", "maximin"):
        yield f"Sphere exclusion, {order} order, radius 0.05", partial(sl.sphere_exclusion, X, 0.05, order=order)
    yield "Connected groups, radius 0.05", partial(sl.sphere_exclusion, X, 0.05, connected=True)
    yield "radius_sweep", partial(sl.radius_sweep, X)
    yield "tune_radius to 10", partial(sl.tune_radius, X, 10)
    yield "order_dependence", partial(sl.order_dependence, X, 0.05)
    splits = {"KS": pick("ks")}
    yield "coverage", lambda: sl.coverage(X, splits["KS"]).covering_radius
    yield "benchmark_geometry", partial(diagnostics.benchmark_geometry, X, splits)
    yield "covering_curves", partial(diagnostics.covering_curves, X, splits)
    yield "outliers", partial(diagnostics.outliers, X)
    yield "evaluate", partial(sl.evaluate, X, y, splits)
    yield "learning_curves", partial(diagnostics.learning_curves, X, y, {"KS": "ks"})
    yield from _files(count)


def _files(count: int) -> Iterator[Work]:
    """For a reader, the work is to make the file; reading that is what is timed."""
    table = spectra_table(count)

    def npy() -> bytes:
        np.save(buffer := io.BytesIO(), table.iloc[:, 1:].to_numpy())
        return buffer.getvalue()

    csv, xlsx = (cache(partial(table_bytes, table, kind)) for kind in ("csv", "xlsx"))
    yield "Export CSV", partial(table_bytes, table, "csv")
    yield "Export xlsx", lambda: (xlsx.cache_clear(), xlsx())
    yield "Read CSV", csv
    yield "Read gzip", lambda: gzip.compress(csv(), 1)
    yield "Read xlsx", xlsx
    yield "Read Parquet", table.to_parquet
    yield "Read npy", npy
