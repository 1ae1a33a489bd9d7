from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stylome.verification.scorers.kneser_ney import SentencePool, Sentences, lambdag_terms

SENTENCES = st.lists(st.lists(st.integers(0, 3), max_size=14), min_size=1, max_size=6)


def longest_grams(sentences, order):
    padded = [("start",) * (order - 1) + (*sentence, "end") for sentence in sentences]
    return [s[i : i + order] for s in padded for i in range(len(s) - order + 1)]


def plain(training, questioned, order=10):
    levels = [Counter(longest_grams(training, order))]
    while len(levels) < order:
        levels.insert(0, Counter(gram[1:] for gram in levels[0]))

    def probability(gram):
        chance = 1 / (len(levels[0]) + 1)
        for n, counts in enumerate(levels, 1):
            if rivals := [c for other, c in counts.items() if other[:-1] == gram[-n:-1]]:
                chance = (max(counts[gram[-n:]] - 0.75, 0) + 0.75 * len(rivals) * chance) / sum(rivals)
        return chance

    return np.log10([probability(gram) for gram in longest_grams(questioned, order)])


@given(SENTENCES, SENTENCES, st.integers(1, 10))
def test_a_pool_equals_plain_python_each_time_it_is_asked(training, questioned, order):
    pool, questioned = SentencePool(Sentences.of(training), order), questioned + training
    for _ in range(2):
        assert np.allclose(
            pool.log_probabilities(Sentences.of(questioned))[0], plain(training, questioned, order)
        )


@given(SENTENCES, SENTENCES, SENTENCES)
def test_lambdag_equals_plain_python(known, questioned, reference):
    samples = np.random.default_rng(0).integers(len(reference), size=(3, len(known)))
    others = [plain([reference[i] for i in sample], questioned) for sample in samples]
    terms = lambdag_terms(
        Sentences.of(known), Sentences.of(questioned), SentencePool(Sentences.of(reference)), samples
    )
    assert np.allclose(terms, plain(known, questioned) - np.mean(others, axis=0))


def test_probabilities_sum_to_one_with_the_end_and_an_unknown_token():
    pool = SentencePool(Sentences.of([[0, 1, 2], [0, 1, 1], [2]]))
    texts = [Sentences.of([[0, 1, *last]]) for last in ([], [0], [1], [2], [99])]
    assert sum(10 ** pool.log_probabilities(text)[0, 2] for text in texts) == pytest.approx(1)


def test_joined_texts_score_as_they_do_alone():
    pool, texts = SentencePool(Sentences.of([[0, 1, 2]])), [Sentences.of([[0, 1], [2]]), Sentences.of([[1]])]
    alone = np.hstack([pool.log_probabilities(text) for text in texts])
    assert np.array_equal(pool.log_probabilities(Sentences.joined(texts)), alone)


@pytest.mark.parametrize("samples", [[[1]], [[-1]], [[]]])
def test_a_sample_outside_the_pool_is_refused(samples):
    with pytest.raises(ValueError, match="sample"):
        SentencePool(Sentences.of([[0]])).log_probabilities(Sentences.of([[0]]), np.array(samples))
