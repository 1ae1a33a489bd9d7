"""Find the words that distinguish one group of texts from another."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np

from stylome.arrays import Floats
from stylome.corpus.collection import Corpus
from stylome.corpus.document import Source
from stylome.explore.subcorpora import Subcorpus, count_subcorpora
from stylome.measures.scaling import ratio
from stylome.runtime.executor import parallel_map
from stylome.text.concordance import Concordancer
from stylome.vectors.choice import FeatureChoice
from stylome.vectors.kinds import words_in

Line = tuple[str, str, str, str]
"""A concordance line holds the document's name, the text before the word, the word, and the text after it."""

_LINES_A_WORD = 3


def craig(a: Subcorpus, b: Subcorpus) -> Floats:
    """Return Craig's Zeta, the difference between the shares of segments that hold a word, from -1 to 1."""
    return a.shares - b.shares


def eder(a: Subcorpus, b: Subcorpus) -> Floats:
    """Return Eder's Zeta, the difference between the two shares divided by their sum, from -1 to 1."""
    return ratio(a.shares - b.shares, a.shares + b.shares)


def log_ratio(a: Subcorpus, b: Subcorpus) -> Floats:
    """Return the binary logarithm of the ratio of the two shares.

    Both shares gain half a segment of the smaller subcorpus, so that an absent word has a finite score.
    """
    half = 0.5 / min(a.segments, b.segments)
    return np.log2((a.shares + half) / (b.shares + half))


def keyness(a: Subcorpus, b: Subcorpus) -> Floats:
    """Return Rayson and Garside's log-likelihood G², which is positive where `a` has the higher rate."""
    pooled = (a.rates * a.sizes + b.rates * b.sizes) / (a.sizes + b.sizes)
    terms = [s.rates * s.sizes * np.log(np.where(s.rates > 0, ratio(s.rates, pooled), 1)) for s in (a, b)]
    signed: Floats = 2 * abs(terms[0] + terms[1]) * np.sign(a.rates - b.rates)
    return signed


SCORES: dict[str, tuple[str, Callable[[Subcorpus, Subcorpus], Floats]]] = {
    "zeta": ("Craig's Zeta", craig),
    "eder": ("Eder's Zeta", eder),
    "log-ratio": ("log₂ ratio of shares", log_ratio),
    "keyness": ("log-likelihood keyness", keyness),
}


@dataclass(frozen=True)
class Contrast:
    """The words that distinguish two subcorpora, ranked by a score."""

    names: tuple[str, str]
    """The names of the first and the second side."""
    sides: tuple[Subcorpus, Subcorpus]
    """The subcorpus on each side. Its arrays follow the order of `words`."""
    segment: int
    """The length in words of the segments that the texts were cut into."""
    score: str
    """The title of the score, such as "Craig's Zeta"."""
    words: tuple[str, ...]
    """All compared words, from the most typical of the first side to the most typical of the second."""
    scores: Floats
    """The score of each word, shape (n_words,). It is positive for words typical of the first side."""
    shown: tuple[list[int], list[int]]
    """For each side, the indices into `words` of its most typical words, the strongest first."""
    lines: Mapping[str, list[Line]]
    """Concordance lines for each word in `shown`. Marks, lengths, tags and stars have none."""


def contrast_of(
    corpora: tuple[Corpus, Corpus],
    names: tuple[str, str],
    choice: FeatureChoice,
    method: str,
    segment: int | None,
    show: int,
) -> Contrast:
    """Rank the words of two corpora by the score `method`, with lines for the best `show` of each."""
    words, a, b, segment = count_subcorpora(corpora, choice, segment)
    title, score = SCORES[method]
    scores = score(a, b)
    scores[abs(scores) < 1e-12] = 0  # what rounding leaves of two equal shares
    # Many words tie, above all those that one side lacks. The wider gap in shares, then in rates, decides.
    order = np.lexsort([b.rates - a.rates, -craig(a, b).round(12), -scores.round(12)])
    words, scores, sides = [words[i] for i in order], scores[order], (a.for_words(order), b.for_words(order))
    shown = np.flatnonzero(scores > 0)[:show].tolist(), np.flatnonzero(scores < 0)[::-1][:show].tolist()
    lines: dict[str, list[Line]] = {}
    for side, places in zip(sides, shown, strict=True):
        sources = {words[place]: int(side.top_documents[place]) for place in places}
        lines |= _lines(side, sources, choice.tokeniser.tokens)
    return Contrast(names, sides, segment, title, tuple(words), scores, shown, lines)


def _lines(side: Subcorpus, sources: dict[str, int], tokens: str) -> dict[str, list[Line]]:
    """Return concordance lines for each word, from the document that `sources` gives for it."""
    wanted = defaultdict(list)
    for word, document in sources.items():
        wanted[document].append(word)
    jobs = [(side.documents[at].name, side.documents[at].source, words) for at, words in wanted.items()]
    return {
        word: lines
        for found in parallel_map(partial(_look_up, tokens), jobs, "Finding lines")
        for word, lines in found.items()
    }


def _look_up(tokens: str, job: tuple[str, Source, list[str]]) -> dict[str, list[Line]]:
    name, source, words = job
    text = Concordancer(source.read().text, tokens)
    return {
        word: [(name, *line) for line in text.lines(" ".join(words_in(word)), _LINES_A_WORD)]
        for word in words
    }
