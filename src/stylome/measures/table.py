"""The one table of measures. Each gives a distance: 0 or more, and lower for texts that are more alike."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from stylome.advice import Option
from stylome.arrays import Floats
from stylome.errors import choose
from stylome.measures import concordant, geometric, scaling
from stylome.measures.custom import CustomMeasure
from stylome.measures.scaling import Prepare, Scaling


@dataclass(frozen=True)
class Measure:
    """A distance in three steps: a fitted scaling, a transform of each row, and a comparison."""

    title: str
    compare: Callable[[Floats, Floats], Floats]
    """Gives the distance from each prepared row of one block to each of another."""
    each_row: Prepare = np.asarray
    """Transforms each row by itself, after the scaling."""
    scaling: Scaling = scaling.unscaled
    """Learns a scaling from a set of texts."""

    @property
    def standardises(self) -> bool:
        """Whether it rests on z-scores, which need more than a few texts."""
        return self.scaling in (scaling.z_scores, scaling.rank_weighted_z_scores)


MEASURES = {
    "euclidean": Measure("Euclidean distance", geometric.euclidean),
    "pearson": Measure("Pearson's correlation", geometric.cosine, scaling.centred_directions),
    "spearman": Measure("Spearman's rank correlation", geometric.cosine, scaling.rank_directions),
    "footrule": Measure("Spearman's footrule", geometric.footrule, scaling.mean_ranks),
    "gamma": Measure("Goodman and Kruskal's gamma", concordant.gamma, scaling.mean_ranks),
    "kendall-a": Measure("Kendall's tau-a", concordant.tau_a, scaling.mean_ranks),
    "kendall-b": Measure("Kendall's tau-b", concordant.tau_b, scaling.mean_ranks),
    "kl": Measure(
        "Kullback-Leibler divergence",
        geometric.kullback_leibler,
        geometric.with_logarithms,
        scaling.distributions,
    ),
    "cross-entropy": Measure(
        "cross-entropy", geometric.cross_entropy, geometric.with_logarithms, scaling.distributions
    ),
    "cosine": Measure("cosine distance", geometric.cosine, scaling.directions),
    "extended-jaccard": Measure("extended Jaccard distance", geometric.extended_jaccard),
    "manhattan": Measure("Manhattan distance", geometric.manhattan),
    "canberra": Measure("Canberra distance", geometric.canberra),
    "minmax": Measure("min-max distance", geometric.minmax),
    "burrows": Measure("Burrows's Delta", geometric.mean_manhattan, scaling=scaling.z_scores),
    "argamon": Measure("Argamon's Delta", geometric.mean_euclidean, scaling=scaling.z_scores),
    "eder": Measure("Eder's Delta", geometric.manhattan, scaling=scaling.rank_weighted_z_scores),
    "eder-simple": Measure("Eder's Simple distance", geometric.manhattan, np.sqrt),
    "cosine-delta": Measure("Cosine Delta", geometric.cosine, scaling.directions, scaling.z_scores),
    "entropy": Measure("entropy distance", geometric.manhattan, scaling=scaling.entropy_weighted),
}
DEFAULT_MEASURE = "cosine-delta"
_STYLO_NAMES = {"delta": "burrows", "simple": "eder-simple", "wurzburg": "cosine-delta"}


def measure_named(name: str) -> Measure:
    """Look a measure up by our name or by stylo's, or refuse the name."""
    if isinstance(name, CustomMeasure):
        return Measure(f"the measure {name}", name.compare)
    return choose(Option("measure"), _STYLO_NAMES.get(name, name), MEASURES)
