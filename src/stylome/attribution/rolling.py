"""Where the hand changes in a text, with candidates or without."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

import numpy as np

from stylome.advice import Advice, Analysis, Phrase
from stylome.arrays import Floats, Ints, bounds_of, run_bounds
from stylome.attribution import changes, reasons
from stylome.attribution.answers import Answer
from stylome.attribution.candidates import Candidates
from stylome.attribution.classifiers.contract import BATCH_WORDS, Settings
from stylome.attribution.lineup import Lineup
from stylome.attribution.probabilities import LEAST_DOUBT, Explanations, absent_share
from stylome.attribution.segmentation import best_path, refined, state_probabilities
from stylome.attribution.trials import HeldOut
from stylome.corpus.document import Document
from stylome.corpus.texts import Text
from stylome.errors import InputError
from stylome.reuse.passages import OwnWords, SetAside, Sources
from stylome.runtime.context import running, warn
from stylome.runtime.executor import batched, parallel_map
from stylome.scoring.verdicts import posterior
from stylome.text.normalised import NormalisedText

_BLOCK_WORDS = 250
_FEWEST_WORDS = 2 * _BLOCK_WORDS
_TEMPER = 0.8  # neighbouring blocks share a scene, so they are not independent evidence
_SWITCH_PRICE = (
    1.0  # in nats, beside that of choosing the next hand: turns of a few blocks must be able to pay
)
_OVERRULING_RATIO = 3
_NOBODY_HANDICAP = 0.4  # in nats a block: a work that merely differs from its author's others is not nobody's


@dataclass(frozen=True)
class Segment:
    """A stretch of the text in one hand. Offsets count words, and `end` is exclusive."""

    start: int
    end: int
    style: int
    """Segments with the same number are by the same hand."""
    author: str | None = None
    probability: float | None = None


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
    candidates: Sequence[str] = ()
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


class _Whole:
    """The parts as one text. Only the writer's own words are judged, but offsets count them all."""

    def __init__(self, parts: Sequence[Text], sources: Sources | None) -> None:
        joined = NormalisedText.joined([part.normalised for part in parts])
        self.text = Text(parts[0].document, joined, np.concatenate([part.marks for part in parts]))
        self._parts, self._own = parts, OwnWords.of(self.text, sources)
        self.own = self._own.normalised
        self._places = np.flatnonzero(self._own.reasons == 0)

    def placed(self, edges: Sequence[int] | Ints) -> Ints:
        """Turn the edges of stretches that cover the own words into edges that cover the whole text."""
        return np.asarray(np.r_[0, self._places[np.array(edges[1:-1], int)], len(self.text)])

    def spans(self, edges: Sequence[int]) -> list[tuple[int, int]]:
        """Return the start and end in the whole text of each stretch between these edges."""
        return list(pairwise(self.placed(edges).tolist()))

    def rolling(self, segments: Sequence[Segment], edges: Ints, curves: Floats) -> Rolling:
        """Return the result, without what concerns candidates."""
        starts = bounds_of(list(map(len, self._parts)))[:-1]
        documents = [part.document for part in self._parts]
        return Rolling(
            documents, starts, len(self.text), segments, self.placed(edges), curves, self._own.set_aside
        )


def roll_among(
    parts: Sequence[Text], candidates: Candidates, closed_set: bool, settings: Settings
) -> Rolling:
    """Find which candidate wrote each stretch of the text, if any did."""
    _check_length(parts, _FEWEST_WORDS, "")
    lineup = Lineup(candidates, "auto", settings)
    whole = _Whole(parts, lineup.sources)
    (overall,) = lineup.answers([whole.text], closed_set)
    if overall.copies:
        warn("Passages shared with the candidates' texts were left out, since copying is not style.")
    if overall.reason in (reasons.FOREIGN, reasons.OTHER_LANGUAGE):
        warn(
            "The text is unlike all of the candidates' texts, as one of another genre or language would be.",
            "Do not rely on the names.",
        )
    found = (
        _by_blocks(whole, lineup, overall, closed_set)
        if overall.gives_evidence
        else _unjudged(whole, overall)
    )
    held_out = lineup.measurer.trials(lineup.measurer.trial_length(_BLOCK_WORDS)).quotable
    return replace(found, candidates=candidates.names, held_out=held_out, reason=overall.reason)


def _unjudged(whole: _Whole, overall: Answer) -> Rolling:
    """Return one segment with the prior probabilities, for a text that gives no evidence."""
    names = sorted(name for name, _ in overall.ranking)
    chances = _chances(overall, names)
    state = int(chances.argmax())
    segment = Segment(0, len(whole.text), state + 1, [*names, None][state], float(chances[state]))
    return whole.rolling([segment], np.array([0, len(whole.own)]), chances[None])


