"""Files to a Corpus of Documents: formats and labels."""
