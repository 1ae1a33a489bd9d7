import csv
import io
import json

import numpy as np
import pytest

from stylome.evaluation.measures import MeasureComparison
from stylome.evaluation.verifiers import VerifierComparison
from stylome.report.export import as_bytes, csv_text
from stylome.report.page import NamedRows, Table
from stylome.report.record import Record


def test_rows_of_numbers_are_written_as_the_csv_module_would():
    names = ["plain", 'a "quoted", name', "two\r\nlines", ""] * 120
    numbers = np.random.default_rng(0).integers(9, size=(len(names), 3)) / 7e4
    expected = io.StringIO()
    rows = [[name, *row] for name, row in zip(names, numbers.tolist(), strict=True)]
    csv.writer(expected).writerows([list("wxyz"), *rows])
    assert csv_text(Table("", list("wxyz"), NamedRows(names, numbers))) == expected.getvalue()


def test_a_name_beside_numbers_is_no_formula():
    written = csv_text(Table("", ["name", "x"], NamedRows(["=1+1"], np.ones((1, 1)))))
    assert not written.splitlines()[1].lstrip('"').startswith("=")


def measures_with(score):
    scores = np.array([[0.5, score]])
    return MeasureComparison(("burrows",), (10, 20), scores, scores, "ward", 4, 4, 2)


def verifiers_with(score):
    names = "auc c_at_1 product f05u brier equal_error_rate cllr min_cllr".split()
    figures, intervals = dict.fromkeys(names, score), dict.fromkeys(names, (score, score))
    same, ratios = np.array([True, False, True]), np.array([1, -1, score])
    return VerifierComparison("folds", same, {"a": ratios}, {"a": figures}, {"a": intervals}, {"a": {}})


@pytest.mark.parametrize("make", [measures_with, verifiers_with])
def test_an_undefined_metric_is_null_and_spoils_no_figure(make):
    value, record = make(np.nan), Record("stylome evaluate", {"seed": 0}, {}, (), ())
    written = as_bytes(value, record, ".json")
    assert json.loads(written, parse_constant=pytest.fail) and b"null" in written
    assert b"<svg" in as_bytes(value, record, ".html")
