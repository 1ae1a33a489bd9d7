"""Made-up line-ups with a known answer, in which a subject, a genre or an edition may pass for an author."""

from typing import NamedTuple

import numpy as np
from cases import excerpt, other_kinds, subject_likeness, with_subject
from corpora import corpus_folder, writers
from editions import random_edition

from stylome.corpus.texts import Text
from stylome.evaluation.pan.attribution import read_problems, read_truth
from stylome.text.normalised import NormalisedText

COUNTS = (2, 2, 2, 3, 3, 4, 5, 5, 6, 8, 12, 20)
KNOWN_WORDS = (600, 1_500, 3_000, 6_000, 12_000, 16_000, 24_000, 50_000)
QUESTIONED_WORDS = (70, 125, 250, 250, 500, 1_000, 2_000, 3_000, 5_000, 12_000)
UNEVEN_SHARES = (0.02, 0.25, 0.5, 0.7, 1, 1, 1.5, 3)
MOST_WORDS = 130_000
TEXTS_A_KIND = 8


class Question(NamedTuple):
    text: NormalisedText
    explanation: str
    """The true one of `EXPLANATIONS`."""
    candidate: str | None = None
    """The candidate whom the explanation concerns."""


class Case(NamedTuple):
    known: list
    questions: list


class Cutter:
    """Cuts known and questioned texts of the lengths of one case. No work is on both sides."""

    def __init__(self, count, random):
        self.random, self._direction = random, random.choice([1, -1])
        self._known = min(random.choice(KNOWN_WORDS), MOST_WORDS // count)
        self._questioned = random.choice(QUESTIONED_WORDS, 2, replace=False)
        self._works, self._uneven = random.choice([1, 2, 2, 2, 4, 20]), random.random() < 0.3

    def known(self, writer):
        *works, _ = writer.works[:: self._direction]
        words = int(self._known * (self.random.choice(UNEVEN_SHARES) if self._uneven else 1))
        words = max(words, 120)
        works = works[: max(min(self._works, 1 + words // 1_000), words // len(works[0]))]
        return [
            Text.unmarked(work.document, excerpt(work.normalised, words // len(works), self.random))
            for work in works
        ]

    def questioned(self, writer):
        work = writer.works[:: self._direction][-1].normalised
        lengths = self._questioned * self.random.uniform(0.75, 1.35, 2)
        return [excerpt(work, int(words), self.random) for words in lengths]

    def questions(self, pairs, explanation):
        """Return questions from pairs of a writer and the candidate whom the explanation concerns."""
        return [
            Question(text, explanation, candidate and candidate.name)
            for writer, candidate in pairs[:TEXTS_A_KIND]
            for text in self.questioned(writer)
        ]

    def case(self, candidates, outsiders):
        """Return a case with texts by the candidates and by outsiders."""
        own = [(writer, writer) for writer in candidates * max(1, 4 // len(candidates))]
        return Case(
            [text for writer in candidates for text in self.known(writer)],
            self.questions(own, "author") + self.questions([(w, None) for w in outsiders], "outsider"),
        )


def _some(name, count, random):
    everyone = writers(name)
    return [everyone[i] for i in random.permutation(len(everyone))[:count]]


def _count(name, random):
    return min(random.choice(COUNTS), len(writers(name)) // 2)


def plain(name, random):
    """Return a case of writers drawn at random, with some texts of another kind or with borrowed names."""
    count = _count(name, random)
    cutter, cast = Cutter(count, random), _some(name, count + TEXTS_A_KIND, random)
    case = cutter.case(cast[:count], cast[count:])
    for text, explanation, author in case.questions[::5]:
        donor = case.known[random.integers(len(case.known))]
        sequel = with_subject(text[:3_000], donor.normalised, random)
        truth = (explanation, author) if author else ("same subject", donor.document.author)
        case.questions.append(Question(sequel, *truth))
    if others := other_kinds(name):
        foreigners = _some(random.choice(others), 2, random)
        case.questions.extend(cutter.questions([(writer, None) for writer in foreigners], "foreign"))
    return case


def colleagues(name, random):
    """Return a case whose outsiders are those nearest in subject to a candidate."""
    everyone, likeness, count = writers(name), subject_likeness(name), min(_count(name, random), 10)
    closeness, free, pairs = np.sort(likeness, axis=1)[:, -2:].mean(axis=1), np.ones(len(everyone), bool), []
    for _ in range(count):
        first = max(random.choice(np.flatnonzero(free), 1 + len(free) // 200), key=closeness.__getitem__)
        free[first] = False
        nearest = np.argsort(-np.where(free, likeness[first], -9))[: 1 + (count <= min(4, len(free) // 4))]
        free[nearest] = False
        pairs += [(i, first) for i in nearest]
    cutter = Cutter(count, random)
    case = cutter.case([everyone[i] for i in dict.fromkeys(first for _, first in pairs)], [])
    case.questions.extend(cutter.questions([(everyone[i], everyone[j]) for i, j in pairs], "same subject"))
    return case


def circle(name, random):
    """Return a case in which the candidates and the outsiders all write on one subject."""
    everyone, count = writers(name), min(_count(name, random), 5)
    nearest = np.argsort(-subject_likeness(name)[random.integers(len(everyone))])[: count + 3]
    cast = [everyone[i] for i in random.permutation(nearest)]
    return Cutter(count, random).case(cast[:count], cast[count:])


def editions(name, random):
    """Return a case in which the candidates and the questioned texts come from two or three printers."""
    count = min(_count(name, random), 8)
    cast = _some(name, count + 4, random)
    known, questions = Cutter(count, random).case(cast[:count], cast[count:])
    printers = [
        lambda text: text,
        *(_noticeable_edition(known[0].normalised[:500], random) for _ in range(2)),
    ]
    shares = [[0.5, 0.5, 0], [0.7, 0.3, 0], [0.3, 0.7, 0], [0.4, 0.3, 0.3]][random.integers(4)]
    printed = {writer.name: random.choice(3, p=shares) for writer in cast[:count]}
    reprinted = []
    for text, explanation, author in questions:
        printer = random.choice(3, p=shares)
        suffix = " in another edition" if {printer, *printed.values()} != {printer} else ""
        reprinted.append(Question(printers[printer](text[:6_000]), explanation + suffix, author))
    known = [Text.unmarked(t.document, printers[printed[t.document.author]](t.normalised)) for t in known]
    return Case(known, reprinted)


def one_alike(name, random):
    """Return a case in which one candidate alone comes from the questioned texts' printer."""
    count = min(_count(name, random), 8)
    cast = _some(name, count + 4, random)
    known, questions = Cutter(count, random).case(cast[:count], cast[count:])
    near, far = random.permutation(
        [lambda text: text, _noticeable_edition(known[0].normalised[:500], random)]
    )
    return Case(
        [
            Text.unmarked(t.document, (near if t.document.author == cast[0].name else far)(t.normalised))
            for t in known
        ],
        [
            Question(near(text[:6_000]), f"{why} in another edition", author)
            for text, why, author in questions
        ],
    )


def _noticeable_edition(sample, random):
    """Return a printer who changes at least one word in twenty of the sample."""
    before = sample.wording().split(" ".encode("utf-32-le"))
    for _ in range(20):
        printer = random_edition(sample, random)
        after = set(printer(sample).wording().split(" ".encode("utf-32-le")))
        if np.mean([word not in after for word in before]) > 1 / 20:
            break
    return printer


def genres(name, random):
    """Return a case in which one candidate alone has texts of the questioned kind."""
    if not (others := other_kinds(name)) or random.random() < 0.4:
        return two_circles(name, random)
    other = random.choice(others)
    count = min(_count(other, random), 12)
    (rival, *strangers), cutter = _some(name, 6, random), Cutter(count, random)
    rest = [writer for writer in _some(other, count - 1, random) if writer.name != rival.name]
    case = cutter.case([rival, *rest], [])
    case.questions.extend(cutter.questions([(writer, rival) for writer in strangers], "same genre"))
    return case


def two_circles(name, random):
    """Return the same within a corpus, where kinds differ only as periods or schools do."""
    everyone, likeness, count = writers(name), subject_likeness(name), min(_count(name, random), 8)
    first = random.integers(len(everyone))
    near = np.argsort(-likeness[first])[:3]
    others = np.setdiff1d(np.arange(len(everyone)), [first, *near])
    far = others[likeness[first, others].argmin()]
    rest = others[np.argsort(likeness[first, others] - likeness[far, others])[: count - 1]]
    cutter = Cutter(count, random)
    case = cutter.case([everyone[i] for i in (first, *rest)], [])
    case.questions.extend(cutter.questions([(everyone[i], everyone[first]) for i in near], "same genre"))
    return case


def fanfiction_cases(random):
    """Yield some of PAN 2019's problems, whose questioned texts are on a subject that no candidate's are."""
    folder = corpus_folder("pan19-attribution")
    for problem in read_problems(folder)[::2]:
        known = [
            Text.of(text, f"{name} {i}", True, name)
            for name, own in problem.candidates.items()
            for i, text in enumerate(own)
        ]
        truth = list(read_truth(folder / problem.name / "ground-truth.json").items())
        questions = []
        for name, author in (truth[i] for i in random.permutation(len(truth))[:60]):
            text = NormalisedText.of(problem.questioned[name], True)
            questions.append(
                Question(text, *(("author", author) if author in problem.candidates else ("outsider",)))
            )
        yield Case(known, questions)
