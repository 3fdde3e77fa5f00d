"""The registry. The app, the command line and the shared tests offer whatever is listed here."""

from typing import Any

from splitlab.errors import SplitlabError
from splitlab.splitting.strategies.cluster_shuffle import ClusterShuffle
from splitlab.splitting.strategies.duplex import Duplex
from splitlab.splitting.strategies.group_shuffle import GroupShuffle
from splitlab.splitting.strategies.kennard_stone import KennardStone
from splitlab.splitting.strategies.kmeans import KMeansSampling
from splitlab.splitting.strategies.mdks import MDKS
from splitlab.splitting.strategies.morais_lima_martin import MoraisLimaMartin
from splitlab.splitting.strategies.optisim import OptiSim
from splitlab.splitting.strategies.random import Random
from splitlab.splitting.strategies.sorted_target import SortedTarget
from splitlab.splitting.strategies.spxy import SPXY
from splitlab.splitting.strategy import Strategy

CADEX = KennardStone

_REGISTERED: list[type[Strategy]] = [
    Random,
    KennardStone,
    SPXY,
    MDKS,
    MoraisLimaMartin,
    Duplex,
    OptiSim,
    KMeansSampling,
    SortedTarget,
    GroupShuffle,
    ClusterShuffle,
]
STRATEGIES = {strategy.name: strategy for strategy in _REGISTERED}


def as_strategy(strategy: Any) -> Strategy:
    """A strategy itself, or one with default settings from its class or name."""
    if isinstance(strategy, str):
        strategy = CADEX if strategy.lower() == "cadex" else STRATEGIES.get(strategy.lower(), strategy)
    if isinstance(strategy, type) and issubclass(strategy, Strategy):
        return strategy()
    if not isinstance(strategy, Strategy):
        raise SplitlabError(f"There is no strategy {strategy!r}. Use one of {', '.join(STRATEGIES)}.")
    return strategy
