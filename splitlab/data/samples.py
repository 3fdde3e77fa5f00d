"""The data sets that come with splitlab."""

from dataclasses import dataclass
from pathlib import Path

from splitlab.data.assigning import assign
from splitlab.data.dataset import Dataset
from splitlab.data.parsing import parse
from splitlab.data.settings import Roles
from splitlab.data.source import Source
from splitlab.errors import SplitlabError


@dataclass(frozen=True)
class Sample:
    title: str
    description: str
    roles: Roles


_GENERATED = Roles(target=("y",))
SAMPLES = {
    "boston": Sample(
        "Boston housing",
        "506 districts: rooms (RM) against lower-status share (LSTAT), with median value (MEDV) as target.",
        Roles(features=("RM", "LSTAT"), target=("MEDV",)),
    ),
    "tecator": Sample(
        "Tecator meat spectra",
        "215 near-infrared spectra of chopped meat, 850–1050 nm, with fat content as the target.",
        Roles(target=("fat",)),
    ),
    "penguins": Sample(
        "Palmer penguins",
        "344 penguins: four body measurements in unlike units, with the species as the class.",
        Roles(features=("bill_length_mm:body_mass_g",), target=("species",)),
    ),
    "blobs": Sample("Unequal clusters", "Three clusters of 140, 45 and 15 points.", _GENERATED),
    "correlated": Sample("Correlated cloud", "A thin cloud, where the metric changes the picks.", _GENERATED),
    "outliers": Sample("Cloud with outliers", "A round cloud and six far points.", _GENERATED),
    "moons": Sample("Two moons", "Two interlocking arcs.", _GENERATED),
    "ring": Sample("Ring", "Points round an empty centre.", _GENERATED),
    "uniform": Sample("Uniform square", "Points spread evenly at random.", _GENERATED),
}


def sample_source(name: str) -> Source:
    if name not in SAMPLES:
        raise SplitlabError(f"There is no sample {name!r}. Choose from {', '.join(SAMPLES)}.")
    package = Path(__file__).resolve().parents[1]
    # The folder is inside the package once installed, and beside it in a checkout.
    home = package if (package / "sample_data").is_dir() else package.parent
    return Source.from_path(home / "sample_data" / f"{name}.csv")


def load_sample(name: str) -> Dataset:
    """One of `SAMPLES`, with its usual features and target."""
    return assign(parse(sample_source(name)), SAMPLES[name].roles)
