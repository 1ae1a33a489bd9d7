"""From a text's features to the probabilities of the candidates and of "none of them".

A conditional logit weighs the explanations of a text. Its author may be a candidate, in the same edition or
in another. Or the text may be like a candidate's only in subject or in genre, or like nobody's.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from stylome.arrays import Flags, Floats
from stylome.attribution.features import Baseline, features_of
from stylome.fitted import fitted
from stylome.scoring.calibration import softmax
from stylome.scoring.verdicts import finite

LEAST_DOUBT = 0.005
"""The least chance of error that is stated, since no number of trials at hand could show a smaller one."""
OF_A_CANDIDATE = ("author", "author in another edition", "same subject", "same genre")
"""The explanations that there is one of for each candidate."""
OF_THE_TEXT = ("outsider", "outsider in another edition", "foreign")
"""The explanations that concern no candidate in particular."""
EXPLANATIONS = (*OF_A_CANDIDATE, *OF_THE_TEXT)
_LEAST_ABSENT_SHARE, _ABSENT_AMONG_TWO = 1 / 4, 2 / 3


def absent_share(candidates: int) -> float:
    """Return the probability, before a text is read, that its author is none of so many candidates.

    It is higher among few, who cannot show how near an outsider may come by chance.
    """
    return max(_LEAST_ABSENT_SHARE, _ABSENT_AMONG_TWO * 2 / candidates)


@dataclass(frozen=True)
class Explanations:
    """The log odds of each explanation of some texts."""

    logits: Mapping[str, Floats]
    """By explanation, shape (n_texts, n_candidates), or (n_texts, 1) for those `OF_THE_TEXT`."""
    editions_differ: Flags
    """Whether editions seem to divide each text from some candidate."""

    @classmethod
    def of(cls, method: str, measures: Floats, words: Floats, baseline: Baseline) -> "Explanations":
        """Weigh texts by their measures, shape (n_measures, n_texts, n_candidates), and their lengths."""
        weights = fitted(f"attribute-{method}")["tried" if baseline.tried else "untried"]
        # The last weight of each feature is that of a separate logistic regression, for `editions_differ`.
        logits = np.zeros((len(EXPLANATIONS) + 1, *measures.shape[1:]))
        for name, feature in features_of(measures, words, baseline).items():
            logits += np.array(weights[name])[:, None, None] * feature
        # The candidates share the prior probability of each explanation.
        each = finite(logits[: len(OF_A_CANDIDATE)]) - np.log(measures.shape[2])
        *whole, editions = logits[len(OF_A_CANDIDATE) :].mean(axis=2, keepdims=True)
        return cls(dict(zip(EXPLANATIONS, [*each, *whole], strict=True)), editions[:, 0] > 0)

    def chances(self, closed_set: bool = False) -> dict[str, Floats]:
        """Return the probability of each explanation, in the shapes of `logits`."""
        barred = ("same subject", "outsider", "outsider in another edition") if closed_set else ()
        parts = [own - (np.inf if name in barred else 0) for name, own in self.logits.items()]
        bounds = np.cumsum([part.shape[1] for part in parts])[:-1]
        return dict(zip(self.logits, np.hsplit(softmax(np.hstack(parts)), bounds), strict=True))

    def log_ratios(self, editions_differ: bool) -> Floats:
        """Return each text's log likelihood ratio for each candidate against an outsider."""
        suffix = " in another edition" if editions_differ else ""
        authors, outsider = self.logits[f"author{suffix}"], self.logits[f"outsider{suffix}"]
        absent = absent_share(authors.shape[1])
        return np.asarray(authors - outsider - np.log((1 - absent) / authors.shape[1] / absent))

    def probabilities(self, closed_set: bool, void: Flags) -> Floats:
        """Return shape (n_texts, n_candidates + 1), with "none of them" last. `void` texts keep the prior."""
        chances = self.chances(closed_set)
        total = {name: own.sum(axis=1, keepdims=True) for name, own in chances.items()}
        authors = chances["author"] + chances["author in another edition"]
        prior = _prior(authors.shape[1], closed_set)
        found = np.hstack([authors, total["outsider"] + total["outsider in another edition"]])
        # These say nothing of the author, who may be a candidate whose texts are of another subject or kind.
        found += (total["same subject"] + total["same genre"] + total["foreign"]) * prior
        doubt = np.where(void, 1, LEAST_DOUBT)[:, None]
        return np.asarray((1 - doubt) * found + doubt * prior)


def _prior(candidates: int, closed_set: bool) -> Floats:
    none = 0.0 if closed_set else absent_share(candidates)
    return np.asarray(np.r_[np.full(candidates, (1 - none) / candidates), none])


def agreed(opinions: Sequence[Explanations], closed_set: bool, void: Flags) -> Floats:
    """Return the `probabilities` that several methods agree on. What they dispute goes back to the prior."""
    least = np.min([own.probabilities(closed_set, void) for own in opinions], axis=0)
    disputed = np.maximum(1 - least.sum(axis=1, keepdims=True), 0)
    return np.asarray(least + disputed * _prior(least.shape[1] - 1, closed_set))


def levelled(ranked: Floats) -> Floats:
    """Make the probabilities along a ranking never rise. What that takes away is shared out evenly."""
    capped = np.minimum.accumulate(ranked)
    return np.asarray(capped + (ranked - capped).mean())
