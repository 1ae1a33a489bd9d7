"""Judging a likeness against a cohort: how unusual it is among each side's likenesses to the reference.

Likeness is a cosine after whitening, which discounts the directions in which reference texts vary anyway,
such as topic or the share of dialogue. With G the reference's Gram matrix and N a noise matrix, the
whitened product of a and b is a·b − k(a)ᵀ (G + N)⁻¹ k(b). Noise shared by an author's pieces hides the
differences between authors from the whitening, and noise shared by all pieces centres it. One inverse
serves every case and trial, since leaving rows out is a small update of it.
"""

from dataclasses import dataclass

import numpy as np

from stylome.arrays import Flags, Floats, Ints, blocks_of, run_bounds
from stylome.style.algebra import inverse_of

MEASURES = ("z", "rank")
"""How unusual a likeness is: as a z-score, and as a rank."""
_SHARED_NOISE = 1.0
_LONGEST_RUN = 8
_RANK_SHARPNESS = 4.0
_Z_KNEE = 1.5
_SQUARE_FLOOR, _SPREAD_FLOOR = 1e-3, 1e-3  # far below any real one: they silence an empty view


@dataclass(frozen=True)
class Projection:
    """Texts in one view, each the mean of its pieces."""

    to_reference: Floats
    """The products with the reference's pieces, shape (n_pieces, n_texts)."""
    squares: Floats
    pieces: Ints


class Cohort:
    """The reference in one view, under one whitening. An author's pieces are neighbours, as are a text's."""

    def __init__(self, gram: Floats, authors: Ints, texts: Ints, noise: float, author_noise: float) -> None:
        self._gram, self._texts, self._noises = gram, texts, (noise, author_noise)
        self._sums = gram.sum(axis=1)
        by_author = [rows for _, rows in blocks_of(run_bounds(authors))]
        noisy = gram + np.float32(_SHARED_NOISE)
        for rows in by_author:
            noisy[_squares(rows)] += author_noise
        noisy[np.diag_indices(len(gram))] += noise
        self._inverse = inverse_of(noisy)
        # Inverting an author's block gives what the whitening would be without that author.
        self._blocks = [(rows, np.linalg.inv(self._inverse[_squares(rows)])) for rows in by_author]
        self._members: dict[int, tuple[Ints, Floats]] = {}

    def compare(self, known: Projection, questioned: Projection, products: Floats, left_out: Flags) -> Floats:
        """Return how unusual each likeness is, shape (n_known, n_questioned, n_measures)."""
        split = len(known.squares)
        vectors = np.hstack([known.to_reference, questioned.to_reference])
        out = np.flatnonzero(left_out)
        staying = len(left_out) - len(out)
        mean = (self._sums - self._gram[out].sum(axis=0)) / staying
        offsets = vectors[~left_out].mean(axis=0) - mean[~left_out].mean() / 2
        vectors = np.where(left_out[:, None], 0, vectors - mean[:, None])
        solved = self._inverse @ vectors
        leaving = self._inverse[out]
        solved -= leaving.T @ np.linalg.solve(leaving.take(out, axis=1), solved[out])

        squares = np.r_[known.squares, questioned.squares] - 2 * offsets - (vectors * solved).sum(axis=0)
        norms = np.sqrt(np.abs(squares) + _SQUARE_FLOOR)
        whitened = (
            products - offsets[:split, None] - offsets[split:] - vectors[:, :split].T @ solved[:, split:]
        )
        cosines = whitened / norms[:split, None] / norms[split:]
        to_pieces = np.empty_like(solved)
        for rows, block in self._blocks:
            to_pieces[rows] = block @ solved[rows]
        to_pieces /= norms
        by_known = self._unusual(cosines, to_pieces[:, :split], questioned.pieces, left_out)
        by_asked = self._unusual(cosines.T, to_pieces[:, split:], known.pieces, left_out)
        return (by_known + by_asked.transpose(1, 0, 2)) / 2

    def _unusual(self, cosines: Floats, to_pieces: Floats, other_pieces: Ints, left_out: Flags) -> Floats:
        """Set each row's cosines among that text's cosines to reference excerpts as long as the column's."""
        measures = np.empty((*cosines.shape, 2))
        runs = np.minimum(2 ** np.log2(other_pieces).round().astype(int), _LONGEST_RUN)
        for run in set(runs.tolist()):
            starts, norms = self._excerpts(run)
            cohort = (np.add.reduceat(to_pieces, starts) / norms[:, None])[~left_out[starts]].T
            mean, spread = (
                cohort.mean(axis=1, keepdims=True),
                cohort.std(axis=1, keepdims=True) + _SPREAD_FLOOR,
            )
            z = ((cosines[:, runs == run] - mean) / spread).astype(np.float32)
            ahead = 0.5 + 0.5 * np.tanh(
                _RANK_SHARPNESS / 2 * (((cohort - mean) / spread)[:, None] - z[..., None])
            )
            measures[:, runs == run, 0] = np.arcsinh(z / _Z_KNEE)
            measures[:, runs == run, 1] = -np.log((ahead.sum(axis=2) + 0.5) / (cohort.shape[1] + 1)) / 2
        return measures

    def _excerpts(self, run: int) -> tuple[Ints, Floats]:
        """Return where each excerpt of about `run` pieces starts, and the whitened norm of its sum."""
        if run not in self._members:
            starts, (noise, author_noise) = excerpt_starts(self._texts, run), self._noises
            excerpts = np.searchsorted(starts, np.arange(len(self._texts)), "right")
            sums = np.empty(len(excerpts), np.float32)
            for rows, block in self._blocks:
                whitened = block - author_noise - noise * np.eye(rows.shape[1], dtype=np.float32)
                sums[rows] = (whitened * np.equal(*_squares(excerpts[rows]))).sum(axis=2)
            self._members[run] = starts, np.sqrt(np.abs(np.add.reduceat(sums, starts)) + _SQUARE_FLOOR)
        return self._members[run]


def _squares(rows: Ints) -> tuple[Ints, Ints]:
    """Return the index of a square block for each run of rows, shape (n_runs, length)."""
    return rows[:, :, None], rows[:, None]


def excerpt_starts(text_ids: Ints, run: int) -> Ints:
    """Return the first piece of each excerpt, when every text is cut into excerpts of about `run` pieces."""
    _, first, sizes = np.unique(text_ids, return_index=True, return_counts=True)
    size, place = np.repeat(sizes, sizes), np.arange(len(text_ids)) - np.repeat(first, sizes)
    excerpt = place * np.maximum(1, size // run) // size
    return np.flatnonzero((place == 0) | (np.diff(excerpt, prepend=0) != 0))
