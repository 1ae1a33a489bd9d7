"""Counting the tokens that a user's own function makes of a text."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

from stylome.advice import Option, Phrase
from stylome.errors import InputError
from stylome.text.ngrams import NGrams
from stylome.text.tokeniser import Spans

Analyser = Callable[[str], Iterable[object]]
"""A function from a text to its tokens, like the `analyzer` of scikit-learn's vectorisers."""


@dataclass(frozen=True, kw_only=True)
class CustomTokens(NGrams):
    """Stands in for single words, so that sampling, culling and resampling treat each token as a word."""

    analyser: Analyser

    def __call__(self, text: str) -> Spans:
        tokens = self.analyser(text)
        # Iterating over a string or a Counter would work, and would silently count the wrong thing.
        if isinstance(tokens, str | bytes | Mapping) or not isinstance(tokens, Iterable):
            raise InputError(
                Phrase("The function given as {} returned a {}.", Option("features"), type(tokens).__name__),
                "It must return the text's tokens in order, as a list of strings.",
            )
        return Spans.of([name for name in map(_token_name, tokens) if name])

    def in_parts(self, text: str) -> Iterator[Spans]:
        """Yield the whole text's tokens at once, since the function may need all of it."""
        yield self(text)


def _token_name(token: object) -> str:
    """Join a tuple, such as an n-gram from NLTK, with spaces."""
    return " ".join(map(str, token)) if isinstance(token, tuple) else str(token)
