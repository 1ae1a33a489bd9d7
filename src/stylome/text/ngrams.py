"""What to count: n-grams of words or of characters."""

import re
from dataclasses import dataclass, field

import numpy as np

from stylome.arrays import Codes
from stylome.errors import InputError
from stylome.text.tokeniser import Spans, Tokeniser, spaced

LONGEST = 12
_FORM = re.compile(r"(words|chars)(?::([0-9]{1,3})(?:-([0-9]{1,3}))?)?")


def windows(codes: Codes, shortest: int, longest: int) -> Spans:
    """Every run of `shortest` to `longest` symbols, the shorter runs first."""
    places = np.arange(len(codes) + 1, dtype=np.int32)
    return _runs(Spans(codes, places[:-1], places[1:]), shortest, longest)


def _runs(units: Spans, shortest: int, longest: int) -> Spans:
    starts = [units.starts[: max(0, units.size - n + 1)] for n in range(shortest, longest + 1)]
    ends = [units.ends[n - 1 :] for n in range(shortest, longest + 1)]
    if shortest == longest:
        return Spans(units.codes, starts[0], ends[0])
    return Spans(units.codes, np.concatenate(starts), np.concatenate(ends))


@dataclass(frozen=True)
class NGrams:
    unit: str = "words"
    shortest: int = 1
    longest: int = 1
    tokeniser: Tokeniser = field(default_factory=Tokeniser)

    @classmethod
    def parse(cls, features: str, tokeniser: Tokeniser) -> "NGrams":
        """Read `words`, `words:2`, `chars:4` or `chars:2-4`."""
        form = _FORM.fullmatch(features)
        if form is None:
            raise InputError(
                f"Unknown --features '{features}'. "
                "Use words, words:2, chars:4, chars:2-4, mosteller-wallace or @wordlist.txt."
            )
        shortest = int(form[2] or 1)
        longest = int(form[3] or shortest)
        if not 1 <= shortest <= longest <= LONGEST:
            raise InputError(f"--features '{features}': lengths must rise, from 1 to at most {LONGEST}.")
        return cls(form[1], shortest, longest, tokeniser)

    def __call__(self, text: str) -> Spans:
        """The text's n-grams. The words of one are joined by a space."""
        if self.unit == "chars":
            return windows(self.tokeniser.characters(text), self.shortest, self.longest)
        words = self.tokeniser.words(text)
        return words if self.longest == 1 else _runs(spaced(words), self.shortest, self.longest)
