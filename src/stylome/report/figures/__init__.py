"""Draw the figures. These modules import Matplotlib, so presenters import them only when they draw."""
