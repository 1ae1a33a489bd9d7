"""Fitting the conditional logit that weighs the explanations of a questioned text."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from stylome.attribution.features import features_of, own_subject
from stylome.attribution.probabilities import EXPLANATIONS, OF_A_CANDIDATE, absent_share
from stylome.scoring.calibration import fit_logistic

EACH = len(OF_A_CANDIDATE)
CAUSE_WEIGHT = 0.4
"""How much the right cause counts in the loss, beside the right answer to who wrote it."""
RIVAL_COST = 5.0
"""How much more an outsider counts who shares a subject with one candidate alone.

Few corpora hold such rivals, and cases often do: candidates are chosen since they write on the matter.
"""
BATCH_WEIGHT = 10
"""The questions of one batch share their candidates, so together they count as this many."""


class Design(NamedTuple):
    """A row for each pair of a question and a candidate."""

    names: list
    rows: np.ndarray
    counts: np.ndarray
    """The number of candidates of each question."""
    explanations: np.ndarray
    candidates: np.ndarray
    weights: np.ndarray

    @classmethod
    def of(cls, batch, tried):
        features = features_of(batch.measures, batch.words, batch.baseline if tried else batch.untried)
        _, texts, count = batch.measures.shape
        rows = np.column_stack([np.broadcast_to(own, (texts, count)).ravel() for own in features.values()])
        explanations = np.array([EXPLANATIONS.index(name) for name in batch.explanations])
        present = explanations < 2
        absent = absent_share(count)
        weights = np.where(present, (1 - absent) / max(present.sum(), 3), absent / max((~present).sum(), 3))
        weights *= BATCH_WEIGHT * (1 + RIVAL_COST * ~present * own_subject(batch.measures).max(axis=1))
        counts, candidates = np.full(texts, count), np.array(batch.candidates)
        return cls(list(features), rows.astype(np.float32), counts, explanations, candidates, weights)

    @property
    def means(self):
        """Each question's mean row."""
        return np.add.reduceat(self.rows, np.cumsum(self.counts) - self.counts) / self.counts[:, None]

    @classmethod
    def joined(cls, parts):
        return cls(parts[0].names, *map(np.concatenate, list(zip(*parts, strict=True))[1:]))


def fit_explanations(design, prior=0.0, l2=15.0):
    """Return the weights, shape (n_features, n_explanations), shrunk toward `prior`."""
    firsts, questions = np.cumsum(design.counts) - design.counts, np.arange(len(design.counts))
    means = design.means.astype(np.float32)
    # The search is far quicker along axes on which the features are uncorrelated.
    scatter = means.T @ means + design.rows.T @ design.rows * (len(means) / len(design.rows))
    axes = np.linalg.inv(
        np.linalg.cholesky(scatter * design.weights.mean() / 20 + l2 * np.eye(len(scatter)))
    ).T
    true_rows, present = firsts + design.candidates, design.explanations < 2
    # The options of each question are summed into columns: its true candidate's, the others', and the text's.
    cause = np.zeros((len(questions), EACH + len(EXPLANATIONS)))
    cause[questions, design.explanations + EACH * (design.explanations >= EACH)] = 1
    is_author = np.isin(np.arange(cause.shape[1]), [0, 1, EACH, EACH + 1])
    answer = np.where(present[:, None], np.arange(cause.shape[1]) < 2, ~is_author)
    targets = [(np.ones_like(cause), 1.0), (cause, -CAUSE_WEIGHT), (answer, CAUSE_WEIGHT - 1)]

    def loss(flat):
        step = axes @ flat.reshape(len(axes), -1)
        weights = (prior + step).astype(np.float32)
        each = np.exp(np.clip(design.rows @ weights[:, :EACH], -60, 60), dtype=float)
        each /= np.repeat(design.counts, design.counts)[:, None]
        true = each[true_rows]
        rest = np.maximum(np.add.reduceat(each, firsts) - true, 0)
        odds = np.hstack([true, rest, np.exp(np.clip(means @ weights[:, EACH:], -60, 60), dtype=float)])
        value, slopes = 0.0, 0.0
        for chosen, sign in targets:
            total = (odds * chosen).sum(axis=1)
            value += sign * design.weights @ np.log(total)
            slopes += chosen * (sign * design.weights / total)[:, None]
        by_row = np.repeat(slopes[:, EACH : 2 * EACH], design.counts, axis=0)
        by_row[true_rows] = slopes[:, :EACH]
        by_text = (slopes * odds)[:, 2 * EACH :].astype(np.float32)
        gradient = np.hstack([design.rows.T @ (by_row * each).astype(np.float32), means.T @ by_text])
        return value + l2 * (step**2).sum() / 2, (axes.T @ (gradient + l2 * step)).ravel()

    start = np.zeros(len(axes) * len(EXPLANATIONS))
    found = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 150, "ftol": 1e-6})
    return prior + axes @ found.x.reshape(len(axes), -1)


def fit_editions(design):
    """Return the weights that tell whether editions differ. To miss that costs more than a false alarm."""
    differ = np.array(["edition" in name for name in EXPLANATIONS])[design.explanations]
    return fit_logistic(design.means, differ, np.where(differ, 0.75, 0.5), np.zeros(len(design.names)), 5.0)
