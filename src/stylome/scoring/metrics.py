"""How good a set of answers is.

`same` holds the truth of each trial. `scores` are any numbers that rise with "same author", `answers` lie in
[0, 1] with 0.5 for unanswered, and `log10_lrs` are likelihood ratios. A measure that needs both kinds of
trial is NaN without them.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from statistics import fmean

import numpy as np
from numpy.typing import ArrayLike

from stylome.arrays import Flags, Floats, Ints

UNANSWERED = 0.5
_ROUNDS, _LEVEL = 500, 0.95  # of the bootstrap


def _trials(values: ArrayLike, same: ArrayLike) -> tuple[Floats, Flags]:
    return np.asarray(values, float), np.asarray(same, bool)


def _shares(scores: ArrayLike, same: ArrayLike, weights: ArrayLike | None) -> tuple[Floats, Floats, Floats]:
    """Return the distinct scores, rising, with each kind of trial's share at each."""
    values, truth = _trials(scores, same)
    weight = np.ones(len(values)) if weights is None else np.asarray(weights, float)
    distinct, at = np.unique(values, return_inverse=True)
    of_same, of_different = (np.bincount(at, weight * kind, len(distinct)) for kind in (truth, ~truth))
    if not of_same.any() or not of_different.any():
        return np.zeros(1), np.full(1, np.nan), np.full(1, np.nan)
    return distinct, of_same / of_same.sum(), of_different / of_different.sum()


def roc_points(scores: ArrayLike, same: ArrayLike, weights: ArrayLike | None = None) -> tuple[Floats, Floats]:
    """Return the false and the true acceptance rate as the threshold falls, from (0, 0) to (1, 1)."""
    _, of_same, of_different = _shares(scores, same, weights)
    return np.r_[0, np.cumsum(of_different[::-1])], np.r_[0, np.cumsum(of_same[::-1])]


def auc(scores: ArrayLike, same: ArrayLike, weights: ArrayLike | None = None) -> float:
    """Return the chance that a same-author trial outscores a different-author one, a tie counting half."""
    false, true = roc_points(scores, same, weights)
    return float(np.trapezoid(true, false))


def equal_error_rate(scores: ArrayLike, same: ArrayLike, weights: ArrayLike | None = None) -> float:
    """Return where the ROC curve has as many false acceptances as false rejections."""
    false, true = roc_points(scores, same, weights)
    return float("nan") if np.isnan(false[-1]) else float(np.interp(1, false + true, false))


def _outcomes(answers: ArrayLike, same: ArrayLike) -> tuple[int, ...]:
    """Return true and false acceptances, true and false rejections, and the unanswered."""
    values, truth = _trials(answers, same)
    yes, no = values > UNANSWERED, values < UNANSWERED
    counts = [int(kind.sum()) for kind in (yes & truth, yes & ~truth, no & ~truth, no & truth)]
    return *counts, len(values) - sum(counts)


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def c_at_1(answers: ArrayLike, same: ArrayLike) -> float:
    """Return (right + unanswered × right / n) / n (Peñas and Rodrigo 2011)."""
    true_yes, _, true_no, _, unanswered = outcomes = _outcomes(answers, same)
    return _ratio(true_yes + true_no, sum(outcomes)) * (1 + _ratio(unanswered, sum(outcomes)))


def f05u(answers: ArrayLike, same: ArrayLike) -> float:
    """Return F0.5 with every unanswered trial as a false rejection (Bevendorff and others 2019)."""
    true_yes, false_yes, _, false_no, unanswered = _outcomes(answers, same)
    return _ratio(1.25 * true_yes, 1.25 * true_yes + 0.25 * (false_no + unanswered) + false_yes)


def f1(answers: ArrayLike, same: ArrayLike) -> float:
    """Return F1 over the answered trials, as in PAN 2020."""
    true_yes, false_yes, _, false_no, _ = _outcomes(answers, same)
    return _ratio(2 * true_yes, 2 * true_yes + false_yes + false_no)


