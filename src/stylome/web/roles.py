"""How each question's form gives the texts their roles, and what it would leave out."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from werkzeug.datastructures import MultiDict

from stylome.advice import counted, some
from stylome.corpus.ordering import natural_key
from stylome.web.rows import TextRow, key_of
from stylome.web.settings import WrongChoice

Form = MultiDict[str, str]
_NOT_IN_QUESTION = re.compile(r"\b(?:known|reference)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Roles:
    """The texts for each corpus argument of an analysis, in the order of its signature."""

    rows: dict[str, list[TextRow]]
    omissions: list[str] = field(default_factory=list)
    """What the user may not have meant to leave out. The form asks first, and the report warns."""


@dataclass(frozen=True)
class Group:
    """One author's texts, one folder's, or one part of a text, which a form offers as a single choice."""

    kind: str
    name: str
    rows: list[TextRow]

    @property
    def key(self) -> str:
        return key_of(f"{self.kind} {self.name}")

    @property
    def size(self) -> str:
        texts, words = sum(len(row.documents) for row in self.rows), sum(row.words for row in self.rows)
        return f"{counted(texts, self.rows[0].noun)}, {counted(words, 'word')}"


def groups_of(rows: Sequence[TextRow]) -> list[Group]:
    """Return the authors, the folders and the parts, each in alphabetical order."""
    members: dict[tuple[str, str], list[TextRow]] = {}
    for row in rows:
        for kind, name in (
            ("author", row.author),
            ("folder", row.folder),
            ("part", row.documents[0].whole and row.name),
        ):
            if name:
                members.setdefault((kind, name), []).append(row)
    return [Group(*group, members[group]) for group in sorted(members, key=lambda g: (g[0], g[1].casefold()))]


def authors_of(rows: Sequence[TextRow]) -> list[str]:
    return sorted({row.author for row in rows if row.author}, key=str.casefold)


def likely_questioned(rows: Sequence[TextRow]) -> list[TextRow]:
    """Guess the questioned texts: those marked as disputed, or else those without an author.

    Texts in a folder that is called "known" or "reference" are not guessed.
    """
    nameless = [row for row in rows if row.author is None and not row.is_group]
    return [row for row in nameless if row.documents[0].placeholder] or [
        row for row in nameless if not _NOT_IN_QUESTION.search(row.folder)
    ]


def in_order(rows: Sequence[TextRow]) -> list[TextRow]:
    """Sort rows by their files' names, with chapter 2 before chapter 10."""
    return sorted(rows, key=lambda row: natural_key(row.documents[0].source.label))


def _picked(rows: Sequence[TextRow], keys: Collection[str]) -> list[TextRow]:
    wanted = set(keys)
    return [row for row in rows if row.key in wanted]


def _without(rows: Sequence[TextRow], others: Sequence[TextRow]) -> list[TextRow]:
    taken = {row.key for row in others}
    return [row for row in rows if row.key not in taken]


def _names(rows: Sequence[TextRow]) -> str:
    return some([row.name for row in rows])


def _chosen_groups(rows: Sequence[TextRow], form: Form, control: str) -> list[Group]:
    keys = set(filter(None, form.getlist(control)))
    groups = [group for group in groups_of(rows) if group.key in keys]
    if len(groups) < len(keys):
        raise WrongChoice(
            control, "A name that you chose was changed or removed since.", "Check your choice."
        )
    return groups


def _questioned(rows: Sequence[TextRow], form: Form) -> list[TextRow]:
    keys = set(form.getlist("questioned"))
    if len(questioned := _picked(rows, keys)) < len(keys):
        raise WrongChoice("questioned", "A text that you ticked was removed since.", "Check your choice.")
    if not questioned:
        raise WrongChoice("questioned", "No text is ticked.", "Tick the text in question.")
    return questioned


def _unnamed(rest: Sequence[TextRow], remedy: str) -> list[str]:
    """Tell of the texts that play no part for want of an author, unless they are marked as disputed."""
    rows = [row for row in rest if not row.author and not row.documents[0].placeholder]
    return [
        f"Left out, for want of an author: {counted(len(rows), 'text')} ({_names(rows)}). {remedy}"
    ] * bool(rows)


def verify(rows: Sequence[TextRow], form: Form) -> Roles:
    questioned = _questioned(rows, form)
    known = _known(rows, questioned, form)
    persons = authors_of(known)
    others = [row for row in _without(rows, [*questioned, *known]) if row.author not in persons]
    named, choice = [row for row in others if row.author], form.get("reference", "named")
    reference = {"all": others, "none": []}.get(choice, named)
    remedy = "If other people wrote them, choose “All other texts” to compare with."
    omissions = [] if choice == "all" else _unnamed(others, remedy)
    return Roles({"questioned": questioned, "known": known, "reference": reference}, omissions)


