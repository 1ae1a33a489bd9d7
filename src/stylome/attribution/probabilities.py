"""From any classifier's likenesses to the probabilities of the candidates and of "none of them"."""

from dataclasses import dataclass
from functools import partial
from itertools import product

import numpy as np

from stylome.arrays import Flags, Floats, Ints
from stylome.attribution.candidates import FOLDS
from stylome.attribution.classifiers.contract import Classifier
from stylome.fitted import fitted
from stylome.runtime.executor import threaded_map
from stylome.runtime.loading import lazy
from stylome.scoring.calibration import fit_choices, softmax
from stylome.text.normalised import NormalisedText, fair_shares, spread_pieces

_FITTED = fitted("attribution")
ABSENT_SHARE = 0.25
"""The probability, before the text is read, that its author is none of the candidates."""
FIRMNESS = 10.0
TRIALS_AN_AUTHOR = 3
_MOST_TRIALS, _MOST_TRIAL_WORDS = 600, 250_000
FEWEST_FOR_ABSENCE = 4  # with fewer, taking one candidate away leaves another task
_MOST_CLARITY = 2.0  # the built-in weights saw no more
_NONE_WHEN_FOREIGN = 0.5
LEAST_DOUBT = 0.005  # no number of trials at hand could show a smaller error rate


