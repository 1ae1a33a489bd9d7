"""Where the hand changes in a text, with candidates or without."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from stylome.advice import Analysis, Phrase
from stylome.arrays import Floats, Ints, bounds_of, run_bounds
from stylome.attribution import changes
from stylome.attribution.candidates import Candidates
from stylome.attribution.classifiers.contract import BATCH_WORDS, Settings
from stylome.attribution.lineup import Lineup
from stylome.attribution.probabilities import ABSENT_SHARE, LEAST_DOUBT, HeldOut
from stylome.attribution.segmentation import best_path, refined, state_probabilities
from stylome.corpus.document import Document
from stylome.corpus.texts import Text
from stylome.errors import InputError
from stylome.fitted import fitted
from stylome.runtime.context import running, warn
from stylome.runtime.executor import batched, parallel_map
from stylome.scoring.verdicts import finite
from stylome.text.normalised import NormalisedText

_FITTED = fitted("attribution")
_BLOCK_WORDS = 250
_FEWEST_WORDS = 2 * _BLOCK_WORDS


@dataclass(frozen=True)
class Segment:
    start: int
    end: int
    style: int
    """Segments with one number are by one hand."""
    author: str | None = None
    probability: float | None = None


@dataclass(frozen=True)
class Rolling:
    parts: Sequence[Document]
    part_starts: Ints
    words: int
    segments: Sequence[Segment]
    edges: Ints
    """Of the blocks that `curves` describe."""
    curves: Floats
    """Blocks by candidates and "none of them": probabilities. Without candidates, one column of leanings."""
    candidates: Sequence[str] = ()
    held_out: HeldOut | None = None

    @property
    def text(self) -> str:
        return "\n\n".join(part.text for part in self.parts)


def roll_among(parts: Sequence[Text], candidates: Candidates, closed_set: bool) -> Rolling:
    text = _whole(parts, _FEWEST_WORDS, "")
    edges, blocks = _cut_up(text, _BLOCK_WORDS)
    lineup = Lineup(candidates, "auto", Settings())
    odds = lineup.odds(_BLOCK_WORDS)
    batches = list(batched(blocks, len, BATCH_WORDS))
    with running(client=None):
        likeness, foreign = map(
            np.concatenate, zip(*parallel_map(lineup.classifier.scores, batches, "Rolling"), strict=True)
        )
    evidence = finite(odds.logits(likeness, np.diff(edges)))
    # A work that merely differs from its author's others must not become nobody's.
    evidence[:, -1] -= (
        np.log(ABSENT_SHARE / (1 - ABSENT_SHARE) * len(candidates)) + _FITTED["nobody_handicap"]
    )
    if np.median(foreign) > 0.5:
        warn(
            "The text is unlike all of the candidates' texts, as one of another genre or language would be.",
            "Do not rely on the names.",
        )
        evidence[:, -1] = evidence.max(axis=1) + 1
    if lineup.copied_share(Text(parts[0].document, text)) > 0.05:
        warn(
            "The text shares passages with the candidates' texts, and those will go to whom they are shared "
            "with."
        )
    if closed_set:
        evidence[:, -1] = -np.inf
    # Neighbouring blocks share a scene, so they are not independent evidence.
    evidence *= _FITTED["temper"]
    price = _FITTED["switch_price"] + np.log(len(candidates))
    chances = state_probabilities(evidence, price)
    segments = [
        Segment(
            start,
            end,
            state + 1,
            [*candidates.names, None][state],
            min(float(chances[own, state].mean()), 1 - LEAST_DOUBT),
        )
        for start, end, state, own in _runs(text, edges, best_path(evidence, price))
    ]
    return _rolling(parts, segments, edges, chances, candidates=candidates.names, held_out=odds.held_out)


def roll_alone(parts: Sequence[Text]) -> Rolling:
    fewest = changes.FEWEST_PIECES * changes.PIECE_WORDS
    text = _whole(parts, fewest, " without candidates")
    edges, pieces = _cut_up(text, changes.piece_words(text))
    styles, split = changes.styles_of(pieces)
    segments = [Segment(start, end, style + 1) for start, end, style, _ in _runs(text, edges, styles)]
    return _rolling(parts, segments, edges, (split.leaning if split else np.zeros(len(pieces)))[:, None])


def _whole(parts: Sequence[Text], fewest: int, condition: str) -> NormalisedText:
    text = NormalisedText.joined([part.normalised for part in parts])
    if len(text) < fewest:
        name = parts[0].document.source.label if len(parts) == 1 else "The text, with all its parts,"
        raise InputError(
            f"{name} has {len(text):,} words, and finding a change of hand{condition} takes {fewest:,}.",
            Phrase("Use {} or {} on the whole of it.", Analysis("attribute"), Analysis("verify")),
        )
    return text


def _cut_up(text: NormalisedText, length: int) -> tuple[Ints, list[NormalisedText]]:
    pieces = text.pieces(length)
    return bounds_of(list(map(len, pieces))), pieces


def _runs(text: NormalisedText, edges: Ints, states: Ints) -> list[tuple[int, int, int, slice]]:
    """Each run of one state: its words, from and to, the state, and its blocks."""
    firsts = run_bounds(states).tolist()
    spans = pairwise(refined(text, edges[firsts].tolist()))
    return [
        (*span, int(states[first]), slice(first, last))
        for span, (first, last) in zip(spans, pairwise(firsts), strict=True)
    ]


def _rolling(
    parts: Sequence[Text],
    segments: Sequence[Segment],
    edges: Ints,
    curves: Floats,
    candidates: Sequence[str] = (),
    held_out: HeldOut | None = None,
) -> Rolling:
    starts = bounds_of(list(map(len, parts)))
    return Rolling(
        [part.document for part in parts],
        starts[:-1],
        int(starts[-1]),
        segments,
        edges,
        curves,
        candidates,
        held_out,
    )
