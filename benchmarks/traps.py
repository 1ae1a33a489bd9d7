"""Measures how often something other than the author decides a case: the traps of docs/accuracy.md.

STYLOME_CORPORA=... STYLOME_RECIPES=... [STYLOME_FITS=...] [METHOD=...] python benchmarks/traps.py [novels]

With ALONE=1, `verify` gets no reference.
"""

import re
from collections import defaultdict
from itertools import permutations

import attribution_traps
import numpy as np
from places import corpus_folder, leave_out, report
from trap_cases import (
    ALONE,
    METHOD,
    as_files,
    as_rows,
    cases,
    corpus_of,
    misread,
    rates,
    reformed,
    rows,
    scanned,
    transcribed,
)

import stylome


def ratios_of(questioned, known, reference):
    results = stylome.verify(questioned, known=known, reference=reference, **METHOD).results
    return [finding.log10_lr for finding in results]


def verified(source, trap, known=str, questioned=str, reference=list):
    ratios, same = [], []
    for roles, truth in cases(source, f"verify/{trap}"):
        sides = corpus_of(roles["questioned"], questioned), corpus_of(roles["known"], known)
        ratios += ratios_of(*sides, None if ALONE else corpus_of(reference(roles["reference"])))
        same += map(bool, truth)
    return rates(ratios, same)


def disclaimed(text):
    return f"{text} Harwell Quayle Solicitors, confidential and privileged. See www.hq.example or @hqlaw"


def novels():
    for language in ("english", "german"):
        for trap in ("plain", "signature", "near-copy", "form", "edition", "two-editions"):
            yield f"{language} {trap}", verified(language, trap)
        for change in (scanned, misread, reformed, transcribed, disclaimed):
            yield f"{language} both {change.__name__}", verified(language, "plain", change, change)
        for change in (scanned, misread, reformed, transcribed):
            yield f"{language} one {change.__name__}", verified(language, "plain", change)
        yield f"{language} one novel an author", verified(language, "plain", reference=lambda own: own[::3])


def colleagues():
    for source in ("news", "blogs"):
        yield source, verified(source, "colleagues")


def writers_in(name, group=None):
    texts = defaultdict(list)
    for row in rows(corpus_folder("blogs" if name == "blogs" else "messages") / f"{name}.jsonl"):
        if group in (None, row.get("group")) and re.search(r"[^\W\d_]", row["text"]):
            texts[row["author"]].append(row["text"])
    return dict(texts)


def texters():
    leave_out("sms-en")
    indians = [own[:400] for own in writers_in("sms-en", "India").values() if len(own) > 40]
    reference = as_rows({name: own[:300] for name, own in writers_in("sms-en", "Singapore").items()})
    late, ratios = stylome.Corpus([" ".join(" ".join(own).split()[-300:]) for own in indians]), []
    for own in indians[:8]:
        ratios += ratios_of(late, stylome.Corpus(own[: len(own) // 2]), None if ALONE else reference)
    yield "Indians against Singaporeans", rates(ratios, np.eye(len(indians))[:8].ravel())


def packaging():
    for name in ("tweets-en", "blogs", "emails"):
        leave_out(name)
        texts = {author: own[:200] for author, own in list(writers_in(name).items())[:34]}
        suspects = list(texts)[:3]
        others, gaps = {author: own for author, own in texts.items() if author not in suspects}, []
        for suspect, writer in [*zip(suspects, suspects, strict=True), *permutations(suspects[:2])]:
            early, late = texts[suspect][: len(texts[suspect]) // 2], texts[writer][len(texts[writer]) // 2 :]
            found = [
                stylome.verify(
                    q({"q": late}), known=k({"k": early}), reference=r(others), pool=True, **METHOD
                )
                for q, k, r in [(as_rows,) * 3, (as_files,) * 3, (as_files, as_files, as_rows)]
            ]
            gaps.append(np.ptp([case.results[0].log10_lr for case in found]))
        yield name, f"widest gap {max(gaps):.3f}"
    gaps = []
    for roles, _ in cases("english", "verify/plain"):
        sides = [defaultdict(list), defaultdict(list)]
        for side, role in zip(sides, ("known", "reference"), strict=True):
            for row in roles[role]:
                side[row["author"]].append(row["text"])
        found = [ratios_of(corpus_of(roles["questioned"]), *map(pack, sides)) for pack in (as_rows, as_files)]
        gaps += np.ptp(found, axis=0).tolist()
    yield "novels", f"widest gap {max(gaps):.3f}"


TRAPS = [novels, colleagues, texters, packaging, *attribution_traps.TRAPS]

if __name__ == "__main__":
    report(TRAPS)