@dataclass(frozen=True)
class HeldOut:
    """Excerpts of the candidates' own works, each judged without its work."""

    authors: Ints
    words: Ints
    present: Floats
    absent: Floats
    """Judged without their author too."""
    withheld: float
    """The share of an author's text that a trial typically goes without."""

    @classmethod
    def of(cls, classifier: Classifier, words: int) -> "HeldOut | None":
        """None unless two candidates have works to spare."""
        candidates = classifier.candidates
        if not candidates.can_be_tried:
            return None
        spare = np.flatnonzero(candidates.folds >= 0)
        budget = min(_MOST_TRIALS, _MOST_TRIAL_WORDS // words)
        units = np.sort(np.random.default_rng(0).permutation(spare)[:budget])
        shares = fair_shares(
            np.array([max(1, len(candidates.units[unit]) // words) for unit in units]), budget
        )
        excerpts = {
            unit: [piece[:words] for piece in spread_pieces(candidates.units[unit].normalised, words, share)]
            for unit, share in zip(units.tolist(), shares.tolist(), strict=True)
        }
        folds = [fold for fold in range(FOLDS) if fold in candidates.folds[units]]
        parts = threaded_map(partial(_judged, classifier, excerpts), folds)
        authors, lengths, present, absent = (np.concatenate(column) for column in zip(*parts, strict=True))
        in_fold = np.zeros((len(candidates), FOLDS), bool)
        in_fold[candidates.authors[spare], candidates.folds[spare]] = True
        return cls(authors, lengths, present, absent, float(np.mean(1 / in_fold.sum(axis=1)[authors])))

    @lazy
    def chance_spread(self) -> float:
        """How far the likenesses of the wrong candidates scatter."""
        wrong = np.arange(self.present.shape[1]) != self.authors[:, None]
        return float(self.present[wrong].std()) + 1e-6

    @lazy
    def clarity(self) -> float:
        """How far above that scatter an author's own likeness typically stands."""
        own = self.present[np.arange(len(self.authors)), self.authors]
        return float(np.arcsinh(np.median(own) / self.chance_spread / 2))

    @lazy
    def winners(self) -> Ints:
        return np.asarray(self.present.argmax(axis=1))

    @lazy
    def accuracy(self) -> float:
        return float(np.mean(self.winners == self.authors))

    @lazy
    def typical_words(self) -> int:
        return int(np.median(self.words))


def _judged(
    classifier: Classifier, excerpts: dict[int, list[NormalisedText]], fold: int
) -> tuple[Ints, Ints, Floats, Floats]:
    units = [unit for unit, own in excerpts.items() if classifier.candidates.folds[unit] == fold for _ in own]
    texts = [text for unit in dict.fromkeys(units) for text in excerpts[unit]]
    authors = classifier.candidates.authors[units]
    return authors, np.array([len(text) for text in texts]), *classifier.held_out(fold, texts, authors)


def design_of(likeness: Floats, words: Ints, held: HeldOut | None) -> Floats:
    """Texts by options by features. The last option is "none of them".

    A likeness is measured against the chance scatter in the trials, and against that of the text's other
    likenesses.
    """
    texts, candidates = likeness.shape
    clarity, z = (
        (min(held.clarity, _MOST_CLARITY), likeness / held.chance_spread) if held else (0.0, likeness)
    )
    others = np.sqrt(((np.sort(z, axis=1)[:, :-1] ** 2).sum(axis=1, keepdims=True) + 3) / (candidates + 2))
    rising = np.maximum(z, 0) ** 2 / (3 + 0.75 * np.maximum(z, 0))
    length, ones = np.log(np.clip(words, 50, 5_000) / 500), np.ones(texts)
    conditions = [ones, ones / np.sqrt(candidates), length, clarity * ones]
    plain, relative = 4 * np.arcsinh(z / 4), 4 * np.arcsinh(z / others / 4)
    own = [*product([plain], conditions), *product([relative, rising], conditions[:2])]
    nobody = np.column_stack([*conditions, clarity**2 * ones, np.log(candidates) * ones])
    design = np.zeros((texts, candidates + 1, len(own) + nobody.shape[1]))
    for feature, (measure, condition) in enumerate(own):
        design[:, :-1, feature] = measure * condition[:, None]
    design[:, -1, len(own) :] = nobody
    return design


@dataclass(frozen=True)
class LineupCalibration:
    """The calibration for questioned texts of one length."""

    weights: Floats
    held_out: HeldOut | None

    @classmethod
    def of(cls, method: str, classifier: Classifier, words: int) -> "LineupCalibration":
        held = HeldOut.of(classifier, words)
        untried, tried = np.array(fitted(f"attribute-{method}")["weights"])
        return cls(_fitted(tried, held) if held else untried, held)

    def logits(self, likeness: Floats, words: Ints) -> Floats:
        """A nearer candidate is never less likely, whatever the weights make of an extreme likeness."""
        logits: Floats = design_of(likeness, words, self.held_out) @ self.weights
        rising = np.argsort(likeness, axis=1, kind="stable")
        levelled = np.maximum.accumulate(np.take_along_axis(logits, rising, axis=1), axis=1)
        np.put_along_axis(logits, rising, levelled, axis=1)
        return logits


def _fitted(prior: Floats, held: HeldOut) -> Floats:
    trials, candidates = held.present.shape
    # A real case has all of its author's text to be compared with, and so stands out more than a trial.
    own = np.arange(trials), held.authors
    present = held.present.copy()
    present[own] += max(float(np.median(present[own])), 0) * (
        (1 - held.withheld) ** -_FITTED["learning_power"] - 1
    )
    per_author = np.bincount(held.authors)
    weights = TRIALS_AN_AUTHOR / per_author[held.authors]
    design = design_of(np.vstack([present, held.absent]), np.tile(held.words, 2), held)
    offered = np.ones(design.shape[:2], bool)
    offered[np.arange(trials, 2 * trials), held.authors] = False
    absent_share = ABSENT_SHARE if candidates >= FEWEST_FOR_ABSENCE else 0.0
    offered[:trials, -1] = absent_share > 0
    chosen = np.r_[held.authors, np.full(trials, candidates)]
    return fit_choices(
        design, chosen, np.r_[weights * (1 - absent_share), weights * absent_share], prior, FIRMNESS, offered
    )


def probabilities(logits: Floats, closed_set: bool, doubt: Floats, untried: Flags) -> Floats:
    """Texts by options. With the chance `doubt` a text's likenesses mean nothing.

    A candidate who is `untried` has one work, whose topic may pass for a style, so their lead counts for
    less.
    """
    open_options = np.r_[np.ones(len(untried), bool), not closed_set]
    caution = np.where(untried[logits[:, :-1].argmax(axis=1)], _FITTED["caution"], 1.0)
    chances = softmax(np.where(open_options, logits * caution[:, None], -np.inf))
    none = 0.0 if closed_set else _NONE_WHEN_FOREIGN
    blind = np.r_[np.full(len(untried), (1 - none) / len(untried)), none]
    doubt = np.clip(doubt, LEAST_DOUBT, 1 - LEAST_DOUBT)[:, None]
    return np.asarray((1 - doubt) * chances + doubt * blind)