def brier(answers: ArrayLike, same: ArrayLike) -> float:
    """Return the mean squared error: 0 is perfect and 0.25 is useless. PAN's tables give 1 minus this."""
    values, truth = _trials(answers, same)
    return float(np.mean((values - truth) ** 2))


def cllr(log10_lrs: ArrayLike, same: ArrayLike, weights: ArrayLike | None = None) -> float:
    """Return ½ [mean log₂(1 + 1/LR) of same-author trials + mean log₂(1 + LR) of the rest].

    0 is perfect and 1 is useless.
    """
    values, of_same, of_different = _shares(log10_lrs, same, weights)
    bits = values * np.log2(10)
    sides = ((of_same, -bits), (of_different, bits))
    return float(sum(share[share != 0] @ np.logaddexp2(0, wrong[share != 0]) for share, wrong in sides) / 2)


def min_cllr(scores: ArrayLike, same: ArrayLike, weights: ArrayLike | None = None) -> float:
    """Return Cllr after the best recalibration that keeps the scores' order: pooling adjacent violators."""
    _, of_same, of_different = _shares(scores, same, weights)
    pools: list[tuple[float, float]] = []
    for yes, no in zip(of_same.tolist(), of_different.tolist(), strict=True):
        while pools and pools[-1][0] * no >= yes * pools[-1][1]:
            lower = pools.pop()
            yes, no = yes + lower[0], no + lower[1]
        pools.append((yes, no))
    return float(sum(share * np.log2(sum(pool) / share) for pool in pools for share in pool if share) / 2)


def macro_f1(predicted: Sequence[str | None], true: Sequence[str | None]) -> float:
    """Return the mean F1 of the candidates who wrote a text, as in PAN 2018 and 2019.

    None is "none of them".
    """
    right = Counter(author for author, answer in zip(true, predicted, strict=True) if author == answer)
    named, written = Counter(predicted), Counter(true)
    each = [2 * right[author] / (named[author] + n) for author, n in written.items() if author is not None]
    return fmean(each) if each else float("nan")


def bcubed(clusters: Sequence[Hashable], authors: Sequence[Hashable]) -> tuple[float, float, float]:
    """Return BCubed precision, recall and their harmonic mean, from each text's cluster and author."""
    cells = Counter(zip(clusters, authors, strict=True))
    in_cluster, by_author = Counter(clusters), Counter(authors)
    precision = sum(n * n / in_cluster[cluster] for (cluster, _), n in cells.items()) / len(authors)
    recall = sum(n * n / by_author[author] for (_, author), n in cells.items()) / len(authors)
    return precision, recall, 2 * precision * recall / (precision + recall)


def average_precision(ranked_hits: ArrayLike, true_links: int) -> float:
    """Return PAN 2017's average precision of links listed best first. An unlisted true link counts 0."""
    ranks = np.flatnonzero(ranked_hits) + 1
    return _ratio(float(np.sum(np.arange(1, len(ranks) + 1) / ranks)), true_links)


def bootstrap_intervals(
    measure: Callable[[Ints], Mapping[str, float]], groups: Sequence[Hashable], seed: int = 0
) -> dict[str, tuple[float, float]]:
    """Return percentile intervals of the figures that `measure` gives for the trials at some positions.

    Whole groups are drawn, since the trials of one author are not independent. NaN rounds are left out.
    """
    members: dict[Hashable, list[int]] = {}
    for trial, group in enumerate(groups):
        members.setdefault(group, []).append(trial)
    blocks = [np.array(trials) for trials in members.values()]
    rng = np.random.default_rng(seed)
    draws = (rng.integers(len(blocks), size=len(blocks)) for _ in range(_ROUNDS))
    figures = [measure(np.concatenate([blocks[i] for i in draw])) for draw in draws]
    intervals = {}
    for name in figures[0]:
        defined = [figure[name] for figure in figures if not np.isnan(figure[name])] or [np.nan]
        low, high = np.quantile(defined, [(1 - _LEVEL) / 2, (1 + _LEVEL) / 2])
        intervals[name] = (float(low), float(high))
    return intervals
