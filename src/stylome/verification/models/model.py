"""A trained model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from stylome.corpus.texts import Text
from stylome.errors import InputError
from stylome.style.reference import Samples
from stylome.verification.models.arrays import arrays_of, verifiers_from
from stylome.verification.models.file import model_bytes, read_model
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
            samples = Samples(part.panel, [[text.normalised for text in known]])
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
        return model_bytes(header, arrays_of(list(self.parts.values())))

    @classmethod
    def load(cls, path: str | Path) -> "Model":
        header, arrays = read_model(path)
        try:
            method, seed = str(header["method"]), int(header["seed"])
            names = list(map(str, header["parts"]))
            parts = dict(zip(names, verifiers_from(arrays, len(names), method, seed), strict=True))
            return cls(method, bool(header["keep_typography"]), seed, parts)
        except (KeyError, TypeError, ValueError, IndexError):
            raise InputError(
                f"{path} is damaged or incomplete. Make a new model with `stylome train`."
            ) from None
