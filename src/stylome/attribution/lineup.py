"""Questioned texts against candidates: a ranking with probabilities, and its evidence, for each."""

from collections.abc import Sequence
from functools import partial
from itertools import chain, pairwise

import numpy as np

from stylome.advice import Advice, Option, Phrase, some
from stylome.arrays import Floats, Ints, run_bounds
from stylome.attribution.answers import DECISIVE, MOST_DETAILED, Answer, Attribution, with_passage_scores
from stylome.attribution.candidates import Candidates
from stylome.attribution.classifiers import classifier_named
from stylome.attribution.classifiers.contract import BATCH_WORDS, Settings
from stylome.attribution.own_works import by_works_left_out
from stylome.attribution.probabilities import LineupCalibration, probabilities
from stylome.corpus.texts import Text
from stylome.reuse.passages import OwnWords, shingle_set
from stylome.runtime.context import running, warn
from stylome.runtime.executor import batched, parallel_map, threaded_map
from stylome.scoring.verdicts import finite
from stylome.style.markers import Marker, markers_between, token_counts
from stylome.style.space import PIECE_WORDS
from stylome.style.trials import LONGEST_QUESTIONED, MIN_WORDS, on_grid
from stylome.style.views.tokens import find_function_words
from stylome.text.characters import UNSPACED
from stylome.text.normalised import pieces_of

_LEXICON_PIECES = 400
_LEAST_COMMON_SHARE = 0.5  # of the usual share of common words: a text below it is in another language

_FOREIGN = Advice(
    "The text is unlike all of the candidates' texts, as one of another genre or period would be, so its "
    "probabilities have been evened out.",
    "Add texts of its kind by the candidates.",
)


class Lineup:
    """The candidates with a trained classifier, for any number of questioned texts."""

    def __init__(self, candidates: Candidates, method: str, settings: Settings) -> None:
        self.candidates, self.method = candidates, method
        self.classifier = classifier_named(method)(candidates, settings)
        self._odds: dict[int, LineupCalibration] = {}
        self._untried = np.isin(candidates.names, candidates.single_work)
        # Trials can be no longer than this.
        self._usual_words = int(np.median([len(unit) for unit in candidates.units]))
        texts = [unit.normalised for unit in candidates.units]
        self.shingles = shingle_set(texts)
        self._tokens = find_function_words(*pieces_of(texts, PIECE_WORDS, _LEXICON_PIECES))
        by_author = [texts[first:last] for first, last in pairwise(run_bounds(candidates.authors))]
        self._counts = token_counts(self._tokens, by_author)
        self._usual = self._counts.sum(axis=0)[:-1] / self._counts.sum()
        self._is_word = self._tokens.entries().kinds() <= UNSPACED

    def odds(self, words: int) -> LineupCalibration:
        length = on_grid(max(min(words, self._usual_words), MIN_WORDS), LONGEST_QUESTIONED)
        if length not in self._odds:
            self._odds[length] = LineupCalibration.of(self.method, self.classifier, length)
        return self._odds[length]

    def copied_share(self, text: Text) -> float:
        """How much of a text stands in the candidates' texts too."""
        return float(OwnWords.of(text.normalised, self.shingles).shared.mean())

    def answers(self, questioned: Sequence[Text], closed_set: bool) -> list[Answer]:
        def own_words(batch: list[Text]) -> list[tuple[Text, OwnWords]]:
            return [(text, OwnWords.of(text.normalised, self.shingles)) for text in batch]

        batches = threaded_map(own_words, list(batched(questioned, len, BATCH_WORDS)))
        for _, own in chain(*batches):  # cached now, while each length's trials can have all the threads
            self.odds(len(own.normalised))
        with running(client=None):
            return list(chain(*parallel_map(partial(self._answers, closed_set), batches, "Attributing")))

    def _answers(self, closed_set: bool, batch: Sequence[tuple[Text, OwnWords]]) -> list[Answer]:
        # A copy gets even probabilities, but is still ranked by all of its words.
        texts = [
            own.normalised if len(own.normalised) >= MIN_WORDS else text.normalised for text, own in batch
        ]
        counts = token_counts(self._tokens, [[text] for text in texts])
        voids = [self._why_not(text, own, count) for (text, own), count in zip(batch, counts, strict=True)]
        likeness, foreign = self.classifier.scores(texts)
        odds = [self.odds(len(own.normalised)) for _, own in batch]
        logits = _logits(odds, likeness, np.array([len(text) for text in texts]))
        doubts = np.where([void is None for void in voids], foreign, 1)
        chances = probabilities(finite(logits), closed_set, doubts, self._untried)
        orders = np.argsort(-likeness, axis=1, kind="stable").tolist()
        return [
            Answer(
                text.document,
                len(text),
                list(zip([self.candidates.names[j] for j in order], chances[i, order].tolist(), strict=True)),
                float(chances[i, -1]),
                void or (_FOREIGN if foreign[i] > 1 - DECISIVE else None),
                () if void else self._markers(counts[i], *order[:2]),
                None if void else odds[i].held_out,
                int(own.shared.sum()),
            )
            for i, ((text, own), void, order) in enumerate(zip(batch, voids, orders, strict=True))
        ]

    def _markers(self, counts: Floats, first: int, second: int) -> list[Marker]:
        return markers_between(self._tokens, self._usual, counts, self._counts[first], self._counts[second])

    def _why_not(self, text: Text, own: OwnWords, counts: Floats) -> Advice | None:
        if len(text) < MIN_WORDS:
            return Advice(
                f"It is too short: under {MIN_WORDS} words show no style.",
                Phrase("Find more text, or join several by one hand with {}.", Option("pool", True)),
            )
        if len(own.normalised) < MIN_WORDS:
            return Advice(
                "Nearly all of it stands in a candidate's texts, or repeats itself, and a copy shows no "
                "style."
            )
        common_share = counts[:-1][self._is_word].sum() / counts.sum()
        if common_share < _LEAST_COMMON_SHARE * self._usual[self._is_word].sum():
            return Advice(
                "It seems to be in another language than the candidates' texts.",
                "Find texts by them in its language.",
            )
        return None


def _logits(odds: Sequence[LineupCalibration], likeness: Floats, words: Ints) -> Floats:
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
        found[:detailed] = with_passage_scores(
            found[:detailed], asked[:detailed], lineup.classifier, lineup.shingles
        )
        answers.update(zip(members, found, strict=True))
    results = [answers[i] for i in range(len(questioned))]
    if sharing := [answer.document.name for answer in results if answer.shared_words]:
        warn(
            f"Passages shared with the candidates' texts were left out of {some(sharing)}, since copying is "
            "not style."
        )
    examples = {str(unit.document.author): unit.document for unit in candidates.units}
    return Attribution(results, method, candidates.single_work, examples)
