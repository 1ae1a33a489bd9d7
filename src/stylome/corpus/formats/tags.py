"""The lemmas and parts of speech of a tagged text."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

Tags: TypeAlias = Mapping[str, Sequence[str]]
"""A text's "lemmas" and its "pos", each in the order of the tokens. Only "pos" includes punctuation."""

PUNCTUATION, _OTHER = "PUNCT", "X"  # as Universal Dependencies names them


class Token(NamedTuple):
    """A word or a sign. A tag that it lacks is empty."""

    form: str
    lemma: str
    pos: str

    @property
    def is_word(self) -> bool:
        return self.pos != PUNCTUATION and any(map(str.isalnum, self.form))


def kinds_in(tokens: Iterable[Token]) -> list[str]:
    """Return the kinds of tags that at least half of the words have. A few glossed words are no tagging."""
    words = [token for token in tokens if token.is_word]
    counts = {"lemmas": sum(bool(word.lemma) for word in words), "pos": sum(bool(word.pos) for word in words)}
    return [kind for kind, count in counts.items() if count and 2 * count >= len(words)]


def tags_of(tokens: Sequence[Token], kinds: Iterable[str]) -> Tags:
    """Return the tags of these kinds. A word without a lemma stands for itself."""
    every = {
        "lemmas": [token.lemma or token.form for token in tokens if token.is_word],
        "pos": [token.pos or (_OTHER if token.is_word else PUNCTUATION) for token in tokens],
    }
    return {kind: every[kind] for kind in kinds}


def joined_tags(each: Sequence[Tags]) -> Tags:
    """Return the tags of some texts in a row, of the kinds that all of them have."""
    kinds = [kind for kind in each[0] if all(kind in own for own in each)]
    return {kind: [tag for own in each for tag in own[kind]] for kind in kinds}
