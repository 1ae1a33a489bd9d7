from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_up_authors import books

import stylome
from stylome import Corpus, InputError
from stylome.text.tokeniser import Tokeniser
from stylome.vectors import store
from stylome.vectors.choice import FeatureChoice
from stylome.vectors.frequencies import frequency_table
from stylome.vectors.samples import Sampling

TWO = Corpus({"a": "The cat, the dog; she sat.", "b": "the dog she dog"})
WORD_LISTS = st.lists(st.sampled_from(["a", "bb", "c", "dd", "e"]), min_size=4, max_size=30)


def test_frequencies_are_per_cent_of_all_words_with_ties_in_alphabetical_order():
    table = stylome.features(TWO, top=3)
    assert table.features == ("dog", "the", "she")
    np.testing.assert_allclose(table.frequencies, [[100 / 6, 200 / 6, 100 / 6], [50, 25, 25]])


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"culling": 100}, ("dog", "the", "she")),
        ({"culling": 50}, ("dog", "the", "she", "cat", "sat")),
        ({"start": 2, "top": 2}, ("the", "she")),
        ({"leave_out": "pronouns", "top": 3}, ("dog", "the", "cat")),
        ({"leave_out": "The, dog", "start": 2, "top": 1}, ("cat",)),
        ({"leave_out": "the", "features": "words:2"}, ("dog she", "she dog", "she sat")),
        ({"features": "mosteller-wallace", "culling": 1}, ("the",)),
    ],
)
def test_choosing_features(options, expected):
    assert stylome.features(TWO, **options).features == expected


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"start": 9}, "No feature is left"),
        ({"culling": 101}, "culling=101"),
        ({"top": 0}, "top=0"),
        ({"top": "1:9:2"}, "one number"),
        ({"sample": 5}, "shorter than one sample"),
        ({"random_samples": 2}, "Add sample=5000"),
        ({"features": "words:5"}, "too short"),
        ({"features": "chars:2", "leave_out": "the"}, "drops words"),
        ({"leave_out": "pronouns:xx"}, "language"),
        ({"table": "table.csv"}, "either a corpus"),
    ],
)
def test_impossible_options_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        stylome.features(TWO, **options)


def test_a_list_in_another_language_is_refused():
    with pytest.raises(InputError, match="None of the words"):
        stylome.features(Corpus(["один два"]), features="mosteller-wallace")


def test_a_fitted_table_counts_other_texts_and_learns_nothing_from_them():
    table = frequency_table(TWO, FeatureChoice(top=2))
    assert table.frequencies_in(["new new new dog", "123"]).tolist() == [[25, 0], [0, 0]]


@given(WORD_LISTS, st.integers(2, 4), st.sampled_from(["words", "words:1-2"]))
def test_a_sample_holds_the_n_grams_that_begin_in_its_words(words, size, features):
    table = frequency_table(Corpus([" ".join(words)]), FeatureChoice(features), Sampling(size))
    assert len(table.documents) == len(words) // size
    for row, frequencies in enumerate(table.frequencies):
        lengths = (1,) if features == "words" else (1, 2)
        starts = range(row * size, (row + 1) * size)
        grams = Counter(" ".join(words[i : i + n]) for i in starts for n in lengths if i + n <= len(words))
        np.testing.assert_allclose(frequencies, [100 * grams[f] / grams.total() for f in table.features])


def test_character_n_grams_are_sampled_by_words():
    table = stylome.features(Corpus({"t": "aa aa bbb bbb"}), features="chars:2", sample=2)
    assert [document.name for document in table.documents] == ["t_1", "t_2"]
    assert table.totals.tolist() == [6, 6]
    assert table.frequencies[:, table.features.index("bb")] == pytest.approx([0, 400 / 6])


def test_random_samples_follow_the_seed_and_share_no_word_while_the_text_lasts():
    corpus = Corpus(books(["Ann"], works=1, words=900))
    first, again, other = (stylome.features(corpus, sample=300, random_samples=3, seed=s) for s in (0, 0, 1))
    np.testing.assert_array_equal(first.frequencies, again.frequencies)
    assert not np.array_equal(first.frequencies, other.frequencies)
    np.testing.assert_allclose(first.frequencies.mean(0), stylome.features(corpus).frequencies[0])
    assert len(stylome.features(corpus, sample=600, random_samples=4).documents) == 4
    assert not any("duplicates" in warning for warning in first.warnings)


def test_resamples_scatter_about_the_frequencies_as_sampling_theory_says():
    table = frequency_table(Corpus(books(works=1, words=30_000)), FeatureChoice(top=20), blocks=True)
    tables = table.blocks.resample(np.random.default_rng(0), 400)
    binomial = np.sqrt(table.frequencies * (100 - table.frequencies) / 30_000)
    assert (abs(tables.mean(0) - table.frequencies) < 0.3 * binomial).all()
    assert (tables.std(0) / binomial).mean() == pytest.approx(1, abs=0.1)


def test_stylo_tokens_match_its_examples():
    text = "Don't stop: John's well-known o'clock don’t -- 1st café_x 'tis -so "
    expected = "don^t stop john^s well-known o clock don t st café x tis -so"
    assert Tokeniser("stylo").words(text).strings() == expected.split()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux's full device")
def test_a_full_disk_under_the_counts_is_refused(monkeypatch):
    monkeypatch.setattr(store, "SpooledTemporaryFile", lambda _: Path("/dev/full").open("wb"))  # noqa: SIM115
    with pytest.raises(InputError, match=r"temporary file: No space.*TMPDIR"):
        stylome.features(TWO)
