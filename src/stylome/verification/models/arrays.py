"""Trained verifiers as plain arrays, and back."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stylome.fitted import builtin_weights
from stylome.reuse.copies import CopyIndex
from stylome.style.reference import MOST_PIECES, ReferenceSet
from stylome.style.space import StyleSpace
from stylome.style.views.counted import Axes
from stylome.style.views.tokens import VIEWS
from stylome.text.counting import Counts
from stylome.text.tokeniser import Spans
from stylome.text.vocabulary import Vocabulary
from stylome.verification.calibration import Calibration, Trials
from stylome.verification.scorers import scorer_named
from stylome.verification.scorers.contract import Arrays
from stylome.verification.verifier import Verifier


def arrays_of(verifiers: Sequence[Verifier]) -> Arrays:
    return _flat({str(i): _part_arrays(verifier) for i, verifier in enumerate(verifiers)})


def verifiers_from(arrays: Arrays, count: int, method: str, seed: int) -> list[Verifier]:
    """Arrays that are missing or do not fit together raise a LookupError, a TypeError or a ValueError."""
    _require(count > 0 and all(np.isfinite(a).all() for a in arrays.values() if a.dtype.kind == "f"))
    return [_part(method, seed, _under(arrays, str(i))) for i in range(count)]


def _flat(groups: Mapping[str, Arrays]) -> dict[str, NDArray[Any]]:
    return {
        f"{group}.{name}": np.asarray(array)
        for group, arrays in groups.items()
        for name, array in arrays.items()
    }


def _under(arrays: Arrays, group: str) -> Arrays:
    return {
        name.partition(".")[2]: array for name, array in arrays.items() if name.partition(".")[0] == group
    }


def _part_arrays(verifier: Verifier) -> Arrays:
    panel, usual = verifier.panel, verifier.usual
    views = {view: _view_arrays(axes, panel.space.counts[view]) for view, axes in panel.space.axes.items()}
    return _flat(
        {
            **views,
            "widespread": panel.space.widespread.entries()._asdict(),
            "panel": {"texts": panel.texts, "hands": panel.hands},
            "copies": vars(panel.copies),
            "scorer": verifier.scorer.arrays,
            "calibration": {
                "weights": usual.weights,
                "bound": np.array(usual.bound),
                "tolerance": np.array(usual.tolerance),
            },
            "trials": {"log10_lrs": usual.trials.log10_lrs, "same": usual.trials.same},
        }
    )


def _view_arrays(axes: Axes, counts: Counts) -> Arrays:
    # Counts lie in the order of first occurrence, which would give away much of a text's wording.
    order = np.argsort(counts.rows * np.int64(len(axes.features)) + counts.columns)
    figures = {
        "rates": axes.rates,
        "weights": axes.weights,
        "means": axes.means,
        "usual_size": np.array(axes.usual_size),
    }
    ordered = {"counts": counts.counts[order], "columns": counts.columns[order].astype(np.uint16)}
    return {**axes.features.entries()._asdict(), **figures, **vars(counts), **ordered}


def _part(method: str, seed: int, arrays: Arrays) -> Verifier:
    axes, counts = {}, {}
    for view in VIEWS:
        axes[view], counts[view] = _view(_under(arrays, view))
    space = StyleSpace(_vocabulary(_under(arrays, "widespread")), axes, counts)
    panel = ReferenceSet(
        space, arrays["panel.texts"], arrays["panel.hands"], CopyIndex(**_under(arrays, "copies"))
    )
    _require(all(len(own) == len(panel.texts) <= 2 * MOST_PIECES for own in counts.values()))
    _require(panel.texts.max() + 1 == len(panel.hands) == len(panel.copies.sizes))
    trials = Trials("training", arrays["trials.log10_lrs"], arrays["trials.same"])
    same = trials.same
    _require(same.dtype == bool and same.shape == trials.log10_lrs.shape and 0 < same.sum() < len(same))
    bound, tolerance = float(arrays["calibration.bound"]), float(arrays["calibration.tolerance"])
    usual = Calibration(arrays["calibration.weights"], bound, trials, tolerance)
    _require(usual.bound > 0 and usual.weights.shape == builtin_weights(method).shape)
    return Verifier(method, scorer_named(method)(panel, _under(arrays, "scorer"), seed), usual)


def _view(arrays: Arrays) -> tuple[Axes, Counts]:
    features = _vocabulary(arrays)
    rates, weights, means = (arrays[name].astype(float) for name in ("rates", "weights", "means"))
    cells, columns = (arrays[name].astype(np.int32) for name in ("counts", "columns"))
    counts = Counts(cells, columns, arrays["row_starts"], arrays["totals"])
    _require(
        rates.shape == weights.shape == means.shape == (len(features),)
        and len(counts.row_starts) == len(counts) + 1
    )
    _require(counts.row_starts[-1] - counts.row_starts[0] == len(cells) == len(columns))
    _require(((columns >= 0) & (columns < len(features))).all() and (np.diff(counts.row_starts) >= 0).all())
    return Axes(features, rates, weights, means, float(arrays["usual_size"])), counts


def _vocabulary(arrays: Arrays) -> Vocabulary:
    codes, starts, ends = (
        arrays["codes"].astype(np.uint32),
        arrays["starts"].astype(np.int32),
        arrays["ends"].astype(np.int32),
    )
    _require(((starts >= 0) & (starts < ends) & (ends <= len(codes))).all())
    return Vocabulary.of(Spans(codes, starts, ends))


def _require(sound: bool | np.bool_) -> None:
    """Kernels do not check their indices, so whatever a file gives them is checked here."""
    if not sound:
        raise ValueError("The model's arrays do not fit together.")
