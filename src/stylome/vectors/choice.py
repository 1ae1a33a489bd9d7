"""Choosing a table's features: first by culling, then by `leave_out`, then `top` of them from `start`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import chain, zip_longest
from os import PathLike, fspath

from stylome.advice import Option, Phrase
from stylome.arrays import Flags, Ints
from stylome.errors import InputError, check_range
from stylome.runtime.context import warn
from stylome.runtime.loading import lazy
from stylome.text.tokeniser import Tokeniser
from stylome.vectors.custom import Analyser
from stylome.vectors.kinds import Kind, kinds_named, words_in
from stylome.vectors.wordlists import Words, words_to_leave_out

DEFAULT_TOP = 500


@dataclass(frozen=True)
class FeatureChoice:
    """The options that say what to count, and which of the counted features to keep."""

    features: Words | Analyser = "words"
    top: int | None = None
    """How many features to keep. None means `default_top`, or all of a word list or a saved table."""
    tokeniser: Tokeniser = field(default_factory=Tokeniser)
    start: int = 1
    """The rank of the first feature to keep."""
    culling: float = 0
    """Keep the features found in at least this per cent of the texts."""
    leave_out: Words | None = None
    default_top: int = DEFAULT_TOP

    def __post_init__(self) -> None:
        check_range("top", self.top, 1)
        check_range("start", self.start, 1)
        check_range("culling", self.culling, 0, 100)
        if not any(kind.has_words for kind in self.kinds) and self.leave_out:
            raise InputError(
                Phrase(
                    "{} drops words, but {} counts none.",
                    Option("leave_out"),
                    Option("features", self.features),
                ),
                "Drop one of them.",
            )

    @property
    def name(self) -> str:
        """What messages call the features."""
        if isinstance(self.features, str | PathLike):
            return fspath(self.features)
        return "tokens" if callable(self.features) else "the word list"

    @lazy
    def kinds(self) -> tuple[Kind, ...]:
        """The kinds of feature to count. A sum has several."""
        return kinds_named(self.features, self.tokeniser)

    @property
    def listed(self) -> tuple[str, ...] | None:
        """The fixed list of words to count, if `features` gives one and nothing else."""
        return self.kinds[0].listed if len(self.kinds) == 1 else None

    @lazy
    def _left_out(self) -> frozenset[str]:
        return frozenset(words_to_leave_out(self.leave_out, self.tokeniser) if self.leave_out else ())

    def survives_culling(self, texts_with: Ints, texts: int) -> Flags:
        """Flag the features that are in enough of the texts, given how many texts hold each."""
        return 100 * texts_with >= self.culling * texts

    def among(self, ranked: Sequence[str]) -> list[str]:
        """Choose from a fixed list of features that has already been culled."""
        return self.from_rankings([ranked], whole=True)

    def enough_of(self, most_frequent: Callable[[int], list[str]]) -> list[str]:
        """Rank a culled vocabulary, asking `most_frequent` to sort no more of it than may be needed."""
        asked = needed = self.start - 1 + (self.top or self.default_top)
        while len(allowed := self._allowed(ranked := most_frequent(asked))) < needed and len(ranked) == asked:
            asked *= 2
        return ranked[: ranked.index(allowed[needed])] if len(allowed) > needed else ranked

    def from_rankings(self, rankings: Sequence[Sequence[str]], *, whole: bool) -> list[str]:
        """Choose from each kind's ranking. Without `top`, take them `whole` or take `default_top` features.

        The kinds take turns, so that none is crowded out, and any first part of the table is a fair choice.
        """
        turns = chain.from_iterable(zip_longest(*map(self._allowed, rankings)))
        allowed = [name for name in turns if name is not None]
        top = self.top or (len(allowed) if whole else self.default_top)
        return self._select(list(chain.from_iterable(rankings)), allowed, top)

    def _allowed(self, ranked: Sequence[str]) -> list[str]:
        if not self._left_out:
            return list(ranked)
        return [name for name in ranked if self._left_out.isdisjoint(self._words_in(name))]

    def _words_in(self, name: str) -> list[str]:
        words = words_in(name)
        if self.tokeniser.tokens == "whole":  # whoever leaves out "she" means "she's" too
            words += [word.partition("'")[0] for word in words]
        return words

    def _select(self, ranked: Sequence[str], allowed: list[str], top: int) -> list[str]:
        chosen = allowed[self.start - 1 :][:top]
        if not chosen:
            raise InputError(
                "No feature is left to count.",
                Phrase("Lower {} or {}, or leave out fewer words.", Option("culling"), Option("start")),
            )
        if self._left_out and len(allowed) == len(ranked):
            option = Option("leave_out", self.leave_out)
            warn(Phrase("{} changed nothing: none of its words is among the features.", option))
        if self.top and len(chosen) < self.top:
            warn(f"{self.top:,} features were asked for, but there are only {len(chosen):,}.")
        return chosen
