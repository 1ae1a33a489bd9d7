"""The public functions, and the wrapper that lets a result be saved, plotted and tabulated."""
