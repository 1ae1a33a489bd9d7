"""The cases that the traps are made of."""

import json
import os
import random
import re

import numpy as np
from places import leave_out, recipe_folder

import stylome
from stylome.scoring.metrics import auc, cllr

METHOD = {"method": os.environ["METHOD"]} if "METHOD" in os.environ else {}
ALONE = "ALONE" in os.environ
SOURCES = {"english": "english-novels", "german": "german-novels", "news": "reuters-c50", "blogs": "blogs"}


def rows(path):
    return [json.loads(line) for line in path.read_text("utf-8").split("\n") if line]


def rates(ratios, same):
    ratios, same = np.array(ratios), np.array(same, bool)
    false = f"false same {np.mean(ratios[~same] >= 1):.1%} of {np.sum(~same)}"
    return (
        f"{false}; false different {np.mean(ratios[same] <= -1):.1%} of {same.sum()}; true same "
        f"{np.mean(ratios[same] >= 1):.0%}; Cllr {cllr(ratios, same):.2f}; AUC {auc(ratios, same):.3f}"
    )


def corpus_of(own, change=str):
    return stylome.Corpus([change(row["text"]) for row in own], authors=[row.get("author") for row in own])


def cases(source, trap):
    """Yield each case's rows by role, and who wrote its questioned texts."""
    leave_out(SOURCES[source])
    for folder in sorted(recipe_folder("traps", f"{source}/{trap}").iterdir()):
        truth = json.loads((folder / "truth.json").read_text("utf-8"))
        yield {path.stem: rows(path) for path in folder.glob("*.jsonl")}, list(truth.values())


def scanned(text):
    """Misread as a scanner would that knows no long s, and loses marks."""
    return re.sub(r"s(?=[a-z])", "f", text).replace("m", "rn").replace(";", ",").replace("!", " 1")


def misread(text):
    """Misread now and then, as a scanner does on worn type."""
    chance = random.Random(0)
    wrong = {"in": "m", "h": "b", "ck": "d", "e": "c", "ll": "U", "w": "vv", ",": "."}
    return re.sub("|".join(wrong), lambda m: wrong[m[0]] if chance.random() < 0.25 else m[0], text)


def reformed(text):
    """Spell as a reformer would, whose press sets no dashes or quotation marks."""
    for old, new in (("ou", "u"), ("gh", ""), ("wh", "w"), ("ie", "i"), ("ß", "ss"), ("sch", "sh")):
        text = text.replace(old, new)
    return re.sub(r"--|[—–\"“”„«»]", " ", text)


def transcribed(text):
    return re.sub(r"[^\w\s]", "", text.lower())


def as_rows(texts):
    return corpus_of([{"author": author, "text": text} for author, own in texts.items() for text in own])


def as_files(texts):
    return as_rows({author: ["\n".join(own)] for author, own in texts.items()})
