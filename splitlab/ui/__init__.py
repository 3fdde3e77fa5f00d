"""The Streamlit app: widgets become a `Recipe`, and results are shown."""
