"""Made-up cases with a known answer, in which the rival may share the suspect's subject, group or edition."""

from functools import cache
from typing import NamedTuple

import numpy as np
from corpora import LANGUAGES, pan_sets, writers
from editions import random_edition
from sklearn.feature_extraction.text import TfidfVectorizer

from stylome.corpus.texts import Text
from stylome.reuse.passages import OwnWords, Sources
from stylome.style.trials import MIN_WORDS
from stylome.text.characters import decode
from stylome.text.normalised import NormalisedText

CIRCLE, CIRCLES = 4, 4
KNOWN_WORDS = (250, 500, 1_000, 1_500, 3_000, 3_000, 8_000, 20_000)
QUESTIONED_WORDS = (60, 100, 200, 500, 500, 1_000, 1_000, 3_000, 10_000)
PAN_LANGUAGES = {"english": "en", "spanish": "es", "dutch": "nl", "greek": "el"}


class Cast(NamedTuple):
    """Some suspects, each with a known side and questioned texts from another work."""

    known: list
    questioned: list
    writers: np.ndarray
    """The suspect who wrote each questioned text."""

    def reprinted(self, known=None, questioned=None):
        return Cast(
            list(map(known, self.known)) if known else self.known,
            list(map(questioned, self.questioned)) if questioned else self.questioned,
            self.writers,
        )

    @property
    def same(self):
        return np.arange(len(self.known))[:, None] == self.writers


def language_of(name):
    return LANGUAGES.get(name) or PAN_LANGUAGES[name.split()[1].split("-")[0]]


def corpus_names():
    return [*LANGUAGES, *(name for name in pan_sets() if len(writers(name)) >= 12)]


def other_kinds(name):
    """Return the corpora of the same language and another kind of text."""
    return [other for other in corpus_names() if language_of(other) == language_of(name) and other != name]


def excerpt(text, words, random):
    start = random.integers(max(1, len(text) - words + 1))
    return text[start : start + words]


