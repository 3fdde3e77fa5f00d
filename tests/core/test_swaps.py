"""Morais–Lima–Martin's swaps under constraints."""

import itertools

import numpy as np
import pytest

import splitlab as sl

X = np.random.default_rng(0).normal(size=(200, 3))


def swapped(fraction, **options):
    return sl.partition(X, sl.MoraisLimaMartin(fraction), **{"random_state": 0} | options)


def test_small_classes_together_make_all_the_swaps():
    classes = np.arange(200) % 10
    split = swapped(0.1, stratify=classes)
    assert len(split.swapped_in) == 4
    assert sorted(classes[split.swapped_in]) == sorted(classes[split.swapped_out])


def test_classes_swap_in_proportion():
    classes = np.repeat([0, 1], [150, 50])
    assert np.bincount(classes[swapped(0.5, stratify=classes).swapped_out]).tolist() == [15, 5]


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(("stratified", "include"), list(itertools.product([False, True], [None, [3, 9]])))
def test_swaps_of_uneven_groups_are_nested_and_keep_the_size(seed, stratified, include):
    groups = np.random.default_rng(seed).integers(0, 90, 200)
    options = {"groups": groups, "stratify": groups % 3 if stratified else None, "include": include}
    splits = [swapped(fraction, train_size=0.6, random_state=seed, **options) for fraction in (0, 0.1, 0.3, 0.6, 1)]
    for fewer, more in itertools.pairwise(splits):
        assert set(fewer.swapped_in) < set(more.swapped_in) and set(fewer.swapped_out) < set(more.swapped_out)
        assert abs(len(more.train) - len(splits[0].train)) <= (3 if stratified else 1)
        assert not set(groups[more.train]) & set(groups[more.test])


def test_a_few_duplicates_leave_the_sizes_exact():
    groups = np.concatenate([np.arange(180), np.arange(20)])
    size = len(swapped(0, groups=groups).train)
    assert {len(swapped(0.3, groups=groups, random_state=seed).train) for seed in range(20)} == {size}


def test_groups_too_large_to_swap_get_a_note():
    split = swapped(0.1, groups=np.arange(200) // 20)
    assert not len(split.swapped_in) and split.notes == ("Only 0 of 4 swaps were made, as groups stay whole.",)
