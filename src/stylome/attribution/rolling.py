"""Where the hand changes in a text, with candidates or without."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from stylome.advice import Analysis, Phrase
from stylome.arrays import Floats, Ints, bounds_of, run_bounds
from stylome.attribution import changes, reasons
from stylome.attribution.answers import Answer
from stylome.attribution.candidates import Candidates
from stylome.attribution.classifiers.contract import BATCH_WORDS, Settings
from stylome.attribution.hands import Rolling, Segment
from stylome.attribution.lineup import Lineup
from stylome.attribution.probabilities import Explanations
from stylome.attribution.segmentation import best_path, state_probabilities
from stylome.attribution.segments import Path, chances_of, judged
from stylome.attribution.whole import Whole
from stylome.attribution.windows import by_windows, window_for
from stylome.corpus.texts import Text
from stylome.errors import InputError
from stylome.runtime.context import running, warn
from stylome.runtime.executor import batched, parallel_map
from stylome.text.normalised import NormalisedText

_BLOCK_WORDS = 250
_FEWEST_WORDS = 2 * _BLOCK_WORDS
_TEMPER = 0.8  # neighbouring blocks share a scene, so they are not independent evidence
_SWITCH_PRICE = (
    1.0  # in nats, beside that of choosing the next hand: turns of a few blocks must be able to pay
)
_NOBODY_HANDICAP = 0.4  # in nats a block: a work that merely differs from its author's others is not nobody's


def roll_among(
    parts: Sequence[Text],
    candidates: Candidates,
    closed_set: bool,
    settings: Settings,
    method: str = "auto",
    window: int | None = None,
) -> Rolling:
    """Find which candidate wrote each stretch of the text, if any. A classic method takes a `window`."""
    _check_length(parts, _FEWEST_WORDS, "")
    lineup = Lineup(candidates, method, settings)
    whole = Whole(parts, lineup.sources)
    (overall,) = lineup.answers([whole.text], closed_set)
    if overall.copies:
        warn("Passages shared with the candidates' texts were left out, since copying is not style.")
    if overall.reason in (reasons.FOREIGN, reasons.OTHER_LANGUAGE):
        warn(
            "The text is unlike all of the candidates' texts, as one of another genre or language would be.",
            "Do not rely on the names.",
        )
    window = None if method == "auto" else window_for(len(whole.own), window)
    if not overall.gives_evidence:
        found = _unjudged(whole, overall)
    elif window:
        found = by_windows(whole, lineup, overall, window, closed_set)
    else:
        found = _by_blocks(whole, lineup, overall, closed_set)
    held_out = lineup.measurer.trials(lineup.measurer.trial_length(window or _BLOCK_WORDS)).quotable
    about = replace(found, candidates=candidates.names, method=method, window=window)
    return replace(about, held_out=held_out, reason=overall.reason)


def _unjudged(whole: Whole, overall: Answer) -> Rolling:
    """Return one segment with the prior probabilities, for a text that gives no evidence."""
    names = sorted(name for name, _ in overall.ranking)
    chances = chances_of(overall, names)
    state = int(chances.argmax())
    segment = Segment(0, len(whole.text), state + 1, [*names, None][state], float(chances[state]))
    return whole.rolling([segment], np.array([0, len(whole.own)]), chances[None])


def _by_blocks(whole: Whole, lineup: Lineup, overall: Answer, closed_set: bool) -> Rolling:
    """Judge blocks one by one, and join them into segments."""
    edges, blocks = _cut_up(whole.own, _BLOCK_WORDS)
    names = lineup.candidates.names
    evidence = _TEMPER * _block_evidence(lineup, blocks, overall.editions_differ, closed_set)
    price = _SWITCH_PRICE + np.log(len(names))
    path, curves = best_path(evidence, price), state_probabilities(evidence, price)
    return judged(whole, lineup, overall, Path(edges, path, curves), closed_set)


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


def roll_alone(parts: Sequence[Text]) -> Rolling:
    """Find where the style of the text changes, without naming anyone."""
    _check_length(parts, changes.FEWEST_WORDS, " without candidates")
    whole = Whole(parts, None)
    edges, pieces = _cut_up(whole.own, changes.piece_words(whole.own))
    styles, split = changes.styles_of(pieces)
    firsts = run_bounds(styles)
    spans = whole.spans(whole.refined(edges[firsts].tolist()))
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
