"""Which features a table keeps: culling first, then words left out, then `top` of them from rank `start`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from stylome.arrays import Flags, Ints
from stylome.errors import InputError, check_range
from stylome.runtime.context import warn
from stylome.runtime.loading import lazy
from stylome.text.ngrams import NGrams
from stylome.text.tokeniser import Tokeniser
from stylome.vectors.wordlists import listed_words, words_to_leave_out

DEFAULT_TOP = 500


@dataclass(frozen=True)
class FeatureChoice:
    features: str = "words"
    top: int | None = None
    """None for `usual_top`, or for all of a word list or a table."""
    tokeniser: Tokeniser = field(default_factory=Tokeniser)
    start: int = 1
    culling: float = 0
    """Keep the features found in at least this per cent of the texts."""
    leave_out: str | None = None
    usual_top: int = DEFAULT_TOP

    def __post_init__(self) -> None:
        check_range("top", self.top, 1)
        check_range("start", self.start, 1)
        check_range("culling", self.culling, 0, 100)
        if self.ngrams.unit == "chars" and self.leave_out:
            raise InputError(f"--leave-out drops words, but --features is {self.features}. Drop one of them.")

    @lazy
    def listed(self) -> list[str] | None:
        return listed_words(self.features, self.tokeniser)

    @lazy
    def ngrams(self) -> NGrams:
        return NGrams.parse("words" if self.listed else self.features, self.tokeniser)

    @lazy
    def _left_out(self) -> frozenset[str]:
        return frozenset(words_to_leave_out(self.leave_out, self.tokeniser) if self.leave_out else ())

    def survives_culling(self, texts_with: Ints, texts: int) -> Flags:
        return 100 * texts_with >= self.culling * texts

    def among(self, ranked: Sequence[str]) -> list[str]:
        """The chosen ones of a fixed list that has been culled."""
        return self._cut(ranked, self._allowed(ranked), self.top or len(ranked))

    def from_ranking(self, most_frequent: Callable[[int], list[str]]) -> list[str]:
        """The chosen ones of a culled vocabulary, which is sorted only as far as they reach."""
        top = self.top or self.usual_top
        asked = needed = self.start - 1 + top
        while len(allowed := self._allowed(ranked := most_frequent(asked))) < needed and len(ranked) == asked:
            asked *= 2
        return self._cut(ranked, allowed, top)

    def _allowed(self, ranked: Sequence[str]) -> list[str]:
        return [name for name in ranked if self._left_out.isdisjoint(name.split(" "))]

    def _cut(self, ranked: Sequence[str], allowed: list[str], top: int) -> list[str]:
        chosen = allowed[self.start - 1 :][:top]
        if not chosen:
            raise InputError(
                "No feature is left to count. Lower --culling or --start, or leave out fewer words."
            )
        if self._left_out and len(allowed) == len(ranked):
            warn(f"--leave-out {self.leave_out} changed nothing: none of its words is among the features.")
        if self.top and len(chosen) < self.top:
            warn(f"{self.top:,} features were asked for, but there are only {len(chosen):,}.")
        return chosen
