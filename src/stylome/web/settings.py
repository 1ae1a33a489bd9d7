"""The options that each question's form folds away. Whatever is left empty takes the API's default."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from stylome.api.options import flag
from stylome.errors import InputError, check_choice


@dataclass(frozen=True)
class Setting:
    name: str
    label: str
    kind: Literal["choice", "switch", "whole", "share"]
    choices: Mapping[str, str] = field(default_factory=dict)

    @property
    def option(self) -> str:
        """Reports and messages call it by its name on the command line."""
        return flag(self.name)

    def parse(self, typed: str) -> Any:
        if self.kind == "switch":
            return True
        if self.kind == "choice":
            return check_choice(self.option, typed, self.choices)
        try:
            return int(typed) if self.kind == "whole" else float(typed.replace(",", "."))
        except ValueError:
            wanted = "a whole number, in digits alone" if self.kind == "whole" else "a number such as 0.1"
            raise InputError(f"“{self.label}” is '{typed}'. Give {wanted}, or leave it empty.") from None


def chosen(settings: Sequence[Setting], form: Mapping[str, str]) -> dict[str, Any]:
    return {s.name: s.parse(typed) for s in settings if (typed := form.get(s.name, "").strip())}


_POOL = Setting("pool", "The questioned texts are all by one hand: treat them as one", "switch")
_TYPOGRAPHY = Setting(
    "keep_typography", "The authors typed these themselves: count their quotes and dashes as style", "switch"
)
_WORDS = {"words": "single words", "words:2": "pairs of words"}

VERIFY = (
    Setting(
        "method",
        "Method",
        "choice",
        {"impostors": "impostors", "lambdag": "LambdaG", "lsa": "LSA", "lsa-published": "LSA, as published"},
    ),
    Setting("prior", "Probability of the same author before this evidence, such as 0.1", "share"),
    _POOL,
    _TYPOGRAPHY,
)
ATTRIBUTE = (
    Setting(
        "method",
        "Method",
        "choice",
        {
            "delta": "Delta",
            "knn": "nearest neighbours",
            "svm": "support vector machine",
            "nsc": "nearest shrunken centroids",
            "naive-bayes": "naive Bayes",
        },
    ),
    Setting("closed_set", "The author is certainly one of the candidates", "switch"),
    _POOL,
    _TYPOGRAPHY,
)
ROLLING = (_TYPOGRAPHY,)
CLUSTER = (
    Setting(
        "features",
        "What to count",
        "choice",
        {
            **_WORDS,
            "chars:4": "runs of four characters",
            "mosteller-wallace": "Mosteller and Wallace's words",
        },
    ),
    Setting("top", "How many of the most frequent features to use", "whole"),
    Setting(
        "measure",
        "Measure of distance",
        "choice",
        {
            "cosine-delta": "Cosine Delta",
            "burrows": "Burrows's Delta",
            "eder": "Eder's Delta",
            "minmax": "min-max",
            "manhattan": "Manhattan",
            "kendall-b": "Kendall's tau-b",
        },
    ),
    Setting(
        "linkage",
        "How branches join",
        "choice",
        {name: name for name in ("ward", "complete", "average", "single")},
    ),
    Setting("clusters", "Cut the tree into so many groups", "whole"),
    Setting("bootstrap", "Test the branches on so many resamplings, such as 200", "whole"),
)
CONTRAST = (
    Setting(
        "method",
        "Score",
        "choice",
        {"zeta": "Craig's Zeta", "eder": "Eder's Zeta", "log-ratio": "log ratio", "keyness": "keyness"},
    ),
    Setting("features", "What to count", "choice", _WORDS),
    Setting("show", "How many words to show for each side", "whole"),
)
