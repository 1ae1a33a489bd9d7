"""A trained model, and the migrations by which a file of any released format becomes one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from stylome.advice import some
from stylome.corpus.texts import Text
from stylome.errors import InputError
from stylome.style.sides import Sides
from stylome.style.views import VIEWS
from stylome.style.views.contract import Arrays
from stylome.verification.models.arrays import arrays_of, verifiers_from
from stylome.verification.models.file import FORMAT_VERSION, model_bytes, read_model
from stylome.verification.verifier import RETRAIN, Verifier

Header = dict[str, Any]


@dataclass(frozen=True)
class Model:
    """A verifier that `train` fitted. It takes the place of a reference in `verify`."""

    method: str
    keep_typography: bool
    seed: int
    parts: Mapping[str, Verifier]
    """A verifier for each language and genre that it was trained on."""
    spelling: str | None = None

    @property
    def views(self) -> list[str]:
        """The names of the views that it holds."""
        return list(next(iter(self.parts.values())).reference.space.views)

    def part_for(self, known: Sequence[Text], name: str | None = None) -> str:
        """Return the part of that name, or else the one whose training texts are most like the known ones."""

        def typicality(name: str) -> float:
            side = Sides(self.parts[name].reference, [[text.normalised for text in known]])
            return float(side.typicality()[0, :-1].mean())

        if name is not None and name in self.parts:
            return name
        return next(iter(self.parts)) if len(self.parts) == 1 else max(self.parts, key=typicality)

    def to_bytes(self) -> bytes:
        header = {
            "method": self.method,
            "keep_typography": self.keep_typography,
            "spelling": self.spelling,
            "seed": self.seed,
            "parts": list(self.parts),
            "views": self.views,
        }
        return model_bytes(header, arrays_of(list(self.parts.values())))

    @classmethod
    def load(cls, path: str | Path) -> "Model":
        version, header, arrays = read_model(path)
        for older in range(version, FORMAT_VERSION):
            header, arrays = _MIGRATIONS[older](header, arrays)
        try:
            method, seed = str(header["method"]), int(header["seed"])
            names, views = list(map(str, header["parts"])), list(map(str, header["views"]))
            if not (unknown := [view for view in views if view not in VIEWS]):
                verifiers = verifiers_from(arrays, len(names), method, views, seed)
                parts = {
                    name: replace(own, file=str(path)) for name, own in zip(names, verifiers, strict=True)
                }
                return cls(method, bool(header["keep_typography"]), seed, parts, header.get("spelling"))
        except (KeyError, TypeError, ValueError, IndexError):
            raise InputError(f"{path} is damaged or incomplete.", RETRAIN) from None
        raise InputError(
            f"{path} holds views that this stylome lacks: {some(unknown)}.",
            "Upgrade stylome, or train the model again.",
        )


def _from_format_1(header: Header, arrays: Arrays) -> tuple[Header, dict[str, Any]]:
    """Format 1 always had these views and whitenings, and no replicates of its calibration."""
    views = ["characters", "words", "grammar", "rhythm", "punctuation"]
    prefixes = {
        **{f"{view}.": f"views.{view}." for view in views},
        "widespread.": "function_words.",
        "panel.texts": "reference.text_ids",
        "panel.hands": "reference.author_ids",
    }

    def renamed(name: str) -> str:
        part, _, rest = name.partition(".")
        old = next((prefix for prefix in prefixes if rest.startswith(prefix)), "")
        return f"{part}.{prefixes.get(old, '')}{rest[len(old) :]}"

    migrated = {renamed(name): array for name, array in arrays.items()}
    for part in [name.partition(".")[0] for name in arrays if name.endswith(".calibration.weights")]:
        migrated[f"{part}.calibration.replicates"] = arrays[f"{part}.calibration.weights"][None]
        migrated[f"{part}.whitenings.names"] = np.array(["plain", "total", "within"])
        migrated[f"{part}.whitenings.noises"] = np.array([[300.0, 0.0], [0.5, 0.0], [0.3, 3.0]])
    return {**header, "views": views}, migrated


_MIGRATIONS = {1: _from_format_1}
"""For each older format, the step to the next one."""
