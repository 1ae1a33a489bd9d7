"""The classifiers that stylo's users know and scikit-learn provides."""

import numpy as np

from stylome.arrays import Floats, Ints
from stylome.attribution.classifiers.frequencies import ROW_WORDS, OnFrequencies, Scoring, varying_in

_SHRINKAGE = 0.5


def _standardising(rows: Floats) -> Scoring:
    """Return a function that gives the z-scores of the features that vary in these rows."""
    varying = varying_in(rows)
    mean, spread = rows[:, varying].mean(axis=0), rows[:, varying].std(axis=0)
    return lambda other: (other[:, varying] - mean) / spread


class SupportVectors(OnFrequencies):
    description = "A linear support vector machine is trained on z-scored frequencies in pieces of the texts."

    def learn(self, rows: Floats, authors: Ints) -> Scoring:
        from sklearn.svm import LinearSVC

        standardised = _standardising(rows)
        machine = LinearSVC(C=1 / rows.shape[1], class_weight="balanced", random_state=0).fit(
            standardised(rows), authors
        )

        def scoring(questioned: Floats) -> Floats:
            margins: Floats = machine.decision_function(standardised(questioned))
            return margins if margins.ndim == 2 else np.column_stack([-margins, margins])

        return scoring


class ShrunkenCentroids(OnFrequencies):
    description = (
        "Each candidate's mean frequencies are shrunk toward everyone's, and the nearest centroid wins."
    )

    def learn(self, rows: Floats, authors: Ints) -> Scoring:
        from sklearn.neighbors import NearestCentroid

        standardised = _standardising(rows)
        # Shrinking needs variation within authors, which one piece each does not give.
        varied = varying_in(rows - rows[np.searchsorted(authors, authors)])[varying_in(rows)].mean() > 0.5
        model = NearestCentroid(shrink_threshold=_SHRINKAGE if varied else None)
        centroids = model.fit(standardised(rows), authors).centroids_
        return lambda questioned: standardised(questioned) @ centroids.T - (centroids**2).sum(axis=1) / 2


class NaiveBayes(OnFrequencies):
    description = "Each candidate is a multinomial model of the frequent features, and the likeliest wins."

    def learn(self, rows: Floats, authors: Ints) -> Scoring:
        from sklearn.naive_bayes import MultinomialNB

        # Per cent of a piece, as counts.
        logs = MultinomialNB().fit(rows * ROW_WORDS / 100, authors).feature_log_prob_
        return lambda questioned: questioned @ logs.T
