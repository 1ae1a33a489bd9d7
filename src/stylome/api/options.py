"""The names of the options that several analyses share.

The command line reads the names too, so this file imports nothing.
"""

COMMON = (
    "where",
    "split",
    "join",
    "spelling",
    "text_column",
    "author_column",
    "encoding",
    "skip_unreadable",
    "seed",
    "jobs",
    "scheduler",
)
"""Every analysis has these."""
CORPORA = ("corpus", "other", "source", "questioned", "text", "known", "reference", "candidates")
"""The parameters that take texts."""
CHOOSING = ("features", "start", "culling", "leave_out", "tokens")
"""With `top`, these choose the features."""
COUNTING = ("table", *CHOOSING, "sample", "random_samples", "keep_typography")
"""With `top`, these make a frequency table."""
