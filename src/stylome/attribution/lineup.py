"""Questioned texts against candidates: a ranking with probabilities, and its evidence, for each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice, pairwise

import numpy as np

from stylome.arrays import Flags, Floats, Ints
from stylome.attribution.candidates import NEVER_HELD_OUT, Candidates
from stylome.attribution.classifiers import classifier_named
from stylome.attribution.classifiers.contract import BATCH_WORDS, Settings
from stylome.attribution.own_works import by_works_left_out
from stylome.attribution.probabilities import HeldOut, Odds, probabilities
from stylome.corpus.document import Document
from stylome.corpus.phrases import some
from stylome.corpus.texts import OwnWords, Text, sorted_shingles
from stylome.runtime.context import running, warn
from stylome.runtime.executor import batched, parallel_map, threaded_map
from stylome.text.characters import UNSPACED
from stylome.vectors.algebra import run_bounds
from stylome.vectors.excerpts import pieces_of
from stylome.vectors.space import PIECE_WORDS
from stylome.vectors.views import widespread_tokens
from stylome.verification.markers import Marker, markers_between, token_counts
from stylome.verification.trials import LONGEST_QUESTIONED, on_grid
from stylome.verification.weighing import FEWEST_TELLING_WORDS

DECISIVE = 0.8
"""The probability from which a candidate is named, or all are ruled out."""
MOST_DETAILED, SHADED_WORDS = 25, 5_000
"""So many texts are judged passage by passage too, up to so many words."""
_PASSAGE_WORDS, _SHADED_AT_ONCE = 100, 8_000
_LEXICON_PIECES = 400
_LEAST_COMMON_SHARE = 0.5  # of the usual share of common words: a text below it is in another language

_FOREIGN = (
    "The text is unlike all of the candidates' texts, as one of another genre or period would be, so its "
    "probabilities have been evened out. Add texts of its kind by the candidates."
)


@dataclass(frozen=True)
class Answer:
    document: Document
    words: int
    ranking: Sequence[tuple[str, float]]
    none_probability: float
    reason: str | None
    markers: Sequence[Marker]
    """Positive for the first in the ranking, and negative for the second."""
    held_out: HeldOut | None
    shared_words: int
    leanings: Sequence[tuple[int, int, float]] = ()
    """Passages, from word to word, with how much more each is like the first than the second."""

    @property
    def verdict(self) -> str:
        if self.none_probability >= DECISIVE:
            return "none"
        return "attributed" if self.ranking[0][1] >= DECISIVE else "inconclusive"

    @property
    def author(self) -> str | None:
        return self.ranking[0][0] if self.verdict == "attributed" else None


@dataclass(frozen=True)
class Attribution:
    results: Sequence[Answer]
    method: str
    single_work: Sequence[str]
    """The candidates on whom the method could not be tried."""
    examples: dict[str, Document]
    """A text by each candidate."""


class Lineup:
    """The candidates with a trained classifier, for any number of questioned texts."""

    def __init__(self, candidates: Candidates, method: str, settings: Settings) -> None:
        self.candidates, self.method = candidates, method
        self.classifier = classifier_named(method)(candidates, settings)
        self._odds: dict[int, Odds] = {}
        self._untried: Flags = np.isin(
            np.arange(len(candidates)), candidates.authors[candidates.folds == NEVER_HELD_OUT]
        )
        # Trials can be no longer than this.
        self._usual_words = int(np.median([len(unit) for unit in candidates.units]))
        self._shingles = sorted_shingles(candidates.units)
        proses = [unit.prose for unit in candidates.units]
        self._tokens = widespread_tokens(*pieces_of(proses, PIECE_WORDS, _LEXICON_PIECES))
        by_author = [proses[first:last] for first, last in pairwise(run_bounds(candidates.authors))]
        self._counts = token_counts(self._tokens, by_author)
        self._usual = self._counts.sum(axis=0)[:-1] / self._counts.sum()
        self._is_word = self._tokens.entries().kinds() <= UNSPACED

    def odds(self, words: int) -> Odds:
        length = on_grid(max(min(words, self._usual_words), FEWEST_TELLING_WORDS), LONGEST_QUESTIONED)
        if length not in self._odds:
            self._odds[length] = Odds.of(self.method, self.classifier, length)
        return self._odds[length]

    def copied_share(self, text: Text) -> float:
        """How much of a text stands in the candidates' texts too."""
        return float(OwnWords.of(text, self._shingles).shared.mean())

    def answers(self, questioned: Sequence[Text], closed_set: bool) -> list[Answer]:
        def own_words(batch: list[Text]) -> list[tuple[Text, OwnWords]]:
            return [(text, OwnWords.of(text, self._shingles)) for text in batch]

        batches = threaded_map(own_words, list(batched(questioned, len, BATCH_WORDS)))
        for _, own in chain(*batches):  # now, since each length's trials use all the threads
            self.odds(len(own.prose))
        with running(client=None):
            return list(chain(*parallel_map(partial(self._answers, closed_set), batches, "Attributing")))

    def with_leanings(self, answers: Sequence[Answer], texts: Sequence[Text]) -> list[Answer]:
        """The answers with their texts judged passage by passage too, unless they give no evidence."""
        heads = [replace(text, prose=text.prose[:SHADED_WORDS]) for text in texts]
        spans = [
            list(pairwise(head.prose.passage_edges(_PASSAGE_WORDS))) if answer.markers else []
            for answer, head in zip(answers, heads, strict=True)
        ]
        passages = [head.prose[slice(*span)] for head, own in zip(heads, spans, strict=True) for span in own]
        scored = threaded_map(self.classifier.scores, list(batched(passages, len, _SHADED_AT_ONCE)))
        likenesses = chain(*(scores.likeness for scores in scored))
        return [
            self._leaning(answer, head, own, list(islice(likenesses, len(own))))
            for answer, head, own in zip(answers, heads, spans, strict=True)
        ]

    def _leaning(
        self, answer: Answer, head: Text, spans: Sequence[tuple[int, int]], likenesses: Sequence[Floats]
    ) -> Answer:
        first, second = (self.candidates.names.index(name) for name, _ in answer.ranking[:2])
        shared = OwnWords.of(head, self._shingles).shared
        leanings = [
            (start, end, 0.0 if shared[start:end].any() else float(likeness[first] - likeness[second]))
            for (start, end), likeness in zip(spans, likenesses, strict=True)
        ]
        return replace(answer, leanings=leanings)

    def _answers(self, closed_set: bool, batch: Sequence[tuple[Text, OwnWords]]) -> list[Answer]:
        # A copy gets even probabilities, but is still ranked by all of its words.
        proses = [own.prose if len(own.prose) >= FEWEST_TELLING_WORDS else text.prose for text, own in batch]
        counts = token_counts(self._tokens, [[prose] for prose in proses])
        voids = [self._why_not(text, own, count) for (text, own), count in zip(batch, counts, strict=True)]
        likeness, foreign = self.classifier.scores(proses)
        odds = [self.odds(len(own.prose)) for _, own in batch]
        logits = _logits(odds, likeness, np.array([len(prose) for prose in proses]))
        doubts = np.where([void is None for void in voids], foreign, 1)
        chances = probabilities(logits, closed_set, doubts, self._untried)
        orders = np.argsort(-likeness, axis=1, kind="stable").tolist()
        return [
            Answer(
                text.document,
                len(text),
                list(zip([self.candidates.names[j] for j in order], chances[i, order].tolist(), strict=True)),
                float(chances[i, -1]),
                void or (_FOREIGN if foreign[i] > 1 - DECISIVE else None),
                ()
                if void
                else markers_between(self._tokens, self._usual, counts[i], *self._counts[order[:2]]),
                None if void else odds[i].held_out,
                int(own.shared.sum()),
            )
            for i, ((text, own), void, order) in enumerate(zip(batch, voids, orders, strict=True))
        ]

    def _why_not(self, text: Text, own: OwnWords, counts: Floats) -> str | None:
        if len(text) < FEWEST_TELLING_WORDS:
            return (
                f"It is too short: under {FEWEST_TELLING_WORDS} words show no style. Find more text, or "
                "--pool several by one hand."
            )
        if len(own.prose) < FEWEST_TELLING_WORDS:
            return (
                "Nearly all of it stands in a candidate's texts, or repeats itself, and a copy shows no "
                "style."
            )
        if (
            counts[:-1][self._is_word].sum() / counts.sum()
            < _LEAST_COMMON_SHARE * self._usual[self._is_word].sum()
        ):
            return (
                "It seems to be in another language than the candidates' texts. Find texts by them in its "
                "language."
            )
        return None


