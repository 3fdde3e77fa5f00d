"""Seeded data of the shapes that users bring."""

import numpy as np


def spectra(count: int, width: int) -> np.ndarray:
    """25 Gaussian bands with log-normal weights that decay by 0.8; random gain, offset and slope; noise 1e-3."""
    generator, axis = np.random.default_rng(1), np.linspace(0, 1, width)
    bands = np.exp(-0.5 * ((axis - generator.random((25, 1))) / generator.uniform(0.01, 0.08, (25, 1))) ** 2)
    weights = generator.lognormal(0, 0.5, (count, 25)) * 0.8 ** np.arange(25) * generator.normal(1, 0.1, (count, 1))
    values = np.hstack([weights, generator.normal(0, 0.1, (count, 2))]) @ np.vstack([bands, np.ones(width), axis])
    values += generator.normal(0, 1e-3, values.shape)
    return values


def gaussian(count: int, width: int) -> np.ndarray:
    return np.random.default_rng(2).normal(size=(count, width))


def blobs(count: int, width: int) -> np.ndarray:
    """12 Gaussians of unequal size and spread."""
    generator = np.random.default_rng(3)
    which = generator.choice(12, count, p=generator.dirichlet(np.full(12, 2.0)))
    centres, spreads = generator.normal(0, 5, (12, width)), generator.uniform(0.3, 1.5, (12, 1))
    return centres[which] + spreads[which] * generator.normal(size=(count, width))


def bits(count: int, width: int) -> np.ndarray:
    """1,500 families of 35 shared bits, and 20 more in each row."""
    generator, values = np.random.default_rng(4), np.zeros((count, width), np.uint8)
    shared = generator.integers(0, width, (1500, 35))[generator.integers(0, 1500, count)]
    np.put_along_axis(values, np.hstack([shared, generator.integers(0, width, (count, 20))]), 1, axis=1)
    return values


def embeddings(count: int, width: int) -> np.ndarray:
    """Rows of unit length, on which a bound through the centre rules nothing out."""
    values = gaussian(count, width)
    return values / np.linalg.norm(values, axis=1, keepdims=True)


def heavy_tails(count: int, width: int) -> np.ndarray:
    return np.random.default_rng(5).standard_cauchy((count, width))


def duplicates(count: int, width: int) -> np.ndarray:
    return gaussian(count // 50, width)[np.random.default_rng(6).integers(0, count // 50, count)]


def grid(count: int, width: int) -> np.ndarray:
    return np.random.default_rng(7).integers(0, 10, (count, width)).astype(float)


def sorted_rows(count: int, width: int) -> np.ndarray:
    values = gaussian(count, width) * 0.7 ** np.arange(width)
    return values[values[:, 0].argsort()]


def target(values: np.ndarray) -> np.ndarray:
    """A noisy linear response."""
    generator = np.random.default_rng(8)
    response = values @ generator.normal(size=values.shape[1])
    return response + generator.normal(0, 0.1 * response.std(), len(values))
