"""What every registered strategy promises, under every combination of constraints; then each one's own traits."""

import itertools
import pickle

import numpy as np
import pytest

import splitlab as sl
from tests import reference
from tests.shapes import shape

GENERATOR = np.random.default_rng(3)
CLASSES = np.repeat([0, 1, 2], [60, 42, 18])
X = np.round(GENERATOR.normal(size=(120, 3)), 1) + 30 * CLASSES[:, None]
Y = np.round(X[:, 0] + GENERATOR.normal(size=120), 1)
GROUPS = np.repeat(np.arange(60), [1, 2, 3] * 20)
OPTIONS = {"groups": GROUPS, "stratify": CLASSES, "include": [77, 5, 110], "validation_size": 0.2}
COMBINATIONS = [names for count in range(5) for names in itertools.combinations(OPTIONS, count)]


def split_with(name, names, **more):
    options = {key: OPTIONS[key] for key in names} | more
    if sl.STRATEGIES[name].needs_groups:
        options.setdefault("groups", np.arange(120))
    strategy = sl.ClusterShuffle(radius=0.005) if name == "cluster" else name
    return sl.partition(X, strategy, y=Y, **{"random_state": 1} | options)


@pytest.mark.parametrize("train_size", [0.3, 0.6])
@pytest.mark.parametrize("names", COMBINATIONS, ids="+".join)
@pytest.mark.parametrize("name", sl.STRATEGIES)
def test_shared_properties(name, names, train_size):
    before = X.copy(), Y.copy(), GROUPS.copy()
    split = split_with(name, names, train_size=train_size)
    assert sorted(np.concatenate([split.train, split.validation, split.test])) == list(range(120))
    assert all(map(np.array_equal, before, (X, Y, GROUPS)))
    assert len(split.pick_distances) == len(split.train)
    assert np.array_equal(split.train, split_with(name, names, train_size=train_size).train)
    assert np.array_equal(split.train, pickle.loads(pickle.dumps(split)).train)
    units = [GROUPS] * ("groups" in names) + ([split.clusters.labels] if split.clusters else [])
    for codes in units:
        assert all(len(set(split.labels[codes == code])) == 1 for code in set(codes))
    assert np.abs(np.subtract(split.sizes, split.requested)).max() <= (8 if units else 0)
    assert (split.sizes != split.requested) == any("asked" in note for note in split.notes)
    if "include" in names:
        assert split.train[:3].tolist() == OPTIONS["include"]
    if "stratify" in names:
        for rows, asked in zip((split.train, split.validation, split.test), split.requested, strict=True):
            shares = np.bincount(CLASSES) / 120 * asked
            assert np.abs(np.bincount(CLASSES[rows], minlength=3) - shares).max() < (6 if units else 1.5)
    baseline = sl.partition(X, sl.Random(), **split.baseline_arguments())
    assert baseline.requested.train == len(split.train)


@pytest.mark.parametrize("name", sl.STRATEGIES)
def test_awkward_tables_give_a_split_or_a_refusal(name):
    generator, made = np.random.default_rng(0), 0
    for _ in range(150):
        count = int(generator.integers(2, 12))
        groups = generator.integers(0, 5, count)
        options = {"groups": groups, "stratify": groups % 2, "include": [0], "validation_size": 1}
        options = {key: value for key, value in options.items() if generator.random() < 0.4}
        data = generator.integers(0, 3, (count, 2))
        try:
            split = sl.partition(
                data, name, y=data[:, 0], train_size=int(generator.integers(1, count)), random_state=0, **options
            )
        except sl.SplitlabError:
            continue
        made += 1
        assert sorted(np.concatenate([split.train, split.validation, split.test])) == list(range(count))
        assert len(split.train) and len(split.test) and bool(len(split.validation)) == ("validation_size" in options)
        assert "include" not in options or split.train[0] == 0
        assert "groups" not in options or all(len(set(split.labels[groups == code])) == 1 for code in groups)
    assert made > 20


@pytest.mark.parametrize("name", sl.STRATEGIES)
def test_ninety_and_ten_give_eighteen_and_two(name):
    classes = np.repeat(["a", "b"], [90, 10])
    strategy = sl.ClusterShuffle(radius=0) if name == "cluster" else name
    data = shape("gaussian", 100)
    split = sl.partition(
        data, strategy, y=data[:, 0], test_size=0.2, stratify=classes, groups=range(100), random_state=0
    )
    assert sorted(classes[split.test]) == ["a"] * 18 + ["b"] * 2


