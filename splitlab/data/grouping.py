"""Groups of rows that belong together."""

import numpy as np
import pandas as pd

_SUFFIXES = (
    r"(?i)[\s_.-]*(?:rep(?:licate)?|scan|run)[\s_.-]*\d+$",
    r"\s*\((?:\d{1,2}|[A-Za-z])\)$",
    r"[\s_.-]+[A-Za-z]$",
    r"(?<=\d)[A-Za-z]$",
    r"[\s_.-]+[rR]?\d{1,3}$",
)


def without_suffix(ids: pd.Series) -> pd.Series:
    """Strip one replicate mark, as in "W10a", "honey b", "S3_2" or "S3 rep2", from each ID."""
    stems = ids.astype(object).str.replace(r"(?i)\.(?:csv|txt|spa|spc|asd|dx|jdx)$", "", regex=True)
    stripped = pd.Series(np.nan, index=ids.index, dtype=object)
    for suffix in _SUFFIXES:
        shorter = stems.str.replace(suffix, "", regex=True)
        changed = stripped.isna() & (shorter != stems) & (shorter != "")
        # In "S_1", "S_2", "S_3" the number is the sample's own, since nothing else tells them apart.
        if shorter[changed].nunique() > 1 or suffix != _SUFFIXES[-1]:
            stripped[changed] = shorter[changed]
    return stripped.fillna(stems).astype("str").rename("group")


def filled_with_own_groups(labels: pd.Series) -> pd.Series:
    """Rows without a label have nothing in common, so each is a group of its own."""
    absent = labels.isna() | (labels == "")
    if not absent.any():
        return labels
    return labels.mask(absent, "(row " + pd.Series(labels.index + 1, index=labels.index).astype("str") + ")")
