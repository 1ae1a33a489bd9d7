"""Rank-based impostors (Koppel and Winter 2014; Potha and Stamatatos 2017)."""

import numpy as np

from stylome.arrays import Floats, Ints, bounds_of, run_means
from stylome.runtime.loading import lazy
from stylome.style.cohort import excerpt_starts
from stylome.style.comparison import Comparison
from stylome.style.space import PIECE_WORDS
from stylome.text.counting import Counts
from stylome.text.normalised import NormalisedText, pieces_of
from stylome.verification.scorers.contract import Scorer

ROUNDS, FEATURES, NEAREST, DRAWN = 100, 5_000, 50, 25
_VIEW = "characters"
_LONGEST_RUN, _MOST_KNOWN = 3, 10


class Impostors(Scorer):
    description = (
        f"Each known excerpt competes with the {NEAREST} of the reference most like it. In each of {ROUNDS} "
        "rounds, half of them and half of the character 4-grams are drawn, and the known text scores 1 "
        "over its rank by min-max likeness to the questioned text. The score is the mean."
    )
    sources = ("Koppel and Winter (2014)", "Potha and Stamatatos (2017)")

    @property
    def measure_names(self) -> list[str]:
        return ["score", "log score"]

    def prepare(self) -> None:
        _ = self._draws

    @lazy
    def _impostors(self) -> dict[int, tuple[Floats, Ints]]:
        """For each length in pieces, the reference's excerpts of about that length, and the text of each."""
        counts, text_ids = self.reference.space.counted_view(_VIEW).counts, self.reference.text_ids
        starts = {run: excerpt_starts(text_ids, run) for run in range(1, _LONGEST_RUN + 1)}
        return {
            run: (
                self._frequencies(counts, np.repeat(np.arange(len(own)), np.diff(own, append=len(counts)))),
                text_ids[own],
            )
            for run, own in starts.items()
        }

    @lazy
    def _draws(self) -> tuple[Floats, Floats]:
        """Features by rounds: those that count. Impostors by rounds: lots, of which the lowest take part."""
        random = np.random.default_rng(self.seed)
        halves = random.random((self._impostors[1][0].shape[1], ROUNDS)) < 0.5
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

    def compare(self, sides: Comparison) -> Floats:
        questioned = self._vectors([NormalisedText.joined(side) for side in sides.questioned.texts])
        runs = np.minimum(sides.known.piece_counts, _LONGEST_RUN)
        means = np.empty((len(runs), len(questioned)))
        # Min-max likeness depends on length, so known excerpts and impostors have about the same.
        for run in set(runs.tolist()):
            places, (impostors, text_ids) = np.flatnonzero(runs == run).tolist(), self._impostors[run]
            excerpts = [pieces_of(sides.known.texts[i], run * PIECE_WORDS, _MOST_KNOWN)[0] for i in places]
            known = self._vectors([excerpt for own in excerpts for excerpt in own])
            scores = impostor_scores(known, questioned, impostors[~sides.left_out[text_ids]], *self._draws)
            means[places] = run_means(scores, bounds_of(list(map(len, excerpts))))
        return np.stack([means, np.log(means)], axis=2)


def impostor_scores(
    known: Floats, questioned: Floats, reference: Floats, halves: Floats, lots: Floats
) -> Floats:
    """Return the mean over rounds of 1 / rank, shape (n_known, n_questioned)."""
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
    """Return Σ min / Σ max in every round. Only the text's own features add to Σ min, which gives Σ max."""
    present = np.flatnonzero(text)
    least = np.minimum(others.take(present, axis=1), text[present]) @ halves[present]
    most = (others @ halves if sums is None else sums) + text @ halves - least
    return np.asarray(least / np.maximum(most, np.finfo(np.float32).tiny))
