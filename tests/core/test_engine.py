import os
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest

import splitlab as sl
from splitlab.distances import as_space
from splitlab.engine import first_twins, rounded
from splitlab.engine.compiled.scan import CompiledScan
from tests import reference
from tests.shapes import SHAPES, bits, shape


def run(code, **environment):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, env=os.environ | environment)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_the_tie_rule_keeps_36_bits():
    values = np.random.default_rng(0).lognormal(0, 30, 2000)
    assert np.array_equal(rounded(values), reference.to_36_bits(values))
    assert rounded(0.1 + 0.2) == rounded(0.3) != rounded(0.3 + 1e-10)


@pytest.mark.parametrize("metric", ["euclidean", "cityblock", sl.Minkowski(3)])
def test_kernels_round_every_distance_as_scipy_does(metric):
    """Of this many distances, dozens lie so near a rounding boundary that the order of adding matters."""
    space = as_space(np.random.default_rng(0).normal(size=(3000, 400)), metric, "lazy")
    for source in range(12 if isinstance(metric, str) else 2):
        rows = space.rows[source + 1 :]
        assert np.array_equal(space.nearest(rows, [source]), space.between([source], rows)[0])


@pytest.mark.parametrize("name", SHAPES)
def test_nearest_other_source(name):
    X = shape(name, 400)
    D, sources = reference.to_36_bits(reference.distances(X)), np.arange(0, len(X), 3)
    np.fill_diagonal(D, np.inf)
    for algorithm in ("full", "lazy"):
        assert np.array_equal(
            as_space(X, algorithm=algorithm).nearest(range(len(X)), sources), D[:, sources].min(axis=1)
        )


@pytest.mark.parametrize("width", [2, 20])
def test_the_farthest_pair_among_masses_of_ties(width):
    X = np.random.default_rng(0).integers(0, 2, (30_000, 2)).repeat(width // 2, axis=1)
    assert as_space(X, algorithm="lazy").farthest_pair() == (0, (X[0] != X).all(axis=1).argmax())
    assert as_space(X * 0, algorithm="lazy").farthest_pair() == (0, 1)


def test_first_twins():
    assert first_twins(np.array([[0.0, 1], [1, 0], [-0.0, 1], [1, 0], [2, 2]])).tolist() == [0, 1, 0, 1, 4]


def test_memory_is_linear_in_the_rows():
    X = shape("spectra", 20_000)
    sl.warm_up()
    tracemalloc.start()
    sl.partition(X, sl.SPXY(), y=X[:, 0], train_size=0.1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * X.nbytes


def test_the_full_algorithm_refuses_a_matrix_that_is_too_large():
    with pytest.raises(sl.SplitlabError, match=r"15,000 rows.*lazy"):
        sl.partition(np.arange(15_001.0), sl.KennardStone(algorithm="full"))


def test_a_study_repeats_no_search_and_no_pick(monkeypatch):
    from splitlab.engine.compiled.frontier import CompiledFrontier

    calls = []
    search, take = CompiledScan.farthest_pair, CompiledFrontier.take
    monkeypatch.setattr(CompiledScan, "farthest_pair", lambda *given: calls.append("pair") or search(*given))
    monkeypatch.setattr(CompiledFrontier, "take", lambda *given: calls.append(given[1]) or take(*given))
    X = shape("gaussian", 500)
    study = sl.Study(X)
    for size in (100, 50, 300, 200):
        sl.partition(study, sl.MoraisLimaMartin(size / 1000, algorithm="lazy"), train_size=size, random_state=size)
    longest = sl.partition(study, sl.KennardStone(algorithm="lazy"), train_size=300)
    assert calls == ["pair", 98, 200]
    assert longest.train.tolist() == reference.kennard_stone(reference.distances(X), 300)


def test_interrupted_work_resumes_correctly():
    X, strategy = shape("gaussian", 3000), sl.KennardStone(algorithm="lazy")
    study = sl.Study(X)

    def interrupt(done, total):
        if done > 1000:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        sl.partition(study, strategy, progress=interrupt)
    reports = []
    resumed = sl.partition(study, strategy, progress=lambda *report: reports.append(report))
    assert np.array_equal(resumed.train, sl.partition(X, strategy).train)
    assert reports == sorted(reports) and reports[-1] == (2400, 2400)


def test_importing_and_a_small_split_load_nothing_heavy():
    code = """
import sys, splitlab as sl
heavy = lambda: sorted({"numba", "plotly", "streamlit", "sklearn"} & set(sys.modules))
print(heavy(), sl.partition([[0], [1], [3], [10]], sl.MDKS(), y=[1, 2, 3, 4]).sizes.train, heavy())"""
    assert run(code) == "[] 3 []"


def test_eight_threads_at_once_under_the_workqueue_layer():
    code = """
from concurrent.futures import ThreadPoolExecutor
import numpy as np, splitlab as sl
X = np.random.default_rng(0).normal(size=(6000, 30))
shared = sl.Study(X)
pick = lambda n: sl.partition(shared if n % 2 else X, sl.KennardStone(algorithm="lazy"), train_size=500 + 100 * n).train
with ThreadPoolExecutor(8) as pool:
    found = list(pool.map(pick, range(16)))
expected = sl.partition(X, sl.KennardStone(algorithm="full"), train_size=2000).train
print(all(np.array_equal(each, expected[:len(each)]) for each in found))"""
    assert run(code, NUMBA_THREADING_LAYER="workqueue") == "True"


@pytest.mark.parametrize("name", SHAPES)
def test_the_closest_source_is_the_first_of_equals(name):
    X = shape(name, 400)
    rows, sources = np.arange(0, len(X), 2), np.arange(1, len(X), 2)[::-1].copy()
    expected = sources[reference.to_36_bits(reference.distances(X))[np.ix_(rows, sources)].argmin(axis=1)]
    for algorithm in ("full", "lazy"):
        assert np.array_equal(as_space(X, algorithm=algorithm).scan.closest(rows, sources), expected)


@pytest.mark.parametrize("metric", ["euclidean", "jaccard"])
def test_sweeping_and_repacking_the_tiles_change_no_pick(metric):
    X = np.round(np.random.default_rng(0).normal(size=(5000, 90)), 1) if metric == "euclidean" else bits(5000, 3000)
    options = {"train_size": 0.9, "groups": np.arange(5000) % 4500}
    full, lazy = (sl.partition(X, sl.KennardStone(metric, each), **options) for each in ("full", "lazy"))
    assert np.array_equal(full.train, lazy.train)
    assert np.array_equal(full.pick_distances, lazy.pick_distances, equal_nan=True)


def test_kmeans_on_large_data_is_closer_to_the_rest_than_random_and_copes_with_duplicates():
    X = shape("spectra", 5000)
    typical, random = (sl.partition(X, name, train_size=600, random_state=0) for name in ("kmeans", "random"))
    assert sl.coverage(X, typical).mean_distance < 0.93 * sl.coverage(X, random).mean_distance
    train = sl.partition(X[np.arange(5000) % 40], "kmeans", train_size=600, random_state=0).train
    assert len(set(train)) == 600 and len(set(train % 40)) == 40
