"""The public functions, one for each analysis, and the result that they return."""
