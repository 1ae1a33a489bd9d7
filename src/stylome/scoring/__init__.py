"""Metrics, calibration and folds."""
