"""The command line: parse, call the API, show. Nothing here imports a numerical library until it runs."""

from stylome.cli import demo, exploring, pan, serving, verifying
from stylome.cli.app import app, main

__all__ = ["app", "demo", "exploring", "main", "pan", "serving", "verifying"]
