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

from stylome.attribution.candidates import Candidates
from stylome.attribution.classifiers import CLASSIFIERS
from stylome.attribution.classifiers.auto import Auto, Ridge, cosines_of
from stylome.attribution.classifiers.contract import Settings

NOVELS = ("english-novels", "german-novels", "russian-novels")
JUDGED = ("english-novels", "german-novels", "reuters-c50", "blogs", "presidents", "fanfiction")
"""The corpora that the benchmarks judge."""
BLENDED = {
    **dict.fromkeys([*NOVELS, "reuters-c50", "blogs", "presidents", "latin"], 3),
    **dict.fromkeys(["tweets-en", "forum", "disguise"], 1),
    **{f"fanfiction-{language}": 1 for language in ("en", "fr", "it", "pl", "es")},
}
"""How many line-ups of each corpus the blend is fitted on."""
PRIOR_BLEND = {
    "characters": 0.3,
    "words": 0.37,
    "grammar": 0.2,
    "rhythm": 0.1,
    "punctuation": 0.03,
    "encoder": 0.2,
}
"""Alone, the fit would lean on characters and punctuation, since each writer here keeps to one typography."""


def blend_trial(name, random):
    """Return what is needed to score a line-up under any blend."""
    everyone, cutter = writers(name), lineups.Cutter(12, random)
    cast = [everyone[i] for i in random.permutation(len(everyone))[:12]]
    candidates = Candidates.of([text for writer in cast for text in cutter.known(writer)])
    asked = [(text[:700], writer.name) for writer in cast * 4 for text in cutter.questioned(writer)]
    auto = Auto(candidates, Settings())
    gram = auto.space.gram()
    truth = [candidates.names.index(author) for _, author in asked]
    strengths = {name: view.strength for name, view in auto.space.views.items()}
    return strengths, auto.author_ids, truth, (gram, *auto.products([text for text, _ in asked]))


def blend_loss(logits, prior, trials):
    """Return the log loss of the true authors, with each line-up at the sharpness that suits it best."""
    total = 0.0
    for views, author_ids, truth, by_view in trials:
        shares = np.exp(logits[[list(PRIOR_BLEND).index(view) for view in views]]) * list(views.values())
        shares = (shares / shares.sum()).astype(np.float32)
        gram, to_pieces, squares = (np.tensordot(shares, own, 1) for own in by_view)
        likeness = Ridge(gram, author_ids).likeness(cosines_of(to_pieces, squares)).astype(float)
        sharpened = np.geomspace(0.3, 5, 30)[:, None, None] * likeness
        total -= log_softmax(sharpened, axis=2)[:, np.arange(len(truth)), truth].mean(axis=1).max()
    return total + 2 * ((logits - prior) ** 2).sum()


def fit_blend():
    random = np.random.default_rng(0)
    trials = [(name, blend_trial(name, random)) for name, count in BLENDED.items() for _ in range(count)]
    prior = np.log(list(PRIOR_BLEND.values()))

    def fit(left_out):
        own = [trial for name, trial in trials if not (left_out and name.startswith(left_out))]
        options = {"eps": 0.02, "maxiter": 8}
        found = minimize(blend_loss, prior, (prior, own), "L-BFGS-B", options=options)
        return {"weights": named(PRIOR_BLEND, softmax(found.x).round(2))}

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


def main():
    fit_blend()
    fit_classifiers(all_batches())
