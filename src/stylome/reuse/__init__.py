"""Text reuse: shared passages and copies, which would pass for a shared style."""
