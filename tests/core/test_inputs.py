import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import splitlab as sl
from splitlab.splitting import resolve_sizes
from tests.shapes import shape

X = np.round(shape("gaussian", 20) * 8)
FRAME = pd.DataFrame(X, index=[f"s{row % 7}" for row in range(20)], columns=list("abcde"))


@pytest.mark.parametrize(
    "form",
    [
        FRAME,
        FRAME.astype({"a": "Int64", "b": "float32"}),
        FRAME.astype(object),
        FRAME.set_axis(pd.MultiIndex.from_product([[2, 1], range(10)])),
        X.tolist(),
        X.astype(np.int8),
        X.astype(">f8"),
        X.astype(np.float16),
        np.asfortranarray(X),
        np.repeat(X, 2, axis=1)[:, ::2],
        sparse.csr_array(X),
    ],
)
@pytest.mark.parametrize("algorithm", ["full", "lazy"])
def test_any_form_of_the_same_numbers_gives_the_same_picks(form, algorithm):
    split = sl.partition(form, sl.SPXY(algorithm=algorithm), y=FRAME["a"])
    assert split.train.tolist() == sl.partition(X, sl.SPXY(), y=X[:, 0]).train.tolist()


def with_cell(value):
    frame = FRAME.astype({"c": object if isinstance(value, str) or value is None else float})
    frame.iloc[3, 2] = value
    return frame


@pytest.mark.parametrize("strategy", ["random", "ks"])
@pytest.mark.parametrize(
    ("data", "message"),
    [
        (with_cell(np.nan), r"missing value \(NaN\) at row 3 \(index 's3'\), column 'c'"),
        (with_cell(None), "missing value .* column 'c'"),
        (with_cell(-np.inf).to_numpy(), r"infinite value \(-inf\) at row 3, column 2"),
        (with_cell("<0.01"), r"text \('<0.01'\) at row 3 .* column 'c'"),
        (with_cell(1e200), "too large"),
        ([[1, 2], [3, "x"], [5, 6]], r"text \('x'\) at row 1, column 1"),
        (np.ma.masked_equal([[1, 2], [3, 4], [5, 6]], 4), "missing value .* row 1, column 1"),
        (FRAME.assign(day=pd.Timestamp("2020-01-01")), "column 'day'"),
        (X + 1j, "no real number"),
        ([[1, 2], [3]], "differ in length"),
        (np.zeros((4, 0)), "no columns"),
        (np.zeros((4, 2, 2)), "3 dimensions"),
        ([[1, 2]], "at least 2 rows"),
        (None, "not a table"),
    ],
)
def test_bad_features_are_named(data, message, strategy):
    with pytest.raises(sl.SplitlabError, match=message):
        sl.partition(data, strategy)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "SPXY needs a target, but y is None"),
        ({"y": X[:19, 0]}, "y has 19 rows but X has 20"),
        ({"y": with_cell(np.nan)["c"]}, "y has a missing value .* row 3"),
        ({"y": with_cell("n.d.")["c"]}, r"y has text \('n.d.'\) at row 3"),
        ({"y": ["a"] * 19 + [None]}, "y has a missing value at row 19"),
        ({"y": X[:, 0], "groups": [1, 2]}, "groups has 2 rows"),
        ({"y": X[:, 0], "groups": [1] * 20}, "one group"),
        ({"y": X[:, 0], "include": [20]}, "row 20"),
        ({"y": X[:, 0], "include": ["s1"]}, "row positions"),
        ({"y": X[:, 0], "include": range(17)}, "17 rows are forced.*16"),
        ({"y": X[:, 0], "stratify": np.arange(20) / 7}, "no classes"),
        ({"y": X[:, 0], "stratify": np.arange(20) % 2, "groups": np.arange(20) // 2}, "spans classes: row 0 .* row 1"),
        ({"y": X[:, 0], "test_strategy": "ks"}, "three-way"),
        ({"y": X[:, 0], "random_state": -1}, "seed"),
    ],
)
def test_bad_targets_and_constraints_are_named(options, message):
    with pytest.raises(sl.SplitlabError, match=message):
        sl.partition(X, sl.SPXY(), **options)


