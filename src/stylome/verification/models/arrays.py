"""Trained verifiers as plain arrays, and back."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stylome.fitted import fitted
from stylome.reuse.copies import CopyIndex
from stylome.style.comparison import design_names
from stylome.style.reference import MOST_PIECES, ReferenceSet
from stylome.style.space import StyleSpace
from stylome.style.views import view_named
from stylome.style.views.contract import Arrays, require
from stylome.style.views.counted import vocabulary_from
from stylome.verification.calibration import Calibration, Trials
from stylome.verification.scorers import scorer_named
from stylome.verification.verifier import Verifier

_HIGHEST_BOUND = 6.0  # of a log10 ratio: no corpus has the authors to support more
_LARGEST = 1e12  # far above any fitted figure, and small enough that no product overflows
_NOISES = ("noise", "author_noise")
_NEEDED_VIEWS = {"characters", "words", "grammar", "rhythm", "punctuation"}


def arrays_of(verifiers: Sequence[Verifier]) -> Arrays:
    return _flat({str(i): _part_arrays(verifier) for i, verifier in enumerate(verifiers)})


def verifiers_from(
    arrays: Arrays, count: int, method: str, views: Sequence[str], seed: int
) -> list[Verifier]:
    """Undo `arrays_of`. Missing or ill-fitting arrays raise a LookupError, a TypeError or a ValueError."""
    require(count > 0 and _NEEDED_VIEWS.issubset(views))
    require(all((np.abs(array) < _LARGEST).all() for array in arrays.values() if array.dtype.kind == "f"))
    return [_part(method, views, seed, _under(arrays, str(i))) for i in range(count)]


def _flat(groups: Mapping[str, Arrays]) -> dict[str, NDArray[Any]]:
    return {
        f"{group}.{name}": np.asarray(array)
        for group, arrays in groups.items()
        for name, array in arrays.items()
    }


def _under(arrays: Arrays, group: str) -> Arrays:
    return {name[len(group) + 1 :]: array for name, array in arrays.items() if name.startswith(f"{group}.")}


def _part_arrays(verifier: Verifier) -> Arrays:
    reference, calibration = verifier.reference, verifier.default_calibration
    return _flat(
        {
            "views": _flat({name: view.arrays() for name, view in reference.space.views.items()}),
            "function_words": reference.space.function_words.entries()._asdict(),
            "reference": {"text_ids": reference.text_ids, "author_ids": reference.author_ids},
            "whitenings": {
                "names": np.array(list(reference.whitenings)),
                "noises": np.array(
                    [[own[name] for name in _NOISES] for own in reference.whitenings.values()]
                ),
            },
            "copies": vars(reference.copies),
            "scorer": verifier.scorer.arrays,
            "calibration": {name: getattr(calibration, name) for name in ("weights", "bound", "replicates")},
            "trials": {"log10_lrs": calibration.trials.log10_lrs, "same": calibration.trials.same},
        }
    )


def _part(method: str, views: Sequence[str], seed: int, arrays: Arrays) -> Verifier:
    scorer = scorer_named(method)(_reference_set(views, arrays), _under(arrays, "scorer"), seed)
    trials = Trials("training", arrays["trials.log10_lrs"], arrays["trials.same"])
    same = trials.same
    require(same.dtype == bool and same.shape == trials.log10_lrs.shape and 0 < same.sum() < len(same))
    weights, replicates = arrays["calibration.weights"], arrays["calibration.replicates"]
    calibration = Calibration(weights, float(arrays["calibration.bound"]), trials, replicates)
    require(weights.shape == replicates.shape[1:] == (len(design_names(scorer.measure_names)),))
    require(0 < calibration.bound <= _HIGHEST_BOUND and len(replicates) > 0)
    return Verifier(method, scorer, calibration)


def _reference_set(names: Sequence[str], arrays: Arrays) -> ReferenceSet:
    views = {name: view_named(name).from_arrays(_under(arrays, f"views.{name}")) for name in names}
    space = StyleSpace(vocabulary_from(_under(arrays, "function_words")), views)
    text_ids, author_ids = arrays["reference.text_ids"], arrays["reference.author_ids"]
    copies = CopyIndex(**_under(arrays, "copies"))
    require(all(len(view) == len(text_ids) <= 2 * MOST_PIECES for view in views.values()))
    require(all(_numbers_in_order(ids) for ids in (text_ids, author_ids)))
    require(text_ids.max() + 1 == len(author_ids) == len(copies.sizes))
    require(copies.prints.shape == copies.owners.shape and copies.owners.dtype.kind == "i")
    require(((copies.owners >= 0) & (copies.owners < len(author_ids))).all())
    noises = (dict(zip(_NOISES, own, strict=True)) for own in arrays["whitenings.noises"].tolist())
    whitenings = dict(zip(arrays["whitenings.names"].tolist(), noises, strict=True))
    require(list(whitenings) == list(fitted("whitenings")) and (arrays["whitenings.noises"] >= 0).all())
    return ReferenceSet(space, text_ids, author_ids, copies, whitenings=whitenings)


def _numbers_in_order(ids: NDArray[Any]) -> bool:
    """Tell whether these are the numbers from 0 up, in order and without a gap."""
    return ids.dtype.kind == "i" and ids.ndim == 1 and ids[0] == 0 and set(np.diff(ids).tolist()) <= {0, 1}
