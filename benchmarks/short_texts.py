"""Measures the figures of docs/accuracy.md on blogs and messages, with a reference and without.

STYLOME_CORPORA=... STYLOME_RECIPES=... [STYLOME_FITS=...] python benchmarks/short_texts.py [alone joins ...]

The recipes must be cut from the writers whom `training/roles.py` keeps for judging.
"""

import json
import random
from collections import defaultdict
from tempfile import TemporaryDirectory

import numpy as np
from places import corpus_folder, leave_out, recipe_folder, report
from trap_cases import METHOD, SOURCES, as_files, rates, rows

import stylome
from stylome.api.sample import write_sample
from stylome.evaluation.pan.verification import read_sets, with_truth
from stylome.text.normalised import NormalisedText
from stylome.verification.suspect import problem_ratios

LEARNT = ("blogs", "tweets-en", "forum", "chat")
ENGLISH = (*LEARNT, "sms-en", "disguise", "emails")
NEAR_WORDS = 300


def pairs_and_notes(name, reference):
    folder = recipe_folder("messages", name)
    for recipe in ("pairs", "notes"):
        answers = stylome.pan_predict(folder / recipe, reference=reference, skip_unreadable=True, **METHOD)
        lines = map(json.loads, answers.files["answers.jsonl"].splitlines())
        ratios = {line["id"]: np.log10(line["value"] / (1 - line["value"])) for line in lines}
        truth = rows(folder / f"{recipe}-truth.jsonl")
        yield f"{name} {recipe}", rates([ratios.get(r["id"], 0) for r in truth], [r["same"] for r in truth])


def with_reference():
    for name in (*ENGLISH, "tweets-es", "sms-zh", "learner-essays"):
        leave_out(name)
        yield from pairs_and_notes(
            name, stylome.read_corpus(recipe_folder("messages", name) / "reference.jsonl")
        )


def alone():
    """Measure with the shipped populations, which hold none of these writers."""
    leave_out("emails")
    for name in (*LEARNT, "emails"):
        yield from pairs_and_notes(name, None)


def without_population():
    for name in ENGLISH[:-1]:
        leave_out(name)
        yield from pairs_and_notes(name, None)
    for year, name in (("pan14", "english-essays"), ("pan14", "english-novels"), ("pan15", "english")):
        leave_out(year)
        problems = with_truth(read_sets(corpus_folder(f"{year}-verification") / name)[0]).problems
        yield f"{year} {name}", rates(problem_ratios(problems, None, False), [own.same for own in problems])


def disguise():
    leave_out("emails")  # a population that holds a writer makes "different" likelier, and not rarer
    texts = defaultdict(lambda: defaultdict(list))
    for row in rows(corpus_folder("messages") / "disguise.jsonl"):
        texts[row["kind"]][row["author"]].append(row["text"])
    for label, with_others in (("alone", False), ("with a reference", True)):
        verdicts = []
        for author, hidden in texts["obfuscation"].items():
            others = as_files({name: own for name, own in texts["own"].items() if name != author})
            known = stylome.Corpus(texts["own"][author])
            case = stylome.verify(
                stylome.Corpus(hidden), known=known, reference=others if with_others else None
            )
            verdicts += [finding.verdict for finding in case.results]
        yield label, f"{verdicts.count('different')} of {len(verdicts)} called different"


def line_up():
    for name in ("blogs", "tweets-en"):
        leave_out(name)
        folder = recipe_folder("messages", name) / "line-up"
        truth = json.loads((folder / "truth.json").read_text("utf-8"))
        found = stylome.attribute(folder / "questioned.jsonl", candidates=folder / "candidates.jsonl").results
        pairs = [(answer, truth[answer.document.name]) for answer in found]
        first = np.mean([answer.ranking[0][0] == author for answer, author in pairs if author])
        wrong = np.mean([answer.author not in (None, author) for answer, author in pairs])
        yield name, f"first {first:.3f}; wrong name {wrong:.1%}"


def accounts():
    folder, texts = recipe_folder("messages", "blogs") / "accounts", defaultdict(list)
    for row in rows(folder / "accounts.jsonl"):
        texts[row["author"]].append(row["text"])
    people = np.array(list(map(json.loads((folder / "truth.json").read_text("utf-8")).get, texts)))
    vectors = stylome.embed(as_files(texts)).vectors
    nearest = (vectors @ vectors.T - 2 * np.eye(len(vectors))).argmax(axis=1)
    yield f"nearest of {len(people):,}", f"{np.mean(people[nearest] == people):.3f}"


def _joined_messages():
    with TemporaryDirectory() as folder:
        messages = [(d.author, d.text) for d in stylome.read_corpus(write_sample(folder).messages)]
    chance = random.Random(0)
    for author, text in messages:
        yield text, []
        other = chance.choice([own for name, own in messages if name != author])
        yield f"{text}\n\n{other}", [len(NormalisedText.of(text))]


def joins():
    for source in ("english", "german", "blogs", "presidents"):
        leave_out(SOURCES.get(source, source))
        folders = recipe_folder("traps", f"{source}/joins").glob("*")
        made = [
            ((f / "text.txt").read_text("utf-8"), json.loads((f / "truth.json").read_text())) for f in folders
        ]
        found, alarms = [], []
        for text, truth in made or _joined_messages():
            changes = [segment.start for segment in stylome.rolling(stylome.Corpus([text])).segments[1:]]
            if truth:
                found.append(len(changes) == 1 and abs(changes[0] - truth[0]) <= NEAR_WORDS)
            else:
                alarms.append(bool(changes))
        yield source, f"found {sum(found)} of {len(found)}; false alarms {sum(alarms)} of {len(alarms)}"


MEASURES = (with_reference, alone, without_population, disguise, line_up, accounts, joins)

if __name__ == "__main__":
    report(MEASURES)
