"""The command line: parse, call the API, show. Nothing here imports a numerical library until it runs."""

from stylome.cli import exploring, inspection, serving, verifying
from stylome.cli.app import app, main

__all__ = ["app", "exploring", "inspection", "main", "serving", "verifying"]
