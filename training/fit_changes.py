"""Fits the test by which `rolling`, without candidates, tells a change of hand from one writer's drift."""

import numpy as np
from cases import excerpt
from corpora import writers
from regressions import Logistic, TrialTable
from store import write
from tables import all_tables

from stylome.attribution import changes
from stylome.attribution.segmentation import refined
from stylome.scoring.calibration import LN10
from stylome.text.normalised import NormalisedText

CASES = {
    "english-novels": 400, "presidents": 400, "blogs": 500, "german-novels": 300, "russian-novels": 200,
    "reuters-c50": 150, "disguise": 150, "forum": 100, "latin": 100, "fanfiction-en": 100,
    "fanfiction-fr": 60, "fanfiction-pl": 60, "fanfiction-es": 60, "learner-essays": 60, "tweets-es": 60,
}  # fmt: skip
RUNNING_TEXTS = ("english-novels", "german-novels", "russian-novels", "presidents", "blogs", "latin")
"""The corpora whose texts are not strung together from articles on many subjects."""
JUDGED = ("english-novels", "german-novels", "russian-novels", "presidents", "blogs")
WORDS = (1_000, 1_500, 2_200, 3_400, 3_400, 5_000, 5_000, 10_000, 10_000, 20_000, 60_000)
TWO_WORKS_SHARE, INSERTION_SHARE = 0.08, 0.15  # of texts by one hand; of texts by two
FALSE_ALARMS, NEAR_WORDS = 0.035, 300
LENGTH_BANDS = (1_000, 3_000, 8_000)


def running_text(writer, words, random):
    """Return a stretch of one work or, where those are short, of the writer's texts in their order."""
    works = [work.normalised for work in writer.works]
    whole = works[random.integers(len(works))]
    return excerpt(whole if len(whole) > 2_500 else NormalisedText.joined(works), words, random)


def made_up_text(everyone, two_hands, random):
    """Return the parts of a text, between which the hand changes if there are `two_hands`."""
    first, second = (everyone[i] for i in random.choice(len(everyone), 2, replace=False))
    words, share = random.choice(WORDS), random.uniform(0.25, 0.75)
    if not two_hands and random.random() > TWO_WORKS_SHARE:
        return [running_text(first, words, random)]
    own = running_text(first, words, random)
    cut = int(share * len(own))
    if not two_hands:  # a new subject, which is no new hand
        return [excerpt(first.works[i].normalised, n, random) for i, n in ((0, cut), (-1, len(own) - cut))]
    other = running_text(second, len(own) - cut, random)
    return (
        [own[: cut // 2], other, own[cut // 2 : cut]]
        if random.random() < INSERTION_SHARE
        else [own[:cut], other]
    )


def change_trials(corpus, random):
    for turn in range(CASES[corpus]):
        parts = made_up_text(writers(corpus), turn % 2, random)
        text = NormalisedText.joined(parts)
        pieces = text.pieces(changes.piece_words(text))
        if len(text) >= 0.9 * changes.FEWEST_WORDS and (split := changes.best_split(pieces)):
            edges = np.cumsum(list(map(len, pieces)))[np.flatnonzero(np.diff(split.second))]
            found, true = refined(text, [0, *edges.tolist(), len(text)])[1:], np.cumsum(list(map(len, parts)))
            placed = len(found) == len(true) and np.abs(found - true).max() <= max(NEAR_WORDS, len(text) / 50)
            row = {f"changes/{name}": value for name, value in split.features.items()}
            row |= {
                "two hands": bool(turn % 2),
                "placed": placed,
                "words": len(text),
                "one run": len(parts) == 1,
            }
            yield {name: np.array([value]) for name, value in row.items()}


class ChangeTest:
    def __init__(self, trials):
        features = {name: np.nan_to_num(values) for name, values in trials.features("changes").items()}
        features |= {"intercept": features.pop("intercept")}
        self.trials, self.two = trials, trials["two hands"]
        self.bands = np.digitize(trials["words"], LENGTH_BANDS[1:])
        # A split in the wrong place shows nothing of what a change looks like.
        self.regression = Logistic(trials, features, trials["placed"] | ~self.two, self.two, 1.0)

    def thresholds(self, rows):
        """Return for each band of lengths the log10 odds that few texts by one hand exceed."""
        odds, running = self.regression.held_out, np.isin(self.trials["corpus"], RUNNING_TEXTS)
        chosen = [
            rows & running & self.trials["one run"] & (self.bands == i) for i in range(len(LENGTH_BANDS))
        ]
        return np.array([np.quantile(odds[own], 1 - FALSE_ALARMS) for own in chosen])

    def rates(self, rows):
        """Return the shares of false alarms and of missed changes, each corpus judged by a fit without it."""
        alarms = self.regression.held_out > self.thresholds(self.trials.without(None))[self.bands]
        errors = {
            "false alarms": alarms[rows & self.trials["one run"]],
            "misses": ~(alarms & self.trials["placed"])[rows & self.two],
        }
        return {name: round(float(wrong.mean()), 3) for name, wrong in errors.items()}

    def entry(self, corpus):
        thresholds = (LN10 * self.thresholds(self.trials.without(corpus))).round(4).tolist()
        bands = [
            {"words": words, "threshold": threshold, **self.rates(self.bands == i)}
            for i, (words, threshold) in enumerate(zip(LENGTH_BANDS, thresholds, strict=True))
        ]
        return self.regression.entry(corpus) | {"bands": bands}


def main():
    table = all_tables("change", change_trials, list(CASES))
    test = ChangeTest(TrialTable(table).taken(table["words"] > 0))
    for corpus in CASES:
        print(corpus, test.rates(table["corpus"] == corpus))
    write("changes", test.entry, JUDGED)
