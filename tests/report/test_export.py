import csv
import io

import numpy as np

from stylome.report.export import csv_text
from stylome.report.page import NamedRows, Table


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
