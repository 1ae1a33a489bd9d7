from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from stylome.errors import InputError
from stylome.evaluation.pan.verification import read_sets, with_truth
from stylome.scoring.metrics import auc, c_at_1
from stylome.scoring.verdicts import pan_answers
from stylome.verification.models.file import model_bytes, read_model
from stylome.verification.problem import Problem, distinct_texts
from stylome.verification.scorers.lsa import LsaModel, default_lsa, fit_lsa, rules, spaces


def made_up(count, seed, known=lambda i: 1 + i % 3):
    rng = np.random.default_rng(seed)

    def text(habits):
        return "".join(rng.choice(list("abcdefg "), 600, p=habits))

    authors = rng.dirichlet(np.full(8, 5), (count, 2))
    return [
        Problem(str(i), tuple(text(own[0]) for _ in range(known(i))), text(own[i % 2]), i % 2 == 0)
        for i, own in enumerate(authors)
    ]


@pytest.mark.parametrize("local", ["tf", "log", "binary"])
@pytest.mark.parametrize("weight", ["entropy", "idf"])
def test_dissimilarities_equal_the_papers_reconstruction(local, weight):
    texts = ["abracadabra", "cadabraxxab", "barbarabra", "abcabcxx"]
    found = [Counter(text[i : i + 2] for i in range(len(text) - 1)) for text in texts]
    tf = np.array([[own[gram] for gram in sum(found, Counter())] for own in found], float)
    entropy = [1 + sum(p * np.log(p) for p in column / column.sum() if p) / np.log(4) for column in tf.T]
    weights = {"entropy": np.array(entropy), "idf": np.log2(4 / (tf > 0).sum(0)) + 1}[weight]
    matrix = (
        {"tf": tf, "log": np.log(1 + tf), "binary": tf > 0}[local] * weights / np.sqrt(tf.sum(1))[:, None]
    )
    u, s, vt = np.linalg.svd(matrix, full_matrices=False)
    rebuilt = u[:, :3] * s[:3] @ vt[:3]
    expected = [
        cdist(rebuilt, rebuilt, m) for m in ("cosine", lambda a, b: 1 - a @ b / (a @ a + b @ b - a @ b))
    ]
    choices = [spaces.Settings(2, "problem", local, weight, rank=3, measure=m) for m in spaces.MEASURES[:2]]
    assert np.allclose(spaces.own_deltas(texts, choices), expected)
    assert np.allclose(spaces.Space.of(tf, tf.sum(1), choices[0]).deltas(tf, tf.sum(1), choices), expected)


def test_the_cases_by_hand():
    two = np.array([[0, 0.2, 0.5], [0.2, 0, 0.7], [0.5, 0.7, 0]])
    assert rules.statistics(two) == pytest.approx([0.4 * 0.2, 0.4 / 0.8, 0.6])
    three = 0.3 * (1 - np.eye(4))
    three[3, :3] = 0.6
    assert rules.statistics(three) == pytest.approx([0.4 / 0.8 * -1, 0.3 / 0.9, 0.6])


def test_a_model_answers_new_problems_alone_and_survives_its_file(tmp_path):
    trained, new = fit_lsa(made_up(30, 0, known=lambda _: 1)).model, made_up(30, 1)
    published = fit_lsa(made_up(30, 0, known=lambda _: 2), published=True).model
    for model in (trained, published, default_lsa(distinct_texts(made_up(20, 2)))):
        margins = model.margins(new)
        assert auc(margins, [p.same for p in new]) > 0.8
        (tmp_path / "m").write_bytes(model_bytes({}, model.arrays()))
        assert LsaModel.from_arrays(read_model(tmp_path / "m")[2]).margins(new[4:5]) == pytest.approx(
            margins[4]
        )


def test_held_out_margins_find_nothing_in_random_labels():
    labels = np.random.default_rng(0).permutation(60) < 30
    problems = [replace(p, same=bool(same)) for p, same in zip(made_up(60, 0), labels, strict=True)]
    assert auc(fit_lsa(problems).held_out, labels) < 0.65


def test_tiny_training_sets_work_or_are_refused():
    problems = [Problem("a", ("a",), "b", True), Problem("b", ("c",), "d", False)]
    model, held_out = fit_lsa(problems)
    assert np.isfinite([*model.margins(problems), *held_out]).all()
    with pytest.raises(InputError, match="both"):
        fit_lsa(problems[:1])


@pytest.mark.parametrize("name", ["settings", "thresholds", "grams", "centre", "weights", "basis"])
def test_damaged_arrays_are_refused(name):
    arrays = default_lsa(distinct_texts(made_up(3, 0))).arrays()
    with pytest.raises(InputError, match="damaged"):
        LsaModel.from_arrays({**arrays, name: np.ones(3)})


def test_mending_the_third_case_helps_on_spanish(corpora):
    problems = with_truth(read_sets(corpora / "pan14-verification/spanish-articles")[0]).problems
    same = [problem.same for problem in problems]
    answers = (pan_answers(fit_lsa(problems, published).held_out / np.log(10)) for published in (True, False))
    published, mended = (auc(own, same) * c_at_1(own, same) for own in answers)
    assert mended > published + 0.07
