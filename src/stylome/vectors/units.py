"""A text as a sequence of tokens other than its words: marks, lengths, masked words and tags.

Each function returns the tokens, and the index of the first token of each word followed by their number.
"""

from collections.abc import Callable, Sequence

import numpy as np

from stylome.arrays import Ints
from stylome.text.normalising import Normalising
from stylome.text.sentences import punctuation_in, sentence_bounds
from stylome.text.tokeniser import Spans, Tokeniser, tokenise
from stylome.text.vocabulary import Vocabulary
from stylome.vectors.samples import stretched

_LONG_WORD, _LONG_SENTENCE, _SENTENCE_STEP = 20, 100, 5
_WORD_LENGTHS = Spans.of([*map(str, range(1, _LONG_WORD)), f"{_LONG_WORD}+"])
_SENTENCE_LENGTHS = Spans.of(
    [f"{n + 1}-{n + _SENTENCE_STEP}" for n in range(0, _LONG_SENTENCE, _SENTENCE_STEP)]
    + [f"{_LONG_SENTENCE + 1}+"]
)
_MASK = "*"


def punctuation(text: str, tokeniser: Tokeniser) -> tuple[Spans, Ints]:
    """Return the punctuation marks. Each belongs to the word before it."""
    codes = Normalising(keep_typography=tokeniser.keep_typography)(text)
    places = punctuation_in(codes).astype(np.int32)
    # Kept typography shifts the offsets, so the words must be found in the same characters.
    starts = tokenise(codes).starts if tokeniser.keep_typography else tokeniser.word_starts(text)
    return Spans(codes, places, places + 1), np.r_[0, np.searchsorted(places, starts[1:]), len(places)]


def word_lengths(text: str, tokeniser: Tokeniser) -> tuple[Spans, Ints]:
    """Return each word's length in characters."""
    words = tokeniser.words(text)
    return _named(_WORD_LENGTHS, words.ends - words.starts - 1), np.arange(words.size + 1)


def sentence_lengths(text: str, tokeniser: Tokeniser) -> tuple[Spans, Ints]:
    """Return each sentence's length in words, in steps of five. A sentence belongs to its first word."""
    starts = tokeniser.word_starts(text)
    bounds = sentence_bounds(text, starts)
    lengths = _named(_SENTENCE_LENGTHS, (np.diff(bounds) - 1) // _SENTENCE_STEP)
    return lengths, np.searchsorted(bounds, np.arange(len(starts) + 1))


def masked(text: str, tokeniser: Tokeniser, unmasked: Sequence[str]) -> tuple[Spans, Ints]:
    """Return the words, with a star for each that is not among `unmasked`."""
    names = Spans.of([_MASK, *unmasked])
    numbers = Vocabulary.of(names).find(tokeniser.words(text))
    return _named(names, np.maximum(numbers, 0)), np.arange(len(numbers) + 1)


def tagged(tags: Sequence[str], words: int, *, lower: bool) -> tuple[Spans, Ints]:
    """Return the tags. A tagger has its own idea of a token, so they are spread evenly over the words."""
    names = [(tag.lower() if lower else tag).replace(" ", "_") for tag in tags if tag]
    return Spans.of(names), stretched(np.arange(len(names) + 1), words)


def _named(names: Spans, numbers: Ints) -> Spans:
    """Return the name of each number. The last name stands for all higher numbers too."""
    return Spans(names.codes, names.starts.take(numbers, mode="clip"), names.ends.take(numbers, mode="clip"))


FROM_TEXT: dict[str, Callable[[str, Tokeniser], tuple[Spans, Ints]]] = {
    "punctuation": punctuation,
    "word-lengths": word_lengths,
    "sentence-lengths": sentence_lengths,
}
