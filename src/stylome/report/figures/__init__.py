"""Figures, all in one visual style."""
