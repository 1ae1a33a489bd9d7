import io
import zipfile

import numpy as np
import pytest

from stylome.errors import InputError
from stylome.runtime.context import running
from stylome.verification.models import file as model_file
from stylome.verification.models.file import model_bytes, read_model

HEADER = {"method": "lsa", "sets": ["ελληνικά"]}
ARRAYS = {"a/weights": np.eye(3, dtype=np.float32).T, "names": np.array(["é", "中"]), "one": np.array(2)}


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "m.stylome").write_bytes(content)
        return read_model(tmp_path / "m.stylome")

    return read


def with_member(name, change):
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(model_bytes(HEADER, ARRAYS))) as old, zipfile.ZipFile(packed, "w") as new:
        for member in old.namelist():
            new.writestr(member, change(old.read(member)) if member == name else old.read(member))
    return packed.getvalue()


def is_intact(version, header, arrays):
    return header == HEADER and all(np.array_equal(arrays[name], array) for name, array in ARRAYS.items())


def test_a_model_comes_back_and_is_recorded(read, tmp_path):
    with running() as run:
        assert is_intact(*read(model_bytes(HEADER, ARRAYS)))
    assert run.paths == {tmp_path / "m.stylome"}
    assert model_bytes(HEADER, ARRAYS) == model_bytes(HEADER, dict(reversed(ARRAYS.items())))


def test_any_damaged_byte_is_refused_or_harmless(read):
    content = model_bytes(HEADER, ARRAYS)
    for at in range(len(content)):
        with pytest.raises(InputError, match=r"m\.stylome"):
            read(content[:at])
        try:
            model = read(content[:at] + bytes([content[at] ^ 0x55]) + content[at + 1 :])
        except InputError:
            continue
        assert is_intact(*model)


def test_foreign_newer_and_missing_files_are_told_apart(read, tmp_path):
    for foreign in (b"Dear Sir", with_member("model.json", lambda _: b"[]")):
        with pytest.raises(InputError, match="not a stylome model"):
            read(foreign)
    with pytest.raises(InputError, match=r"version 3.*Upgrade"):
        read(with_member("model.json", lambda text: text.replace(b'"version": 2', b'"version": 3')))
    with pytest.raises(InputError, match="Check the path"):
        read_model(tmp_path / "absent")


def test_objects_are_neither_written_nor_read(read):
    objects, pickled = np.array([{}]), io.BytesIO()
    np.save(pickled, objects)
    with pytest.raises(TypeError):
        model_bytes({}, {"one": objects})
    with pytest.raises(InputError, match="damaged"):
        read(with_member("one.npy", lambda _: pickled.getvalue()))


def test_the_limit_is_on_the_unpacked_size(read, monkeypatch):
    content = model_bytes({}, {"zeros": np.zeros(10_000)})
    monkeypatch.setattr(model_file, "MOST_BYTES", 10_000)
    with pytest.raises(InputError, match="limit"):
        read(content)
