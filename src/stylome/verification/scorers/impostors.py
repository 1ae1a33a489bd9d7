"""Rank-based impostors (Koppel and Winter 2014; Potha and Stamatatos 2017)."""

import numpy as np

from stylome.arrays import Flags, Floats, Ints, bounds_of, run_means
from stylome.runtime.loading import lazy
from stylome.style.sides import Sides
from stylome.text.counting import Counts
from stylome.text.normalised import NormalisedText
from stylome.verification.scorers.contract import Scorer

ROUNDS, FEATURES, NEAREST, DRAWN = 100, 5_000, 50, 25
_VIEW = "characters"
_MOST_KNOWN = 10


class Impostors(Scorer):
    description = (
        f"Each known text competes with the {NEAREST} reference texts most like it. In each of {ROUNDS} "
        "rounds, half of them and half of the character 4-grams are drawn, and the known text scores 1 "
        "over its rank by min-max likeness to the questioned text. The score is the mean."
    )
    sources = ("Koppel and Winter (2014)", "Potha and Stamatatos (2017)")

    @property
    def measure_names(self) -> list[str]:
        return ["score", "log score"]

    @lazy
    def _impostors(self) -> Floats:
        return self._frequencies(self.reference.space.counted_view(_VIEW).counts, self.reference.text_ids)

    @lazy
    def _draws(self) -> tuple[Floats, Floats]:
        """Features by rounds: those that count. Impostors by rounds: lots, of which the lowest take part."""
        random = np.random.default_rng(self.seed)
        halves = random.random((self._impostors.shape[1], ROUNDS)) < 0.5
        return halves.astype(np.float32), random.random((NEAREST, ROUNDS))

    def _frequencies(self, counts: Counts, owners: Ints) -> Floats:
        width = min(FEATURES, len(self.reference.space.counted_view(_VIEW).features))
        kept, texts = counts.columns < width, int(owners.max()) + 1
        cells = owners[counts.rows[kept]] * width + counts.columns[kept]
        table = np.bincount(cells, counts.counts[kept], texts * width).reshape(texts, width)
        return (table / np.maximum(np.bincount(owners, counts.totals), 1)[:, None]).astype(np.float32)

    def _vectors(self, texts: list[NormalisedText]) -> Floats:
        counts = self.reference.space.rows(texts, [_VIEW])[_VIEW]
        return self._frequencies(counts, np.arange(len(texts)))

    def compare(self, known: Sides, questioned: Sides, left_out: Flags) -> Floats:
        sides = [self._vectors(sorted(side, key=len)[-_MOST_KNOWN:]) for side in known.texts]
        asked = self._vectors([NormalisedText.joined(side) for side in questioned.texts])
        scores = impostor_scores(np.vstack(sides), asked, self._impostors[~left_out], *self._draws)
        means = run_means(scores, bounds_of(list(map(len, sides))))
        return np.stack([means, np.log(means)], axis=2)


def impostor_scores(
    known: Floats, questioned: Floats, reference: Floats, halves: Floats, lots: Floats
) -> Floats:
    """Known texts by questioned texts: the mean over rounds of 1 / rank."""
    everything = np.ones((len(halves), 1), np.float32)
    likenesses = np.array([_min_max(text, reference, everything)[:, 0] for text in known])
    nearest = np.argsort(-likenesses, axis=1, kind="stable")[:, : len(lots)]
    lots = lots[: nearest.shape[1]]
    playing = lots <= np.sort(lots, axis=0)[(len(lots) - 1) * DRAWN // NEAREST]
    rivals, places = np.unique(nearest, return_inverse=True)
    field = np.vstack([known, reference[rivals]])
    sums = field @ halves
    scores = np.empty((len(known), len(questioned)))
    for j, text in enumerate(questioned):
        rounds = _min_max(text, field, halves, sums)
        ahead = rounds[len(known) + places.reshape(nearest.shape)] >= rounds[: len(known), None]
        scores[:, j] = (1 / (1 + (ahead & playing).sum(axis=1))).mean(axis=1)
    return scores


def _min_max(text: Floats, others: Floats, halves: Floats, sums: Floats | None = None) -> Floats:
    """Σ min / Σ max in every round at once. Only the text's own features add to Σ min, which gives Σ max."""
    present = np.flatnonzero(text)
    least = np.minimum(others.take(present, axis=1), text[present]) @ halves[present]
    most = (others @ halves if sums is None else sums) + text @ halves - least
    return np.asarray(least / np.maximum(most, np.finfo(np.float32).tiny))
