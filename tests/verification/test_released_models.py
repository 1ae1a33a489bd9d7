"""A model of each released format must go on verifying, with ratios as strong as then or a little weaker.

Each file in `released/` was trained on `books(AUTHORS, 2, 300)`. Never write one again: add one for a new
format.
"""

from pathlib import Path

import pytest
from made_up_authors import prose

import stylome

AUTHORS = [f"Writer{letter}" for letter in "ABCDEF"]
ANSWERS = {"format-1.stylome": [0.332, -0.07]}


@pytest.mark.parametrize("name", ANSWERS)
def test_a_released_model_answers_as_it_did(name):
    questioned, known = (
        stylome.Corpus([prose(20, 1, 300), prose(21, 1, 300)]),
        stylome.Corpus([prose(20, 0, 600)]),
    )
    case = stylome.verify(questioned, known=known, model=Path(__file__).with_name("released") / name)
    for finding, then in zip(case.results, ANSWERS[name], strict=True):
        assert 0.5 < finding.log10_lr / then < 1 + 0.02 / abs(then)
