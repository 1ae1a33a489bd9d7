"""Turn a question's form into all that its analysis needs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import stylome
from stylome.advice import Advice, counted, some
from stylome.corpus.collection import Corpus, amended
from stylome.corpus.document import Document
from stylome.errors import InputError
from stylome.web.questions import QUESTIONS
from stylome.web.roles import Form, Roles, authors_of
from stylome.web.rows import TextRow, key_of
from stylome.web.settings import ARRANGING, chosen
from stylome.web.text_list import TextList

_AUTHORS_NAMED = 2
_ROLE_NAMES = {"questioned": "In question", "reference": "Compared with", "corpus": "Texts"}


@dataclass(frozen=True)
class Plan:
    """An analysis that is ready to run. No later change to the case affects it."""

    question: str
    roles: Roles
    options: dict[str, Any]
    """The settings that the user chose."""
    whole: Corpus
    """The case's corpus, for its tables and warnings."""

    @classmethod
    def of(cls, question: str, form: Form, texts: TextList) -> "Plan":
        """Make the plan, or raise `WrongChoice`."""
        if (loaded := texts.loaded()) is None:
            raise InputError(
                "Your texts are still being read.", "Ask again when the page “Texts” shows them all."
            )
        roles = QUESTIONS[question].roles(texts.rows(), form)
        roles = replace(roles, rows={role: rows for role, rows in roles.rows.items() if rows})
        unread = [file.label for file in texts.unreadable()]
        warning = Advice(f"Left out {counted(len(unread), 'file')} that could not be read: {some(unread)}.")
        warnings = (*loaded.corpus.warnings, *[warning] * bool(unread), *map(Advice, roles.omissions))
        options = chosen(QUESTIONS[question].settings, form)
        return cls(question, roles, options, amended(loaded.corpus, warnings=warnings))

    @property
    def omissions_key(self) -> str:
        """What a form sends to show that the user has seen these very omissions."""
        return key_of("\n".join(self.roles.omissions))

    @property
    def subject(self) -> str:
        """A line that says which texts had which role, and so tells this answer from others."""
        parts = self.roles.rows.items()
        return " · ".join(
            f"{_ROLE_NAMES.get(role, role.capitalize())}: {_whose(rows)}" for role, rows in parts
        )

    @property
    def settings(self) -> list[str]:
        offered = QUESTIONS[self.question].settings
        return [own.described(self.options[own.name]) for own in offered if own.name in self.options]

    @property
    def arranging(self) -> dict[str, Any]:
        return {name: value for name, value in self.options.items() if name in ARRANGING}

    def corpora(self) -> dict[str, Corpus]:
        """Return a corpus for each role. The first one's texts are joined or cut as the user chose."""
        (first, rows), *others = self.roles.rows.items()
        corpus = self._corpus(rows, QUESTIONS[self.question].joins_senders)
        arranged = stylome.read_corpus(corpus, **self.arranging) if self.arranging else corpus
        return {first: arranged, **{role: self._corpus(rows, False) for role, rows in others}}

    def _corpus(self, rows: Sequence[TextRow], joined: bool) -> Corpus:
        origins = self.whole.authors_from
        if corrected := [row.name for row in rows if row.corrected]:
            by_user = f"the user's entries for {some(corrected)}"
            origins = by_user if len(corrected) == len(rows) else f"{origins} and {by_user}"
        used = {file for row in rows for file in row.files}
        return amended(
            self.whole,
            documents=tuple(d for row in rows for d in ([_as_one(row)] if joined else row.documents)),
            authors_from=origins,
            collections=tuple(file for file in self.whole.collections if file.label in used),
        )


def _as_one(row: TextRow) -> Document:
    if not row.is_group:
        return row.documents[0]
    name = f"{row.name} ({row.members})"
    labelled = [replace(own, metadata={**own.metadata, "joined as": name}) for own in row.documents]
    return stylome.read_corpus(labelled, join="joined as")[0]


def _whose(rows: Sequence[TextRow]) -> str:
    if len(rows) == 1 and not rows[0].is_group:
        return rows[0].name
    nouns = Counter(row.noun for row in rows for _ in row.documents)
    texts = " and ".join(counted(count, noun) for noun, count in nouns.items())
    if not (authors := authors_of(rows)):
        return texts
    by = counted(len(authors), "author") if len(authors) > _AUTHORS_NAMED else " and ".join(authors)
    return f"{texts} by {by}" + " and persons unknown" * any(row.author is None for row in rows)
