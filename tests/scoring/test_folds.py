import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from stylome.reuse.copies import text_keys
from stylome.scoring.folds import grouped_folds, plain_folds, purged_folds
from stylome.verification.problem import Problem, purging_keys


@given(st.lists(st.frozensets(st.integers(0, 25), max_size=3), max_size=40), st.integers(2, 10))
def test_purging_drops_exactly_the_items_that_share_a_key(keys, count):
    folds = purged_folds(keys, count)
    assert sorted(item for fold in folds for item in fold.test) == list(range(len(keys)))
    for train, test in folds:
        held = set().union(*(keys[i] for i in test))
        assert list(train) == [i for i, own in enumerate(keys) if i not in test and not own & held]


def test_plain_folds_are_even_and_follow_the_seed():
    assert sorted(len(fold.test) for fold in plain_folds(23, 5)) == [4, 4, 5, 5, 5]
    first, again, other = (plain_folds(50, 5, seed)[0].test.tolist() for seed in (1, 1, 2))
    assert first == again != other


def test_a_large_group_is_not_split():
    assert [fold.test.tolist() for fold in grouped_folds("aaaaaab", 5)] == [[0, 1, 2, 3, 4, 5], [6]]


def test_densely_linked_items_still_leave_enough_to_train_on():
    keys = [set(row) for row in np.random.default_rng(0).integers(30, size=(100, 2)).tolist()]
    assert min(len(fold.train) for fold in purged_folds(keys, least_share=0)) < 45
    assert min(len(fold.train) for fold in purged_folds(keys)) >= 45


def test_near_copies_share_a_key_and_quotations_do_not():
    rng = np.random.default_rng(0)
    a, b = (["".join(rng.choice(list("abcdef"), 4)) for _ in range(1000)] for _ in range(2))
    texts = [" ".join(a), "\n".join(a[300:700]).upper(), " ".join(b + a[:30]), "So short.", "so  short"]
    assert text_keys(texts) == [{0}, {0, 1}, {2}, {3}, {3, 4}]


def test_problems_are_linked_by_texts_and_authors():
    by_x = frozenset({"x"})
    a, b, c = purging_keys(
        [
            Problem("a", ("p",), "q"),
            Problem("b", ("q",), "r", None, by_x),
            Problem("c", ("s",), "t", None, by_x),
        ]
    )
    assert a & b and b & c and not a & c
