"""The settings of the Evaluate page and of its part of the report."""

from typing import Literal

from pydantic import Field

from splitlab.data import Settings


class EvaluationSettings(Settings):
    """Which model judges the splits, and how many repeats are made."""

    model: Literal["pls", "ridge", "knn", "forest"] = Field(
        "pls", description="The model fitted on each split: PLS, ridge, k-nearest neighbours or a random forest."
    )
    pls_components: int | None = Field(
        None, ge=1, le=100, description="PLS components. By default, cross-validation on the training rows chooses."
    )
    neighbours: int | None = Field(
        None, ge=1, le=100, description="The k of k-nearest neighbours. By default, cross-validation chooses."
    )
    repeats: int = Field(50, ge=10, le=1000, description="Random splits that each split's error is compared with.")
    rounds: int = Field(
        10, ge=3, le=200, description="Random test sets on which the strategies' models are compared with each other."
    )
    fit_rows: int = Field(
        5000, ge=100, description="The most rows that one model is fitted or scored on. Larger sets are sampled."
    )
    early_picks: int = Field(20, ge=1, le=200, description="How many of the first picks are checked for outliers.")
