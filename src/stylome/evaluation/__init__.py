"""Comparing methods, and PAN's folders and answer files."""
