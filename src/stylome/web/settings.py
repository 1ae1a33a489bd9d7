"""The options that each question's form folds away. Whatever is left empty takes the API's default."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from stylome.advice import Option, Phrase
from stylome.errors import InputError, check_choice


@dataclass(frozen=True)
class Setting:
    """A control under Settings, which sets the option `name` of the analysis."""

    name: str
    title: str
    """The short label by which messages name the control."""
    description: str
    kind: Literal["choice", "switch", "whole", "share"]
    choices: Mapping[str, str] = field(default_factory=dict)
    """For a choice, the label of each value."""

    def takes(self, value: object) -> bool:
        """Return whether the control can be set to this value. None stands for any value."""
        if value is None or self.kind == "switch":
            return True
        if self.kind == "choice":
            return str(value) in self.choices
        return str(value).replace(".", "", 1).isdigit()

    def parse(self, typed: str) -> Any:
        """Turn what the form sent into the option's value, or refuse it."""
        if self.kind == "switch":
            return True
        if self.kind == "choice":
            return check_choice(Option(self.name), typed, self.choices)
        try:
            return int(typed) if self.kind == "whole" else float(typed.replace(",", "."))
        except ValueError:
            wanted = "a whole number, in digits alone" if self.kind == "whole" else "a number such as 0.1"
            raise InputError(
                Phrase("{} is '{}'.", Option(self.name), typed), f"Give {wanted}, or leave it empty."
            ) from None


def chosen(settings: Sequence[Setting], form: Mapping[str, str]) -> dict[str, Any]:
    """Return the options that the user set on the form."""
    return {s.name: s.parse(typed) for s in settings if (typed := form.get(s.name, "").strip())}


_POOL = Setting("pool", "Pool", "The questioned texts are all by one hand: treat them as one", "switch")
_TYPOGRAPHY = Setting(
    "keep_typography",
    "Keep typography",
    "The authors typed these themselves: count their quotes and dashes as style",
    "switch",
)
_WORDS = {"words": "single words", "words:2": "pairs of words"}

VERIFY = (
    Setting(
        "method",
        "Method",
        "How the texts are compared",
        "choice",
        {"impostors": "impostors", "lambdag": "LambdaG", "lsa": "LSA", "lsa-published": "LSA, as published"},
    ),
    Setting("prior", "Prior", "Probability of the same author before this evidence, such as 0.1", "share"),
    _POOL,
    _TYPOGRAPHY,
)
ATTRIBUTE = (
    Setting(
        "method",
        "Method",
        "How the texts are compared",
        "choice",
        {
            "delta": "Delta",
            "knn": "nearest neighbours",
            "svm": "support vector machine",
            "nsc": "nearest shrunken centroids",
            "naive-bayes": "naive Bayes",
        },
    ),
    Setting("closed_set", "Closed set", "The author is certainly one of the candidates", "switch"),
    _POOL,
    _TYPOGRAPHY,
)
ROLLING = (_TYPOGRAPHY,)
CLUSTER = (
    Setting(
        "features",
        "Features",
        "What to count",
        "choice",
        {
            **_WORDS,
            "chars:4": "runs of four characters",
            "words+punctuation": "words and punctuation",
            "masked:2-3": "phrases with the rarer words masked",
            "mosteller-wallace": "Mosteller and Wallace's words",
        },
    ),
    Setting("top", "Top features", "How many of the most frequent features to use", "whole"),
    Setting(
        "measure",
        "Measure",
        "How distance is measured",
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
        "Linkage",
        "How branches join",
        "choice",
        {name: name for name in ("ward", "complete", "average", "single")},
    ),
    Setting("clusters", "Clusters", "Cut the tree into so many groups", "whole"),
    Setting("bootstrap", "Bootstrap", "Test the branches on so many resamplings, such as 200", "whole"),
)
CONTRAST = (
    Setting(
        "method",
        "Method",
        "The score that ranks the words",
        "choice",
        {"zeta": "Craig's Zeta", "eder": "Eder's Zeta", "log-ratio": "log ratio", "keyness": "keyness"},
    ),
    Setting("features", "Features", "What to count", "choice", _WORDS),
    Setting("show", "Words shown", "How many words to show for each side", "whole"),
)
