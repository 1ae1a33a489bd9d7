"""What is measured beside a classifier's likeness, to tell an author from a subject or an edition."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from stylome.arrays import Flags, Floats, Ints, run_bounds
from stylome.attribution.candidates import Candidates
from stylome.attribution.discriminant import COMMON_WORDS, Discriminant
from stylome.attribution.spelling_gaps import log_gaps, root_rates, steady_columns
from stylome.runtime.executor import threaded_map
from stylome.style.space import PIECE_WORDS
from stylome.style.views.counted import CountedView
from stylome.style.views.folded import CommonWords
from stylome.style.views.ngrams import Characters
from stylome.style.views.tokens import FUNCTION_WORDS, TokenBatch
from stylome.text.counting import Counts
from stylome.text.normalised import NormalisedText, pieces_of
from stylome.text.tokeniser import Spans
from stylome.text.vocabulary import Vocabulary

MEASURES = ("common words", "word distance", "subject", "letter distance", "spelling gap")
"""What `Profiles.measure` gives for a text and a candidate.

The first two come from the `Discriminant`. "subject" is the log tf-idf cosine of the rarer words. "letter
distance" is the log Hellinger distance of the character trigrams, over what chance would give. "spelling
gap" is the `log_gaps` of the trigrams that some candidate uses steadily.
"""
_MOST_PIECES, _TRIGRAMS = 2_000, 2_000
_MOST_COMPARED = 50  # candidates, with whose spelling each one's is compared

_Numbering = Callable[[Spans], Ints]


class _Trigrams(Characters):
    lengths = 3, 3


class _Tables(NamedTuple):
    """The counts of some texts, a row for each."""

    words: csr_array
    """Folded words, the most widespread among the candidates first. Those that no candidate has come last."""
    trigrams: Floats
    """The candidates' most widespread character trigrams, and last, all the others."""


