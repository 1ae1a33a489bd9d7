"""Analyses without a verdict: trees, maps and contrasts."""
