"""What `rolling` finds: the hands along a text."""

from collections.abc import Sequence
from dataclasses import dataclass

from stylome.advice import Advice
from stylome.arrays import Floats, Ints
from stylome.attribution import changes
from stylome.attribution.trials import HeldOut
from stylome.corpus.document import Document
from stylome.reuse.passages import SetAside

_NEAR_WORDS = 15


@dataclass(frozen=True)
class Segment:
    """A stretch of the text in one hand. Offsets count words, and `end` is exclusive."""

    start: int
    end: int
    style: int
    """Segments with the same number are by the same hand."""
    author: str | None = None
    probability: float | None = None
    more_often: tuple[str, ...] = ()
    """The grammatical words that set it apart from the text's other hands, or from the next candidate."""
    less_often: tuple[str, ...] = ()


@dataclass(frozen=True)
class Rolling:
    """The hands along a text."""

    parts: Sequence[Document]
    part_starts: Ints
    """The word at which each part begins."""
    words: int
    segments: Sequence[Segment]
    edges: Ints
    """The word at which each block begins, and last, the text's length."""
    curves: Floats
    """Each block's probabilities of the candidates and of "none of them". Without candidates, its leaning."""
    set_aside: Sequence[SetAside]
    """The words that did not count. They belong to the segment around them."""
    landmarks: Sequence[tuple[str, int]]
    """The name of each scene, act, chapter or file, with the word at which it begins."""
    candidates: Sequence[str] = ()
    method: str = "auto"
    window: int | None = None
    """For a classic method, the length of the window around each block."""
    scores: Floats | None = None
    """For a classic method, each window's likeness to each candidate: about 0 ± 1 by chance."""
    held_out: HeldOut | None = None
    """The trials on blocks of the candidates' own works."""
    reason: Advice | None = None
    """Why the answer is weaker than it might be, and what would help."""
    error_rates: changes.ErrorRates | None = None
    """Without candidates, how often the method errs on public texts of about this length."""

    @property
    def text(self) -> str:
        """All the parts as they were typed."""
        return "\n\n".join(part.text for part in self.parts)

    def landmark_at(self, word: int) -> tuple[str, bool] | None:
        """Return the name of the scene or the like that holds a word, and whether it begins about there."""
        before = [(name, start) for name, start in self.landmarks if start <= word + _NEAR_WORDS]
        return (before[-1][0], word - before[-1][1] <= _NEAR_WORDS) if before else None