class Profiles:
    """The candidates' counts of words and of characters, with or without a fold."""

    def __init__(self, candidates: Candidates) -> None:
        self.candidates = candidates
        texts = [unit.normalised for unit in candidates.units]
        pieces, self._unit_ids = pieces_of(texts, PIECE_WORDS, _MOST_PIECES)
        all_words, all_trigrams = Vocabulary(1 << 14), Vocabulary(1 << 14)
        words, trigrams = _count(pieces, all_words.add, all_trigrams.add)
        self._words, words = _by_spread(all_words, words, len(all_words))
        self._trigrams, trigrams = _by_spread(all_trigrams, trigrams, _TRIGRAMS)
        self._pieces = _Tables(_sparse(words, len(self._words)), _with_rest(trigrams, len(self._trigrams)))
        self._steady = steady_columns(self._pieces.trigrams, self._unit_ids, candidates.authors)
        totals = np.add.reduceat(self._pieces.trigrams, run_bounds(candidates.authors[self._unit_ids])[:-1])
        self.widest_gaps = log_gaps(totals, totals[:: 1 + len(totals) // _MOST_COMPARED], self._steady).max(
            axis=1
        )
        """Each candidate's widest spelling gap to another."""
        self._fits: dict[int | None, _Fit] = {}

    def measure(self, texts: Sequence[NormalisedText], without: int | None = None) -> Floats:
        """Return the `MEASURES`, shape (n_measures, n_texts, n_candidates), perhaps `without` a fold."""
        if without not in self._fits:
            staying = self.candidates.folds[self._unit_ids] != without
            self._fits[without] = _Fit(self._pieces, staying, self._unit_ids, self.candidates.authors)
        return self._fits[without].measure(self._tables(texts), self._steady)

    def _tables(self, texts: Sequence[NormalisedText]) -> _Tables:
        own = Vocabulary()
        words, trigrams = _count(texts, own.add, self._trigrams.find)
        columns = self._words.find(own.entries())
        columns = np.where(columns >= 0, columns, len(self._words) + np.arange(len(own))).astype(np.int32)
        return _Tables(
            _sparse(words.renumbered(columns), len(self._words) + len(own)),
            _with_rest(trigrams, len(self._trigrams)),
        )


class _Fit:
    """The candidates' profiles from the pieces that stay."""

    def __init__(self, pieces: _Tables, staying: Flags, unit_ids: Ints, authors: Ints) -> None:
        words, unit_ids = pieces.words[staying], unit_ids[staying]
        author_ids, self._width = authors[unit_ids], words.shape[1]
        # Chosen anew, since the names in a work that is held out would be common words that nobody uses.
        self._columns = np.argsort(-np.bincount(words.indices), kind="stable")[:COMMON_WORDS]
        self._discriminant = Discriminant(*self._common(words), unit_ids, author_ids)
        self._rates = words.sum(axis=0) * PIECE_WORDS / max(words.sum(), 1)
        members = csr_array((np.ones(len(author_ids)), (author_ids, np.arange(len(author_ids)))))
        self._subjects = self._subject_vectors(members @ words).T.tocsr()
        self._trigrams = np.add.reduceat(pieces.trigrams[staying], run_bounds(author_ids)[:-1])

    def _common(self, words: csr_array) -> tuple[Floats, Floats]:
        return words[:, self._columns].toarray(), np.maximum(words.sum(axis=1), 1)

    def _subject_vectors(self, words: csr_array) -> csr_array:
        """Return unit tf-idf vectors. Words that no candidate has count toward the length alone."""
        rates = np.r_[self._rates, np.zeros(words.shape[1] - self._width)]
        weights = np.log1p(1 / (rates + 0.01)) ** 1.5
        weights[: min(FUNCTION_WORDS, self._width // 10)] = 0
        vectors = words.sqrt() * weights
        lengths = np.sqrt((vectors * vectors).sum(axis=1)) + 1e-9
        return (vectors / lengths[:, None]).tocsr()[:, : self._width]

    def measure(self, texts: _Tables, steady: Flags) -> Floats:
        subject = (self._subject_vectors(texts.words) @ self._subjects).toarray()
        return np.array(
            [
                *self._discriminant.compare(*self._common(texts.words)),
                np.log(subject + 0.02),
                _letter_distances(texts.trigrams, self._trigrams),
                log_gaps(texts.trigrams, self._trigrams, steady),
            ]
        )


def _letter_distances(texts: Floats, candidates: Floats) -> Floats:
    (roots, own), (their_roots, theirs) = root_rates(texts), root_rates(candidates)
    # Sampling noise falls more slowly than with the length, since most trigrams are rare.
    noise = np.minimum(_TRIGRAMS / 2 * (1 / own[:, None] + 1 / theirs), 1) ** 0.75 + 0.05
    return np.asarray(np.log(np.maximum(2 - 2 * roots @ their_roots.T, 0) / noise + 0.01))


def _count(texts: Sequence[NormalisedText], words: _Numbering, trigrams: _Numbering) -> tuple[Counts, Counts]:
    def counted(job: tuple[type[CountedView], _Numbering]) -> Counts:
        view, numbering = job
        return Counts.stacked([view.count(own, numbering) for own in TokenBatch.batches(texts, Vocabulary())])

    word_counts, trigram_counts = threaded_map(counted, [(CommonWords, words), (_Trigrams, trigrams)])
    return word_counts, trigram_counts


def _by_spread(vocabulary: Vocabulary, counts: Counts, most: int) -> tuple[Vocabulary, Counts]:
    """Keep at most so many features, in order of how many rows hold them."""
    kept = np.argsort(-np.bincount(counts.columns, minlength=len(vocabulary)), kind="stable")[:most]
    columns = np.full(len(vocabulary), -1, np.int32)
    columns[kept] = np.arange(len(kept))
    return Vocabulary.of(vocabulary.entries(kept)), counts.renumbered(columns)


def _sparse(counts: Counts, width: int) -> csr_array:
    return csr_array((counts.counts.astype(float), counts.columns, counts.row_starts), (len(counts), width))


def _with_rest(counts: Counts, width: int) -> Floats:
    table = np.zeros((len(counts), width + 1), np.float32)
    table[counts.rows, counts.columns] = counts.counts
    table[:, -1] = counts.totals - table.sum(axis=1)
    return table
