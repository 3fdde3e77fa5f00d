"""Files become a `Dataset`, and a `Preparation` turns its features into the space for choosing samples."""

from splitlab.data.assigning import assign
from splitlab.data.chemistry import has_rdkit
from splitlab.data.columns import as_ranges
from splitlab.data.dataset import Dataset
from splitlab.data.parsing import parse
from splitlab.data.preparation import Preparation, Scaling, baseline_share, prepare, prepared_spectra
from splitlab.data.reader import read_table
from splitlab.data.samples import SAMPLES, Sample, load_sample, sample_source
from splitlab.data.settings import SEPARATORS, Reading, Roles, Settings
from splitlab.data.source import Source
from splitlab.data.table import Table
from splitlab.data.usability import Usable, usable

__all__ = [
    "SAMPLES",
    "SEPARATORS",
    "Dataset",
    "Preparation",
    "Reading",
    "Roles",
    "Sample",
    "Scaling",
    "Settings",
    "Source",
    "Table",
    "Usable",
    "as_ranges",
    "assign",
    "baseline_share",
    "has_rdkit",
    "load_sample",
    "parse",
    "prepare",
    "prepared_spectra",
    "read_table",
    "sample_source",
    "usable",
]
