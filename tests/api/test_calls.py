"""What surrounds every call: its warnings, its threads, its result's fields, and what it imports."""

import json
import os
import pickle
import subprocess
import sys
import warnings

import pytest
from made_up_authors import books

import stylome
from stylome import Corpus, StylomeWarning
from stylome.advice import Option
from stylome.cli import app

THREE = books(works=1, words=300)


def python(script, **options):
    return subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True, **options
    ).stdout


def test_warnings_point_at_the_caller_and_carry_their_advice():
    with pytest.warns(StylomeWarning) as caught:
        result = stylome.distances(Corpus(THREE))
    assert [str(warning.message) for warning in caught] == result.warnings
    assert {warning.filename for warning in caught} == {__file__}
    last = pickle.loads(pickle.dumps(caught[-1].message))
    assert last.advice.options == [Option("measure", "minmax")] and "measure='minmax'" in str(last)


def test_an_estimator_warns_its_caller():
    with pytest.warns(StylomeWarning, match="9 features were asked for") as caught:
        stylome.StyleVectorizer(top=9).fit_transform(["a b"])
    assert [warning.filename for warning in caught] == [__file__]


def test_saving_a_figure_warns_its_caller(tmp_path):
    result = stylome.distances(Corpus(list(THREE.values()), names=["a", "b", "\U000f0bad\U0010fffd"]))
    with pytest.warns(StylomeWarning, match="No installed font") as caught:
        result.save(tmp_path / "figure.svg")
    assert [warning.filename for warning in caught] == [__file__]


def test_the_command_line_shows_a_warning_once_and_in_its_own_terms(tmp_path, capsys):
    for name, text in THREE.items():
        (tmp_path / f"{name}.txt").write_text(text)
    with warnings.catch_warnings(action="error", category=StylomeWarning):
        app(["distances", str(tmp_path), "--json"], standalone_mode=False)
    shown = capsys.readouterr()
    assert shown.err.count("use --measure minmax") == 1
    assert "use --measure minmax" in json.loads(shown.out)["warnings"][-1]


def test_a_result_lists_its_fields_and_no_others():
    result = stylome.features(Corpus(THREE))
    assert {"frequencies", "documents", "save", "value"} <= set(dir(result))
    assert isinstance(result, stylome.Result) and not hasattr(result, "nonsense")


def test_a_misspelt_parameter_names_the_function():
    with pytest.raises(TypeError, match=r"features\(\) .*'tpo'"):
        stylome.features("corpus", tpo=3)


def test_importing_stylome_loads_nothing_else_of_it():
    script = (
        "import sys, stylome; print(sorted(m for m in sys.modules if m.startswith(('stylome.', 'numpy'))))"
    )
    assert python(script).strip() == "['stylome.version']"


BLAS_THREADS = """
import json, os, sys, stylome, numpy
from threadpoolctl import threadpool_info

def threads():
    return [library["num_threads"] for library in threadpool_info() if library["user_api"] == "blas"]

def tokens(text):
    import scipy.linalg
    seen.append(threads())
    return text.split()

seen = [threads()]
stylome.features(stylome.Corpus(["a b"]), features=tokens, jobs=1)
print(json.dumps([*seen, threads(), os.environ["OPENBLAS_NUM_THREADS"]]))
"""


def test_a_blas_that_loads_during_a_call_has_one_thread_until_it_ends():
    output = python(BLAS_THREADS, env={**os.environ, "OPENBLAS_NUM_THREADS": "2"})
    before, during, after, variable = json.loads(output)
    assert set(during) <= {1} and set(after) == set(before) and variable == "2"
