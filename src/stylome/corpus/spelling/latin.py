"""Latin, with u for v and i for j, as most editions of the classics have it."""

import re

from stylome.corpus.spelling.letters import STROKE, plain_letters, word_by_word

_SIGNS = {"&": "et", "⁊": "et", "e\u0328": "ae", "ꝙ": "quod", "ꝗ": "qui", "ꝝ": "rum", "ꝯ": "con"}
_SIGN = re.compile("|".join(_SIGNS))
_QUE = re.compile("q[;ꝫ]")
_FINAL_OR_LABIAL = re.compile(rf"{STROKE}(?=[bpm]|que\Z|\Z)")
# Most doubled letters tell two words apart, as in "summus" and "sumus". In these stems they only vary.
_STEMS = {
    "litter": "liter", "littor": "litor", "littus": "litus", "quattuor": "quatuor", "millia": "milia",
    "millibus": "milibus", "causs": "caus", "rellig": "relig", "relliq": "reliq", "sollicit": "solicit",
    "sollem": "solem", "solenn": "solemn", "opportun": "oportun", "iuppiter": "iupiter", "paull": "paul",
    "coel": "cael", "coeter": "ceter", "caeter": "ceter", "foemin": "femin", "foelic": "felic",
    "michi": "mihi", "nichil": "nihil", "nunquam": "numquam", "unquam": "umquam", "tanquam": "tamquam",
    "quanquam": "quamquam",
}  # fmt: skip
_STEM = re.compile("|".join(_STEMS))
_WHOLE = {
    f"no{STROKE}": "non",
    f"i{STROKE}": "in",
    f"tame{STROKE}": "tamen",
    f"e{STROKE}": "est",
    "quum": "cum",
}
_LONG_I_SHARE = 0.15


def folded(text: str) -> str:
    text = _QUE.sub("que", _SIGN.sub(lambda sign: _SIGNS[sign[0]], plain_letters(text)))
    # A school edition marks long vowels with the same stroke, and far more of them are an i.
    if text.count(f"i{STROKE}") > _LONG_I_SHARE * text.count(STROKE):
        text = text.replace(STROKE, "")
    return word_by_word(text, _folded_word)


def _folded_word(word: str) -> str:
    word = word.replace("v", "u").replace("j", "i")
    word = _WHOLE.get(word) or _FINAL_OR_LABIAL.sub("m", word).replace(STROKE, "n")
    stem = _STEM.match(word)
    return _STEMS[stem[0]] + word[stem.end() :] if stem else word
