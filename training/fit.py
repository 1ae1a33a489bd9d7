"""Fits every number in stylome/fitted/, and prints how each does on corpora that were left out of it.

STYLOME_CORPORA=... [STYLOME_FITS=...] python training/fit.py [encoder whitenings ...]

With STYLOME_FITS, that folder gets the fits without each corpus too, for the benchmarks to use.
"""

import sys
from importlib import import_module

STEPS = ("encoder", "whitenings", "verification", "populations", "attribution", "changes", "lexicon")

if __name__ == "__main__":
    for step in sys.argv[1:] or STEPS:
        import_module(f"fit_{step}").main()
