"""Questioned texts against candidates: a ranking with probabilities, and its evidence, for each."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, pairwise

import numpy as np

from stylome.advice import Advice, some
from stylome.arrays import Floats, run_bounds
from stylome.attribution import reasons
from stylome.attribution.answers import MOST_DETAILED, Answer, Attribution, with_passage_scores
from stylome.attribution.candidates import Candidates
from stylome.attribution.classifiers import classifier_named
from stylome.attribution.classifiers.contract import BATCH_WORDS, Settings
from stylome.attribution.features import NAMES
from stylome.attribution.measuring import Measurer
from stylome.attribution.own_works import by_works_left_out
from stylome.attribution.probabilities import Explanations, agreed, levelled
from stylome.attribution.profiles import Profiles
from stylome.corpus.texts import Text
from stylome.reuse.passages import OwnWords, Sources
from stylome.runtime.context import running, warn
from stylome.runtime.executor import batched, parallel_map, threaded_map
from stylome.style.markers import Marker, markers_between, token_counts
from stylome.style.space import PIECE_WORDS
from stylome.style.trials import MIN_WORDS
from stylome.style.views.tokens import find_function_words
from stylome.text.characters import UNSPACED
from stylome.text.normalised import NormalisedText, pieces_of

_LEXICON_PIECES = 400
_LEAST_COMMON_SHARE = 0.5  # of the usual share of common words: a text below it is in another language


@dataclass(frozen=True)
class _Questioned:
    text: Text
    own: OwnWords

    @property
    def judged(self) -> NormalisedText:
        """The words that are measured. A copy keeps the prior, but is still ranked by all its words."""
        return self.own.normalised if len(self.own.normalised) >= MIN_WORDS else self.text.normalised

    def __len__(self) -> int:
        return len(self.judged)


class Lineup:
    """The candidates with a trained classifier, for any number of questioned texts."""

    def __init__(self, candidates: Candidates, method: str, settings: Settings) -> None:
        self.candidates, self.method = candidates, method
        profiles = Profiles(candidates)
        # A frequency table alone is too easily misled by an outsider or a genre, so `auto` has to agree.
        self._measurers = {
            name: Measurer(classifier_named(name)(candidates, settings), profiles)
            for name in dict.fromkeys([method, "auto"])
        }
        self.measurer = self._measurers[method]
        self.sources = Sources(list(chain(*candidates.texts)))
        texts = [unit.normalised for unit in candidates.units]
        self._tokens = find_function_words(*pieces_of(texts, PIECE_WORDS, _LEXICON_PIECES))
        by_author = [texts[first:last] for first, last in pairwise(run_bounds(candidates.authors))]
        self._counts = token_counts(self._tokens, by_author)
        self._usual = self._counts.sum(axis=0)[:-1] / self._counts.sum()
        self._is_word = self._tokens.entries().kinds() <= UNSPACED

    def answers(self, questioned: Sequence[Text], closed_set: bool) -> list[Answer]:
        """Answer for each text on its own."""

        def own_words(batch: list[Text]) -> list[_Questioned]:
            return list(map(_Questioned, batch, OwnWords.of_each(batch, self.sources)))

        asked = list(chain(*threaded_map(own_words, list(batched(questioned, len, BATCH_WORDS)))))
        lengths = [self.measurer.trial_length(len(text)) for text in asked]
        places: list[int] = []
        batches: list[list[_Questioned]] = []
        for length in sorted(set(lengths)):
            for measurer in self._measurers.values():
                measurer.trials(length)  # cached now, while each length's trials can have all the threads
            own = [i for i, found in enumerate(lengths) if found == length]
            places += own
            batches += batched([asked[i] for i in own], len, BATCH_WORDS)
        with running(client=None):
            found = list(chain(*parallel_map(partial(self._answers, closed_set), batches, "Attributing")))
        return [found[i] for i in np.argsort(places)]

    def _answers(self, closed_set: bool, batch: Sequence[_Questioned]) -> list[Answer]:
        """Answer for texts that share a trial length."""
        texts = [asked.judged for asked in batch]
        counts = token_counts(self._tokens, [[text] for text in texts])
        voids = list(map(self._why_void, batch, counts))
        trials = self.measurer.trials(self.measurer.trial_length(len(texts[0])))
        weighed = [self.weigh(method, texts, trials.length) for method in self._measurers]
        (likeness, measures, _), explained = weighed[0], weighed[-1][-1]
        is_void = np.array([void is not None for void in voids])
        probabilities = agreed([own for *_, own in weighed], closed_set, is_void)
        chances, reprinted = explained.chances(closed_set), explained.editions_differ
        # Where editions differ, the classifier's likeness would rank the printers.
        keys = np.where(reprinted[:, None], measures[NAMES.index("common words")], likeness)
        answers, names = [], self.candidates.names
        for i, (asked, void) in enumerate(zip(batch, voids, strict=True)):
            order = np.argsort(-keys[i], kind="stable")
            confound = reasons.confound({name: own[i] for name, own in chances.items()}, names)
            answers.append(
                Answer(
                    asked.text.document,
                    len(asked.text),
                    list(
                        zip(
                            [names[j] for j in order], levelled(probabilities[i, order]).tolist(), strict=True
                        )
                    ),
                    float(probabilities[i, -1]),
                    void or confound or (reasons.EDITIONS if reprinted[i] else None),
                    () if void else self._markers(counts[i], order[0], order[1], reprinted[i]),
                    None if void else trials.quotable,
                    asked.own.set_aside,
                    gives_evidence=void is None,
                    editions_differ=bool(reprinted[i]),
                )
            )
        return answers

    def weigh(
        self, method: str, texts: list[NormalisedText], length: int
    ) -> tuple[Floats, Floats, Explanations]:
        """Return the texts' likenesses, measures and explanations by one method."""
        measurer, words = self._measurers[method], np.array(list(map(len, texts)))
        likeness, measures = measurer.measure(texts, length)
        return likeness, measures, Explanations.of(method, measures, words, measurer.trials(length).baseline)

    def _markers(self, counts: Floats, first: int, second: int, reprinted: bool) -> list[Marker]:
        found = markers_between(self._tokens, self._usual, counts, self._counts[first], self._counts[second])
        return [marker for marker in found if not reprinted or marker.survives_reprinting]

    def _why_void(self, asked: _Questioned, counts: Floats) -> Advice | None:
        """Return the reason why a text gives no evidence at all, if there is one."""
        if len(asked.text) < MIN_WORDS:
            return reasons.TOO_SHORT
        if len(asked.own.normalised) < MIN_WORDS:
            return reasons.COPIED
        common_share = counts[:-1][self._is_word].sum() / counts.sum()
        if common_share < _LEAST_COMMON_SHARE * self._usual[self._is_word].sum():
            return reasons.OTHER_LANGUAGE
        return None


def attribute_texts(
    questioned: Sequence[Text], texts: Sequence[Text], method: str, settings: Settings, closed_set: bool
) -> Attribution:
    """Attribute each questioned text. One among the candidates' files is judged without its own work."""
    candidates = Candidates.of(texts, closed_set)
    answers: dict[int, Answer] = {}
    for works, members in by_works_left_out(questioned, texts).items():
        own = Candidates.of([t for t in texts if t.document.work not in works]) if works else candidates
        lineup = Lineup(own, method, settings)
        asked = [questioned[i] for i in members]
        found, detailed = lineup.answers(asked, closed_set), sum(i < MOST_DETAILED for i in members)
        found[:detailed] = with_passage_scores(found[:detailed], asked[:detailed], lineup.measurer)
        answers.update(zip(members, found, strict=True))
    results = [answers[i] for i in range(len(questioned))]
    if sharing := [answer.document.name for answer in results if answer.copies]:
        warn(
            f"Passages shared with the candidates' texts were left out of {some(sharing)}, since copying is "
            "not style."
        )
    examples = {name: own[-1].document for name, own in zip(candidates.names, candidates.texts, strict=True)}
    return Attribution(results, method, candidates.single_work, examples)
