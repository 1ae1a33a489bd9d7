"""What a likeness can be set against: a reference, a built-in population, or the two sides alone."""
