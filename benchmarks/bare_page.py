"""A Streamlit page that computes nothing: a slider chooses among figures made beforehand."""

import os
import pickle
from pathlib import Path

import streamlit as st


@st.cache_resource
def figures(path: str) -> list:
    return pickle.loads(Path(path).read_bytes())


st.set_page_config(layout="wide", initial_sidebar_state=330)
place = st.sidebar.slider("Selected", 0, 10)
made = figures(os.environ["FIGURES"])
st.plotly_chart(made[place % len(made)], theme=None)
