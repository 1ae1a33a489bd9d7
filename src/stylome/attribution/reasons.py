"""Why an answer is weak, and whose texts would make it stronger."""

from collections.abc import Mapping, Sequence

from stylome.advice import Advice, Option, Phrase
from stylome.arrays import Floats
from stylome.attribution.answers import DECISIVE
from stylome.style.trials import MIN_WORDS

TOO_SHORT = Advice(
    f"It is too short: under {MIN_WORDS} words show no style.",
    Phrase("Find more text, or join several by one hand with {}.", Option("pool", True)),
)
COPIED = Advice(
    "Nearly all of it stands in a candidate's texts, repeats itself or is a formula, and a copy shows no "
    "style."
)
OTHER_LANGUAGE = Advice(
    "It seems to be in another language than the candidates' texts.", "Find texts by them in its language."
)
EDITIONS = Advice(
    "The texts differ in spelling, case or punctuation as editions do, so the answer rests on the common "
    "words, with their spellings made alike.",
    "Texts from one edition would give a firmer answer.",
)
FOREIGN = Advice(
    "The text is unlike all of the candidates' texts, as one of another genre or period would be, so its "
    "probabilities have been evened out.",
    "Add texts of its kind by the candidates.",
)


def confound(chances: Mapping[str, Floats], names: Sequence[str]) -> Advice | None:
    """Return what may pass for an author in one text, if it is the main thing in the way of a name."""
    totals = {name: float(chances[name].sum()) for name in ("same subject", "same genre", "foreign")}
    outsiders = float(chances["outsider"].sum() + chances["outsider in another edition"].sum())
    if sum(totals.values()) < max(1 - DECISIVE, outsiders):
        return None
    cause = max(totals, key=totals.__getitem__)
    name = names[int(chances[cause].argmax())]
    if cause == "same subject":
        return Advice(
            f"It shares its subject with the texts of {name}, and someone else who writes on that subject "
            "could come as near.",
            f"Add other people who write on it as candidates, or texts by {name} on other subjects.",
        )
    if cause == "same genre":
        return Advice(
            f"It is of the same kind as the texts of {name}, as other candidates' texts are not, and a "
            "genre can pass for a style.",
            "Give texts of its kind by every candidate.",
        )
    return FOREIGN