def _known(rows: Sequence[TextRow], questioned: Sequence[TextRow], form: Form) -> list[TextRow]:
    if not (groups := _chosen_groups(rows, form, "known")):
        raise WrongChoice("known", "Nobody is chosen.", "Choose the person.")
    if not (known := _without([row for group in groups for row in group.rows], questioned)):
        raise WrongChoice(
            "known",
            f"Every text of {groups[0].name} is ticked as in question, so none is left to compare with.",
            "Untick those that they certainly wrote, or add such a text.",
        )
    if len(persons := authors_of(known)) > 1:
        raise WrongChoice(
            "known",
            f"This folder holds texts by several people: {some(persons)}.",
            "Choose one of them, or give all these texts one author on the page “Texts”.",
        )
    return known


def _candidates(
    rows: Sequence[TextRow], questioned: Sequence[TextRow], form: Form
) -> tuple[list[TextRow], list[str]]:
    """Return the candidates' other texts, and tell of those who would be missing among them."""
    groups = _chosen_groups(rows, form, "candidates")
    known = _picked(_without(rows, questioned), [row.key for group in groups for row in group.rows])
    persons = authors_of(known)
    lost = [group.name for group in groups if group.name not in persons and group.kind == "author"]
    cause = f"Left out of the candidates, since all their texts are in question: {some(lost)}."
    if lost and form.get("closed_set"):
        raise WrongChoice("candidates", cause, "Add another text of theirs, or turn off “Closed set”.")
    if groups and len(persons) < 2:
        raise WrongChoice(
            "candidates",
            f"{cause} That leaves fewer than two." if lost else "Only one candidate is ticked.",
            "Tick at least two. For one person, ask the question “Did this person write it?”.",
        )
    omissions = [f"{cause} The answer cannot name them, or rule them out."] * bool(lost)
    new = [name for name in new_authors(_without(rows, questioned), form) if name not in persons]
    if groups and new:
        omissions.append(
            f"Added or renamed since your last choices, and not among the candidates: {some(new)}."
        )
    return known, omissions


def new_authors(rows: Sequence[TextRow], form: Form) -> list[str]:
    """Return the authors who were not there when a form's choices were first made."""
    seen = set(form.getlist("seen"))
    return [name for name in authors_of(rows) if name not in seen] if seen else []


def attribute(rows: Sequence[TextRow], form: Form) -> Roles:
    questioned = _questioned(rows, form)
    candidates, omissions = _candidates(rows, questioned, form)
    if not candidates:
        raise WrongChoice("candidates", "No candidate is ticked.", "Tick at least two.")
    omissions += _unnamed(
        _without(rows, questioned), "If you know who wrote them, say so on the page “Texts”."
    )
    return Roles({"questioned": questioned, "candidates": candidates}, omissions)


def rolling(rows: Sequence[TextRow], form: Form) -> Roles:
    text = in_order(_questioned(rows, form))
    candidates, omissions = _candidates(rows, text, form)
    return Roles({"text": text, "candidates": candidates}, omissions)


def all_kept(rows: Sequence[TextRow], form: Form) -> Roles:
    if not (kept := _without(rows, _picked(rows, form.getlist("left_out")))):
        raise WrongChoice("left_out", "Every text is left out.", "Untick some.")
    return Roles({"corpus": kept})


def contrast(rows: Sequence[TextRow], form: Form) -> Roles:
    if not (chosen := _chosen_groups(rows, form, "first")):
        raise WrongChoice("first", "Nothing is chosen.", "Choose an author or a folder.")
    first, omissions = chosen[0], []
    rest = _without(rows, first.rows)
    if against := _chosen_groups(rows, form, "second"):
        second = replace(against[0], rows=_without(against[0].rows, first.rows))
    elif named := [row for row in rest if row.author]:
        second, omissions = (
            Group("rest", "the others", named),
            _unnamed(rest, "They might belong to either side."),
        )
    else:
        second = Group("rest", "the others", rest)
    if not second.rows:
        raise WrongChoice("second", "The second side has no texts of its own.", "Choose two different sides.")
    return Roles(
        {"corpus": [_on_side(row, side.name) for side in (first, second) for row in side.rows]}, omissions
    )


def _on_side(row: TextRow, side: str) -> TextRow:
    return replace(
        row, documents=tuple(replace(d, metadata={**d.metadata, "side": side}) for d in row.documents)
    )
