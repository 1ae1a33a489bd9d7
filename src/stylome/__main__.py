"""`python -m stylome`."""

from stylome.cli import main

main()
