"""What a Python user would try works, or raises InputError."""

import json
import shlex
from collections import Counter
from inspect import signature

import numpy as np
import pandas as pd
import pytest
from made_up_authors import books
from scipy.sparse import csr_matrix
from scipy.spatial.distance import cityblock

import stylome
from stylome import Corpus, DeltaClassifier, InputError, StyleClassifier, StyleVectorizer, pairwise_distances
from stylome.cli import app

BOOKS = books(works=2, words=400)
CORPUS = Corpus(BOOKS)
TWO = Corpus({"a": "The cat, the dog; she sat.", "b": "the dog she dog"})
ANALYSES = [
    name
    for name in stylome.__all__
    if name.islower() and "seed" in signature(getattr(stylome, name)).parameters
]


@pytest.mark.parametrize("kind", [list, tuple, iter, np.array, pd.Series, pd.Index, set])
def test_words_can_be_listed_in_any_container(kind):
    table = stylome.features(TWO, features=kind(["Dog", "the"]))
    assert table.features == ("dog", "the") and table.frequencies[1].tolist() == [50, 25]
    assert stylome.features(TWO, leave_out=kind(["dog", "the"]), top=1).features == ("she",)


def test_a_word_list_can_be_a_path_and_is_never_overwritten(tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("she\nthe")
    assert stylome.features(TWO, features=path).features == ("she", "the")
    for option in ("features", "leave_out"):
        result = stylome.features(TWO, **{option: path})
        assert result.settings[option] == f"@{path}"
        with pytest.raises(InputError, match="input"):
            result.save(path)


def test_a_function_can_make_the_features():
    table = stylome.features(TWO, features=str.split)
    counts = Counter(TWO.documents[0].text.split())
    assert table.frequencies[0] == pytest.approx([100 * counts[name] / 6 for name in table.features])
    assert "cat," in table.features and table.settings["features"] == "<split>"
    lengths = StyleVectorizer(lambda text: map(len, text.split())).fit(["a bb cc"])
    assert lengths.get_feature_names_out().tolist() == ["2", "1"]
    assert lengths.transform(["x y zz www"]).tolist() == [[25, 50]]


@pytest.mark.parametrize(
    ("analyse", "field"),
    [
        (lambda **given: stylome.cluster(CORPUS, sample=200, bootstrap=3, **given), "linkage"),
        (lambda **given: stylome.distances(CORPUS, nearest=2, **given), "distances"),
        (lambda **given: stylome.map(CORPUS, **given), "coordinates"),
        (lambda **given: stylome.evaluate(CORPUS, top=range(5, 20, 5), **given), "accuracy"),
    ],
)
def test_functions_give_what_the_built_in_choices_give(analyse, field):
    own, built_in = analyse(features=str.split, measure=cityblock), analyse(measure="manhattan")
    np.testing.assert_allclose(getattr(own, field), getattr(built_in, field), atol=1e-9)
    assert json.loads(own.to_bytes("json"))["settings"]["measure"] == "<cityblock>"


def test_attribute_and_contrast_take_functions():
    asked = Corpus([books(works=3, words=400)["Bob_C"]])
    found = stylome.attribute(asked, candidates=CORPUS, method="delta", features=str.split, measure=cityblock)
    assert found.results[0].ranking[0][0] == "Bob"
    own, built_in = (stylome.contrast(CORPUS, by="author=Ann", features=f) for f in (str.split, "words"))
    assert own.words == built_in.words


def test_a_table_can_be_a_data_frame_or_a_result():
    counted = stylome.features(CORPUS)
    frame, expected = counted.to_frame(), stylome.distances(CORPUS)
    indexed = frame.set_index("document")
    for table in (counted, frame, indexed, indexed.T.rename_axis("feature")):
        found = stylome.distances(table=table)
        np.testing.assert_allclose(found.distances, expected.distances, atol=1e-12)
        assert [row.author for row in found.documents] == [row.author for row in CORPUS]
    assert len(stylome.map(table=indexed.reset_index(drop=True)).coordinates) == len(CORPUS)


def test_documents_of_a_corpus_are_a_corpus():
    first, *rest = CORPUS
    assert stylome.features(first).documents == (first,)
    assert stylome.features(d for d in CORPUS if d is not first).documents == tuple(rest)


def test_numpy_values_are_recorded_as_plain_ones():
    plain = stylome.cluster(CORPUS, top=20, clusters=2, culling=1.5, keep_typography=True)
    numpy = stylome.cluster(
        CORPUS, top=np.int64(20), clusters=2.0, culling=np.float32(1.5), keep_typography=np.True_, seed=None
    )
    assert numpy.to_bytes(".json") == plain.to_bytes(".json")


def test_the_recorded_command_repeats_a_call_with_python_values(tmp_path, capsys):
    for name, text in BOOKS.items():
        (tmp_path / f"{name}.txt").write_text(text)
    where = {"author": ["Ann", "Cy"]}
    result = stylome.cluster(
        sorted(tmp_path.iterdir()), top=[5, 9, 20], leave_out=["bal", "bam"], where=where
    )
    app([*shlex.split(result.settings["command"])[1:], "--json"], standalone_mode=False)
    again = json.loads(capsys.readouterr().out)
    assert again["newick"] == result.to_dict()["newick"] and len(again["documents"]) == 4
    assert again["settings"]["where"] == result.settings["where"] == ["author=Ann,Cy"]


@pytest.mark.parametrize("name", ANALYSES)
def test_every_parameter_refuses_a_wrong_type_by_name(name):
    function = getattr(stylome, name)
    parameters = signature(function).parameters
    required = {name: "x" for name, parameter in parameters.items() if parameter.default is parameter.empty}
    for parameter in parameters:
        for wrong in (object(), [None], 2j):
            with pytest.raises(InputError, match=f"^{parameter}= cannot be"):
                function(**required | {parameter: wrong})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"top": 2.5}, "top= cannot be 2.5. Give a whole number, a string or a list of whole numbers."),
        ({"top": True}, "cannot be True"),
        ({"top": []}, "no number of features"),
        ({"seed": "x"}, "whole number"),
        ({"network": "no"}, "True or False"),
        ({"culling": float("nan")}, "out of range"),
        ({"features": []}, "empty list"),
        ({"features": ["of the"]}, "one word: of the"),
        ({"features": str.lower}, "returned a str"),
        ({"features": lambda text: Counter(text)}, "returned a Counter"),
        ({"features": lambda: []}, "a function of one text"),
        ({"measure": len}, "a function of two vectors"),
        ({"measure": lambda a, b: a - b}, "returned a ndarray"),
        ({"measure": lambda a, b: np.nan}, "returned nan"),
        ({"measure": lambda a, b: -1}, "0 or more"),
        ({"measure": "burows"}, "Unknown measure='burows'. Did you mean 'burrows'"),
        ({"corpus": None, "table": pd.DataFrame()}, "no frequencies"),
        ({"corpus": None, "table": pd.DataFrame({"id": ["a"], "text": ["b"]})}, "not numbers"),
        ({"corpus": None, "table": pd.DataFrame({"the": [1, None]})}, "per cent"),
    ],
)
def test_a_wrong_value_is_refused_with_what_to_give(options, message):
    with pytest.raises(InputError, match=message):
        stylome.distances(**{"corpus": TWO, **options})


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: stylome.verify(3, known=4), "questioned= cannot be 3"),
        (lambda: stylome.verify(TWO, known=TWO, model=stylome.features(TWO)), "cannot be a FrequencyTable"),
        (lambda: stylome.features(TWO).save(3), "path= cannot be 3"),
        (lambda: stylome.features(TWO).to_bytes(None), "extension= cannot be None"),
        (lambda: pairwise_distances(np.ones((2, 3)), np.ones((2, 4)), measure="manhattan"), "3 columns"),
        (lambda: pairwise_distances(np.ones((2, 4)), np.ones((2, 1))), "4 columns"),
        (lambda: pairwise_distances(["a text"]), "string"),
        (lambda: pairwise_distances([[1]], measure=3), "measure= cannot be 3"),
        (lambda: pairwise_distances([[-1, 2], [1, 2]], measure="eder-simple"), "gives no number"),
        (lambda: DeltaClassifier().fit([[1], [2]], ["Ann", None]), "missing labels"),
        (lambda: StyleVectorizer().fit(["a", ""]), "have no words"),
        (lambda: StyleVectorizer(top=2.5).fit(["a"]), "top= cannot be 2.5"),
        (lambda: StyleVectorizer().fit(None), "list of strings"),
        (lambda: StyleVectorizer().fit(BOOKS), "list of strings"),
        (lambda: DeltaClassifier().fit(csr_matrix([[1.0]]), [0]), "toarray"),
        (lambda: StyleClassifier().fit(["a", "b"], ["Ann"]), "2 texts, but y has 1 label"),
        (lambda: StyleClassifier().fit(["a", "b"], ["Ann", None]), "missing labels"),
    ],
)
def test_other_mistakes_are_refused(attempt, message):
    with pytest.raises(InputError, match=message):
        attempt()
