"""A trained model on disk: a ZIP of `model.json` and one `.npy` file an array. Nothing in it is a pickle."""

import io
import json
import math
import zipfile
import zlib
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from tokenize import TokenError
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stylome.advice import Analysis, Option, Phrase
from stylome.errors import InputError
from stylome.runtime.context import record_input

Arrays = dict[str, NDArray[Any]]

FORMAT_VERSION = 2
MOST_BYTES = 2 << 30
"""Of the file, and of its contents when unpacked."""

_FORMAT = "stylome-model"
_INDEX = "model.json"
_KINDS = "biufU"  # flags, numbers and strings
_ADVICE = Phrase("Copy it again, or make a new one with {}.", Analysis("train"))
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError),  # of the archive
    *(KeyError, ValueError, TypeError, SyntaxError, TokenError),  # of what it holds
)


def model_bytes(header: Mapping[str, Any], arrays: Mapping[str, NDArray[Any]]) -> bytes:
    """Return the file's content, which is the same for the same model.

    `header` is anything that JSON can hold.
    """
    index = {"format": _FORMAT, "version": FORMAT_VERSION, "header": header, "arrays": sorted(arrays)}
    members = {_INDEX: json.dumps(index, indent=1, sort_keys=True, allow_nan=False).encode()}
    for name in sorted(arrays):
        array, content = np.asarray(arrays[name], order="C"), io.BytesIO()
        if array.dtype.kind not in _KINDS:
            raise TypeError(f"The array '{name}' holds {array.dtype}, not numbers or strings.")
        np.lib.format.write_array(content, array, version=(1, 0), allow_pickle=False)
        members[f"{name}.npy"] = content.getvalue()
    if sum(map(len, members.values())) > MOST_BYTES:
        raise InputError(
            f"The model is past the limit of {MOST_BYTES >> 20:,} MB.", "Train it on fewer texts."
        )
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in members.items():
            member = zipfile.ZipInfo(name)  # with a fixed date
            member.create_system, member.external_attr = 3, 0o644 << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED, compresslevel=1)
    return packed.getvalue()


def read_model(path: str | Path) -> tuple[int, dict[str, Any], Arrays]:
    """Return the format's version, and the header and the arrays that `model_bytes` was given."""
    path = Path(path)
    try:
        _check_size(path.stat().st_size)
        content = path.read_bytes()
        model = _unpacked(content)
    except OSError as error:
        raise InputError(f"Cannot read the model {path}: {error.strerror}.", "Check the path.") from None
    except InputError as error:
        raise InputError(Phrase("{} {}", path, error.advice.cause), error.advice.remedy) from None
    record_input(str(path), sha256(content).hexdigest(), path)
    return model


def _check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise InputError(
            f"is past a model's limit of {MOST_BYTES >> 20:,} MB.", "Check that it is the model."
        )


def _unpacked(content: bytes) -> tuple[int, dict[str, Any], Arrays]:
    foreign = InputError(
        "is not a stylome model.", Phrase("Give {} a file that {} wrote.", Option("model"), Analysis("train"))
    )
    if not content.startswith(b"PK"):
        raise foreign
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            _check_size(sum(member.file_size for member in archive.infolist()))
            index = json.loads(_member(archive, _INDEX)) if _INDEX in archive.namelist() else None
            if not isinstance(index, dict) or index.get("format") != _FORMAT:
                raise foreign
            if index["version"] not in range(1, FORMAT_VERSION + 1):
                raise InputError(
                    f"has format version {index['version']}, and this stylome reads up to "
                    f"version {FORMAT_VERSION}.",
                    "Upgrade stylome, or train the model again.",
                )
            names = dict.fromkeys(index["arrays"])
            arrays = {name: _array(_member(archive, f"{name}.npy")) for name in names}
            return int(index["version"]), dict(index["header"]), arrays
    except InputError:
        raise
    except _DAMAGE:
        raise InputError("is damaged or incomplete.", _ADVICE) from None


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    """Read no more than the size that the archive states, which was checked. Only deflate keeps to that."""
    member = archive.getinfo(name)
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError(name)
    with archive.open(member) as file:
        return file.read(member.file_size + 1)


def _array(content: bytes) -> NDArray[Any]:
    file = io.BytesIO(content)
    np.lib.format.read_magic(file)
    shape, _, dtype = np.lib.format.read_array_header_1_0(file)
    # NumPy would set aside whatever memory the header asks for.
    if dtype.kind not in _KINDS or math.prod(shape) * dtype.itemsize != len(content) - file.tell():
        raise ValueError(dtype)
    file.seek(0)
    return np.lib.format.read_array(file, allow_pickle=False)
