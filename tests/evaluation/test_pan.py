import json

import numpy as np
import pytest

import stylome
from stylome.errors import InputError
from stylome.evaluation.pan import attribution, clustering, verification
from stylome.evaluation.pan.layout import detect_task, task_of
from stylome.runtime.context import running


def write(folder, contents):
    for name, content in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes((content if isinstance(content, str) else json.dumps(content)).encode())
    return folder


def problems(*names):
    return {f"{name}/{file}.txt": f"\ufeff{file} words" for name in names for file in ("known01", "unknown")}


def test_pan13_is_split_by_language_and_read_without_its_truth(tmp_path):
    write(tmp_path, {**problems("EN01", "GR01"), "truth.txt": "\ufeffEN01 Y\r\n\r\nGR01 N"})
    with running() as run:
        english, greek = verification.read_sets(tmp_path)
    assert {path.name for path in run.paths} == {"known01.txt", "unknown.txt"}
    assert (english.name, english.problems[0].texts) == ("EN", ("known01 words", "unknown words"))
    assert verification.with_truth(greek).problems[0].same is False
    expected = {"answers.txt": "EN01 0.900000\nGR01 0.500000\n"}
    assert verification.answer_files([(english, [0.9]), (greek, [0.5])]) == expected


def test_sets_whose_problems_share_names_are_scored_apart_and_pooled(tmp_path):
    truths = {"a/truth.txt": "P1 Y\nP2 N", "b/truth.txt": "P1 N\nP2 Y"}
    task = write(tmp_path / "task", {**problems("a/P1", "a/P2", "b/P1", "b/P2"), **truths})
    answers = zip(verification.read_sets(task), [[0.9, 0.2], [0.7, 0.6]], strict=True)
    out = write(tmp_path / "out", verification.answer_files(answers))
    result = stylome.pan_score(out, task).to_dict()
    assert (result["auc"], result["c_at_1"], result["product"]) == (0.75, 0.75, 0.5625)
    assert [part["auc"] for part in result["parts"]] == [1, 0]
    assert stylome.pan_score(out, task / "a/truth.txt").to_dict()["product"] == 1


def test_pairs_go_round(tmp_path):
    pairs = '{"id": "x", "pair": ["a\u2028b", "c"]}\n{"id": "y", "pair": ["d", "e"]}\n'
    truth = '{"id": "x", "same": true, "authors": ["1", "1"]}\n{"id": "y", "same": false}'
    (found,) = verification.read_sets(write(tmp_path, {"pairs.jsonl": pairs, "truth.jsonl": truth}))
    assert verification.with_truth(found).problems[0].authors == {"1"}
    write(tmp_path, verification.answer_files([(found, np.array([1, 0.25]))]))
    assert stylome.pan_score(tmp_path / "answers.jsonl", tmp_path).to_dict()["brier"] == 0.25**2 / 2


def test_a_missing_answer_is_unanswered(tmp_path):
    write(tmp_path, {"truth.txt": "A Y\nB N", "answers.txt": "A Y 0.8"})
    result = stylome.pan_score(tmp_path, tmp_path)
    assert result.figures["c_at_1"] == 0.75
    assert "No answer for B" in result.warnings[0]


@pytest.mark.parametrize(
    ("line", "message"),
    [("A 0.2", "twice"), ("C 0.2", "not in the truth"), ('{"id": "B"}', "value"), ("{", "JSON")]
    + [(line, "from 0 to 1") for line in ("B", "B 1.2", "B nan", "B 0,2")],
)
def test_a_bad_answer_is_refused_with_its_line(tmp_path, line, message):
    write(tmp_path, {"truth.txt": "A Y\nB N", "answers.txt": f"A 0.8\n{line}"})
    with pytest.raises(InputError, match=f"line 2.*{message}"):
        stylome.pan_score(tmp_path, tmp_path)


def test_bad_texts_are_listed_together_or_skipped(tmp_path):
    write(tmp_path, {**problems("A", "B", "C"), "A/unknown.txt": "", "B/known01.txt": "12"})
    with pytest.raises(InputError, match="2 files"):
        verification.read_sets(tmp_path)
    assert [p.name for p in verification.read_sets(tmp_path, skip_unreadable=True)[0].problems] == ["C"]


def test_a_plain_corpus_is_no_task(tmp_path):
    assert detect_task(write(tmp_path, {"smith/unknown.txt": "a", "jones/document1.txt": "b"})) is None
    with pytest.raises(InputError, match="not laid out"):
        task_of(tmp_path)


def test_attribution_goes_round(tmp_path):
    info = {"unknown-folder": "unknown", "candidate-authors": [{"author-name": "a"}, {"author-name": "b"}]}
    truth = [{"unknown-text": f"{i}.txt", "true-author": a} for i, a in enumerate(["a", "b", "<UNK>"])]
    texts = dict.fromkeys(["a/k.txt", "b/k.txt", "unknown/0.txt", "unknown/1.txt", "unknown/2.txt"], "words")
    write(tmp_path / "p1", {**texts, "problem-info.json": info, "ground-truth.json": {"ground_truth": truth}})
    (problem,) = attribution.read_problems(tmp_path)
    assert (task_of(tmp_path), problem.candidates) == ("attribution", {"a": ("words",), "b": ("words",)})
    write(
        tmp_path, attribution.answer_files("p1", dict(zip(problem.questioned, ["a", None, "a"], strict=True)))
    )
    assert stylome.pan_score(tmp_path, tmp_path).to_dict()["macro_f1"] == pytest.approx((2 / 3 + 0) / 2)


def test_clustering_goes_round(tmp_path):
    truth = [[{"document": f"document{i}.txt"} for i in pair] for pair in ((0, 1), (2, 3))]
    write(tmp_path, {f"problem1/document{i}.txt": "words" for i in range(4)})
    write(tmp_path, {"truth/problem1/clustering.json": truth})
    (problem,) = clustering.read_problems(tmp_path)
    links = np.zeros((4, 4))
    links[0, 1], links[0, 2], links[2, 3] = 0.9, 0.8, 0.7
    out = write(tmp_path / "out", clustering.answer_files(problem, [1, 1, 1, 2], links))
    result = stylome.pan_score(out, tmp_path)
    assert (result.figures["bcubed_f"], result.figures["map"]) == pytest.approx((12 / 17, 5 / 6))
    assert "BCubed F is 0.706" in result.page().answer


@pytest.mark.parametrize(("year", "sets", "count"), [(13, 3, 35), (14, 6, 696), (15, 4, 400)])
def test_pans_verification_folders_are_read_as_they_come(corpora, tmp_path, year, sets, count):
    folder = corpora / f"pan{year}-verification"
    found = [verification.with_truth(one) for one in verification.read_sets(folder)]
    write(tmp_path, verification.answer_files((one, [p.same for p in one.problems]) for one in found))
    result = stylome.pan_score(tmp_path, folder)
    assert (len(result.parts), result.figures["problems"], result.figures["product"]) == (
        sets,
        count,
        pytest.approx(1),
    )


def test_pans_other_folders_are_read_as_they_come(corpora):
    assert len(attribution.read_problems(corpora / "pan18-attribution")) == 10
    folder = corpora / "pan17-clustering"
    assert (task_of(folder), len(clustering.read_problems(folder))) == ("clustering", 60)
    figures = stylome.pan_score(folder / "truth", folder).figures
    assert (figures["bcubed_f"], figures["map"]) == pytest.approx((1, 1))
