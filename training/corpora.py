"""The public corpora that the weights are fitted on, as writers with their works.

`emails` and `plays` are for measuring alone, and must stay out.
"""

import os
from collections import defaultdict
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from roles import role_of

import stylome
from stylome.api.sample import write_sample
from stylome.corpus.texts import load_texts
from stylome.evaluation.pan.verification import read_sets, with_truth
from stylome.style.works import works_of
from stylome.verification.models.training import labelled_texts

FANFICTION = {"en": 1, "fr": 3, "it": 5, "pl": 7, "es": 9}
"""The number of PAN 2018's problem with twenty writers in each language."""
LANGUAGES = {
    "english-novels": "en", "german-novels": "de", "russian-novels": "ru", "latin": "la",
    "reuters-c50": "en", "presidents": "en", "blogs": "en", "tweets-en": "en", "tweets-es": "es",
    "forum": "en", "chat": "en", "sms-en": "en", "sms-zh": "zh", "learner-essays": "es", "disguise": "en",
    **{f"fanfiction-{language}": language for language in FANFICTION},
}  # fmt: skip


class Writer(NamedTuple):
    name: str
    group: str
    works: list


def corpus_folder(name):
    return Path(os.environ["STYLOME_CORPORA"], name).absolute()


@cache
def pan_sets():
    return {
        f"{year} {own.name}": with_truth(own).problems
        for year in ("pan14", "pan15")
        for own in read_sets(corpus_folder(f"{year}-verification"))
    }


@cache
def pan_texts(name):
    return labelled_texts(pan_sets()[name], False)


@cache
def writers(name):
    """Return the writers of a corpus who have two works or more, and whom the encoder never saw."""
    by_author = defaultdict(list)
    for text in pan_texts(name).values() if name in pan_sets() else _texts(name):
        by_author[text.document.author].append(text)
    found = [
        Writer(author, own[0].document.metadata.get("group", ""), works_of(own))
        for author, own in sorted(by_author.items())
    ]
    return [writer for writer in found if len(writer.works) > 1]


def _texts(name):
    if name == "presidents":
        with TemporaryDirectory() as folder:
            sample = write_sample(folder)
            return _read([sample.reference, sample.right, sample.wrong])
    if name.startswith("fanfiction-"):
        problem = corpus_folder("pan18-attribution") / f"problem{FANFICTION[name[-2:]]:05}"
        return _read(sorted(problem.glob("candidate*")))
    messages = corpus_folder("messages") / f"{name}.jsonl"
    return _read(messages if messages.exists() else corpus_folder(name.replace("c50", "c50/train")), name)


def _read(source, name=None):
    corpus = stylome.read_corpus(source, skip_unreadable=True)
    own = [d for d in corpus if d.author and d.metadata.get("kind", "own") == "own"]
    return load_texts(stylome.Corpus([d for d in own if role_of(name, d.author) == "calibrating"]), False)
