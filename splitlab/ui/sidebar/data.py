"""Choosing the data."""

from typing import Any

import streamlit as st

from splitlab.data import SAMPLES, Source
from splitlab.ui import roles
from splitlab.ui.controls import control, named, upload
from splitlab.ui.loading import Files
from splitlab.ui.state import Session
from splitlab.workflow import Recipe

_UPLOADED = "(uploaded)"


def render(session: Session, with_columns: bool) -> None:
    """The table in use, the upload box, and the main roles."""
    titles = {name: sample.title for name, sample in SAMPLES.items()}
    if session.uploaded:
        titles = {_UPLOADED: session.uploaded.source.name} | titles

    def choose(name: str) -> None:
        if name != _UPLOADED:
            session.load_sample(name)
        else:
            session.return_to_upload()

    sample = session.files.sample
    about = SAMPLES[sample].description if sample else "Your file, or one of the built-in samples."
    control(st.selectbox, "Table", "table", sample or _UPLOADED, choose, help=about, **named(titles))
    upload(
        "Upload a table or a saved recipe",
        "upload",
        lambda files: _receive(session, files),
        accept_multiple_files=True,
        help="CSV or other text, Excel, ODS, Parquet, npy or MATLAB, up to 1 GB. "
        "It goes only to the computer that runs splitlab.",
    )
    if with_columns:
        roles.target(session)
        with st.expander("Features and ID"):
            roles.features(session)
            roles.identifier(session)


def _receive(session: Session, uploads: list[Any]) -> None:
    """Take a table, a recipe, or both; of two tables, the smaller holds the targets."""
    sources = [Source.from_stream(file) for file in uploads]
    recipes = [source for source in sources if source.name.lower().endswith(".json")]
    tables = sorted((source for source in sources if source not in recipes), key=lambda source: -len(source.content))
    if len(recipes) > 1 or len(tables) > 2:
        session.messages.append((True, "Upload one table, with at most one file of targets and one recipe."))
        return
    if recipes:
        session.open_recipe(Recipe.from_json(recipes[0].content))
    if tables:
        session.load(Files(tables[0], targets=tables[1] if tables[1:] else None))
