"""SMILES become fingerprints and scaffolds, if RDKit is installed."""

from collections.abc import Iterator
from importlib.util import find_spec
from typing import Any

import numpy as np
import pandas as pd

from splitlab.errors import SplitlabError

FINGERPRINT_BITS = 2048
_RADIUS = 2


def has_rdkit() -> bool:
    return find_spec("rdkit") is not None


def fingerprints(smiles: pd.Series) -> np.ndarray:
    """Morgan fingerprints, with a row of NaN for each invalid SMILES."""
    _require_rdkit()
    from rdkit.Chem import rdFingerprintGenerator

    generator = rdFingerprintGenerator.GetMorganGenerator(radius=_RADIUS, fpSize=FINGERPRINT_BITS)
    bits = np.full((len(smiles), FINGERPRINT_BITS), np.nan)
    for row, molecule in _molecules(smiles):
        bits[row] = generator.GetFingerprintAsNumPy(molecule)
    return bits


def scaffolds(smiles: pd.Series) -> pd.Series:
    """Bemis–Murcko scaffolds, NaN for an invalid SMILES. Molecules without a ring share one."""
    _require_rdkit()
    from rdkit.Chem.Scaffolds.MurckoScaffold import MurckoScaffoldSmiles

    found = {row: MurckoScaffoldSmiles(mol=molecule) or "no ring" for row, molecule in _molecules(smiles)}
    return pd.Series(found, index=smiles.index, dtype="str", name="scaffold")


def _require_rdkit() -> None:
    if not has_rdkit():
        raise SplitlabError('Reading SMILES needs RDKit. Install it with: pip install "splitlab[chem]"')


def _molecules(smiles: pd.Series) -> Iterator[tuple[int, Any]]:
    from rdkit import Chem, rdBase

    with rdBase.BlockLogs():
        for row, text in enumerate(smiles):
            # RDKit stops without complaint at some characters outside ASCII.
            molecule = Chem.MolFromSmiles(text) if text and text.isascii() else None
            if molecule is not None:
                yield row, molecule
