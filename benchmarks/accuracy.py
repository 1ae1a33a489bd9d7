"""Measures the figures of docs/accuracy.md.

STYLOME_CORPORA=... STYLOME_RECIPES=... python benchmarks/accuracy.py [letters line_up ...]
"""

import json
import tempfile

import numpy as np
from places import corpus_folder, leave_out, recipe_folder, report
from sklearn.metrics import adjusted_rand_score

import stylome
from stylome.scoring.metrics import cllr
from stylome.text.normalised import NormalisedText

LANGUAGES = ("english", "german")


def truth_of(folder):
    return json.loads((folder / "truth.json").read_text("utf-8"))


def letter_ratios(language, reference=None, **options):
    folder, pairs = recipe_folder(language, "letters"), []
    for suspect, truth in truth_of(folder).items():
        case = stylome.verify(
            folder / suspect / "questioned", known=folder / suspect / "known", reference=reference, **options
        )
        pairs += [(finding.log10_lr, truth[finding.document.name]) for finding in case.results]
    return map(np.array, zip(*pairs, strict=True))


def described(ratios, same):
    wrong = np.where(same, -ratios, ratios)
    return (
        f"Cllr {cllr(ratios, same):.3f}; wrong beyond 10: {np.mean(wrong >= 1):.1%}, beyond 100: "
        f"{np.mean(wrong >= 2):.1%}"
    )


def letters():
    for language in LANGUAGES:
        leave_out(f"{language}-novels")
        yield language, described(*letter_ratios(language, recipe_folder(language, "letters") / "reference"))
        yield f"{language}, no reference", described(*letter_ratios(language))


def pan_product(folder, truth=None, **options):
    with tempfile.TemporaryDirectory() as answers:
        stylome.pan_predict(folder, **options).save(answers)
        return stylome.pan_score(answers, truth or folder).to_dict()


def wrong_reference():
    from stylome.corpus.texts import load_texts
    from stylome.evaluation.pan.verification import read_sets, with_truth
    from stylome.verification.suspect import problem_ratios
    from stylome.verification.verifier import Verifier

    news, novels = corpus_folder("reuters-c50/train"), recipe_folder("english", "letters") / "reference"
    yield "letters against news", described(*letter_ratios("english", news))
    for name, reference in (
        ("english-essays", novels),
        ("english-essays", news),
        ("english-novels", news),
        ("english-novels", novels),
    ):
        problems = with_truth(read_sets(corpus_folder("pan14-verification") / name)[0]).problems
        verifier = Verifier.of("auto", load_texts(stylome.read_corpus(reference), False), 0)
        ratios, same = (
            problem_ratios(problems, verifier, False),
            np.array([problem.same for problem in problems]),
        )
        yield f"PAN's {name} against {'news' if reference == news else 'letters'}", described(ratios, same)


def line_up():
    for language in LANGUAGES:
        leave_out(f"{language}-novels")
        folder = recipe_folder(language, "line-up")
        truth, answers = (
            truth_of(folder),
            stylome.attribute(folder / "questioned", candidates=folder / "candidates").results,
        )
        present = [
            answer.ranking[0][0] == truth[answer.document.name]
            for answer in answers
            if truth[answer.document.name]
        ]
        named = [answer.author is not None for answer in answers if not truth[answer.document.name]]
        sure = [
            a.author == truth[a.document.name]
            for a in answers
            if max(a.ranking[0][1], a.none_probability) >= 0.9
        ]
        yield (
            language,
            f"first {np.mean(present):.3f}; at 0.9 or more: {len(sure) / len(answers):.0%} of all, "
            f"{np.mean(sure):.1%} right; absent but named {np.mean(named):.0%}",
        )


def pan_attribution():
    leave_out("fanfiction")
    for year, closed_set in ((18, True), (19, False)):
        score = pan_product(
            corpus_folder(f"pan{year}-attribution"), closed_set=closed_set, keep_typography=True
        )
        yield f"pan{year}", f"macro-F1 {score['macro_f1']:.3f}"


def reuters():
    leave_out("reuters-c50")
    folder = corpus_folder("reuters-c50")
    answers = stylome.attribute(folder / "test", candidates=folder / "train", closed_set=True).results
    yield "accuracy", f"{np.mean([answer.ranking[0][0] == answer.document.author for answer in answers]):.3f}"


def federalist():
    folder = corpus_folder("federalist")
    answers = stylome.attribute(
        sorted(folder.glob("Disputed*")), candidates=folder, where="author=Hamilton,Madison,Jay"
    ).results
    yield (
        "Madison first",
        f"{sum(a.ranking[0][0] == 'Madison' for a in answers)} of {len(answers)}; named "
        f"{sum(a.author == 'Madison' for a in answers)}",
    )


def splices():
    for language in LANGUAGES:
        leave_out(f"{language}-novels")
        right = []
        for folder in sorted(recipe_folder(language, "splices").iterdir()):
            truth = [author for author, turn in truth_of(folder) for _ in range(len(NormalisedText.of(turn)))]
            segments = stylome.rolling(folder / "text.txt", candidates=folder / "candidates").segments
            right += [
                author == segment.author
                for segment in segments
                for author in truth[segment.start : segment.end]
            ]
        yield language, f"{np.mean(right):.1%} of words"


def one_hand():
    for language in (*LANGUAGES, "russian"):
        leave_out(f"{language}-novels")
        novels = sorted(corpus_folder(f"{language}-novels").iterdir())
        whole = [
            len(stylome.rolling(novel).segments) == 1 for novel in novels if novel.stat().st_size > 50_000
        ]
        yield language, f"no change in {sum(whole)} of {len(whole)} novels"


def clusters():
    for language in LANGUAGES:
        folder = recipe_folder(language, "samples")
        for name, corpus, truth in (
            ("samples", folder / "texts", truth_of(folder)),
            ("novels", corpus_folder(f"{language}-novels"), {}),
        ):
            authors = [truth.get(text.name, text.author) or text.name for text in stylome.read_corpus(corpus)]
            found = [
                stylome.cluster(corpus, clusters=count).clusters for count in (len(set(authors)), "auto")
            ]
            given, auto = (adjusted_rand_score(authors, own) for own in found)
            yield (
                f"{language} {name}",
                f"ARI {given:.3f} for the true {len(set(authors))}; {auto:.3f} for the {max(found[1])} of "
                "auto",
            )
    score = pan_product(corpus_folder("pan17-clustering"))
    yield "pan17", f"BCubed F {score['bcubed_f']:.3f}; MAP {score['map']:.3f}"


MEASURES = (
    letters,
    wrong_reference,
    line_up,
    pan_attribution,
    reuters,
    federalist,
    splices,
    one_hand,
    clusters,
)

if __name__ == "__main__":
    report(MEASURES)
