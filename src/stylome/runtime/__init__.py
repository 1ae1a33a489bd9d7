"""What every analysis runs on: its context, the executor, compiled kernels and safe writing."""
