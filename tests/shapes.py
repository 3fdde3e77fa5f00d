"""Data that break careless implementations."""

import numpy as np


def _spectra(generator, count):
    axis = np.linspace(0, 1, 120)
    bands = np.exp(-(((axis - generator.random((6, 1))) / 0.1) ** 2))
    return generator.lognormal(size=(count, 6)) @ bands + generator.normal(0, 1e-3, (count, 120))


def _outlier(generator, count):
    X = generator.normal(size=(count, 12))
    X[count // 3] = 1e12
    return X


SHAPES = {
    "gaussian": lambda generator, count: generator.normal(size=(count, 5)),
    "rounded": lambda generator, count: np.round(generator.normal(size=(count, 3)), 1) / 0.37 + 20,
    "grid": lambda generator, count: generator.integers(1, 5, (count, 3)) + np.array([0, 4, 8]),
    "duplicates": lambda generator, count: generator.normal(size=(9, 20))[generator.integers(0, 9, count)],
    "constant column": lambda generator, count: np.c_[generator.normal(size=(count, 3)), np.full(count, 0.1)],
    "offset": lambda generator, count: generator.normal(size=(count, 10)) + 1e9,
    "outlier": _outlier,
    "wide": lambda generator, count: generator.normal(size=(min(count, 40), 300)),
    "tight clusters": lambda generator, count: (
        generator.normal(size=(3, 16))[generator.integers(0, 3, count)] + generator.normal(0, 1e-9, (count, 16))
    ),
    "tiny": lambda generator, count: generator.normal(size=(count, 4)) * 1e-60,
    "huge": lambda generator, count: generator.standard_cauchy((count, 4)) * 1e60,
    "sorted": lambda generator, count: np.sort(generator.random((count, 3)), axis=0),
    "spectra": _spectra,
}


def shape(name, count=150, seed=0):
    return SHAPES[name](np.random.default_rng(seed), count)


def bits(count=150, width=70, seed=0, density=0.15):
    generator = np.random.default_rng(seed)
    families = generator.random((12, width)) < density
    return (families[generator.integers(0, 12, count)] ^ (generator.random((count, width)) < 0.03)).astype(np.uint8)
