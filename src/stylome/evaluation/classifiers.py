"""Compare the classifiers on a corpus by cross-validation over whole works."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from stylome.arrays import Ints
from stylome.attribution.candidates import Candidates
from stylome.attribution.classifiers import classifier_named
from stylome.attribution.classifiers.contract import Classifier, Settings
from stylome.attribution.trials import HeldOut
from stylome.errors import InputError
from stylome.evaluation.estimators import OwnClassifier, OwnMethod
from stylome.runtime.context import running, staged, tracked
from stylome.scoring.metrics import macro_f1

_LENGTHS = (125, 250, 500, 1_000, 2_000, 4_000)


@dataclass(frozen=True)
class ClassifierComparison:
    """The accuracy of each classifier on excerpts of held-out works."""

    authors: Sequence[str]
    """The authors, in the order of the rows and columns of `confusions`."""
    words: int
    """The excerpt length in words at which the methods are ranked."""
    accuracies: Mapping[str, Mapping[int, float]]
    """The share of excerpts whose true author ranks first, by method and then by excerpt length."""
    macro_f1: Mapping[str, float]
    """Each method's F1 score at the length `words`, averaged over the authors."""
    confusions: Mapping[str, Ints]
    """Each method's confusion matrix at that length. Rows are true authors, and columns predicted ones."""

    @property
    def best(self) -> str:
        """The method with the highest accuracy at the length `words`."""
        return max(self.accuracies, key=lambda method: self.accuracies[method][self.words])


def compare_classifiers(
    candidates: Candidates, methods: Sequence[str], settings: Settings, words: int
) -> ClassifierComparison:
    """Test each method at several excerpt lengths, and at `words` or the median text's length if shorter."""
    if len(candidates) - len(candidates.single_work) < 2:
        raise InputError("Fewer than two authors have a second work to hold out.", "Add one by some of them.")
    typical = int(np.median([len(unit) for unit in candidates.units]))
    words = min(words, typical)
    lengths = sorted({words, *(length for length in _LENGTHS if length <= typical)})
    accuracies, f1, confusions = {}, {}, {}
    for method, listener in staged(methods, "Evaluating"):
        with running(listener=listener):
            kind = (
                partial(OwnClassifier, method) if isinstance(method, OwnMethod) else classifier_named(method)
            )
            classifier = kind(candidates, settings)
            tried = {
                length: held
                for length in tracked(lengths, "", len(lengths))
                if (held := _trials(classifier, length))
            }
        if not tried:
            raise InputError("The authors have too little text to hold any out.", "Add more by each.")
        accuracies[method] = {length: held.accuracy for length, held in tried.items()}
        authors, winners = tried[words].authors, tried[words].winners
        f1[method] = macro_f1([str(winner) for winner in winners], [str(author) for author in authors])
        confusions[method] = np.bincount(
            authors * len(candidates) + winners, minlength=len(candidates) ** 2
        ).reshape(len(candidates), -1)
    return ClassifierComparison(candidates.names, words, accuracies, f1, confusions)


def _trials(classifier: Classifier, words: int) -> HeldOut | None:
    held = HeldOut.of(
        classifier.candidates, words, lambda texts, fold: classifier.held_out(texts, fold)[None]
    )
    return held and held.across_works(classifier.candidates)
