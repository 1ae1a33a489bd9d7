"""From evidence to likelihood ratios: logistic regression, shrunk toward what is known beforehand."""

import numpy as np

from stylome.arrays import Flags, Floats, Ints

LN10 = float(np.log(10))
_STEPS, _CONVERGED = 100, 1e-8
_OPTIONS_AT_ONCE = 5_000  # so that a thousand candidates need no second copy of the design


def sigmoid(log_odds: Floats | float) -> Floats:
    return np.asarray((1 + np.tanh(np.divide(log_odds, 2))) / 2)


def balanced(same: Flags, total: float) -> Floats:
    """Return weights that give each class half of `total`, which makes fitted odds likelihood ratios."""
    return np.where(same, total / 2 / max(same.sum(), 1), total / 2 / max((~same).sum(), 1))


def fit_logistic(
    X: Floats, y: Flags, sample_weight: Floats, prior_mean: Floats, l2: Floats | float
) -> Floats:
    """Return the coefficients with the least weighted log loss plus ½ Σ l2 · (coefficient − prior_mean)².

    scikit-learn can shrink toward zero only, and takes longer to import than a whole case takes.
    """
    return fit_choices(np.stack([0 * X, X], axis=1), y.astype(int), sample_weight, prior_mean, l2)


def softmax(scores: Floats) -> Floats:
    shares: Floats = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(shares / shares.sum(axis=-1, keepdims=True))


def fit_choices(
    X: Floats,
    y: Ints,
    sample_weight: Floats,
    prior_mean: Floats,
    l2: Floats | float,
    offered: Flags | None = None,
) -> Floats:
    """Do as `fit_logistic` does for a choice among several options, by Newton's method.

    `X` is trials by options by features. `offered` flags the options that each trial had.
    """
    barred = 0.0 if offered is None else np.where(offered, 0.0, -np.inf)
    trials, penalties = np.arange(len(X)), np.broadcast_to(l2, prior_mean.shape)

    def loss(coefficients: Floats) -> float:
        scores = X @ coefficients + barred
        scores -= scores.max(axis=1, keepdims=True)
        surprise = np.log(np.exp(scores).sum(axis=1)) - scores[trials, y]
        return float(sample_weight @ surprise + penalties @ (coefficients - prior_mean) ** 2 / 2)

    coefficients = prior_mean.astype(float)
    current = loss(coefficients)
    for _ in range(_STEPS):
        chances = softmax(X @ coefficients + barred)
        expected = (chances[:, None] @ X)[:, 0]
        gradient = penalties * (coefficients - prior_mean) - sample_weight @ (X[trials, y] - expected)
        curvature = _scatter(X, expected, sample_weight[:, None] * chances) + np.diag(penalties)
        step = np.linalg.solve(curvature, gradient)
        while (trying := loss(coefficients - step)) > current + _CONVERGED:
            step /= 2
        coefficients, gain, current = coefficients - step, current - trying, trying
        if gain < _CONVERGED:
            break
    return coefficients


def _scatter(X: Floats, centres: Floats, sample_weight: Floats) -> Floats:
    """Return the weighted scatter matrix of the options, each trial's around its own centre."""
    total = np.zeros((X.shape[2],) * 2)
    step = max(1, _OPTIONS_AT_ONCE // X.shape[1])
    for first in range(0, len(X), step):
        own = slice(first, first + step)
        scaled = ((X[own] - centres[own, None]) * np.sqrt(sample_weight[own, :, None])).reshape(
            -1, len(total)
        )
        total += scaled.T @ scaled
    return total


def bounded(log10_lrs: Floats, bound: float) -> Floats:
    """Squeeze ratios inside ±bound. Small ones hardly move, and the order is kept."""
    return np.asarray(log10_lrs / (1 + (np.abs(log10_lrs) / bound) ** 4) ** 0.25)
