"""What keeps a likeness that is not a style from becoming a verdict."""
