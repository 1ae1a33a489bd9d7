"""The names of the options that several analyses share.

The command line reads the names too, so this file imports nothing.
"""

COMMON = ("where", "encoding", "skip_unreadable", "seed", "jobs", "scheduler")
"""Every analysis has these."""
CHOOSING = ("features", "start", "culling", "leave_out", "tokens")
"""With `top`, these choose the features."""
COUNTING = ("table", *CHOOSING, "sample", "random_samples", "keep_typography")
"""With `top`, these make a frequency table."""
