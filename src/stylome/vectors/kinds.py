"""The kinds of feature, and how each cuts a text into n-grams."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple, NoReturn

from stylome.advice import Option, Phrase, some
from stylome.arrays import Ints
from stylome.corpus.document import Reading
from stylome.errors import InputError
from stylome.text.counting import Counts, count_by, tally
from stylome.text.ngrams import LONGEST, NGrams
from stylome.text.tokeniser import Spans, Tokeniser
from stylome.vectors import units
from stylome.vectors.custom import Analyser, CustomTokens
from stylome.vectors.samples import ngrams_by_word
from stylome.vectors.wordlists import Words, listed_words


class _Unit(NamedTuple):
    prefix: str
    """What the names of its features begin with."""
    plural: str
    singular: str


_UNITS = {
    "words": _Unit("", "words", "word"),
    "chars": _Unit("chars:", "character n-grams", "character"),
    "punctuation": _Unit("punctuation:", "punctuation marks", "punctuation"),
    "word-lengths": _Unit("word-length:", "word lengths", "word-length"),
    "sentence-lengths": _Unit("sentence-length:", "sentence lengths", "sentence-length"),
    "masked": _Unit("masked:", "masked words", "masked word"),
    "lemmas": _Unit("lemma:", "lemmas", "lemma"),
    "pos": _Unit("pos:", "parts of speech", "part-of-speech"),
}
_MADE_OF_WORDS = ("words", "masked", "lemmas")
_UNIT_OF_PREFIX = {unit.prefix: name for name, unit in _UNITS.items()}
_FORM = re.compile(rf"({'|'.join(_UNITS)})(?::([0-9]{{1,3}})(?:-([0-9]{{1,3}}))?)?")


@dataclass(frozen=True)
class Kind:
    """One kind of feature, such as pairs of words or parts of speech. A sum has several."""

    name: str
    """What messages call it: the user's own term."""
    unit: str = "words"
    ngrams: NGrams = field(default_factory=NGrams)
    """The lengths of the n-grams, and what a word is."""
    prefix: str = ""
    """What the names of its features begin with in a table."""
    listed: tuple[str, ...] | None = None
    """The fixed list of words to count, if it is one."""
    unmasked: tuple[str, ...] = ()
    """The words that masking leaves as they are, once `with_masks` has chosen them."""

    @property
    def is_plain(self) -> bool:
        """Whether it counts the words or characters themselves."""
        return self.unit in ("words", "chars")

    @property
    def has_words(self) -> bool:
        return self.unit in _MADE_OF_WORDS

    @property
    def needs_tags(self) -> bool:
        return self.unit in ("lemmas", "pos")

    @property
    def description(self) -> str:
        """What a caption calls its features, such as "part-of-speech n-grams"."""
        if isinstance(self.ngrams, CustomTokens):
            return "tokens"
        unit = _UNITS[self.unit]
        return unit.plural if self.ngrams.longest == 1 else f"{unit.singular} n-grams"

    def is_missing_from(self, reading: Reading) -> bool:
        """Tell whether it needs tags that a text lacks."""
        return self.needs_tags and not (reading.tags and reading.tags().get(self.unit))

    def by_word(self, reading: Reading) -> tuple[Spans, Ints]:
        """Return a text's n-grams in reading order, and the index of the first n-gram of each word."""
        if self.is_plain:
            return ngrams_by_word(self.ngrams, reading.text)
        tokens, bounds = self._tokens(reading)
        spans, firsts = self.ngrams.of_tokens(tokens)
        return spans, firsts[bounds]

    def count(self, numbering: Callable[[Spans], Ints], readings: Iterable[Reading]) -> Counts:
        """Count its n-grams, with a row for each text. `numbering` is a vocabulary's `add` or `find`."""
        if self.is_plain:
            return count_by(numbering, self.ngrams, (reading.text for reading in readings))
        return tally(numbering(self.by_word(reading)[0]) for reading in readings)

    def _tokens(self, reading: Reading) -> tuple[Spans, Ints]:
        text, tokeniser = reading.text, self.ngrams.tokeniser
        if self.needs_tags:
            tags = reading.tags().get(self.unit, ()) if reading.tags else ()
            return units.tagged(tags, tokeniser.words(text).size, lower=self.unit == "lemmas")
        if self.unit == "masked":
            return units.masked(text, tokeniser, self.unmasked)
        return units.FROM_TEXT[self.unit](text, tokeniser)


