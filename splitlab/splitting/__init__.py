"""`partition`, its strategies, sizes and constraints. The scikit-learn splitters are in `splitters`."""

from splitlab.splitting.folds import cluster_folds, maximin_folds, random_folds
from splitlab.splitting.partition import partition
from splitlab.splitting.sizes import Sizes, resolve_sizes
from splitlab.splitting.split import Constraints, Split
from splitlab.splitting.strategies import STRATEGIES, as_strategy
from splitlab.splitting.strategy import Parameter, Picks, Strategy, Task

__all__ = [
    "STRATEGIES",
    "Constraints",
    "Parameter",
    "Picks",
    "Sizes",
    "Split",
    "Strategy",
    "Task",
    "as_strategy",
    "cluster_folds",
    "maximin_folds",
    "partition",
    "random_folds",
    "resolve_sizes",
]
