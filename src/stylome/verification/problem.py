"""The question that every verifier answers."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from stylome.reuse.copies import text_keys


@dataclass(frozen=True)
class Problem:
    """Did the author of the known texts write the questioned one?"""

    name: str
    known: tuple[str, ...]
    questioned: str
    same: bool | None = None
    """The truth, where it is known."""
    authors: frozenset[str] = frozenset()
    """Who wrote its texts, where that is known."""

    @property
    def texts(self) -> tuple[str, ...]:
        """The known texts, then the questioned one."""
        return (*self.known, self.questioned)


def distinct_texts(problems: Sequence[Problem]) -> list[str]:
    """Return each text once, in order of first appearance."""
    return list(dict.fromkeys(text for problem in problems for text in problem.texts))


def purging_keys(problems: Sequence[Problem]) -> list[frozenset[Hashable]]:
    """Return keys for `purged_folds`.

    Two problems share one if they share an author, a text or much of a text.
    """
    texts = distinct_texts(problems)
    keys = dict(zip(texts, text_keys(texts), strict=True))
    return [frozenset[Hashable](p.authors).union(*(keys[text] for text in p.texts)) for p in problems]
