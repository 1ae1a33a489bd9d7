"""What the encoder counts: four families of features, numbered in one series."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from stylome.arrays import Ints, bounds_of
from stylome.runtime.loading import lazy
from stylome.style.views.counted import CountedView, Finder
from stylome.style.views.ngrams import Characters, Grammar, Punctuation, Words
from stylome.style.views.tokens import TokenBatch
from stylome.text.counting import Counts
from stylome.text.vocabulary import Vocabulary


class _ShortCharacters(Characters):
    lengths = 1, 4


FAMILIES: dict[str, type[CountedView]] = {
    "characters": _ShortCharacters,
    "words": Words,
    "grammar": Grammar,
    "punctuation": Punctuation,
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

    @lazy
    def _finders(self) -> list[Finder]:
        return [FAMILIES[name].finder(vocabulary) for name, vocabulary in self.vocabularies.items()]

    def counts(self, batch: TokenBatch) -> list[Counts]:
        """Return for each family a row for each piece."""
        families = (Counts.of(*found) for found in self.numbers(batch.in_plain_typography()))
        firsts = self.bounds.tolist()
        return [
            replace(own, columns=own.columns + first) for own, first in zip(families, firsts, strict=False)
        ]

    def numbers(self, batch: TokenBatch) -> Iterator[tuple[Ints, Ints]]:
        """Yield for each family each occurrence's number within it, or -1, and the bounds of each piece's."""
        own = batch.with_function_words(self.function_words)
        return (find(own) for find in self._finders)
