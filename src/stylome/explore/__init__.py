"""Exploratory analyses, which give no verdict: distances, trees, maps and contrasts."""
