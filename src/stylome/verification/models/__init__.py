"""Trained verifiers, and the files that hold them."""
