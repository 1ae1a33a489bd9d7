"""Two joint plays, scene by scene, against their candidates in each edition. `traps.py` runs it."""

import re
from collections import Counter

import numpy as np
from places import corpus_folder, leave_out
from trap_cases import METHOD

import stylome

FALSE_ONE = {"Massinger": r"[15]\..*", "Fletcher": r"[234]\..*"}
KINSMEN = {
    "Shakespeare": r"1\.[123]|2\.1|3\.[12]|5\.[134]",
    "Fletcher": r"2\.[2-6]|3\.[3-7]|4\.1|5\.2",
}
"""The undisputed scenes, as they are usually divided."""
CASES = [
    ("the-false-one", FALSE_ONE, ("old/Fletcher", "old/Massinger")),
    ("the-false-one", FALSE_ONE, ("tagged/Fletcher", "old/Massinger")),
    ("the-two-noble-kinsmen", KINSMEN, ("old/Fletcher", "old/Shakespeare")),
    ("the-two-noble-kinsmen", KINSMEN, ("old/Fletcher", "modern/Shakespeare")),
    ("the-two-noble-kinsmen", KINSMEN, ("tagged/Fletcher", "old/Shakespeare")),
]
FEWEST_WORDS = 500


def author_of(scene, division):
    return next((author for author, scenes in division.items() if re.fullmatch(scenes, scene)), None)


def rolled(play, division, candidates, closed_set):
    """Return how many scenes go mostly to their author, and the words that go confidently to another."""
    found = stylome.rolling(play, candidates=candidates, closed_set=closed_set, **METHOD)
    lengths = [segment.end - segment.start for segment in found.segments]
    hands = np.repeat([segment.author or "" for segment in found.segments], lengths)
    firm = np.repeat([own.probability >= 0.8 and bool(own.author) for own in found.segments], lengths)
    right, wrong, ends = [], 0, [*(start for _, start in found.landmarks[1:]), found.words]
    for (scene, start), end in zip(found.landmarks, ends, strict=True):
        if (author := author_of(scene, division)) and end - start >= FEWEST_WORDS:
            right.append(Counter(hands[start:end].tolist()).most_common(1)[0][0] == author)
            wrong += np.sum(firm[start:end] & (hands[start:end] != author))
    return f"rolling {sum(right)} of {len(right)}, {wrong / found.words:.1%} of words firmly wrong"


def attributed(play, division, candidates, closed_set):
    found = stylome.attribute(play, candidates=candidates, split="scene", closed_set=closed_set, **METHOD)
    pairs = [(own, author_of(own.document.name.split()[-1], division)) for own in found.results]
    pairs = [(answer, author) for answer, author in pairs if author and answer.words >= FEWEST_WORDS]
    return (
        f"attribute {sum(a.ranking[0][0] == author for a, author in pairs)} of {len(pairs)} first, "
        f"{sum(a.author == author for a, author in pairs)} named, "
        f"{sum(a.author not in (None, author) for a, author in pairs)} wrongly"
    )


def plays():
    leave_out("plays")
    for name, division, folders in CASES:
        play = corpus_folder(f"plays/joint/{name}.xml")
        candidates = [corpus_folder("plays") / folder for folder in folders]
        for closed_set in (False, True):
            yield (
                f"{name}, {', '.join(folders)}{', closed set' * closed_set}",
                "; ".join(way(play, division, candidates, closed_set) for way in (attributed, rolled)),
            )
