"""The options that each question's form folds away. Whatever is left empty takes the API's default."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from stylome.errors import InputError

AUTOMATIC = "auto"
"""The name that the API has for the default of a menu."""


class WrongChoice(InputError):
    """A refusal that the form shows beside one of its controls."""

    def __init__(self, control: str, cause: str, remedy: str) -> None:
        super().__init__(cause, remedy)
        self.control = control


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
            return value == AUTOMATIC or str(value) in self.choices
        return str(value).replace(".", "", 1).isdigit()

    def parse(self, typed: str) -> Any:
        """Turn what the form sent into the option's value, or refuse it."""
        if self.kind == "switch":
            return True
        if self.kind == "choice":
            if typed not in self.choices:
                raise WrongChoice(self.name, f"“{typed}” is not offered any more.", "Choose again.")
            return typed
        try:
            return int(typed) if self.kind == "whole" else float(typed.replace(",", "."))
        except ValueError:
            wanted = "a whole number, in digits alone" if self.kind == "whole" else "a number such as 0.1"
            raise WrongChoice(
                self.name, f"This is “{typed}”.", f"Give {wanted}, or leave it empty."
            ) from None

    def described(self, value: object) -> str:
        """Return the setting with its value, as an answer lists it."""
        return self.title if value is True else f"{self.title}: {self.choices.get(str(value), value)}"


def chosen(settings: Sequence[Setting], form: Mapping[str, str]) -> dict[str, Any]:
    """Return the options that the user set on the form."""
    return {s.name: s.parse(typed) for s in settings if (typed := form.get(s.name, "").strip())}


ARRANGING = ("split", "join")
"""The settings that the app applies to the texts in question alone, and not to those beside them."""
SPLITS = {"act": "acts", "scene": "scenes", "speaker": "speakers", "chapter": "chapters"}

_POOL = Setting("pool", "Pool", "The questioned texts are all by one hand: treat them as one", "switch")
_TYPOGRAPHY = Setting(
    "keep_typography",
    "Keep typography",
    "The authors typed these themselves: count their quotes and dashes as style",
    "switch",
)
_SPELLING = Setting(
    "spelling",
    "Spelling",
    "Treat the variants of old printers, such as u and v, as the same",
    "choice",
    {"early-english": "early modern English", "latin": "Latin", "original": "as it is written"},
)
_SPLIT = Setting("split", "Split", "Cut each text into parts. This needs TEI, or headings", "choice", SPLITS)
_JOIN = Setting(
    "join",
    "Join",
    "Read several texts as one",
    "choice",
    {"author": "each author's texts", "work": "the parts of each work"},
)
_ARRANGING_QUESTIONED = (
    replace(_SPLIT, description="Answer for each part of a questioned text. This needs TEI, or headings"),
    replace(_JOIN, description="Read several questioned texts as one"),
)
_OF_WORDS = {"words": "single words", "words:2": "pairs of words", "lemmas": "lemmas (in tagged texts)"}
_FEATURES = Setting(
    "features",
    "Features",
    "What to count",
    "choice",
    {
        **_OF_WORDS,
        "chars:4": "runs of four characters",
        "mosteller-wallace": "Mosteller and Wallace's words",
        "punctuation": "punctuation",
        "words+punctuation": "words and punctuation",
        "word-lengths": "word lengths",
        "sentence-lengths": "sentence lengths",
        "masked:2": "pairs of words, with rare ones masked",
        "pos:2": "pairs of parts of speech (in tagged texts)",
    },
)
_TOP = Setting("top", "Top features", "How many of the most frequent features to use", "whole")
_MEASURE = Setting(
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
)
_CLASSIFYING = (
    Setting("closed_set", "Closed set", "The author is certainly one of the candidates", "switch"),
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
    replace(_FEATURES, description="What to count, if you chose a method"),
    replace(_TOP, description="How many of the most frequent features to use, if you chose a method"),
)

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
    *_ARRANGING_QUESTIONED,
    _SPELLING,
    _TYPOGRAPHY,
)
ATTRIBUTE = (*_CLASSIFYING, _POOL, *_ARRANGING_QUESTIONED, _SPELLING, _TYPOGRAPHY)
ROLLING = (
    *_CLASSIFYING,
    Setting("window", "Window", "How many words are judged at a time, if you chose a method", "whole"),
    _SPELLING,
    _TYPOGRAPHY,
)
EMBED = (_SPLIT, _JOIN, _SPELLING)
CLUSTER = (
    Setting("bootstrap", "Bootstrap", "Test the branches on so many resamplings, such as 200", "whole"),
    Setting("clusters", "Clusters", "Cut the tree into so many groups", "whole"),
    _FEATURES,
    _TOP,
    _MEASURE,
    Setting(
        "linkage",
        "Linkage",
        "How branches join",
        "choice",
        {name: name for name in ("ward", "complete", "average", "single")},
    ),
    *EMBED,
)
MAP = (
    Setting(
        "method",
        "Method",
        "How the texts are placed",
        "choice",
        {"mds": "classical scaling", "tsne": "t-SNE", "pca": "principal components", "lsa": "LSA"},
    ),
    _FEATURES,
    _TOP,
    _MEASURE,
    *EMBED,
)
CONTRAST = (
    Setting(
        "method",
        "Method",
        "The score that ranks the words",
        "choice",
        {"zeta": "Craig's Zeta", "eder": "Eder's Zeta", "log-ratio": "log ratio", "keyness": "keyness"},
    ),
    replace(_FEATURES, choices=_OF_WORDS),
    Setting("show", "Words shown", "How many words to show for each side", "whole"),
    _SPELLING,
)
