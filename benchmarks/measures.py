"""Each measure beside SciPy's `pdist` of the same or the nearest formula, and tau-b beside `kendalltau`."""

from functools import partial

import numpy as np
from scipy.spatial.distance import pdist
from scipy.stats import kendalltau, rankdata, zscore
from timing import best_seconds

from stylome.measures.pairs import condensed_pairs

FEATURES = 500
TAU_JOBS = [(1_000, 70, 1_000), (300, 1_000, 40), (100, 5_000, 4)]  # texts, words, and the aim
TAU_PAIRS_TIMED = 500


def ranks(x):
    return rankdata(x, axis=1)


def tau_loop(x):
    """Seconds for a loop over all pairs, scaled up from a sample of them."""
    pairs = np.random.default_rng(0).integers(len(x), size=(TAU_PAIRS_TIMED, 2))
    seconds = best_seconds(lambda: [kendalltau(x[i], x[j]) for i, j in pairs], 2)
    return seconds / TAU_PAIRS_TIMED * len(x) * (len(x) - 1) / 2


# What a SciPy user does to the table first, and the metric. SciPy has no `pdist` for gamma and tau.
PEERS = {
    "euclidean": (np.asarray, "euclidean"),
    "pearson": (np.asarray, "correlation"),
    "spearman": (ranks, "correlation"),
    "footrule": (ranks, "cityblock"),
    "kl": (np.asarray, "jensenshannon"),
    "cross-entropy": (np.asarray, "jensenshannon"),
    "cosine": (np.asarray, "cosine"),
    "extended-jaccard": (np.asarray, "cosine"),
    "manhattan": (np.asarray, "cityblock"),
    "canberra": (np.asarray, "canberra"),
    "minmax": (np.asarray, "braycurtis"),
    "burrows": (zscore, "cityblock"),
    "argamon": (zscore, "euclidean"),
    "eder": (zscore, "cityblock"),
    "eder-simple": (np.sqrt, "cityblock"),
    "cosine-delta": (zscore, "cosine"),
    "entropy": (lambda x: np.log(x + 2), "cityblock"),
}


def frequencies(texts, features):
    """Zipf's law in texts of 100,000 words, so that rare words tie as they do in novels."""
    return np.random.default_rng(0).poisson(8_000 / np.arange(1, features + 1), (texts, features)) / 1_000


def times_as_fast(measure, texts):
    x = frequencies(texts, FEATURES)
    ours = best_seconds(partial(condensed_pairs, x, measure), 20 if texts <= 100 else 2)
    if measure not in PEERS:
        return tau_loop(x) / ours
    prepare, metric = PEERS[measure]
    return best_seconds(lambda: pdist(prepare(x), metric), 20 if texts <= 100 else 1) / ours


def main():
    print(f"| measure, {FEATURES} features | peer | times as fast, 100 texts | 2,000 texts |")
    print("|---|---|---|---|")
    for measure in [*PEERS, "gamma", "kendall-a", "kendall-b"]:
        peer = f"`pdist`, {PEERS[measure][1]}" if measure in PEERS else "a loop over `kendalltau`"
        few, many = (times_as_fast(measure, texts) for texts in (100, 2_000))
        print(f"| {measure} | {peer} | {few:,.1f} | {many:,.1f} |")
    print("\n| all-pairs tau-b | ours, s | a loop over `kendalltau`, s | times as fast | aim |")
    print("|---|---|---|---|---|")
    for texts, words, aim in TAU_JOBS:
        x = frequencies(texts, words)
        ours, theirs = best_seconds(partial(condensed_pairs, x, "kendall-b"), 3), tau_loop(x)
        job = f"{texts:,} texts × {words:,} words"
        print(f"| {job} | {ours:.3f} | {theirs:.1f} | {theirs / ours:,.0f} | {aim:,} |")


if __name__ == "__main__":
    main()
