"""The main table."""

from argparse import Namespace
from functools import partial

import numpy as np

from benchmarks.contestants import Job
from benchmarks.datasets import bits, blobs, gaussian, spectra
from benchmarks.racing import Case, race


def run(options: Namespace) -> None:
    def soil() -> np.ndarray:
        import splitlab as sl

        return np.ascontiguousarray(sl.read_table(options.soil).X) if options.soil else spectra(825, 700)

    general = ("kennard-stone", "skmatter", "astartes", "NumPy")
    narrow = ("skmatter", "kennard-stone", "astartes", "NumPy")
    middling, prints = partial(spectra, 8_000, 200), partial(bits, 20_000, 2048)
    cases = [
        Case(f"KS, {'soil ' * bool(options.soil)}spectra 825 × 700, 80%", soil, Job("ks", 660), general, "5×"),
        Case("KS, spectra 10,000 × 700, 80%", partial(spectra, 10_000, 700), Job("ks", 8_000), general, "100×"),
        Case("KS, spectra 20,000 × 700, 20%", partial(spectra, 20_000, 700), Job("ks", 4_000), general, "200×"),
        Case("KS, Gaussian 20,000 × 50, 80%", partial(gaussian, 20_000, 50), Job("ks", 16_000), narrow, "25×"),
        Case(
            "KS, blobs 100,000 × 8, 10,000 picks",
            partial(blobs, 100_000, 8),
            Job("ks", 10_000),
            ("fpsample", "skmatter"),
            "3×",
        ),
        Case(
            "KS, blobs 1,000,000 × 3, 10,000 picks",
            partial(blobs, 1_000_000, 3),
            Job("ks", 10_000),
            ("fpsample",),
            "2×",
        ),
        Case("SPXY, spectra 8,000 × 200, 80%", middling, Job("spxy", 6_400), ("astartes",), "40×"),
        Case(
            "KS cityblock, the same spectra",
            middling,
            Job("ks", 6_400, "cityblock"),
            ("astartes", "kennard-stone"),
            "10×",
        ),
        Case("Sphere exclusion, the same spectra, radius 0.25", middling, Job("spheres", 0.25), ("astartes",), "50×"),
        Case("KS Tanimoto, 20,000 × 2,048 bits, 10%", prints, Job("ks", 2_000, "jaccard"), ("RDKit",), "2×"),
        Case("KS Tanimoto, the same bits, 80%", prints, Job("ks", 16_000, "jaccard"), ("RDKit",), "5×"),
        Case("Sphere exclusion, the same bits, radius 0.65", prints, Job("spheres", 0.65, "jaccard"), ("RDKit",), "2×"),
    ]
    race(cases, options)
