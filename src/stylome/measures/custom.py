"""Using a user's own function of two vectors as a measure."""

from collections.abc import Callable
from math import inf
from numbers import Real
from typing import Any, Self, SupportsFloat

import numpy as np
from numpy.typing import NDArray

from stylome.advice import Option, Phrase
from stylome.arrays import Floats
from stylome.errors import InputError

Metric = Callable[[NDArray[Any], NDArray[Any]], SupportsFloat]
"""A symmetric function from two rows of frequencies to their distance, like SciPy's `cityblock`."""

_ROUNDING = 1e-9  # 1 - cos of two copies may come out just under 0


class CustomMeasure(str):
    """The name of a user's function, which carries that function. It goes wherever a measure's name goes."""

    function: Metric

    def __new__(cls, function: Metric) -> Self:
        measure = super().__new__(cls, f"<{getattr(function, '__name__', 'function').strip('<>')}>")
        measure.function = function
        return measure

    def __reduce__(self) -> tuple[type[Self], tuple[Metric]]:
        return type(self), (self.function,)

    def compare(self, a: Floats, b: Floats) -> Floats:
        """Return the distance from each row of `a` to each of `b`."""
        distances = np.empty((len(a), len(b)))
        for i, j in np.ndindex(distances.shape):
            distances[i, j] = distances[j, i] if a is b and j < i else self._distance(a[i], b[j])
        return distances

    def _distance(self, a: Floats, b: Floats) -> float:
        distance = self.function(a.copy(), b.copy())  # the function may work in place
        if not isinstance(distance, Real) or not -_ROUNDING <= float(distance) < inf:
            found = float(distance) if isinstance(distance, Real) else f"a {type(distance).__name__}"
            raise InputError(
                Phrase("The function given as {} returned {}.", Option("measure"), found),
                "It must return a distance: one finite number, 0 or more.",
            )
        return max(float(distance), 0)


def measure_name(measure: str | Metric) -> str:
    """Return a measure's name, or for a function a name that `measure_named` will know."""
    return measure if isinstance(measure, str) else CustomMeasure(measure)
