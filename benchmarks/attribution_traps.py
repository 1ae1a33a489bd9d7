"""The traps of `attribute` and `rolling`. `traps.py` runs them."""

import random
from collections import defaultdict
from tempfile import TemporaryDirectory

import numpy as np
from places import corpus_folder, leave_out
from plays import plays
from trap_cases import METHOD, as_rows, cases, corpus_of, scanned

import stylome
from stylome.api.sample import write_sample


def names(source, trap, change):
    pairs = []
    for roles, truth in cases(source, f"attribute/{trap}"):
        known = corpus_of([{**row, "text": change(row, roles)} for row in roles["candidates"]])
        answers = stylome.attribute(corpus_of(roles["questioned"]), candidates=known, **METHOD).results
        pairs += zip(answers, truth, strict=True)
    return (
        f"wrong name {np.mean([a.author not in (None, author) for a, author in pairs]):.1%} of {len(pairs)}; "
        f"right name {np.mean([a.author == author for a, author in pairs if author]):.0%}; "
        f"first {np.mean([a.ranking[0][0] == author for a, author in pairs if author]):.0%}; "
        f"false none {np.mean([a.verdict == 'none' for a, author in pairs if author]):.0%}"
    )


def lineups():
    def as_given(row, roles):
        return row["text"]

    def all_but_one_scanned(row, roles):
        return row["text"] if row["author"] == roles["candidates"][0]["author"] else scanned(row["text"])

    for source in ("news", "blogs"):
        yield f"{source} colleagues", names(source, "colleagues", as_given)
    for language in ("english", "german"):
        for trap in ("outsiders-2", "outsiders-5", "edition"):
            yield f"{language} {trap}", names(language, trap, as_given)
        yield f"{language} all but one scanned", names(language, "outsiders-5", all_but_one_scanned)


def genres():
    leave_out("presidents")
    papers = stylome.read_corpus(corpus_folder("federalist"))
    with TemporaryDirectory() as folder:
        messages = [(d.author, d.text) for d in stylome.read_corpus(write_sample(folder).messages)]
    known = [*messages, *((d.author, d.text) for d in papers if d.author == "Hamilton")]
    essays = stylome.Corpus([d.text for d in papers if d.author == "Madison"])
    candidates = corpus_of([{"author": author, "text": text} for author, text in known])
    answers = stylome.attribute(essays, candidates=candidates, **METHOD).results
    yield (
        "Madison's essays",
        f"{sum(a.author not in (None, 'Madison') for a in answers)} of {len(answers)} misnamed",
    )


def outsiders():
    for language in ("english", "german"):
        leave_out(f"{language}-novels")
        books, chance, named, rolled = defaultdict(list), random.Random(1), [], []
        for document in stylome.read_corpus(corpus_folder(f"{language}-novels")):
            books[document.author].append(" ".join(document.text.split()[3_000:23_000]))
        authors = sorted(author for author, own in books.items() if author and len(own) > 2)
        for count in (2, 3, 4, 5) * 2:
            chosen = chance.sample(authors, count + 6)
            candidates = as_rows({author: books[author][:2] for author in chosen[:count]})
            texts = [books[author][2] for author in chosen[count:]]
            named += [
                a.author is not None
                for a in stylome.attribute(stylome.Corpus(texts), candidates=candidates, **METHOD).results
            ]
            for text in texts[:3]:
                result = stylome.rolling(stylome.Corpus([text]), candidates=candidates)
                firm = [s.end - s.start for s in result.segments if s.author and s.probability >= 0.8]
                rolled.append(sum(firm) / result.words)
        yield (
            f"{language}, 20,000 words",
            f"attribute names {sum(named)} of {len(named)}; rolling names {np.count_nonzero(rolled)} of "
            f"{len(rolled)}, {np.mean(rolled):.1%} of words",
        )


TRAPS = [lineups, genres, outsiders, plays]
