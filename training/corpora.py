"""The public corpora, as the accuracy scripts use them."""

import os
from dataclasses import replace
from functools import cache
from pathlib import Path

import stylome
from stylome.corpus.texts import Text, load_texts
from stylome.evaluation.pan.verification import read_sets, with_truth


def corpus_folder(name):
    return Path(os.environ["STYLOME_CORPORA"], name).absolute()


@cache
def pan_sets():
    return {
        f"{year} {own.name}": with_truth(own).problems
        for year in ("pan14", "pan15")
        for own in read_sets(corpus_folder(f"{year}-verification"))
    }


def texts_in(*paths):
    return [text for text in load_texts(stylome.read_corpus(paths), False) if text.document.author]


@cache
def authored_corpora():
    corpora = {
        f"{name}-novels": texts_in(corpus_folder(f"{name}-novels"))
        for name in ("english", "german", "russian")
    }
    corpora["latin"] = _whole_works(texts_in(corpus_folder("latin")))
    corpora["reuters-c50"] = texts_in(corpus_folder("reuters-c50/train"))[::4]
    corpora["fanfiction"] = texts_in(*corpus_folder("pan18-attribution/problem00001").glob("candidate*"))
    # Three authors are too few for trials, but serve as texts of another kind.
    papers = texts_in(corpus_folder("federalist"))
    corpora["federalist"] = [
        Text(replace(text.document, author=text.document.name), text.normalised) for text in papers
    ]
    return corpora


def _whole_works(texts):
    works = {}
    for text in texts:
        works.setdefault(text.document.work, []).append(text)
    return [
        Text(parts[0].document, type(parts[0].normalised).joined([part.normalised for part in parts]))
        for parts in works.values()
    ]
