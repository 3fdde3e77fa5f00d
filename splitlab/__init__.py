"""Choose calibration and test samples, and see what the choice does.

>>> import splitlab as sl
>>> sl.partition([[0], [1], [3], [10]], sl.KennardStone(), train_size=3).train.tolist()
[0, 3, 2]
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from splitlab.clustering import Clustering, order_dependence, radius_sweep, sphere_exclusion, tune_radius
from splitlab.distances import Mahalanobis, Minkowski, Study
from splitlab.engine import warm_up
from splitlab.errors import SplitlabError
from splitlab.splitting import STRATEGIES, Split, Strategy, partition
from splitlab.splitting.strategies import (
    CADEX,
    MDKS,
    SPXY,
    ClusterShuffle,
    Duplex,
    GroupShuffle,
    KennardStone,
    KMeansSampling,
    MoraisLimaMartin,
    OptiSim,
    Random,
    SortedTarget,
)

if TYPE_CHECKING:
    from splitlab.data import Dataset, Preparation, load_sample, read_table
    from splitlab.diagnostics import coverage, evaluate
    from splitlab.splitting.splitters import ClusterKFold, KennardStoneKFold, SplitCV, train_test_split
    from splitlab.workflow import Recipe

__version__ = "0.1.0"

# These need pandas or scikit-learn, which take longer to import than most splits take to make.
_ON_FIRST_USE = {
    "splitlab.data": ("Dataset", "Preparation", "load_sample", "read_table"),
    "splitlab.diagnostics": ("coverage", "evaluate"),
    "splitlab.splitting.splitters": ("ClusterKFold", "KennardStoneKFold", "SplitCV", "train_test_split"),
    "splitlab.workflow": ("Recipe",),
}

__all__ = [
    "CADEX",
    "MDKS",
    "SPXY",
    "STRATEGIES",
    "ClusterKFold",
    "ClusterShuffle",
    "Clustering",
    "Dataset",
    "Duplex",
    "GroupShuffle",
    "KMeansSampling",
    "KennardStone",
    "KennardStoneKFold",
    "Mahalanobis",
    "Minkowski",
    "MoraisLimaMartin",
    "OptiSim",
    "Preparation",
    "Random",
    "Recipe",
    "SortedTarget",
    "Split",
    "SplitCV",
    "SplitlabError",
    "Strategy",
    "Study",
    "coverage",
    "evaluate",
    "load_sample",
    "order_dependence",
    "partition",
    "radius_sweep",
    "read_table",
    "sphere_exclusion",
    "train_test_split",
    "tune_radius",
    "warm_up",
]


def __getattr__(name: str) -> Any:
    for module, names in _ON_FIRST_USE.items():
        if name in names:
            return getattr(import_module(module), name)
    raise AttributeError(f"module 'splitlab' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
