"""Fits every shipped number of `attribute` and `rolling`. `fit.py` runs it."""

from functools import cache

import lineups
import numpy as np
from attribution_trials import all_batches
from corpora import writers
from explanations import Design, fit_editions, fit_explanations
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax
from store import named, write

from stylome.attribution import changes
from stylome.attribution.candidates import Candidates
from stylome.attribution.classifiers import CLASSIFIERS
from stylome.attribution.classifiers.auto import Auto, Ridge, cosines_of
from stylome.attribution.classifiers.contract import Settings

NOVELS = ("english-novels", "german-novels", "russian-novels")
JUDGED = ("english-novels", "german-novels", "reuters-c50", "blogs", "presidents", "fanfiction")
"""The corpora that the benchmarks judge."""
BLENDED = {
    **dict.fromkeys([*NOVELS, "reuters-c50", "blogs", "presidents", "latin"], 3),
    **{f"fanfiction-{language}": 1 for language in ("en", "fr", "it", "pl", "es")},
}
"""How many line-ups of each corpus the blend is fitted on."""
PRIOR_BLEND = {"characters": 0.3, "words": 0.37, "grammar": 0.2, "rhythm": 0.1, "punctuation": 0.03}
"""Alone, the fit would lean on characters and punctuation, since each writer here keeps to one typography."""
ONE_HAND_SHARE = 0.96


def blend_trial(name, random):
    """Return what is needed to score a line-up under any blend."""
    everyone, cutter = writers(name), lineups.Cutter(12, random)
    cast = [everyone[i] for i in random.permutation(len(everyone))[:12]]
    candidates = Candidates.of([text for writer in cast for text in cutter.known(writer)])
    asked = [(text[:700], writer.name) for writer in cast * 4 for text in cutter.questioned(writer)]
    auto = Auto(candidates, Settings())
    gram = np.concatenate(auto.space.map_blocks(lambda _, __, cosines: cosines), axis=1)
    truth = [candidates.names.index(author) for _, author in asked]
    return list(auto.space.views), auto.author_ids, truth, (gram, *auto.products([text for text, _ in asked]))


def blend_loss(logits, prior, trials):
    """Return the log loss of the true authors, with each line-up at the sharpness that suits it best."""
    shares, total = softmax(logits).astype(np.float32), 0.0
    for _, author_ids, truth, by_view in trials:
        gram, to_pieces, squares = (np.tensordot(shares, own, 1) for own in by_view)
        likeness = Ridge(gram, author_ids).likeness(cosines_of(to_pieces, squares)).astype(float)
        sharpened = np.geomspace(0.3, 5, 30)[:, None, None] * likeness
        total -= log_softmax(sharpened, axis=2)[:, np.arange(len(truth)), truth].mean(axis=1).max()
    return total + 2 * ((logits - prior) ** 2).sum()


def fit_blend():
    random = np.random.default_rng(0)
    trials = [(name, blend_trial(name, random)) for name, count in BLENDED.items() for _ in range(count)]
    views = trials[0][1][0]
    prior = np.log([PRIOR_BLEND[view] for view in views])

    def fit(left_out):
        own = [trial for name, trial in trials if not (left_out and name.startswith(left_out))]
        options = {"eps": 0.02, "maxiter": 8}
        found = minimize(blend_loss, prior, (prior, own), "L-BFGS-B", options=options)
        return {"weights": named(views, softmax(found.x).round(2))}

    write("blend", fit, JUDGED)


def fit_classifiers(batches):
    """Fit each method's weights. All but `auto` have few trials, and are drawn toward a joint fit."""
    designs = {
        tried: [(b, Design.of(b, tried)) for b in batches if b.baseline.tried >= tried] for tried in (0, 1)
    }

    def design(methods, tried, left_out):
        return Design.joined([d for b, d in designs[tried] if b.method in methods and b.corpus != left_out])

    @cache
    def joint(tried, left_out):
        return fit_explanations(design(CLASSIFIERS.keys() - {"auto"}, tried, left_out))

    def weights(method, tried, left_out):
        own = design({method}, tried, left_out)
        found = (
            fit_explanations(own) if method == "auto" else fit_explanations(own, joint(tried, left_out), 40)
        )
        return named(own.names, np.column_stack([found, fit_editions(own)]).round(3))

    for method in CLASSIFIERS:
        write(
            f"attribute-{method}",
            lambda left_out, m=method: {"tried": weights(m, 1, left_out), "untried": weights(m, 0, left_out)},
            JUDGED,
        )


def one_hand_splits(name):
    """Return the best split of each novel and of excerpts from it, or None where there is none."""
    splits = []
    for work in (work for writer in writers(name) for work in writer.works):
        pieces = work.normalised.pieces(changes.PIECE_WORDS)
        excerpts = [pieces[len(pieces) // 3 :][:count] for count in (14, 30, 100) if len(pieces) > 2 * count]
        splits += map(changes.best_split, [pieces, *excerpts])
    return splits


def fit_changes():
    """Fit the contrast that nearly all novels by one hand, and excerpts from them, stay below."""
    by_corpus = {name: one_hand_splits(name) for name in NOVELS}

    def fit(left_out):
        tried = [split for name, own in by_corpus.items() if name != left_out for split in own]
        splits = list(filter(None, tried))
        conditions = np.array([split.conditions for split in splits])
        contrasts = np.array([split.log_contrast for split in splits])
        weights = np.linalg.lstsq(conditions, contrasts)[0]
        above = (1 - ONE_HAND_SHARE) * len(tried) / len(splits)
        weights[0] += np.quantile(contrasts - conditions @ weights, 1 - above)
        return {"weights": weights.round(4).tolist()}

    write("changes", fit, JUDGED)


def main():
    fit_blend()
    fit_classifiers(list(all_batches()))
    fit_changes()


if __name__ == "__main__":
    main()
