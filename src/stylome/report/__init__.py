"""Show a result in the terminal, or turn it into a figure, a table or an HTML report."""
