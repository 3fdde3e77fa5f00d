import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform
from sklearn.datasets import load_breast_cancer, load_wine
from sklearn.decomposition import PCA

import splitlab as sl
from splitlab.distances import as_space
from tests.shapes import bits, shape


def matrix(X, metric):
    space = as_space(X, metric)
    return space.between(space.rows, space.rows)


@pytest.mark.parametrize(
    "metric", ["euclidean", "cityblock", "chebyshev", "minkowski", "cosine", "correlation", "mahalanobis", "hamming"]
)
def test_values_are_scipys(metric):
    X = np.round(shape("gaussian"), 1)
    assert matrix(X, metric) == pytest.approx(squareform(pdist(X, metric)), rel=1e-9, abs=1e-14)


@pytest.mark.parametrize("kind", [bool, np.uint8, np.int64, np.float32, float])
def test_bits_of_any_type(kind):
    X = np.vstack([bits(), np.zeros((2, 70))])
    assert matrix(X.astype(kind), "Tanimoto") == pytest.approx(squareform(pdist(X, "jaccard")), rel=1e-9)


@pytest.mark.parametrize("metric", ["cosine", "correlation", "mahalanobis", "jensenshannon"])
def test_identical_rows_are_at_exactly_zero(metric):
    X = np.abs(shape("spectra", 101))
    assert not np.diag(matrix(np.vstack([X, X]), metric), 101).any()


@pytest.mark.parametrize("load", [load_wine, load_breast_cancer])
def test_well_conditioned_data_get_the_textbook_mahalanobis_distance(load):
    X = load().data
    assert matrix(X, "mahalanobis") == pytest.approx(squareform(pdist(X, "mahalanobis")), rel=1e-6)
    assert as_space(X, "mahalanobis").notes == ()


@pytest.mark.parametrize("count", [300, 400_000])
def test_constant_and_dependent_columns_and_an_offset_change_nothing(count):
    X = np.round(shape("gaussian", count) * 64)
    padded = np.c_[X + 1e9, np.full(count, 0.1), X[:, 0] + X[:, 1]]
    rows = np.arange(50)
    assert as_space(padded, "mahalanobis").between(rows, rows) == pytest.approx(
        as_space(X, "mahalanobis").between(rows, rows)
    )


@pytest.mark.parametrize("standardize", [True, False])
def test_a_number_of_components_whitens_the_first(standardize):
    X = shape("spectra")
    scores = PCA(3, whiten=True, svd_solver="full").fit_transform(X / X.std(axis=0) if standardize else X)
    assert matrix(X, sl.Mahalanobis(3, standardize)) == pytest.approx(squareform(pdist(scores)))


def test_wide_data_keep_few_components_and_refuse_all():
    X = shape("wide")
    assert "first 10 principal components" in sl.partition(X, sl.KennardStone("mahalanobis")).notes[0]
    with pytest.raises(sl.SplitlabError, match="same Mahalanobis distance"):
        sl.partition(X, sl.MDKS("all"), y=X[:, 0])
    with pytest.raises(sl.SplitlabError, match="at most 38"):
        sl.partition(X, sl.MDKS(39), y=X[:, 0])


def test_tecator_keeps_four_components(real_files):
    X = sl.read_table(real_files / "tecator.csv").X
    assert "first 4 principal components" in as_space(X, "mahalanobis").notes[0]


@pytest.mark.parametrize("algorithm", ["full", "lazy"])
@pytest.mark.parametrize(
    ("X", "metric", "message"),
    [
        ([[1, 2], [0, 0], [3, 1]], "cosine", "row 1 .*all zero"),
        ([[1, 2, 4], [3, 1, 0], [0.1, 0.1, 0.1]], "correlation", "row 2 .*all the same"),
        ([[1, 0], [0, 2.5], [1, 1]], "jaccard", "2.5 at row 1, column 1"),
        ([[0.1, 0.3], [0.2, 0.6], [0.7, 2.1]], "cosine", "distance 0 although they differ"),
        ([[1], [2], [3]], lambda a, b: 0, "distance 0 although they differ"),
        ([[1], [2], [3]], lambda a, b: np.nan, "gives nan between row 0 and row 1"),
        ([[0, 1, 2], [1, 0, 2]], "precomputed", "square"),
        ([[0, 1, 2], [1, 0, 2], [2, 5, 0]], "precomputed", "not symmetric"),
        ([[1, 0.5, 0], [0.5, 1, 0], [0, 0, 1]], "precomputed", "not similarities"),
        ([[1], [2], [3]], "euclidian", "no metric 'euclidian'"),
    ],
)
def test_refusals(X, metric, message, algorithm):
    with pytest.raises(sl.SplitlabError, match=message):
        sl.partition(X, sl.KennardStone(metric, algorithm), train_size=1)
