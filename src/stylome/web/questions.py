"""The questions that the app offers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from stylome.web import roles, settings
from stylome.web.rows import TextRow


@dataclass(frozen=True)
class Question:
    """A question that the app can answer, with its form."""

    title: str
    summary: str
    roles: Callable[[Sequence[TextRow], roles.Form], roles.Roles]
    """The function that gives the texts their roles from the submitted form."""
    settings: Sequence[settings.Setting]
    labels: Mapping[str, str] = field(default_factory=dict)
    """The labels of the form's main controls, by the argument of the analysis that each fills."""
    fixed: dict[str, Any] = field(default_factory=dict)
    """The options that the app always passes to the analysis."""
    joins_senders: bool = True
    """Whether each sender's messages become one text, in the analysis's first argument."""


_IN_QUESTION = "Which text is in question?"
QUESTIONS = {
    "verify": Question(
        "Did this person write it?",
        "Weigh a text against one person's known writing, and against other people's.",
        roles.verify,
        settings.VERIFY,
        {
            "questioned": _IN_QUESTION,
            "known": "Who may have written it?",
            "reference": "Whom should they be compared with?",
        },
    ),
    "attribute": Question(
        "Who wrote it?",
        "Choose among several candidates. The answer may be none of them.",
        roles.attribute,
        settings.ATTRIBUTE,
        {"questioned": _IN_QUESTION, "candidates": "Who are the candidates?"},
    ),
    "rolling": Question(
        "Where does the hand change?",
        "Follow one long text that more than one person may have written.",
        roles.rolling,
        settings.ROLLING,
        {"text": "Which text?", "candidates": "Who may have had a hand in it?"},
    ),
    "cluster": Question(
        "Which texts belong together?",
        "Draw a tree in which texts of similar style share a branch.",
        roles.all_kept,
        settings.CLUSTER,
    ),
    "map": Question(
        "How do the texts lie on a map?",
        "Draw a map on which texts of similar style lie close together.",
        roles.all_kept,
        settings.MAP,
    ),
    "contrast": Question(
        "What sets these apart?",
        "Find the words that one author, or one folder of texts, prefers to another.",
        roles.contrast,
        settings.CONTRAST,
        fixed={"by": "side", "with_unknown": True},
        joins_senders=False,
    ),
    "embed": Question(
        "What is each text's style in numbers?",
        "Download a style vector for each English text, to work with in another program.",
        roles.all_kept,
        settings.EMBED,
    ),
}
"""The questions, by the name of the public function that answers each."""