def known_side(works, words, random):
    chosen = [works[i] for i in random.permutation(len(works))[: max(2, words // len(works[0]))]]
    return NormalisedText.joined([excerpt(work.normalised, words // len(chosen), random) for work in chosen])


def cast_of(suspects, random):
    known, questioned = [], []
    for writer in suspects:
        *others, held = writer.works[:: random.choice([1, -1])]
        known.append(known_side(others, random.choice(KNOWN_WORDS), random))
        questioned += [excerpt(held.normalised, n, random) for n in random.choice(QUESTIONED_WORDS, 3)]
    return Cast(known, questioned, np.repeat(np.arange(len(suspects)), 3))


def without_shared(cast):
    """Set aside the forms and quotations that the suspects share, as a real case would."""
    sources = Sources([Text.unmarked(None, text) for text in cast.known])
    own = [OwnWords.of(Text.unmarked(None, text), sources).normalised for text in cast.questioned]
    kept = [i for i, text in enumerate(own) if len(text) >= MIN_WORDS]
    return Cast(cast.known, [own[i] for i in kept], cast.writers[kept])


def reference_of(pool, random):
    """Return texts by a few or by many writers, short or long, as users' references are."""
    count, words = random.choice([6, 10, 15, 20, 30, 60, 100]), random.choice([1_000, 2_000, 2_000, 5_000])
    return [
        Text.unmarked(work.document, excerpt(work.normalised, words, random))
        for i in random.permutation(len(pool))[:count]
        for work in pool[i].works[:3]
    ]


@cache
def subject_likeness(name):
    """Return the cosines between the writers' rarer words."""
    texts = [" ".join(decode(work.normalised[:3_000].codes) for work in w.works[:3]) for w in writers(name)]
    words = TfidfVectorizer(sublinear_tf=True, max_df=0.3, token_pattern=r"[\u4e00-\u9fff]{2}|\w\w+")
    vectors = words.fit_transform(texts)
    return (vectors @ vectors.T).toarray() - 2 * np.eye(len(texts))


def circles_of(name, count, size, random):
    """Return circles of writers on one subject, and the writers who are far from all of them."""
    likeness, free = subject_likeness(name), np.ones(len(writers(name)), bool)
    closeness = np.sort(likeness, axis=1)[:, 1 - size :].mean(axis=1)
    circles = []
    for _ in range(count):
        first = max(random.choice(np.flatnonzero(free), 1 + len(free) // 100), key=closeness.__getitem__)
        free[first] = False
        circles.append([first, *np.argsort(-np.where(free, likeness[first], -9))[: size - 1]])
        free[circles[-1]] = False
    rest = np.flatnonzero(free)
    rest = rest[np.argsort(likeness[np.ravel(circles)][:, rest].max(axis=0))]
    return np.array(circles), rest[: max(6, len(rest) * 2 // 3)] if random.random() < 0.7 else rest


def with_subject(text, source, random):
    """Return a text with many of its names and rare words taken from another, as a sequel has them."""
    words, donors = (decode(own.codes).split() for own in (text, source))
    rate = random.uniform(0.2, 0.6)
    for fits in (
        lambda word: word.istitle() and len(word) > 4,
        lambda word: word.islower() and len(word) > 7,
    ):
        if pool := [word for word in donors if word.isalpha() and fits(word)]:
            drawn = iter(random.choice(pool, len(words)).tolist())
            words = [next(drawn) if w.isalpha() and fits(w) and random.random() < rate else w for w in words]
    return NormalisedText.of(" ".join(words))


def settings_of(name, random):
    """Return a reference, and casts with the condition of each pair. An empty condition is no trial."""
    everyone = writers(name)
    circles, rest = circles_of(name, min(CIRCLES, max(1, len(everyone) // 20)), CIRCLE, random)
    cast = cast_of([everyone[i] for i in circles.ravel()], random)
    circle = np.repeat(np.arange(len(circles)), CIRCLE)
    cast = without_shared(cast)
    colleagues = (circle[:, None] == circle[cast.writers]) & ~cast.same
    reference = reference_of([everyone[i] for i in rest], random)
    used = {text.document.author for text in reference}
    outside = [writer for writer in everyone if writer.name not in used]
    plain = cast_of([outside[i] for i in random.permutation(len(outside))[:12]], random)
    return reference, [(cast, np.where(colleagues, "subject", "")), *variants(name, plain, random)]


def variants(name, plain, random):
    yield plain, "plain"
    few = Cast(plain.known[:5], plain.questioned[:15], plain.writers[:15])
    for _ in range(2):
        edition, other = (random_edition(plain.known[0], random) for _ in range(2))
        both = few.reprinted(edition, edition)
        yield both, "edition"
        mixed = [few._replace(known=both.known), few._replace(questioned=both.questioned)]
        yield both.reprinted(other) if random.random() < 0.2 else mixed[random.integers(2)], "two editions"
    donors = (few.writers + 1) % len(few.known)
    sequels = [
        with_subject(text, few.known[i], random) for text, i in zip(few.questioned, donors, strict=True)
    ]
    yield few._replace(questioned=sequels), np.where(few._replace(writers=donors).same, "sequel", "")
    if others := other_kinds(name):
        pool = writers(others[random.integers(len(others))])
        foreign = cast_of([pool[i] for i in random.permutation(len(pool))[:6]], random)
        yield foreign, "foreign"
        sides = (few, foreign)[:: random.choice([1, -1])]
        yield Cast(sides[0].known, sides[1].questioned, sides[1].writers), "two genres"


def group_setting(name, random):
    """Return suspects of one group with a reference of others, or None for a corpus without groups."""
    everyone = writers(name)
    groups, sizes = np.unique([writer.group for writer in everyone], return_counts=True)
    if len(groups := groups[sizes >= 4]) < 2:
        return None
    group = random.choice(groups)
    inside = [writer for writer in everyone if writer.group == group]
    others = [writer for writer in everyone if writer.group != group]
    other = others[random.integers(len(others))].group
    pool = max([writer for writer in others if writer.group == other], others[:10], key=len)
    cast = cast_of([inside[i] for i in random.permutation(len(inside))[:14]], random)
    return reference_of(pool, random), [(cast, "group")]
