"""Choose calibration and test samples, and see what the choice does."""
