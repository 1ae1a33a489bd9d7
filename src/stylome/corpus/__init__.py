"""Turning files into a corpus of documents.

`sources` finds the texts, `formats` extracts their words, and `labels` gives them names, authors and works.
`reader` joins those three, and `scan` is the one pass in which an analysis reads the texts.
"""
