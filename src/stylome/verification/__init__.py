"""The scorers, and the one path from a score to a verdict."""
