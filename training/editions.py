"""Made-up printers and scanners, each with a few habits drawn at random, in any alphabet."""

import re
import unicodedata
from collections import Counter

from stylome.text.characters import decode
from stylome.text.normalised import NormalisedText


def random_edition(sample, random):
    """Return a function that reprints a text. `sample` shows the alphabet."""
    letters = Counter(filter(str.isalpha, decode(sample.codes).lower()))
    alphabet = [letter for letter, _ in letters.most_common(22)]
    makers = [_spelling, _spelling, _spelling, _spacing, _case, _pointing, _pointing, _scanner, _scanner]
    habits = [makers[i](alphabet, random) for i in random.choice(len(makers), random.integers(1, 6), False)]

    def reprint(text):
        printed = decode(text.codes)
        for habit in habits:
            printed = habit(printed)
        return NormalisedText.of(printed)

    return reprint


def _pick(options, random):
    return options[random.integers(len(options))]


def _habit(pattern, replacement, random, rates=(1.0, 1.0, 0.6)):
    pattern, rate = re.compile(pattern), _pick(rates, random)
    if rate == 1:
        return lambda text: pattern.sub(replacement, text)
    change = replacement if callable(replacement) else lambda found: found.expand(replacement)
    return lambda text: pattern.sub(lambda found: change(found) if random.random() < rate else found[0], text)


def _spelling(alphabet, random):
    common, rare, other = (
        _pick(part, random) for part in (alphabet[:12], alphabet[8:] or alphabet, alphabet)
    )
    rules = [
        (rf"\B{rare}", other),
        (rf"{rare}", other),
        (rf"(?<=\w\w){common}\b", f"{common}e"),
        (rf"(?<=\w\w){common}\b", common * 2),
        (rf"(?<=\w\w){common}\b", ""),
        (r"(\w)\1", r"\1"),
        (r"\Bi\B", "y"),
        (r"s\B", "f"),
        (r"\bu", "v"),
        (r"[^\x00-\x7f]", lambda found: unicodedata.normalize("NFD", found[0])[0]),
    ]
    return _habit(*_pick(rules, random), random)


def _spacing(alphabet, random):
    rules = [
        (r"([;:!?])", r" \1"),
        (r"([,.;:!?'])", r" \1 "),
        (r"([,;]) ", r"\1"),
        (r"(?<=\w)['-](?=\w)", ""),
    ]
    return _habit(*_pick(rules, random), random)


def _case(alphabet, random):
    return _pick(
        [str.lower, str.upper, _habit(r"\b\w(?=\w{4})", lambda m: m[0].upper(), random, [0.4])], random
    )


def _pointing(alphabet, random):
    rules = [(r"[^\w\s]", " "), (";", ":"), ("[;!]", ","), ("'", ""), (",", "/"), ("-", ", "), (",", "")]
    return _habit(*_pick(rules, random), random)


def _scanner(alphabet, random):
    letter = _pick(alphabet[:14], random)
    misread = _pick([*alphabet[:14], "1", "rn", "li", f"{letter} ", f"{letter}- ", f"{letter}."], random)
    return _habit(letter, misread, random, [0.05, 0.15, 0.3, 1.0, 1.0])
