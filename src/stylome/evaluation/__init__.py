"""Compare methods on texts of known authorship, and read, answer and score PAN's tasks."""
