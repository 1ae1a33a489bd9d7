"""The five questions, and how each one's form gives the texts their roles."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from werkzeug.datastructures import MultiDict

from stylome.errors import InputError
from stylome.web import settings
from stylome.web.loading import TextRow, key_of

Form = MultiDict[str, str]
Roles = dict[str, list[TextRow]]
"""The texts for each corpus argument of the analysis, in the order of its signature."""


@dataclass(frozen=True)
class Group:
    """The texts of one author or of one folder, which a form offers as a single choice."""

    kind: str
    name: str
    rows: list[TextRow]

    @property
    def key(self) -> str:
        return key_of(f"{self.kind} {self.name}")


def groups_of(rows: Sequence[TextRow]) -> list[Group]:
    """Return the groups by author and then those by folder, each in alphabetical order."""
    members: dict[tuple[str, str], list[TextRow]] = {}
    for row in rows:
        for kind, name in (("author", row.document.author), ("folder", row.folder)):
            if name:
                members.setdefault((kind, name), []).append(row)
    return [Group(*group, members[group]) for group in sorted(members, key=lambda g: (g[0], g[1].casefold()))]


def likely_questioned(rows: Sequence[TextRow]) -> list[TextRow]:
    """Guess the questioned texts: those marked as disputed, or else those without an author.

    Texts in a folder whose name ends in "known" are not guessed.
    """
    nameless = [row for row in rows if row.document.author is None and not row.folder.endswith("known")]
    return [row for row in rows if row.document.placeholder and not row.document.author] or nameless


def _picked(rows: Sequence[TextRow], keys: Collection[str]) -> list[TextRow]:
    wanted = set(keys)
    return [row for row in rows if row.key in wanted]


def _without(rows: Sequence[TextRow], others: Sequence[TextRow]) -> list[TextRow]:
    taken = {row.key for row in others}
    return [row for row in rows if row.key not in taken]


def _members(rows: Sequence[TextRow], group_keys: Collection[str]) -> list[TextRow]:
    return _picked(rows, [row.key for g in groups_of(rows) if g.key in group_keys for row in g.rows])


def _needed(rows: list[TextRow], cause: str, remedy: str) -> list[TextRow]:
    if not rows:
        raise InputError(cause, remedy)
    return rows


def _questioned(rows: Sequence[TextRow], form: Form) -> list[TextRow]:
    return _needed(
        _picked(rows, form.getlist("questioned")), "No text is chosen.", "Choose the text in question."
    )


def _verify(rows: Sequence[TextRow], form: Form) -> Roles:
    questioned = _questioned(rows, form)
    rest = _without(rows, questioned)
    known = _needed(
        _members(rest, form.getlist("known")),
        "There is no known text.",
        "Choose the person. They need at least one text that is not in question.",
    )
    persons = {row.document.author for row in known} - {None}
    others = [row for row in _without(rest, known) if row.document.author not in persons]
    named = [row for row in others if row.document.author]
    reference = {"all": others, "none": []}.get(form.get("reference", ""), named)
    return {"questioned": questioned, "known": known, "reference": reference}


def _attribute(rows: Sequence[TextRow], form: Form) -> Roles:
    questioned = _questioned(rows, form)
    candidates = _members(_without(rows, questioned), form.getlist("candidates"))
    remedy = "Tick the candidates. Each needs at least one text that is not in question."
    return {"questioned": questioned, "candidates": _needed(candidates, "There is no candidate.", remedy)}


def _rolling(rows: Sequence[TextRow], form: Form) -> Roles:
    text = _questioned(rows, form)
    return {"text": text, "candidates": _members(_without(rows, text), form.getlist("candidates"))}


def _cluster(rows: Sequence[TextRow], form: Form) -> Roles:
    kept = _without(rows, _picked(rows, form.getlist("left_out")))
    return {"corpus": _needed(kept, "Every text is left out.", "Keep at least two.")}


def _contrast(rows: Sequence[TextRow], form: Form) -> Roles:
    first = _needed(
        _members(rows, form.getlist("first")), "The first side has no texts.", "Choose an author or a folder."
    )
    rest = _without(rows, first)
    second = _members(rest, [form["second"]]) if form.get("second") else rest
    _needed(second, "The second side has no texts of its own.", "Choose two different sides.")
    names = {group.key: group.name for group in groups_of(rows)}
    sides = [(first, names[form["first"]]), (second, names.get(form.get("second", ""), "the others"))]
    return {"corpus": [_on_side(row, name) for side, name in sides for row in side]}


def _on_side(row: TextRow, side: str) -> TextRow:
    return replace(row, document=replace(row.document, metadata={**row.document.metadata, "side": side}))


@dataclass(frozen=True)
class Question:
    """A question that the app can answer, with its form."""

    title: str
    summary: str
    roles: Callable[[Sequence[TextRow], Form], Roles]
    """The function that gives the texts their roles from the submitted form."""
    settings: Sequence[settings.Setting]
    labels: Mapping[str, str] = field(default_factory=dict)
    """The labels of the form's main controls, by the argument of the analysis that each fills."""
    fixed: dict[str, Any] = field(default_factory=dict)
    """The options that the app always passes to the analysis."""


_IN_QUESTION = "Which text is in question?"
QUESTIONS = {
    "verify": Question(
        "Did this person write it?",
        "Weigh a text against one person's known writing, and against other people's.",
        _verify,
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
        _attribute,
        settings.ATTRIBUTE,
        {"questioned": _IN_QUESTION, "candidates": "Who are the candidates?"},
    ),
    "rolling": Question(
        "Where does the hand change?",
        "Follow one long text that more than one person may have written.",
        _rolling,
        settings.ROLLING,
        {"text": "Which text?", "candidates": "Who may have had a hand in it?"},
    ),
    "cluster": Question(
        "Which texts belong together?",
        "Draw a tree in which texts of similar style share a branch.",
        _cluster,
        settings.CLUSTER,
    ),
    "contrast": Question(
        "What sets these apart?",
        "Find the words that one author, or one folder of texts, prefers to another.",
        _contrast,
        settings.CONTRAST,
        fixed={"by": "side"},
    ),
}
"""The questions, by the name of the public function that answers each."""
