"""The classifiers that go by a measure: Delta and nearest neighbours."""

import numpy as np

from stylome.arrays import Floats, Ints, run_bounds
from stylome.attribution.classifiers.frequencies import OnFrequencies, Scoring
from stylome.measures.pairs import FittedMeasure


def _nearest_of_each(distances: Floats, authors: Ints) -> Floats:
    return np.asarray(np.minimum.reduceat(distances, run_bounds(authors)[:-1], axis=1))


class Delta(OnFrequencies):
    description = (
        "Each candidate is as near as their nearest text, by the chosen measure on frequent features."
    )
    whole_texts = True

    def learn(self, rows: Floats, authors: Ints) -> Scoring:
        measure = FittedMeasure.of(self.settings.measure, rows)
        return lambda questioned: -_nearest_of_each(measure.between(questioned, rows), authors)


class NearestNeighbours(OnFrequencies):
    description = (
        "The nearest pieces of the candidates' texts vote, by the chosen measure. Nearness breaks ties."
    )

    def learn(self, rows: Floats, authors: Ints) -> Scoring:
        measure = FittedMeasure.of(self.settings.measure, rows)

        def scoring(questioned: Floats) -> Floats:
            distances = measure.between(questioned, rows)
            voters = authors[np.argsort(distances, axis=1, kind="stable")[:, : self.settings.neighbours]]
            nearest = _nearest_of_each(distances, authors)
            behind = nearest - nearest.min(axis=1, keepdims=True)
            ties = behind / (1.01 * behind.max(axis=1, keepdims=True) + 1e-12)  # less than one vote
            return np.asarray((voters[..., None] == np.arange(authors.max() + 1)).sum(axis=1) - ties)

        return scoring
