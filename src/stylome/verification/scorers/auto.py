"""The default verifier: every view, under several whitenings, judged against the cohort."""

from stylome.arrays import Floats
from stylome.style.comparison import Comparison, similarity_names
from stylome.verification.scorers.contract import Scorer


class Auto(Scorer):
    description = (
        "The texts are compared in several views, such as character 4-grams, words, phrases with the rarer "
        "words masked, and punctuation. In each, the likeness of the known and the questioned text is set "
        "among their likenesses to the reference, both plainly and after discounting what varies in the "
        "reference anyway. A logistic regression weighs the results."
    )

    @property
    def measure_names(self) -> list[str]:
        return similarity_names(self.reference)

    def prepare(self) -> None:
        _ = self.reference.cohorts

    def compare(self, sides: Comparison) -> Floats:
        return sides.similarities
