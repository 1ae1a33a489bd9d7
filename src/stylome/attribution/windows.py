"""The classic rolling methods: one classifier on overlapping windows (Eder 2016)."""

from dataclasses import replace

import numpy as np

from stylome.advice import Option, Phrase
from stylome.arrays import Floats
from stylome.attribution.answers import Answer
from stylome.attribution.classifiers.contract import BATCH_WORDS
from stylome.attribution.hands import Rolling
from stylome.attribution.lineup import Lineup
from stylome.attribution.segmentation import best_path
from stylome.attribution.segments import Path, judged
from stylome.attribution.whole import Whole
from stylome.errors import InputError
from stylome.runtime.context import running
from stylome.runtime.executor import batched, parallel_map
from stylome.text.normalised import NormalisedText

SHORTEST_WINDOW = 100
_USUAL_WINDOW, _WINDOWS_A_TEXT = 5_000, 10
_STEPS_A_WINDOW = 10
_MOST_WINDOWS = 1_000
_FLICKER = 0.3  # the lead that another candidate must gain, summed over windows, before a segment begins


def window_for(words: int, chosen: int | None) -> int:
    """Return the window for a text of so many words: stylo's 5,000, or about a tenth of a shorter text."""
    if chosen and chosen > words:
        raise InputError(
            Phrase(
                "{} is longer than the text, of which {} words count.", Option("window", chosen), f"{words:,}"
            ),
            "Choose a shorter one.",
        )
    return chosen or min(_USUAL_WINDOW, max(250, round(words // _WINDOWS_A_TEXT, -2)))


def by_windows(whole: Whole, lineup: Lineup, overall: Answer, window: int, closed_set: bool) -> Rolling:
    """Give each block to the candidate who is nearest to the window around it."""
    words = len(whole.own)
    step = min(window, max(window // _STEPS_A_WINDOW, words // _MOST_WINDOWS))
    starts = np.linspace(0, words - window, 1 + round((words - window) / step)).round().astype(int)
    edges = np.r_[0, (starts[1:] + starts[:-1] + window) // 2, words]
    length = lineup.measurer.trial_length(window)

    def weighed(batch: list[NormalisedText]) -> tuple[Floats, Floats]:
        likeness, _, explained = lineup.weigh(lineup.method, batch, length)
        return likeness, explained.probabilities(closed_set, np.zeros(len(batch), bool))

    lineup.measurer.trials(length)  # cached now, while they can have all the threads
    batches = list(
        batched((whole.own[start : start + window] for start in starts.tolist()), len, BATCH_WORDS)
    )
    with running(client=None):
        scores, curves = map(np.vstack, zip(*parallel_map(weighed, batches, "Rolling"), strict=True))
    found = judged(whole, lineup, overall, Path(edges, best_path(scores, _FLICKER), curves), closed_set)
    return replace(found, scores=scores)