def test_a_class_of_one_row_goes_to_train():
    split = sl.partition(X[:21], "random", train_size=4, stratify=[0] * 20 + [1], random_state=0)
    assert 20 in split.train and len(split.train) == 4
    assert "no row of class '1'" in split.notes[0]


def test_stratified_picks_use_the_space_of_all_rows():
    D = reference.joint(reference.distances(X), reference.distances(Y))
    train = sl.partition(X, "spxy", y=Y, train_size=0.5, stratify=CLASSES).train
    assert (train[CLASSES[train] == 1] - 60).tolist() == reference.kennard_stone(D[60:102, 60:102], 21)


def test_a_three_way_split_shares_its_random_test_set():
    ks, spxy = (sl.partition(X, name, y=Y, validation_size=0.2, random_state=4) for name in ("ks", "spxy"))
    assert np.array_equal(ks.test, spxy.test) and ks.test_strategy == sl.Random()
    pool = np.setdiff1d(range(120), ks.test)
    assert ks.train.tolist() == pool[reference.kennard_stone(reference.distances(X[pool]), 72)].tolist()


def test_a_drawn_seed_is_kept():
    first = sl.partition(X, sl.Random())
    assert np.array_equal(first.train, sl.partition(X, sl.Random(), random_state=first.random_state).train)


def test_swaps_are_counted_nested_and_last():
    ks, earlier = sl.partition(X, "ks", train_size=0.3), None
    for fraction in (0, 0.1, 0.5, 1):
        split = sl.partition(X, sl.MoraisLimaMartin(fraction), train_size=0.3, random_state=7)
        swaps = round(fraction * 36)
        assert len(split.swapped_in) == len(split.swapped_out) == swaps == np.isnan(split.pick_distances).sum()
        assert (
            split.train.tolist()
            == [row for row in ks.train if row not in split.swapped_out] + split.swapped_in.tolist()
        )
        if earlier:
            assert set(earlier.swapped_in) <= set(split.swapped_in) and set(earlier.swapped_out) <= set(
                split.swapped_out
            )
        earlier = split


def test_forced_rows_cap_the_swaps():
    split = sl.partition(X, sl.MoraisLimaMartin(1), train_size=10, include=range(7), random_state=0)
    assert len(split.swapped_out) == 3 and "Only 3 of 10" in split.notes[0]


def test_optisim_spans_random_to_maximin():
    data = shape("gaussian")
    split = sl.partition(data, sl.OptiSim(subsample=150), train_size=30, random_state=0)
    assert split.train.tolist() == reference.kennard_stone(reference.distances(data), 30, split.train[:1])
    full, lazy = (sl.partition(data, sl.OptiSim(3, 0.2, algorithm=each), random_state=0) for each in ("full", "lazy"))
    assert np.array_equal(full.train, lazy.train) and "filled up by maximin" in full.notes[0]
    assert full.pick_distances[1:20].min() > 0.2 * reference.distances(data).max()


@pytest.mark.parametrize(("size", "cohort"), [(3, "train"), (117, "test")])
def test_kmeans_gives_the_smaller_cohort_the_middle_of_each_cluster(size, cohort):
    middles = [
        np.where(code == CLASSES, np.linalg.norm(X - X[code == CLASSES].mean(axis=0), axis=1), np.inf).argmin()
        for code in range(3)
    ]
    assert sorted(getattr(sl.partition(X, "kmeans", train_size=size, random_state=0), cohort)) == middles


def test_sorted_target_takes_even_ranks_and_keeps_the_extremes():
    y = np.random.default_rng(0).permutation(22)
    assert sorted(y[sl.partition(X[:22], "sorted", y=y, test_size=4).test]) == [3, 8, 13, 18]
    assert sorted(y[sl.partition(X[:22], "sorted", y=y, train_size=2).train]) == [0, 21]


def test_group_shuffle_counts_rows_not_groups():
    groups = np.repeat(np.arange(21), [100] + [1] * 20)
    for seed in range(10):
        assert len(sl.partition(X, "group", groups=groups, train_size=15, random_state=seed).train) == 15


def test_classes_make_up_for_each_others_rounding_to_whole_groups():
    split = sl.partition(X[:30], "ks", train_size=10, groups=np.arange(30) // 2, stratify=np.arange(30) // 10)
    assert len(split.train) == 10
