"""The verifiers. A new one is a subclass of `Scorer` in a file here, and a line in this table."""

from stylome.runtime.loading import load_named
from stylome.verification.scorers.contract import Scorer

SCORERS = {
    "auto": "auto:Auto",
    "impostors": "impostors:Impostors",
    "lambdag": "lambdag:LambdaG",
    "lsa": "lsa.scorer:Lsa",
    "lsa-published": "lsa.scorer:PublishedLsa",
}


def scorer_named(method: str) -> type[Scorer]:
    scorer: type[Scorer] = load_named(__name__, SCORERS, method)
    return scorer