def kinds_named(features: Words | Analyser, tokeniser: Tokeniser) -> tuple[Kind, ...]:
    """Parse the option `features`: one kind, a sum of kinds, a word list or a function."""
    if callable(features):
        return (Kind("tokens", ngrams=CustomTokens(analyser=features)),)
    terms = _terms(features) if isinstance(features, str) else [features]
    kinds = tuple(_kind(term, tokeniser, in_sum=len(terms) > 1) for term in terms)
    for one, other in combinations(kinds, 2):
        shortest = max(one.ngrams.shortest, other.ngrams.shortest)
        if one.unit == other.unit and shortest <= min(one.ngrams.longest, other.ngrams.longest):
            raise InputError(
                Phrase("{} counts some features twice.", Option("features", features)),
                f"Drop {one.name} or {other.name}.",
            )
    return kinds


def _terms(features: str) -> Sequence[str]:
    """Split a sum. The path of a word list may hold a plus sign itself."""
    terms: list[str] = []
    if features.startswith("@") and _exists(features[1:]):
        return [features]
    for term in features.split("+"):
        if terms and terms[-1].startswith("@") and not _exists(terms[-1][1:]) and not _FORM.fullmatch(term):
            terms[-1] += f"+{term}"
        else:
            terms.append(term.strip())
    return terms


def _exists(path: str) -> bool:
    return os.path.isfile(os.path.expanduser(path))  # noqa: PTH111, PTH113 (Path raises for a bad name)


def _kind(term: Words, tokeniser: Tokeniser, in_sum: bool) -> Kind:
    if listed := listed_words(term, tokeniser, Option("features")):
        name = str(term) if isinstance(term, str | os.PathLike) else "the word list"
        return Kind(name, ngrams=NGrams(tokeniser=tokeniser), listed=tuple(listed))
    form = _FORM.fullmatch(str(term))
    if form is None:
        raise InputError(
            Phrase("Unknown {} '{}'.", Option("features"), term),
            f"Use {', '.join(_UNITS)}, mosteller-wallace or @wordlist.txt. N-grams are written like words:2 "
            "or chars:2-4, and a sum like words+punctuation.",
        )
    unit, shortest = form[1], int(form[2] or 1)
    longest = int(form[3] or shortest)
    if not 1 <= shortest <= longest <= LONGEST:
        raise InputError(
            Phrase("{} is out of range.", Option("features", term)),
            f"The lengths must rise, from 1 to at most {LONGEST}.",
        )
    ngrams = NGrams("chars" if unit == "chars" else "words", shortest, longest, tokeniser)
    # Characters need their prefix only where they could be taken for words.
    return Kind(form[0], unit, ngrams, "" if unit == "chars" and not in_sum else _UNITS[unit].prefix)


def words_in(feature: str) -> list[str]:
    """Return the words in a feature's name. A mark, a length or a part of speech has none."""
    head, colon, rest = feature.partition(":")
    unit = _UNIT_OF_PREFIX.get(head + colon) if colon else None
    if unit is None:
        return feature.split(" ")
    return rest.split(" ") if unit in _MADE_OF_WORDS else []


def refuse_untagged(kinds: Sequence[Kind], labels: Sequence[str]) -> NoReturn:
    """Refuse the texts that lack the tags that some of the kinds need."""
    wanted = " and ".join(dict.fromkeys(_UNITS[kind.unit].plural for kind in kinds if kind.needs_tags))
    raise InputError(
        f"These texts are not tagged with {wanted}: {some(list(labels))}.",
        "Give tagged TEI, or tag the texts with spaCy, Stanza or UDPipe and save them as .conllu files. "
        "The manual shows how, in docs/parts.md.",
    )
