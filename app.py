"""Start with `streamlit run app.py`."""

from splitlab.ui.app import main

main()
