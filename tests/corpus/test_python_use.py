"""What a Python user would try with `Corpus` and `read_corpus` works, or raises `InputError`."""

import doctest
import inspect
import pickle

import numpy as np
import pandas
import pytest

from stylome import Corpus, InputError, read_corpus
from stylome.corpus import collection

FRAME = pandas.DataFrame(
    {
        "id": list("abcd"),
        "text": ["one", "two", "three", "four"],
        "author": ["Ann", "Bo", "Ann, Bo", None],
        "year": [2025, 2026, 2026, None],
    }
)
CORPUS = Corpus(FRAME)


def names(corpus):
    return "".join(document.name for document in corpus)


@pytest.mark.parametrize(("key", "text"), [(0, "one"), (-1, "four"), (np.int64(1), "two"), ("c", "three")])
def test_a_position_or_a_name_gives_a_document(key, text):
    assert CORPUS[key].text == text


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        (slice(1, 3), "bc"),
        (slice(None, None, -1), "dcba"),
        ([2, "a"], "ca"),
        (np.array([3, 0]), "da"),
        (FRAME.year == 2026, "bc"),
        ([], ""),
    ],
)
def test_several_keys_give_a_corpus(key, expected):
    assert names(CORPUS[key]) == expected and CORPUS[key].authors_from == "the labels given"


@pytest.mark.parametrize(("key", "usual_error"), [(4, IndexError), (-5, IndexError), ("e", KeyError)])
def test_a_missing_document_is_also_the_usual_error(key, usual_error):
    with pytest.raises(usual_error, match=r"^[AN]") as refusal:
        CORPUS[key]
    assert isinstance(refusal.value, InputError)


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ({"year": 2026}, "bc"),
        ({"Year": 2025.0}, "a"),
        ({"year": np.array([2025, 2026])}, "abc"),
        ({"year": None}, "d"),
        ({"author": ["ann", "Bo"]}, "ab"),
        ({"author": "Ann, Bo"}, "c"),
        ({"author": None}, "d"),
        ({"author": {"Ann", "Bo"}, "year": "2026"}, "b"),
        ({}, "abcd"),
    ],
)
def test_where_takes_a_mapping(where, expected):
    assert names(read_corpus(CORPUS, where=where)) == expected


def test_documents_and_corpora_can_be_joined():
    assert names(read_corpus(CORPUS[1])) == "b"
    assert names(read_corpus([CORPUS[3], CORPUS[:2]])) == "dab"
    assert CORPUS[:1] + CORPUS[1:] == CORPUS == Corpus(CORPUS) == pickle.loads(pickle.dumps(CORPUS))
    assert "a" in CORPUS and CORPUS[0] in CORPUS and "a" not in CORPUS[1:]


def test_texts_and_labels_may_be_any_ordered_collection():
    corpus = Corpus(FRAME.text, iter("wxyz"), works=np.arange(4), names=FRAME.id)
    assert (corpus[1].name, corpus[1].author, corpus[1].work, corpus[1].text) == ("b", "x", "1", "two")


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: Corpus(3),
        lambda: Corpus(None),
        lambda: Corpus("a text"),
        lambda: Corpus([3])[0].text,
        lambda: Corpus(["one"], authors="A"),
        lambda: Corpus(["one"], authors=3),
        lambda: Corpus({"a": "one"}, authors={"a": "Ann"}),
        lambda: Corpus(CORPUS, authors=list("wxyz")),
        lambda: Corpus(FRAME[["id"]]),
        lambda: CORPUS[1.5],
        lambda: CORPUS[None],
        lambda: CORPUS["a":"c"],
        lambda: CORPUS[[True, False]],
        lambda: CORPUS + CORPUS,
        lambda: CORPUS + "a text",
        lambda: read_corpus(None),
        lambda: read_corpus(b"texts"),
        lambda: read_corpus([CORPUS, "texts"]),
        lambda: read_corpus(CORPUS[:0]),
        lambda: read_corpus(CORPUS, encoding=8),
        lambda: read_corpus(CORPUS, where=2026),
        lambda: read_corpus(CORPUS, where=len),
        lambda: read_corpus(CORPUS, where=FRAME.year == 2026),
        lambda: read_corpus(CORPUS, where={"year": 1999}),
        lambda: read_corpus(CORPUS, where={"year": []}),
        lambda: read_corpus(CORPUS, where={"yaer": 2026}),
    ],
)
def test_anything_else_is_refused_with_a_remedy(attempt):
    with pytest.raises(InputError) as refusal:
        attempt()
    assert refusal.value.advice.remedy


@pytest.mark.parametrize("public", [Corpus, read_corpus])
def test_help_explains_every_parameter(public):
    assert all(f"{name} : " in public.__doc__ for name in inspect.signature(public).parameters)


def test_the_example_in_the_help_is_right():
    assert doctest.testmod(collection) == (0, 4)
