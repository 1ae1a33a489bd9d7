"""Two joint plays against their candidates, in every mix of editions. `traps.py` runs it."""

import re
from collections import Counter
from functools import cache
from itertools import product
from tempfile import TemporaryDirectory

import numpy as np
from lxml import etree
from places import corpus_folder, leave_out
from trap_cases import METHOD

import stylome

FALSE_ONE = ["Massinger", "Fletcher", "Fletcher", "Fletcher", "Massinger"]
KINSMEN = "SSS?? SFFFFF SSFFFF F?? SFSS".replace(" ", "")
"""Scene by scene, as they are usually divided."""


def text_of(source):
    return {document.name: document.text for document in stylome.read_corpus(corpus_folder("plays") / source)}


@cache
def parts(play, kind):
    tree = etree.parse(corpus_folder(f"plays/joint/{play}.xml"))
    with TemporaryDirectory() as folder:
        for number, part in enumerate(tree.iterfind(f".//{{*}}div[@type='{kind}']")):
            with open(f"{folder}/{number:02}.xml", "wb") as file:  # noqa: PTH123
                file.write(b"<TEI><text><body>" + etree.tostring(part) + b"</body></text></TEI>")
        return [document.text for document in stylome.read_corpus(folder)]


@cache
def regular_spellings():
    """From the tagged plays, which give a regular form beside each word."""
    pairs = Counter(
        (word.text.lower(), word.get("reg", word.text).lower())
        for play in sorted(corpus_folder("plays/tagged").rglob("*.xml"))
        for word in etree.parse(play).iter("{*}w")
        if word.text
    )
    return dict(pair for pair, _ in reversed(pairs.most_common()))


def modernised(text):
    def regular(found):
        word = found[0].lower()
        word = regular_spellings().get(word) or re.sub(r"^v(?=[^aeiou])", "u", word)
        word = re.sub(r"(?<=[aeiolr])u(?=[ei])", "v", word)
        return word.capitalize() if found[0][0].isupper() else word

    return re.sub(r"[^\W\d_]+", regular, text)


def candidates(**editions):
    texts = {}
    for author, edition in editions.items():
        own = text_of(f"{'modern' if edition == 'Folger' else 'old'}/{author}")
        texts |= {f"{author}_{name}": modernised(t) if edition == "regular" else t for name, t in own.items()}
    return stylome.Corpus(list(texts.values()), authors=[name.partition("_")[0] for name in texts])


def rolled(texts, truth, known):
    """Return how many parts go mostly to their author, and the words that go confidently to another."""
    segments = stylome.rolling(stylome.Corpus(["\n\n".join(texts)]), candidates=known).segments
    lengths = [segment.end - segment.start for segment in segments]
    hands = np.repeat([segment.author or "" for segment in segments], lengths)
    firm = np.repeat([segment.probability >= 0.8 and bool(segment.author) for segment in segments], lengths)
    sizes = stylome.features(stylome.Corpus(texts), top=1).totals
    right, wrong = 0, 0
    for author, end, size in zip(truth, np.cumsum(sizes), sizes, strict=True):
        own = slice(end - size, end)
        if author:
            right += Counter(hands[own].tolist()).most_common(1)[0][0] == author
            wrong += np.sum(firm[own] & (hands[own] != author))
    return f"rolling {right} of {sum(map(bool, truth))} right, {wrong / sum(sizes):.0%} of words firmly wrong"


def attributed(texts, truth, known):
    answers = stylome.attribute(stylome.Corpus(texts), candidates=known, **METHOD).results
    pairs = [(answer, author) for answer, author in zip(answers, truth, strict=True) if author]
    return (
        f"attribute {sum(a.ranking[0][0] == author for a, author in pairs)} first, "
        f"{sum(a.author == author for a, author in pairs)} named, "
        f"{sum(a.author not in (None, author) for a, author in pairs)} wrongly"
    )


def plays():
    leave_out("plays")
    scenes = [{"S": "Shakespeare", "F": "Fletcher"}.get(hand) for hand in KINSMEN]
    cases = [
        ("the-false-one", "act", FALSE_ONE, "Massinger", ("old", "regular")),
        ("the-two-noble-kinsmen", "scene", scenes, "Shakespeare", ("old", "Folger")),
    ]
    for play, kind, truth, partner, editions in cases:
        for fletcher, other in product(("old", "regular"), editions):
            known = candidates(Fletcher=fletcher, **{partner: other})
            for edition, reprint in (("old", str), ("regular", modernised)):
                texts = list(map(reprint, parts(play, kind)))
                yield (
                    f"{play} {edition}, Fletcher {fletcher}, {partner} {other}",
                    f"{rolled(texts, truth, known)}; {attributed(texts, truth, known)}",
                )
