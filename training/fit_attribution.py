"""What `fit_weights.py` fits for `attribute` and `rolling`."""

import numpy as np
from corpora import authored_corpora, corpus_folder

from stylome.attribution import changes
from stylome.attribution.candidates import Candidates
from stylome.attribution.classifiers import classifier_named
from stylome.attribution.classifiers.contract import Settings
from stylome.attribution.probabilities import ABSENT_SHARE, HeldOut, design_of
from stylome.corpus.texts import Text
from stylome.evaluation.pan.attribution import read_problems, read_truth
from stylome.scoring.calibration import fit_choices
from stylome.text.normalised import spread_pieces

# Candidates, works each, words a work.
SHAPES = [
    (2, 2, 8000),
    (2, 3, 1000),
    (2, 1, 3000),
    (3, 2, 3000),
    (3, 1, 8000),
    (5, 2, 12000),
    (5, 1, 1000),
    (8, 2, 1500),
    (10, 1, 5000),
    (16, 2, 6000),
    (13, 2, 12000),
    (20, 2, 10000),
    (20, 1, 3000),
    (28, 2, 8000),
]
WORDS = (125, 500, 2000)
WIDEST = 29
WORTH = 30  # of each line-up, in trials


def line_ups():
    """Candidates' texts, questioned texts, and their authors (None if absent). No work is on both sides."""
    random = np.random.default_rng(0)
    for texts in authored_corpora().values():
        by_author = {}
        for text in texts:
            by_author.setdefault(text.document.author, {})[text.document.work] = text
        works = {author: list(own.values()) for author, own in by_author.items() if len(own) >= 3}
        for count, each, words in SHAPES:
            if len(works) >= count + 3:
                chosen = random.permutation(sorted(works)).tolist()[: count + 5]
                each *= 3 if max(map(len, works[chosen[0]])) < 1500 else 1
                known = [
                    Text(t.document, t.normalised[len(t) // 10 :][:words])
                    for author in chosen[:count]
                    for t in works[author][1 : 1 + each]
                ]
                yield known, {author: [works[author][0].normalised] for author in chosen}
    folder = corpus_folder("pan19-attribution")
    for problem in read_problems(folder)[::3]:
        known = [
            Text.of(text, f"{name} {i}", True, name)
            for name, own in problem.candidates.items()
            for i, text in enumerate(own)
        ]
        questioned = {}
        for name, author in read_truth(folder / problem.name / "ground-truth.json").items():
            questioned.setdefault(author, []).append(Text.of(problem.questioned[name], name, True).normalised)
        yield known, {author: own[:20] for author, own in questioned.items()}


def trials_of(method, known, questioned):
    candidates = Candidates.of(known)
    classifier = classifier_named(method)(candidates, Settings())
    for words in WORDS:
        held = HeldOut.of(classifier, words)
        pieces = [
            (piece, author)
            for author, own in questioned.items()
            for text in own
            for piece in spread_pieces(text, words, 8)[::2]
        ]
        lengths = np.array([len(piece) for piece, _ in pieces])
        design = design_of(classifier.scores([piece for piece, _ in pieces]).likeness, lengths, held)
        chosen = np.array(
            [candidates.names.index(a) if a in candidates.names else len(candidates) for _, a in pieces]
        )
        absent = chosen == len(candidates)
        weights = (
            np.where(absent, ABSENT_SHARE / max(absent.sum(), 1), (1 - ABSENT_SHARE) / (~absent).sum())
            * WORTH
        )
        padding = WIDEST - design.shape[1]
        offered = np.tile(np.arange(WIDEST) < design.shape[1], (len(design), 1))
        yield held is not None, np.pad(design, ((0, 0), (0, padding), (0, 0))), chosen, weights, offered


def fit_classifier(method):
    trials = [trial for known, questioned in line_ups() for trial in trials_of(method, known, questioned)]

    def fitted(tried):
        own = [trial[1:] for trial in trials if trial[0] == tried]
        design, chosen, weights, offered = (np.concatenate(column) for column in zip(*own, strict=True))
        return fit_choices(design, chosen, weights, np.zeros(design.shape[2]), 1.0, offered).round(4).tolist()

    return {"weights": [fitted(False), fitted(True)]}


def fit_changes():
    """The contrast that 96% of novels by one hand, and of excerpts from them, stay below."""
    splits, tried = [], 0
    for language in ("english", "german", "russian"):
        for text in authored_corpora()[f"{language}-novels"]:
            pieces = text.normalised.pieces(changes.PIECE_WORDS)
            excerpts = [
                pieces[len(pieces) // 3 :][:count] for count in (14, 30, 100) if len(pieces) > 2 * count
            ]
            splits += filter(None, map(changes.best_split, [pieces, *excerpts]))
            tried += 1 + len(excerpts)
    conditions = np.array([split.conditions for split in splits])
    contrasts = np.array([split.log_contrast for split in splits])
    weights = np.linalg.lstsq(conditions, contrasts)[0]
    weights[0] += np.quantile(contrasts - conditions @ weights, 1 - 0.04 * tried / len(splits))
    return {"weights": weights.round(4).tolist()}
