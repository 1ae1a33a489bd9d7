import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stylome.corpus.formats.sheets import escape_cell, parse_sheet, unescape_cell

CELLS = st.text("=+-@' \t\r\n\",;a1")


@given(CELLS)
def test_a_cell_is_no_formula_and_reads_back_unchanged(text):
    cell = escape_cell(text)
    assert not cell.lstrip().startswith(("=", "+", "-", "@"))
    assert unescape_cell(cell) == text


def test_ordinary_cells_are_left_alone():
    assert [escape_cell(cell) for cell in ("the", "'tis", "a-b", "")] == ["the", "'tis", "a-b", ""]


@given(st.lists(st.tuples(st.just("x"), CELLS, CELLS), min_size=1, max_size=5), st.sampled_from(",;\t"))
def test_what_the_csv_module_writes_is_read_back(rows, delimiter):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows([("id", "a", "text"), *rows])
    assert parse_sheet(out.getvalue(), ["text"]).rows == [list(row) for row in rows]


@pytest.mark.parametrize(
    ("text", "header", "rows"),
    [
        (";the;of\na;1,5;2,5\nb;3,5;4,5", ["", "the", "of"], [["a", "1,5", "2,5"], ["b", "3,5", "4,5"]]),
        (",the\na,1\nb,2", ["", "the"], [["a", "1"], ["b", "2"]]),
        ("Counts, 2020\n\nword;n\nthe;1\nof;2", ["word", "n"], [["the", "1"], ["of", "2"]]),
        (",,,\n,word,n,\n,the,1,\n,of", ["word", "n"], [["the", "1"], ["of", ""]]),
        ("Title\nword,n\nthe,1", ["word", "n"], [["the", "1"]]),
        ("Title\nSubtitle\nword,n\nthe,1", ["word", "n"], [["the", "1"]]),
    ],
)
def test_layouts(text, header, rows):
    sheet = parse_sheet(text)
    assert (sheet.header, sheet.rows) == (header, rows)
