"""From a path through a text's blocks to segments, each of which is judged again as a whole.

The errors of one work's blocks do not cancel: an outsider who writes a little like a candidate does so
throughout. So no segment is more certain than `attribute` would be of it.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from stylome.arrays import Floats, Ints, run_bounds
from stylome.attribution.answers import Answer
from stylome.attribution.hands import Rolling, Segment
from stylome.attribution.lineup import Lineup
from stylome.attribution.probabilities import LEAST_DOUBT, absent_share
from stylome.attribution.whole import Whole
from stylome.attribution.words_apart import by_markers
from stylome.scoring.verdicts import posterior

_OVERRULING_RATIO = 3


class Path(NamedTuple):
    edges: Ints
    """The own word at which each block begins, and last, their number."""
    states: Ints
    """Each block's candidate. The number after the last stands for none of them."""
    curves: Floats
    """Each block's probabilities, shape (n_blocks, n_candidates + 1)."""


def judged(whole: Whole, lineup: Lineup, overall: Answer, path: Path, closed_set: bool) -> Rolling:
    """Return the path's segments. `overall` is the answer for the whole text."""
    (edges, states, curves), names, firsts = path, lineup.candidates.names, run_bounds(path.states)
    cuts, segments = whole.refined(edges[firsts].tolist()), []
    answers = [overall] if len(cuts) == 2 else lineup.answers(whole.stretches(cuts), closed_set)
    for span, (first, last), answer in zip(whole.spans(cuts), pairwise(firsts), answers, strict=True):
        state, chances = int(states[first]), chances_of(answer, names)
        # An outsider's long text offers many stretches, of which the one most like a candidate's was chosen.
        chances[-1] *= 1 + (state < len(names)) * np.count_nonzero(states == len(names)) / (last - first)
        curves[first:last] = _capped(curves[first:last], state, chances / chances.sum())
        probability = min(float(curves[first:last, state].mean()), 1 - LEAST_DOUBT)
        if answer.verdict == "none" and answer.none_probability >= _clearly_nobody(len(names)):
            state, probability = len(names), answer.none_probability
        segments.append(Segment(*span, state + 1, [*names, None][state], probability))
    segments = _merged(segments)
    if len(segments) == 1 and segments[0].author == overall.ranking[0][0]:
        segments = [by_markers(segments[0], overall.markers)]
    return whole.rolling(segments, edges, curves)


def _clearly_nobody(candidates: int) -> float:
    """Return the probability of "none of them" that overrules the blocks. Among two, its prior is high."""
    return posterior(np.log10(_OVERRULING_RATIO), absent_share(candidates))


def chances_of(answer: Answer, names: Sequence[str]) -> Floats:
    """Return the probabilities of these candidates, and last, that of none of them."""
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
