import pickle
import subprocess
import sys

import numpy as np
import pytest
from sklearn.base import clone

from splitlab.data import Preparation, baseline_share, load_sample, prepare, prepared_spectra, read_table, usable
from splitlab.errors import SplitlabError

TECATOR = usable(load_sample("tecator"))
X = TECATOR.X.to_numpy()


def multiplicative_correction(spectra):
    fits = [np.polyfit(spectra.mean(axis=0), spectrum, 1) for spectrum in spectra]
    return [(spectrum - offset) / slope for spectrum, (slope, offset) in zip(spectra, fits, strict=True)]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, X),
        ({"wavelength_range": (850, 855)}, X[:, :3]),
        ({"scatter": "snv"}, [(row - row.mean()) / row.std(ddof=1) for row in X]),
        ({"scatter": "msc"}, multiplicative_correction(X)),
        ({"scaling": "standard"}, (X - X.mean(axis=0)) / X.std(axis=0)),
        ({"scaling": "pareto"}, (X - X.mean(axis=0)) / np.sqrt(X.std(axis=0))),
        ({"scaling": "minmax"}, (X - X.min(axis=0)) / np.ptp(X, axis=0)),
        ({"scaling": "robust"}, (X - np.median(X, axis=0)) / np.ptp(np.percentile(X, [25, 75], axis=0), axis=0)),
    ],
)
def test_steps_follow_their_definitions(settings, expected):
    np.testing.assert_allclose(prepare(TECATOR, Preparation(**settings)), expected, atol=1e-10)


def test_the_derivative_of_a_parabola_is_exact_on_a_plain_array():
    points = np.arange(15.0)
    found = Preparation(window=5, derivative=1).pipeline().fit_transform([points**2])
    np.testing.assert_allclose(found, [2 * points], atol=1e-10)


def test_a_pipeline_clones_pickles_and_leaves_its_input_alone():
    preparation = Preparation(
        impute=True, wavelength_range=(900, 1000), scatter="msc", derivative=2, scaling="pareto", pca=3
    )
    given = X.copy()
    pipeline = pickle.loads(pickle.dumps(clone(preparation.pipeline(TECATOR)).fit(given)))
    np.testing.assert_allclose(pipeline.transform(given), prepare(TECATOR, preparation), atol=1e-10)
    np.testing.assert_array_equal(given, X)
    wavelengths, spectra = prepared_spectra(TECATOR, preparation)
    assert spectra.shape == (215, len(wavelengths)) == (215, 50)


def test_copies_of_a_spectrum_stay_identical():
    prepared = prepare(TECATOR, Preparation(scatter="msc", window=7, pca=0.999))
    assert len(np.unique(prepared, axis=0)) == len(np.unique(X, axis=0))


def test_medians_fill_gaps():
    samples = usable(read_table(b"a,b\n1,5\n,6\n2,7\n9,8\n"), impute=True)
    assert prepare(samples, Preparation(impute=True, scaling="none"))[:, 0].tolist() == [1, 2, 2, 9]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"scatter": "snv"}, 'sample "blank", whose spectrum is flat'),
        ({"scatter": "msc"}, 'sample "blank"'),
        ({"window": 5}, "wider than the 3 columns"),
        ({"window": 4}, "odd number"),
        ({"derivative": 3}, "polynomial order"),
        ({"pca": 3}, "at most 2"),
        ({"pca": 1.5}, "share such as"),
        ({"wavelength_range": (1, 2)}, "needs spectra"),
    ],
)
def test_impossible_preparations_are_refused(settings, message):
    with pytest.raises(SplitlabError, match=message):
        prepare(usable(read_table(b"id,a,b,c\ns,1,2,4\nblank,0.1,0.1,0.1\n")), Preparation(**settings))


def test_the_baseline_dominates_raw_spectra_but_not_corrected_ones():
    assert baseline_share(X) > 0.95
    assert baseline_share(prepare(TECATOR, Preparation(scatter="snv"))) == 0


def test_spectra_are_read_and_left_unprepared_without_the_heavy_libraries():
    program = (
        "import sys; from splitlab.data import *; prepare(usable(load_sample('tecator')));"
        "print({'sklearn', 'scipy', 'rdkit'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"
