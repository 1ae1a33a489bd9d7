import numpy as np
import pytest
from made_up_authors import prose
from sklearn.linear_model import LogisticRegression

from stylome.corpus.texts import Text
from stylome.fitted import fitted
from stylome.scoring.calibration import fit_logistic
from stylome.style.cohort import Cohort, Projection
from stylome.style.comparison import Comparison, design_names
from stylome.style.reference import ReferenceSet, arranged
from stylome.style.sides import Sides
from stylome.text.normalised import NormalisedText
from stylome.verification.scorers import SCORERS, scorer_named
from stylome.verification.scorers.impostors import impostor_scores


@pytest.mark.parametrize("method", SCORERS)
def test_every_scorer_keeps_the_contract(method):
    texts = arranged([Text.of(prose(a, w, 900), f"{a}{w}", author=f"A{a}") for a in range(8) for w in (0, 1)])
    reference = ReferenceSet.of(texts)
    scorer = scorer_named(method).fit(reference, texts, (), 0)
    known, questioned = ([[NormalisedText.of(prose(a, w, 1200))] for a in (20, 21, 22)] for w in (0, 1))
    left_out = reference.author_ids == 0

    def compare(scorer, known, questioned):
        return scorer.compare(Comparison(Sides(reference, known), Sides(reference, questioned), left_out))

    measures = compare(scorer, known, questioned)
    assert measures.shape[:2] == (3, 3)
    assert np.isfinite(measures).all()
    assert measures.mean(axis=2).argmax(axis=1).tolist() == [0, 1, 2]
    np.testing.assert_allclose(compare(scorer, known[1:2], questioned[2:])[0, 0], measures[1, 2], atol=2e-3)
    np.testing.assert_array_equal(
        compare(type(scorer)(reference, scorer.arrays, 0), known, questioned), measures
    )
    assert list(fitted(method)["any"]["weights"]) == design_names(scorer.measure_names)
    assert scorer.description


@pytest.mark.parametrize("absent", [-1, 2], ids=["no one", "one author"])
@pytest.mark.parametrize(("noise", "author_noise"), [(300.0, 0.0), (0.5, 0.0), (0.3, 3.0)])
def test_leaving_an_author_out_of_a_cohort_is_whitening_without_them(noise, author_noise, absent):
    random = np.random.default_rng(0)
    authors = np.repeat(np.arange(6), [3, 2, 4, 3, 2, 3])
    reference = (random.normal(size=(17, 40)) + random.normal(size=(6, 40))[authors]) / 9
    reference -= reference[authors != absent].mean(axis=0)  # so that any way of centring agrees
    known, questioned = random.normal(size=(2, 40)) / 6

    # The noise that all pieces share is one more feature: 1 for a piece, and 0 for the case's texts.
    pieces, known, questioned = np.c_[reference, np.ones(17)], np.r_[known, 0], np.r_[questioned, 0]

    def product(a, b, rows):
        """In the space of features: the inverse of I + Xᵀ N⁻¹ X."""
        shared = author_noise * (authors[rows, None] == authors[rows]) + noise * np.eye(rows.sum())
        return a @ np.linalg.solve(np.eye(41) + pieces[rows].T @ np.linalg.solve(shared, pieces[rows]), b)

    def norm(a, rows):
        return np.sqrt(product(a, a, rows) + 1e-3)

    def to_author(text, author):
        """An author's pieces are whitened without that author, as the case's texts are.

        They keep the scale that they have in the whole reference, which is exact when no one is left out.
        """
        own, others = pieces[authors == author], authors != author
        whole, less = (
            product(own, own.T, rows) + author_noise + noise * np.eye(len(own))
            for rows in (others, others & staying)
        )
        products = whole @ np.linalg.solve(less, product(own, text, others & staying))
        return products / [norm(piece, others) for piece in own]

    staying, expected = authors != absent, []
    cosine = product(known, questioned, staying) / norm(known, staying) / norm(questioned, staying)
    for text in (known, questioned):
        cohort = np.concatenate([to_author(text, author) for author in np.unique(authors[staying])])
        cohort /= norm(text, staying)
        expected.append(np.arcsinh((cosine - cohort.mean()) / (cohort.std() + 1e-3) / 1.5))

    sides = [
        Projection(pieces @ text[:, None], np.array([text @ text]), np.ones(1, int))
        for text in (known, questioned)
    ]
    cohort = Cohort(reference @ reference.T, authors, np.arange(17), noise, author_noise)
    found = cohort.compare(*sides, np.array([[known @ questioned]]), ~staying)
    assert found[0, 0, 0] == pytest.approx(np.mean(expected), abs=1e-3)


def test_impostor_scores_are_mean_reciprocal_ranks():
    random = np.random.default_rng(1)
    known, questioned, reference = (
        random.random((n, 60)) * (random.random((n, 60)) < 0.7) for n in (2, 3, 70)
    )
    halves, lots = (random.random((60, 12)) < 0.5).astype(float), random.random((50, 12))

    def min_max(a, b):
        return np.minimum(a, b).sum(-1) / np.maximum(a, b).sum(-1)

    def score(k, q):
        nearest = reference[np.argsort(-min_max(k, reference))[:50]]
        ranks = [
            1 + (min_max(q[half], nearest[np.argsort(lot)[:25]][:, half]) >= min_max(q[half], k[half])).sum()
            for half, lot in zip(halves.T > 0, lots.T, strict=True)
        ]
        return np.mean(1 / np.array(ranks))

    expected = [[score(k, q) for q in questioned] for k in known]
    np.testing.assert_allclose(impostor_scores(known, questioned, reference, halves, lots), expected)


def test_logistic_fit_is_scikit_learns_and_holds_to_a_firm_prior():
    random = np.random.default_rng(2)
    design, weights = random.normal(size=(200, 4)), random.random(200)
    same = design @ [1, -2, 0, 0.5] + random.normal(size=200) > 0
    peer = LogisticRegression(C=1 / 3, fit_intercept=False, tol=1e-10).fit(design, same, weights)
    np.testing.assert_allclose(
        fit_logistic(design, same, weights, np.zeros(4), 3.0), peer.coef_[0], atol=1e-5
    )
    np.testing.assert_allclose(fit_logistic(design, same, weights, np.ones(4), 1e9), 1, atol=1e-5)
