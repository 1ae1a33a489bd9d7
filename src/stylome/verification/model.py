"""A trained model, and its form as a header and plain arrays."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stylome.corpus.texts import Text
from stylome.errors import InputError
from stylome.scoring.builtin import builtin_weights
from stylome.text.counting import Counts
from stylome.text.overlap import CopyIndex
from stylome.text.tokeniser import Spans
from stylome.text.vocabulary import Vocabulary
from stylome.vectors.axes import Axes
from stylome.vectors.space import StyleSpace
from stylome.vectors.views import VIEWS
from stylome.verification.calibrating import Calibration, Trials
from stylome.verification.model_file import model_bytes, read_model
from stylome.verification.panel import MOST_PIECES, Panel, Samples
from stylome.verification.scorers import scorer_named
from stylome.verification.scorers.contract import Arrays
from stylome.verification.verifier import Verifier


@dataclass(frozen=True)
class Model:
    method: str
    keep_typography: bool
    seed: int
    parts: Mapping[str, Verifier]
    """One for each language and genre that it was trained on."""

    def part_for(self, known: Sequence[Text], name: str | None = None) -> str:
        """The part of that name, or else the one whose training texts are most like the known ones."""

        def distance(name: str) -> float:
            part = self.parts[name]
            samples = Samples(part.panel, [[text.prose for text in known]])
            return -float(samples.typicality(np.zeros(len(part.panel.hands), bool))[0, :-1].mean())

        if name is not None and name in self.parts:
            return name
        return next(iter(self.parts)) if len(self.parts) == 1 else min(self.parts, key=distance)

    def to_bytes(self) -> bytes:
        header = {
            "method": self.method,
            "keep_typography": self.keep_typography,
            "seed": self.seed,
            "parts": list(self.parts),
        }
        return model_bytes(
            header, _flat({str(i): _part_arrays(part) for i, part in enumerate(self.parts.values())})
        )

    @classmethod
    def load(cls, path: str | Path) -> "Model":
        header, arrays = read_model(path)
        try:
            method, seed = str(header["method"]), int(header["seed"])
            parts = {
                str(name): _part(method, seed, _under(arrays, str(i)))
                for i, name in enumerate(header["parts"])
            }
            _require(
                len(parts) > 0 and all(np.isfinite(a).all() for a in arrays.values() if a.dtype.kind == "f")
            )
            return cls(method, bool(header["keep_typography"]), seed, parts)
        except (KeyError, TypeError, ValueError, IndexError):
            raise InputError(
                f"{path} is damaged or incomplete. Make a new model with `stylome train`."
            ) from None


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
    views = {view: _view(_under(arrays, view)) for view in VIEWS}
    axes, counts = ({view: pair[i] for view, pair in views.items()} for i in (0, 1))
    space = StyleSpace(_vocabulary(_under(arrays, "widespread")), axes, counts)  # type: ignore[arg-type]
    panel = Panel(space, arrays["panel.texts"], arrays["panel.hands"], CopyIndex(**_under(arrays, "copies")))
    _require(all(len(own) == len(panel.texts) <= 2 * MOST_PIECES for _, own in views.values()))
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