def _by_blocks(whole: _Whole, lineup: Lineup, overall: Answer, closed_set: bool) -> Rolling:
    """Join the blocks into segments, and judge each segment again as a whole.

    The errors of one work's blocks do not cancel: an outsider who writes a little like a candidate does so
    throughout. So no segment is more certain than `attribute` would be of it.
    """
    edges, blocks = _cut_up(whole.own, _BLOCK_WORDS)
    names = lineup.candidates.names
    evidence = _TEMPER * _block_evidence(lineup, blocks, overall.editions_differ, closed_set)
    price = _SWITCH_PRICE + np.log(len(names))
    path, curves = best_path(evidence, price), state_probabilities(evidence, price)
    firsts = run_bounds(path)
    cuts = refined(whole.own, edges[firsts].tolist())
    texts = [Text.unmarked(whole.text.document, whole.own[start:end]) for start, end in pairwise(cuts)]
    answers, segments = [overall] if len(texts) == 1 else lineup.answers(texts, closed_set), []
    for span, (first, last), answer in zip(whole.spans(cuts), pairwise(firsts), answers, strict=True):
        state = int(path[first])
        chances = _chances(answer, names)
        # An outsider's long text offers many stretches, of which the one most like a candidate's was chosen.
        chances[-1] *= 1 + (state < len(names)) * np.count_nonzero(path == len(names)) / (last - first)
        curves[first:last] = _capped(curves[first:last], state, chances / chances.sum())
        probability = min(float(curves[first:last, state].mean()), 1 - LEAST_DOUBT)
        if answer.verdict == "none" and answer.none_probability >= _clearly_nobody(len(names)):
            state, probability = len(names), answer.none_probability
        segments.append(Segment(*span, state + 1, [*names, None][state], probability))
    return whole.rolling(_merged(segments), edges, curves)


def _clearly_nobody(candidates: int) -> float:
    """Return the probability of "none of them" that overrules the blocks. Among two, its prior is high."""
    return posterior(np.log10(_OVERRULING_RATIO), absent_share(candidates))


def _block_evidence(
    lineup: Lineup, blocks: Sequence[NormalisedText], editions_differ: bool, closed_set: bool
) -> Floats:
    """Return each block's log likelihood ratios for the candidates, and last, for an outsider.

    One block is too short to show whether editions differ, so that is taken from the whole text.
    """
    trials = lineup.measurer.trials(lineup.measurer.trial_length(_BLOCK_WORDS))

    def ratios(batch: list[NormalisedText]) -> Floats:
        measures, words = lineup.measurer.measure(batch, trials.length)[1], np.array(list(map(len, batch)))
        return Explanations.of("auto", measures, words, trials.baseline).log_ratios(editions_differ)

    with running(client=None):
        found = np.vstack(list(parallel_map(ratios, list(batched(blocks, len, BATCH_WORDS)), "Rolling")))
    return np.column_stack([found, np.full(len(found), -np.inf if closed_set else -_NOBODY_HANDICAP)])


def _chances(answer: Answer, names: Sequence[str]) -> Floats:
    by_name = dict(answer.ranking)
    return np.array([*(by_name[name] for name in names), answer.none_probability])


def _capped(curves: Floats, state: int, overall: Floats) -> Floats:
    """Scale a state's curve down to its `overall` probability, and give the rest to the others by theirs."""
    lost = curves[:, state] * max(0.0, 1 - overall[state] / curves[:, state].mean())
    shares = np.where(np.arange(len(overall)) == state, -1, overall / (1 - overall[state]))
    return np.asarray(curves + lost[:, None] * shares)


def _merged(segments: Sequence[Segment]) -> list[Segment]:
    """Join neighbours in one hand. Their probability is the mean over their words."""
    merged = []
    for _, run in groupby(segments, lambda segment: segment.style):
        own = list(run)
        chance = np.average([s.probability or 0 for s in own], weights=[s.end - s.start for s in own])
        merged.append(replace(own[0], end=own[-1].end, probability=float(chance)))
    return merged


def roll_alone(parts: Sequence[Text]) -> Rolling:
    """Find where the style of the text changes, without naming anyone."""
    _check_length(parts, changes.FEWEST_WORDS, " without candidates")
    whole = _Whole(parts, None)
    edges, pieces = _cut_up(whole.own, changes.piece_words(whole.own))
    styles, split = changes.styles_of(pieces)
    firsts = run_bounds(styles)
    spans = whole.spans(refined(whole.own, edges[firsts].tolist()))
    segments = [
        Segment(*span, int(style) + 1) for span, style in zip(spans, styles[firsts[:-1]], strict=True)
    ]
    found = whole.rolling(segments, edges, (split.leaning if split else np.zeros(len(pieces)))[:, None])
    return replace(found, error_rates=split.error_rates if split else None)


def _check_length(parts: Sequence[Text], fewest: int, condition: str) -> None:
    if (words := sum(map(len, parts))) < fewest:
        name = parts[0].document.source.label if len(parts) == 1 else "The text, with all its parts,"
        raise InputError(
            f"{name} has {words:,} words, and finding a change of hand{condition} takes {fewest:,}.",
            Phrase("Use {} or {} on the whole of it.", Analysis("attribute"), Analysis("verify")),
        )


def _cut_up(text: NormalisedText, length: int) -> tuple[Ints, list[NormalisedText]]:
    pieces = text.pieces(length)
    return bounds_of(list(map(len, pieces))), pieces
