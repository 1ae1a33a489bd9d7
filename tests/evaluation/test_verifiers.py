import json

import numpy as np
import pytest
from made_up_authors import books, prose
from sklearn.metrics import roc_auc_score

import stylome
from stylome import Corpus
from stylome.errors import InputError

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


def pan_folder(folder, layout, first_author=0, count=16):
    """Every other problem is by one author."""
    folder.mkdir()
    pairs = {
        f"EN{i:03}": [prose(first_author + i, 0, 500), prose(first_author + i + 500 * (i % 2), 1, 500)]
        for i in range(count)
    }
    if layout == 2020:
        lines = {"pairs": [{"id": name, "pair": pair} for name, pair in pairs.items()]}
        lines["truth"] = [{"id": name, "same": i % 2 == 0} for i, name in enumerate(pairs)]
        for name, rows in lines.items():
            (folder / f"{name}.jsonl").write_text("\n".join(map(json.dumps, rows)))
        return folder
    for name, pair in pairs.items():
        (folder / name).mkdir()
        for file, text in zip(("known01.txt", "unknown.txt"), pair, strict=True):
            (folder / name / file).write_text(text)
    (folder / "truth.txt").write_text("".join(f"{name} {'YN'[i % 2]}\n" for i, name in enumerate(pairs)))
    if layout == 2015:
        (folder / "contents.json").write_text(json.dumps({"language": "English", "problems": list(pairs)}))
    return folder


@pytest.mark.parametrize("layout", [2015, 2020])
def test_pan_is_answered_without_its_truth_and_each_problem_alone(tmp_path, layout):
    model = stylome.train(pan_folder(tmp_path / "train", layout))
    task, fewer = (pan_folder(tmp_path / str(count), layout, 100, count) for count in (12, 3))
    (truth,) = task.glob("truth.*")
    truth = truth.rename(tmp_path / truth.name)
    for options in ({"model": model}, {"reference": Corpus(books(NAMES, 2, 600))}, {}):
        answers = stylome.pan_predict(task, **options)
        answers.save(tmp_path / "out")
        score = stylome.pan_score(tmp_path / "out", truth).to_dict()
        assert score["auc"] > (0.9 if options else 0.6)
        (all_lines,), (first_lines,) = (
            answers.files.values(),
            stylome.pan_predict(fewer, **options).files.values(),
        )
        assert all_lines.startswith(first_lines)


def test_evaluate_compares_methods_on_held_out_authors():
    result = stylome.evaluate(Corpus(books(NAMES, 2, 600)), method="auto,lambdag", folds=2)
    for figures in json.loads(json.dumps(result.to_dict(), allow_nan=False))["methods"]:
        ratios, same = result.log10_lrs[figures["method"]], result.same
        cllr = (np.log2(1 + 10 ** -ratios[same]).mean() + np.log2(1 + 10 ** ratios[~same]).mean()) / 2
        assert figures["cllr"] == pytest.approx(cllr)
        assert figures["auc"] == pytest.approx(roc_auc_score(same, ratios), abs=0.02)
        assert figures["intervals"]["cllr"][0] <= cllr <= figures["intervals"]["cllr"][1] < 1
    assert "too few" in result.warnings[0]
    assert b"<svg" in result.to_bytes(".html")


def test_a_truth_that_the_texts_do_not_bear_out_is_not_learnt(tmp_path):
    folder = pan_folder(tmp_path / "task", 2013, count=32)
    (folder / "truth.txt").write_text("".join(f"EN{i:03} {'YN'[i // 2 % 2]}\n" for i in range(32)))
    assert stylome.evaluate(folder, method="auto", folds=2).figures["auto"]["cllr"] > 0.9


def test_options_that_would_do_nothing_are_refused(tmp_path):
    with pytest.raises(InputError, match="known_words="):
        stylome.evaluate(pan_folder(tmp_path / "task", 2020), known_words=500)
    with pytest.raises(InputError, match="plain_folds="):
        stylome.evaluate(Corpus(books(NAMES, 2, 100)), plain_folds=True)
    with pytest.raises(InputError, match="4 authors"):
        stylome.evaluate(Corpus(books()))
