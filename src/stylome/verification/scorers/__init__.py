"""The verifiers. A new one is a subclass of `Scorer` in a file here, and a line in this table."""

from importlib import import_module

from stylome.errors import choose
from stylome.verification.scorers.contract import Scorer

SCORERS = {
    "auto": "auto:Auto",
    "impostors": "impostors:Impostors",
    "lambdag": "lambdag:LambdaG",
    "lsa": "lsa:Lsa",
    "lsa-published": "lsa:PublishedLsa",
}


def scorer_named(method: str) -> type[Scorer]:
    module, _, name = choose("--method", method, SCORERS).partition(":")
    scorer: type[Scorer] = getattr(import_module(f"{__name__}.{module}"), name)
    return scorer
