"""LambdaG (Nini and others), with content words masked by frequency instead of by a tagger."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from stylome.arrays import Floats, bounds_of
from stylome.corpus.texts import Text
from stylome.runtime.loading import lazy
from stylome.style.comparison import Comparison
from stylome.style.reference import ReferenceSet
from stylome.style.sides import Side
from stylome.style.space import PIECE_WORDS
from stylome.style.views.contract import Arrays
from stylome.style.views.tokens import TokenBatch
from stylome.text.normalised import NormalisedText, pieces_of
from stylome.text.vocabulary import Vocabulary
from stylome.verification.problem import Problem
from stylome.verification.scorers.contract import Scorer
from stylome.verification.scorers.kneser_ney import SentencePool, Sentences, lambdag_terms

REFERENCE_MODELS = 30
_POOL_PIECES, _SIDE_PIECES = 400, 60
_LONGEST_SENTENCE = 60  # tokens, which gives a text without punctuation sentences too


class LambdaG(Scorer):
    description = (
        "All but the commonest words are masked. One Kneser-Ney model of what remains is fitted on the known "
        f"sentences, and {REFERENCE_MODELS} more on as many sentences drawn from the reference. The score "
        "is how much likelier the first finds the questioned text, divided by the root of its length."
    )
    sources = ("Nini and others, arXiv:2403.08462",)
    keeps = f"{Scorer.keeps}, and their sentences, shuffled and with all but the commonest words masked"

    def __init__(self, reference: ReferenceSet, arrays: Arrays, seed: int) -> None:
        super().__init__(reference, arrays, seed)
        tokens, offsets, texts = (arrays[name] for name in ("tokens", "offsets", "texts"))
        if not (  # the kernels do not check their indices
            all(array.ndim == 1 and array.dtype.kind == "i" for array in (tokens, offsets, texts))
            and (offsets[0], offsets[-1], len(offsets)) == (0, len(tokens), len(texts) + 1)
            and min(tokens.min(), np.diff(offsets).min(), texts.min()) >= 0
            and texts.max() < len(reference.author_ids)
        ):
            raise ValueError("The sentences do not fit together.")

    @classmethod
    def fit(
        cls, reference: ReferenceSet, texts: Sequence[Text], problems: Sequence[Problem], seed: int
    ) -> Self:
        pieces, text_ids = pieces_of([text.normalised for text in texts], PIECE_WORDS, _POOL_PIECES)
        parts = [_sentences(piece, reference.space.function_words) for piece in pieces]
        owners = np.repeat(text_ids, [part.size for part in parts])
        # Shuffled, so that a model file does not keep a text's sentences in their order.
        order = np.random.default_rng(seed).permutation(len(owners))
        pool = Sentences.joined(parts).take(order)
        return cls(reference, {"tokens": pool.tokens, "offsets": pool.offsets, "texts": owners[order]}, seed)

    def prepare(self) -> None:
        _ = self._pool

    @lazy
    def _pool(self) -> SentencePool:
        return SentencePool(Sentences(self.arrays["tokens"], self.arrays["offsets"]))

    def _side(self, side: Side) -> Sentences:
        whole = sum(map(len, side)) <= _SIDE_PIECES * PIECE_WORDS
        parts = side if whole else pieces_of(side, PIECE_WORDS, _SIDE_PIECES)[0]
        return Sentences.joined(_sentences(part, self.reference.space.function_words) for part in parts)

    def compare(self, sides: Comparison) -> Floats:
        parts = [self._side(side) for side in sides.questioned.texts]
        asked = Sentences.joined(parts)
        sizes = np.array([len(part.tokens) + part.size for part in parts])
        allowed = np.flatnonzero(~sides.left_out[self.arrays["texts"]])
        sums = []
        for sentences in map(self._side, sides.known.texts):
            random, scarce = np.random.default_rng(self.seed), sentences.size > len(allowed)
            samples = np.array(
                [random.choice(allowed, sentences.size, scarce) for _ in range(REFERENCE_MODELS)]
            )
            terms = lambdag_terms(sentences, asked, self._pool, samples)
            sums.append(np.add.reduceat(terms, bounds_of(sizes)[:-1]))
        return np.expand_dims(np.arcsinh(2 * np.array(sums) / np.sqrt(sizes)), 2)


def _sentences(text: NormalisedText, function_words: Vocabulary) -> Sentences:
    masked = TokenBatch([text], function_words)
    symbols = masked.masked.astype(np.int32)
    starts = np.searchsorted(masked.tokens.starts, text.word_starts[text.sentence_starts()])
    edges = np.r_[0, starts, len(symbols)]
    cuts = [
        np.arange(edges[i], edges[i + 1], _LONGEST_SENTENCE)
        for i in np.flatnonzero(np.diff(edges) > _LONGEST_SENTENCE)
    ]
    return Sentences(symbols, np.unique(np.concatenate([edges, *cuts])))
