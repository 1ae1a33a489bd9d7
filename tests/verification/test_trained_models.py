import json
import subprocess
import sys

import numpy as np
import pytest
from made_up_authors import books, prose

import stylome
from stylome import Corpus
from stylome.errors import InputError
from stylome.verification.models.file import model_bytes, read_model
from stylome.verification.models.model import Model
from stylome.verification.scorers import SCORERS

CYRILLIC = str.maketrans("bdgklmnprsaeiou", "бдгклмнпрсаеиоу")
SECRET = "whisper quietly jackdaw vexing zebra oxford cygnet fjord"
TEXTS = {
    name: (f"{text} {SECRET}" if name in ("Ann_A", "Bob_B") else text).translate(CYRILLIC)
    for name, text in books(["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus"], 2, 600).items()
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A case, and a saved model for each method."""
    folder = tmp_path_factory.mktemp("case")
    for name, work in (("known", 0), ("q", 1)):
        (folder / f"{name}.txt").write_text(prose(50, work, 600).translate(CYRILLIC), "utf-8")
    return folder


@pytest.fixture(scope="module")
def models(folder):
    trained = {method: stylome.train(Corpus(TEXTS), method=method) for method in SCORERS}
    for method, model in trained.items():
        model.save(folder / f"{method}.stylome")
    return trained


def ratio(folder, model, **options):
    return (
        stylome.verify(folder / "q.txt", known=folder / "known.txt", model=model, **options)
        .results[0]
        .log10_lr
    )


@pytest.mark.parametrize("method", SCORERS)
def test_a_saved_model_answers_as_it_did(folder, models, method):
    before = ratio(folder, models[method])
    assert before != 0
    assert ratio(folder, folder / f"{method}.stylome") == pytest.approx(before, abs=1e-4)


def test_a_fresh_process_gives_the_same_answer_and_spares_its_model(folder, models):
    command = [sys.executable, "-m", "stylome", "verify", "q.txt", "--known", "known.txt", "--model"]
    done = subprocess.run([*command, "auto.stylome", "--json"], cwd=folder, capture_output=True, check=True)
    assert json.loads(done.stdout)["results"][0]["log10_lr"] == pytest.approx(
        ratio(folder, models["auto"]), abs=1e-4
    )
    (folder / "model.json").write_bytes(content := models["auto"].to_bytes(".stylome"))
    done = subprocess.run([*command, "model.json", "-o", "model.json"], cwd=folder, capture_output=True)
    assert (done.returncode, (folder / "model.json").read_bytes()) == (2, content)


def test_the_order_of_a_models_features_does_not_spell_out_a_passage(folder, models):
    secret = SECRET.translate(CYRILLIC)
    axes = Model.load(folder / "auto.stylome").parts["corpus"].reference.space.views
    words, grams = (axes[view].features.entries().strings() for view in ("words", "characters"))
    assert set(secret.split()) <= set(words)
    assert " ".join(secret.split()[:3]) not in " ".join(words)
    assert secret[8:20] not in "".join(gram[0] for gram in grams)


@pytest.mark.parametrize(
    ("method", "name", "spoil"),
    [
        ("auto", "views.words.columns", lambda a: a + 60_000),
        ("auto", "calibration.weights", lambda a: a * np.nan),
        ("auto", "reference.author_ids", lambda a: a[1:]),
        ("auto", "trials.same", lambda a: a[1:]),
        ("auto", "calibration.weights", lambda a: np.full_like(a, 1e308)),
        ("auto", "views.words.row_starts", lambda a: a + 1),
        ("auto", "calibration.bound", lambda a: a * 1e3),
        ("auto", "views.words.rates", lambda a: -a),
        ("auto", "views.words.weights", lambda a: a * 1e300),
        ("auto", "views.words.means", lambda a: a * 1e300),
        ("auto", "views.words.counts", lambda a: -a.astype(int)),
        ("auto", "views.grammar.usual_size", lambda a: a * 0),
        ("auto", "copies.owners", lambda a: a - 99),
        ("impostors", "views.characters.weights", lambda a: a * 1e300),
        ("lambdag", "scorer.offsets", lambda a: a * 2),
        ("lsa", "scorer.thresholds", lambda a: a[1:]),
    ],
)
def test_a_model_whose_parts_do_not_fit_is_refused(folder, models, tmp_path, method, name, spoil):
    _, header, arrays = read_model(folder / f"{method}.stylome")
    (tmp_path / "m").write_bytes(model_bytes(header, {**arrays, f"0.{name}": spoil(arrays[f"0.{name}"])}))
    with pytest.raises(InputError, match="damaged"):
        ratio(folder, tmp_path / "m")


@pytest.mark.parametrize("options", [{"method": "lsa"}, {"keep_typography": True}])
def test_options_must_agree_with_the_model(folder, models, options):
    with pytest.raises(InputError, match="was trained with"):
        ratio(folder, models["auto"], **options)


@pytest.mark.parametrize(
    "texts", [books(), dict.fromkeys(TEXTS, TEXTS["Cy_A"]), {name: text[:80] for name, text in TEXTS.items()}]
)
def test_training_refuses_too_few_authors_copies_and_scraps(texts):
    with pytest.raises(InputError, match="6 authors"):
        stylome.train(Corpus(texts))
