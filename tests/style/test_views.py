"""A new view takes a class and a line in the table, and spoils no saved model."""

import numpy as np
import pytest
from made_up_authors import books, prose

import stylome
from stylome.style import views
from stylome.style.views import ngrams
from stylome.style.views.counted import CountedView
from stylome.style.views.dense import DenseView
from stylome.text.ngrams import windows

REFERENCE = stylome.Corpus(books(["Ann", "Bob", "Cy", "Di", "Ed", "Flo"], 2, 500))


class Bigrams(CountedView):
    @staticmethod
    def extract(batch):
        return windows(batch.pieces, 2, 2)


class Letters(DenseView):
    @staticmethod
    def embed(batch):
        codes, starts, ends = batch.pieces
        counts = [np.bincount(codes[a:b] % 32, minlength=32) for a, b in zip(starts, ends, strict=True)]
        return np.array(counts) / (ends - starts)[:, None]


def ratio(model):
    asked, known = stylome.Corpus([prose(20, 1, 500)]), stylome.Corpus([prose(20, 0, 900)])
    return stylome.verify(asked, known=known, model=model).results[0].log10_lr


@pytest.mark.parametrize("view", [Bigrams, Letters])
def test_a_new_view_joins_new_models_and_leaves_old_ones_alone(view, monkeypatch, tmp_path):
    stylome.train(REFERENCE).save(old := tmp_path / "old.stylome")
    before = ratio(old)
    with monkeypatch.context() as patch:
        patch.setattr(ngrams, "New", view, raising=False)
        patch.setitem(views.VIEWS, "new", "ngrams:New")
        trained = stylome.train(REFERENCE)
        trained.save(new := tmp_path / "new.stylome")
        assert trained.views[-1] == "new"
        assert ratio(old) == before != ratio(new) == pytest.approx(ratio(trained), abs=1e-4)
        assert (
            stylome.attribute(stylome.Corpus([prose(1, 9)]), candidates=REFERENCE).results[0].author == "Bob"
        )
    with pytest.raises(stylome.InputError, match="views that this stylome lacks: new"):
        ratio(new)