def _logits(odds: Sequence[Odds], likeness: Floats, words: Ints) -> Floats:
    """Each text's by its own odds. Those that share their odds are done together."""
    logits = np.empty((len(likeness), likeness.shape[1] + 1))
    for shared in {id(own): own for own in odds}.values():
        texts = np.array([own is shared for own in odds])
        logits[texts] = shared.logits(likeness[texts], words[texts])
    return logits


def attribute_texts(
    questioned: Sequence[Text], texts: Sequence[Text], method: str, settings: Settings, closed_set: bool
) -> Attribution:
    """A questioned file that lies among the candidates' is judged without its own work, if others remain."""
    candidates = Candidates.of(texts)
    answers: dict[int, Answer] = {}
    for works, members in by_works_left_out(questioned, texts).items():
        own = Candidates.of([t for t in texts if t.document.work not in works]) if works else candidates
        lineup = Lineup(own, method, settings)
        asked = [questioned[i] for i in members]
        found, detailed = lineup.answers(asked, closed_set), sum(i < MOST_DETAILED for i in members)
        found[:detailed] = lineup.with_leanings(found[:detailed], asked[:detailed])
        answers.update(zip(members, found, strict=True))
    results = [answers[i] for i in range(len(questioned))]
    if sharing := [answer.document.name for answer in results if answer.shared_words]:
        warn(
            f"Passages shared with the candidates' texts were left out of {some(sharing)}, since copying is "
            "not style."
        )
    examples = {str(unit.document.author): unit.document for unit in candidates.units}
    return Attribution(results, method, candidates.single_work, examples)
