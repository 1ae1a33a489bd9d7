"""The headline figures, with a little slack. benchmarks/accuracy.py measures them in full."""

import json

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

import stylome
from stylome.text.normalised import NormalisedText


def truth_of(folder):
    return json.loads((folder / "truth.json").read_text("utf-8"))


def test_the_english_line_up(recipes):
    folder = recipes / "english" / "line-up"
    truth = truth_of(folder)
    answers = stylome.attribute(folder / "questioned", candidates=folder / "candidates").results
    pairs = [(answer, truth[answer.document.name]) for answer in answers]
    sure = [a.author == author for a, author in pairs if a.verdict != "inconclusive"]
    first = np.mean([a.ranking[0][0] == author for a, author in pairs if author])
    assert first >= 0.73
    assert np.mean(sure) >= 0.9 and len(sure) >= len(pairs) / 20
    assert np.mean([a.author is not None for a, author in pairs if not author]) <= 0.2


def test_the_disputed_federalist_papers_go_to_madison(corpora):
    folder = corpora / "federalist"
    answers = stylome.attribute(sorted(folder.glob("Disputed_*")), candidates=folder).results
    assert [answer.ranking[0][0] for answer in answers] == ["Madison"] * 12


@pytest.mark.parametrize("method", ["auto", "svm", "nsc"])
def test_no_novelist_is_named_for_news(corpora, recipes, method):
    novels = sorted((recipes / "english" / "line-up" / "candidates").iterdir())[:4]
    news = sorted((corpora / "reuters-c50" / "test").rglob("*.txt"))[::100]
    assert (
        sum(a.author is not None for a in stylome.attribute(news, candidates=novels, method=method).results)
        <= 1
    )


@pytest.mark.parametrize(
    ("task", "options", "measure", "least"),
    [
        ("pan18-attribution", {"closed_set": True, "keep_typography": True}, "macro_f1", 0.73),
        ("pan19-attribution", {"keep_typography": True}, "macro_f1", 0.69),
        ("pan17-clustering", {}, "bcubed_f", 0.53),
    ],
)
def test_pan(corpora, tmp_path, task, options, measure, least):
    stylome.pan_predict(corpora / task, **options).save(tmp_path / "answers")
    score = stylome.pan_score(tmp_path / "answers", corpora / task).to_dict()[measure]
    assert score >= least


def test_spliced_words_go_to_their_authors(recipes):
    right = []
    for folder in sorted((recipes / "english" / "splices").iterdir())[:6]:
        truth = [author for author, turn in truth_of(folder) for _ in range(len(NormalisedText.of(turn)))]
        segments = stylome.rolling(folder / "text.txt", candidates=folder / "candidates").segments
        right += [author == s.author for s in segments for author in truth[s.start : s.end]]
    assert np.mean(right) >= 0.84


def test_novels_by_one_hand_show_no_change(corpora):
    novels = sorted((corpora / "english-novels").glob("*.txt"))[::4]
    assert np.mean([len(stylome.rolling(novel).segments) == 1 for novel in novels]) >= 0.84


def test_samples_cluster_by_author(recipes):
    folder = recipes / "german" / "samples"
    truth = truth_of(folder)
    tree = stylome.cluster(folder / "texts", clusters=len(set(truth.values())))
    index = adjusted_rand_score([truth[text.name] for text in tree.documents], tree.clusters)
    assert index >= 0.6
