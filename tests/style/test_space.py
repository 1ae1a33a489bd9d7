"""The style space's sparse arithmetic and batches, held to plain dense NumPy and to one piece at a time."""

from itertools import pairwise

import numpy as np
import pytest

from stylome.arrays import run_bounds, run_means
from stylome.style.algebra import inverse_of, solution
from stylome.style.sparse import Index, Vectors
from stylome.style.views import VIEWS, view_named
from stylome.style.views.finding import WindowFinder
from stylome.style.views.tokens import TokenBatch, find_function_words
from stylome.text.counting import tally
from stylome.text.ngrams import windows
from stylome.text.normalised import NormalisedText
from stylome.text.tokeniser import Spans
from stylome.text.vocabulary import Vocabulary

WIDTH = 60


def some_vectors(random, rows, mean, head_width):
    """As `Vectors`, and as a dense matrix. Some rows are empty."""
    cells = tally(
        random.integers(WIDTH, size=size, dtype=np.int32) for size in random.integers(40, size=rows)
    )
    centred = cells.dense(WIDTH) - mean
    dense = centred / np.sqrt((centred**2).sum(axis=1, keepdims=True) + 3)
    return Vectors.unit(cells, cells.counts.astype(np.float32), mean, head_width), dense


@pytest.mark.parametrize("head_width", [0, 7, WIDTH])
@pytest.mark.parametrize("seed", range(3))
def test_products_means_and_squares_are_those_of_dense_vectors(seed, head_width):
    random = np.random.default_rng(seed)
    mean = random.random(WIDTH)
    (first, a), (second, b), (questioned, c) = (some_vectors(random, n, mean, head_width) for n in (5, 30, 9))
    sides, out = questioned.means(np.array([0, 1, 4, 9])), np.empty((3, 35), np.float32)
    index = Index([first, second], 35)
    index.products(sides, out)
    expected = np.array([c[0], c[1:4].mean(axis=0), c[4:].mean(axis=0)])
    assert out == pytest.approx(expected @ np.vstack([a, b]).T, abs=1e-5)
    weights = random.normal(size=(35, 4)).astype(np.float32)
    assert index.sums(weights).products(sides) == pytest.approx(out @ weights, abs=1e-5)
    assert sides.squares() == pytest.approx((expected**2).sum(axis=1), abs=1e-5)


def test_inverse_and_solution_agree_with_numpy():
    points = np.random.default_rng(0).normal(size=(300, 900))
    matrix = (points @ points.T / 900).astype(np.float32)
    assert np.abs(inverse_of(matrix.copy()) - np.linalg.inv(matrix)).max() < 1e-4
    right = points[:, :3].astype(np.float32)
    assert np.abs(solution(matrix.copy(), right) - np.linalg.solve(matrix, right)).max() < 1e-4


def test_run_means():
    bounds = run_bounds(np.array([4, 4, 2, 7, 7, 7]))
    assert run_means(np.array([1.0, 3, 5, 0, 3, 6]), bounds).tolist() == [2, 5, 3]


def features_of(pieces, function_words, view):
    spans, bounds = view_named(view).extract(TokenBatch(pieces, function_words))
    grams = [tuple(spans.codes[start:end]) for start, end in zip(spans.starts, spans.ends, strict=True)]
    return [grams[first:last] for first, last in pairwise(bounds)]


@pytest.mark.parametrize("view", [name for name in VIEWS if hasattr(view_named(name), "extract")])
def test_a_piece_has_the_same_features_in_a_batch_as_alone(view):
    text = NormalisedText.of("Don't go, said Anna-Marie in 1884... 他说：“不”. Go on, in the end; the end!")
    pieces = [*text.pieces(2), text, NormalisedText.of("A")]
    function_words = find_function_words(pieces, np.arange(len(pieces)), 3)
    assert features_of(pieces, function_words, view) == [
        features_of([p], function_words, view)[0] for p in pieces
    ]


def test_a_finder_gives_the_numbers_of_all_windows_though_their_prefixes_may_be_missing():
    vocabulary = Vocabulary.of(Spans.of(["abab", "b", "ba", "aab", "abc", "ccccc"]))
    rows = Spans.of(["ababcaab", "", "a", "bab", "ccccc", "aba"])
    spans, bounds = windows(rows, 1, 4)
    found = WindowFinder(vocabulary, 1, 4).find(rows)
    assert [part.tolist() for part in found] == [vocabulary.find(spans).tolist(), bounds.tolist()]


def test_rhythm_stars_the_masked_words_and_punctuation_shrinks_them():
    def spelt(view, length):
        grams = features_of([NormalisedText.of("Of Mice, 12 of")], function_words, view)[0]
        runs = ["".join(map(chr, gram)) for gram in grams if len(gram) == length]
        return runs[0] + "".join(run[-1] for run in runs[1:])

    function_words = find_function_words([NormalisedText.of("of,")], np.zeros(1, int))
    assert (spelt("rhythm", 4), spelt("punctuation", 1)) == ("Of ****, ** of", "A A, 0 a")
