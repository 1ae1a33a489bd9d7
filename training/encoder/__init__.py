"""Training the style encoder. `fit_encoder.py` runs it."""