@pytest.mark.parametrize(
    "make",
    [
        lambda: sl.MoraisLimaMartin(swap_frac=1.1),
        lambda: sl.MoraisLimaMartin(swap_frac=float("nan")),
        lambda: sl.KennardStone(algorithm="fast"),
        lambda: sl.MDKS(components=0),
        lambda: sl.OptiSim(subsample=0),
        lambda: sl.ClusterShuffle(radius=2),
        lambda: sl.ClusterShuffle(radius=0.2, cutoff=1),
        lambda: sl.Minkowski(0),
        lambda: sl.partition(X, "kenard"),
    ],
)
def test_bad_parameters_are_refused_at_once(make):
    with pytest.raises(sl.SplitlabError):
        make()


@pytest.mark.parametrize(
    ("count", "given", "expected"),
    [
        (506, (None, None, None), (405, 0, 101)),
        (506, (0.2, None, None), (101, 0, 405)),
        (10, (0.25, None, None), (2, 0, 8)),
        (10, (None, 3, None), (7, 0, 3)),
        (5, (0.5, 0.5, None), (3, 0, 2)),
        (10, (7, 0.3, None), (7, 0, 3)),
        (11, (0.7, 0.15, 0.15), (7, 2, 2)),
        (100, (0.6, None, 0.1), (60, 10, 30)),
        (100, (None, None, 0.1), (70, 10, 20)),
        (100, (50, None, 20), (50, 20, 30)),
        (100, (np.float32(0.8), np.float32(0.2), None), (80, 0, 20)),
    ],
)
def test_sizes(count, given, expected):
    assert resolve_sizes(count, *given) == expected


@pytest.mark.parametrize(
    "given",
    [
        (0,),
        (1.0,),
        (20,),
        (21,),
        (-1,),
        (0.01,),
        (0.99,),
        (True,),
        ("0.8",),
        (5.0,),
        (np.nan,),
        (0.5, 0.2),
        (10, 5),
        (0.9, None, 0.2),
    ],
)
def test_impossible_sizes_name_the_value(given):
    with pytest.raises(sl.SplitlabError, match=f"train_size={given[0]!r}"):
        resolve_sizes(20, *given)


def test_a_target_in_another_order_is_pointed_out():
    frame = pd.DataFrame(X)
    assert "by position" in sl.partition(frame, "spxy", y=frame[0][::-1]).notes[0]


@pytest.mark.parametrize("options", [{"include": [0]}, {"stratify": [0, 1] * 4}, {"validation_size": 2}])
@pytest.mark.parametrize("strategy", [sl.KennardStone, sl.Duplex, sl.OptiSim])
def test_a_metric_that_tells_no_rows_apart_is_refused_however_the_picks_start(strategy, options):
    with pytest.raises(sl.SplitlabError, match="all rows of X at distance 0"):
        sl.partition(np.arange(1.0, 9), strategy(metric="cosine"), **options)


@pytest.mark.parametrize("metric", [lambda a, b: a - b, lambda a: 0])
def test_a_function_that_is_no_metric_is_refused(metric):
    with pytest.raises(sl.SplitlabError, match="two rows and return one number"):
        sl.partition(np.eye(5), sl.KennardStone(metric))


@pytest.mark.parametrize("spelling", ["{}.5", "{},5", "{}"])
def test_measurements_read_as_text_do_not_pass_for_classes(spelling):
    y = pd.Series([*(spelling.format(value) for value in range(29)), "n.d."])
    with pytest.raises(sl.SplitlabError, match=r"text \('n.d.'\) at row 29"):
        sl.partition(np.eye(30), "spxy", y=y)
    assert len(sl.partition(np.eye(30), "spxy", y=y.astype("category")).train) == 24


def test_many_class_codes_as_text_are_classes():
    codes, data = np.arange(60) % 15, np.random.default_rng(0).normal(size=(60, 2))
    as_text, as_category = (sl.partition(data, "spxy", y=y) for y in (codes.astype(str), pd.Categorical(codes)))
    assert as_text.train.tolist() == as_category.train.tolist()
