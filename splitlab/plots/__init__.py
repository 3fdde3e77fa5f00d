"""Pure functions from arrays, splits and clusterings to Plotly figures. Import each from its own module."""
