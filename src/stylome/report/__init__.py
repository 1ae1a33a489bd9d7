"""Results to the terminal, figures, tables and HTML."""
