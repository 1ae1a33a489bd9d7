"""The headline figures, with a little slack, on part of the data."""

import json

import numpy as np
import pytest

import stylome
from stylome.scoring.metrics import cllr


def letters(folder, reference, step, **options):
    truths = json.loads((folder / "truth.json").read_text("utf-8"))
    pairs = [
        (finding.log10_lr, truths[suspect][finding.document.name])
        for suspect in sorted(truths)[::step]
        for finding in stylome.verify(
            folder / suspect / "questioned", known=folder / suspect / "known", reference=reference, **options
        ).results
    ]
    return tuple(map(np.array, zip(*pairs, strict=True)))


@pytest.mark.parametrize(("language", "most"), [("english", 0.55), ("german", 0.49)])
def test_letters_against_a_fitting_reference(recipes, language, most):
    ratios, same = letters(recipes / language / "letters", recipes / language / "letters/reference", 2)
    assert cllr(ratios, same) < most
    assert np.mean(np.where(same, -ratios, ratios) >= 2) <= 0.01


def test_letters_without_a_reference(recipes):
    ratios, same = letters(recipes / "english/letters", None, 2)
    assert cllr(ratios, same) < 0.93
    assert np.where(same, -ratios, ratios).max() < 1


def test_a_reference_of_news_does_not_make_novelists_the_same(recipes, corpora):
    news = sorted((corpora / "reuters-c50/train").glob("*/*"))[::10]
    ratios, same = letters(recipes / "english/letters", news, 3)
    assert cllr(ratios, same) < 1.02
    assert ratios[~same].max() < 1


def test_untrained_lsa_beside_a_few_books_does_not_make_strangers_the_same(recipes):
    folder = recipes / "english/letters"
    ratios, same = letters(folder, sorted((folder / "reference").iterdir())[::22], 3, method="lsa")
    assert ratios[~same].max() < 1


def test_auto_on_pan_in_purged_folds(corpora):
    result = stylome.evaluate(corpora / "pan14-verification/dutch-essays", method="auto", folds=3)
    assert result.figures["auto"]["product"] > 0.8


def test_the_published_lsa_through_the_commands(corpora, tmp_path):
    folder = corpora / "pan14-verification/dutch-essays"
    stylome.train(folder, method="lsa-published").save(tmp_path / "m.stylome")
    stylome.pan_predict(folder, model=tmp_path / "m.stylome").save(tmp_path / "out")
    assert stylome.pan_score(tmp_path / "out", folder / "truth.txt").to_dict()["product"] > 0.78
