"""Writes the generated teaching sets beside this file."""

from pathlib import Path

import numpy as np
import pandas as pd

SIZE = 200


def point_sets(random: np.random.Generator) -> dict[str, np.ndarray]:
    def circle(angles: np.ndarray) -> np.ndarray:
        return np.column_stack([np.cos(angles), np.sin(angles)])

    clusters = (((0, 0), 0.8, 140), ((4, 1), 0.5, 45), ((1.5, 4), 0.3, 15))
    arc = circle(random.uniform(0, np.pi, SIZE))
    far = circle(np.arange(6) + 0.5) * random.uniform(5, 8, (6, 1))
    return {
        "blobs": np.vstack([random.normal(centre, width, (count, 2)) for centre, width, count in clusters]),
        "correlated": random.normal(size=(SIZE, 2)) @ [[1, 0.95], [0, np.sqrt(1 - 0.95**2)]],
        "outliers": np.vstack([random.normal(size=(SIZE - 6, 2)), far]),
        "moons": np.vstack([arc[::2], [1, 0.5] - arc[1::2]]) + random.normal(0, 0.08, (SIZE, 2)),
        "ring": circle(random.uniform(0, 2 * np.pi, SIZE)) * random.normal(2, 0.2, (SIZE, 1)),
        "uniform": random.uniform(-2, 2, (SIZE, 2)),
    }


def main() -> None:
    random = np.random.default_rng(0)
    for name, points in point_sets(random).items():
        x1, x2 = random.permutation(points).T
        y = x1 + 0.5 * x2**2 + random.normal(0, 0.2, SIZE)
        table = pd.DataFrame({"x1": x1, "x2": x2, "y": y}).round(4)
        table.to_csv(Path(__file__).with_name(f"{name}.csv"), index=False, lineterminator="\n")


if __name__ == "__main__":
    main()
