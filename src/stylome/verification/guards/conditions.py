"""Holding a ratio to what the texts support if more than the author may have made them alike or unlike.

A calibration assumes plain conditions: one edition and genre, a fitting reference, and a rival who writes on
any subject. A multinomial logistic regression, fitted on public corpora, gives the likelihood of a
comparison under each other condition too, for one author and for two. The guarded ratio sets the side that
the calibration supports against the best explanation for the other side. So a condition costs nothing where
the texts show no sign of it, and decides where they do.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from stylome.advice import Advice, Phrase
from stylome.arrays import Floats
from stylome.fitted import fullest
from stylome.scoring.calibration import bounded, softmax

CONDITIONS = ("plain", "subject", "edition", "foreign", "two editions", "two genres")
_HIGHEST_RATIO = 6
"""The limit under the last four conditions: a real printer or genre may be unlike any in the fit."""
_NO_SUPPORT = 0.15  # a log10 ratio that supports neither side, but still orders a list of cases
_WEAKENED = "{} So the ratio is held to what trials under that condition support."
_ADVICE = {
    "plain": Advice(
        "The method finds more in these texts than the views of style bear out.",
        "Add more known texts, and more writers to the reference.",
    ),
    "subject": Advice(
        "The texts share a subject or a setting that the reference's writers do not, and a colleague's text "
        "would look much the same.",
        "Add to the reference texts by the suspect's colleagues, or by others who write on this subject.",
    ),
    "edition": Advice(
        "The texts share a spelling, spacing or case that the reference lacks, as texts from one printer, "
        "scanner or device do.",
        "Add to the reference texts by other people from the same source.",
    ),
    "foreign": Advice(
        "Both the known and the questioned texts are unlike the reference, and beside it any two such texts "
        "would look alike.",
        "Use a reference by people like the suspect, in genre, period, dialect and language.",
    ),
    "two editions": Advice(
        "The texts differ in spelling, spacing or case as two editions do, and so would one author's.",
        "Use known and questioned texts from the same source, or make their spelling agree.",
    ),
    "two genres": Advice(
        "The questioned text seems to be of another kind than the known texts or the reference, and a change "
        "of genre changes anyone's style.",
        "Add texts of the questioned text's kind.",
    ),
}


def _explanations(log_likelihoods: Floats, priors: Floats, log10_lr: Floats) -> tuple[Floats, Floats]:
    """Return the likelihood of the side that `log10_lr` supports, and the other side's under each condition.

    Under plain conditions the second follows from that ratio, unless the regression finds it far too strong.
    """
    turned = (log10_lr < 0)[..., None, None]
    ordered = np.where(turned, log_likelihoods[..., ::-1, :], log_likelihoods)
    likelihoods = softmax(ordered.reshape(*ordered.shape[:-2], -1)).reshape(ordered.shape) + 1e-300
    supported, opposed = np.moveaxis(likelihoods * np.where(turned, priors[::-1], priors), -2, 0)
    plain = likelihoods[..., 0, 0]
    opposed[..., 2:] = np.maximum(opposed[..., 2:], supported[..., 2:] / _HIGHEST_RATIO)
    # A likeness that several such conditions would explain is no safer than one that a single one would.
    confounded = (log10_lr > 0) * supported[..., 2:].sum(axis=-1) / _HIGHEST_RATIO
    likeliest = supported[..., 2:].argmax(axis=-1, keepdims=True) == np.arange(len(CONDITIONS) - 2)
    opposed[..., 2:] = np.maximum(opposed[..., 2:], likeliest * confounded[..., None])
    opposed[..., 0] = np.maximum(opposed[..., 0], plain * 10.0 ** -np.abs(log10_lr))
    # A colleague can explain a likeness away, but a shared subject is no evidence of two authors.
    return plain + supported[..., 2:].sum(axis=-1), opposed


def guarded(log_likelihoods: Floats, priors: Floats, log10_lr: Floats) -> Floats:
    """Return log10 ratios that are no stronger than `log10_lr`, and never for the other side."""
    supported, opposed = _explanations(log_likelihoods, priors, log10_lr)
    size, held = np.abs(log10_lr), np.log10(supported / opposed.max(axis=-1))
    return np.asarray(np.sign(log10_lr) * np.clip(held, bounded(size, _NO_SUPPORT), size))


@dataclass(frozen=True)
class Conditions:
    log_likelihoods: Floats
    """Of one comparison, for one author and for two, shape (2, n_conditions)."""
    priors: Floats
    """The odds of each against plain conditions, in the same shape."""

    @classmethod
    def of(cls, features: Mapping[str, Floats], fits: str = "conditions") -> "Conditions":
        """Judge the first pair of a comparison by its `features`, with the fullest fit that they allow."""
        fit = fullest(fits, features)
        values = np.array([features[name][0, 0] for name in fit["weights"]])
        return cls((values @ np.array(list(fit["weights"].values()))).reshape(2, -1), np.array(fit["priors"]))

    def shrink(self, log10_lr: float) -> float:
        return float(guarded(self.log_likelihoods, self.priors, np.array(log10_lr)))

    def likeliest(self, log10_lr: float) -> str:
        """Return the condition that best explains the texts if the ratio points the wrong way."""
        return CONDITIONS[
            int(_explanations(self.log_likelihoods, self.priors, np.array(log10_lr))[1].argmax())
        ]


def advice_on(condition: str) -> Advice:
    return Advice(Phrase(_WEAKENED, _ADVICE[condition].cause), _ADVICE[condition].remedy)
