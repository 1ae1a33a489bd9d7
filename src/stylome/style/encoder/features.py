"""What the encoder counts: four families of features, numbered in one series."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from stylome.arrays import Ints, bounds_of
from stylome.style.views.counted import Features
from stylome.style.views.ngrams import Grammar, Punctuation, Words
from stylome.style.views.tokens import TokenBatch
from stylome.text.counting import Counts
from stylome.text.ngrams import windows
from stylome.text.vocabulary import Vocabulary

FAMILIES: dict[str, Callable[[TokenBatch], Features]] = {
    "characters": lambda batch: windows(batch.pieces, 1, 4),
    "words": Words.extract,
    "grammar": Grammar.extract,
    "punctuation": Punctuation.extract,
}


@dataclass(frozen=True)
class FeatureSet:
    function_words: Vocabulary
    """The words that `grammar` leaves unmasked."""
    vocabularies: Mapping[str, Vocabulary]
    """The features of each of the `FAMILIES`, those that most writers use first."""

    @property
    def bounds(self) -> Ints:
        """Where each family's numbers begin, and last, where they all end."""
        return bounds_of(list(map(len, self.vocabularies.values())))

    def counts(self, batch: TokenBatch) -> list[Counts]:
        """Return for each family a row for each piece."""
        return [Counts.of(*found) for found in self.numbers(batch.in_plain_typography())]

    def numbers(self, batch: TokenBatch) -> Iterator[tuple[Ints, Ints]]:
        """Yield for each family the number of each occurrence, or -1, and the bounds of each piece's."""
        own = batch.with_function_words(self.function_words)
        for (name, vocabulary), first in zip(self.vocabularies.items(), self.bounds.tolist(), strict=False):
            features, bounds = FAMILIES[name](own)
            numbers = vocabulary.find(features)
            np.add(numbers, first, out=numbers, where=numbers >= 0)
            yield numbers, bounds
