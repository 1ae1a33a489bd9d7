"""A Numba whose private parts have changed, or a cache that fails, costs only time."""

import errno
import sys

import numba
import pytest
from numba.core import caching, cpu, dispatcher
from numba.core.runtime import rtsys

from stylome.runtime import jit

pytestmark = pytest.mark.skipif(not jit.is_tested_numba(), reason="changes private parts of a known Numba")


def doubled(number):
    return 2 * number


def fail(*args, **kwargs):
    raise RuntimeError("changed")


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))


def is_cached():
    """Compile the kernel, and tell whether a second copy of it was then loaded from the cache."""
    first, second = jit.kernel(doubled), jit.kernel(doubled)
    assert first(2) == second(2) == 4
    return sum(second.stats.cache_hits.values()) == 1


def moved_runtime(monkeypatch):
    monkeypatch.delattr(sys.modules["numba.core.runtime"], "rtsys")


def dropped_option(monkeypatch):
    owner = next(base for base in cpu.CPUTargetOptions.__mro__ if "no_cfunc_wrapper" in vars(base))
    monkeypatch.delattr(owner, "no_cfunc_wrapper")


def stricter_context(monkeypatch):
    load = caching.Cache.load_overload

    def checked(self, signature, context):
        return load(self, signature, context) if isinstance(context, cpu.CPUContext) else fail()

    monkeypatch.setattr(caching.Cache, "load_overload", checked)


def sealed_cache(monkeypatch):
    def keep(self, cache):
        if not isinstance(cache, caching._Cache):
            raise AttributeError("_cache")
        self.kept = cache

    monkeypatch.setattr(
        dispatcher.Dispatcher, "_cache", property(lambda self: self.kept, keep), raising=False
    )


@pytest.mark.parametrize("change", [moved_runtime, dropped_option, stricter_context, sealed_cache])
def test_changed_private_parts_leave_the_public_cache(monkeypatch, change):
    jit.kernel(lambda: 0)()  # Numba imports its compiler while it is still whole
    change(monkeypatch)
    assert is_cached()


def test_another_signature_is_passed_on(monkeypatch):
    monkeypatch.setattr(caching.Cache, "load_overload", lambda self, signature, context, *, more: more)
    monkeypatch.setattr(rtsys, "initialize", fail)
    assert jit.kernel(doubled)._cache.load_overload(None, None, more="loaded") == "loaded"


def test_a_later_version_takes_no_shortcut(monkeypatch):
    monkeypatch.setattr(jit, "LAST_TESTED_NUMBA", (0, 0))
    shortcuts = []
    monkeypatch.setattr(jit, "_Unrefreshed", shortcuts.append)
    assert is_cached() and not shortcuts
    assert "no_cfunc_wrapper" not in jit.kernel(doubled).targetoptions


@pytest.mark.parametrize("method", ["__init__", "load_overload", "save_overload"])
def test_a_cache_that_raises_is_done_without(monkeypatch, method):
    monkeypatch.setattr(caching.Cache, method, fail)
    assert not is_cached()


def test_a_full_disk_under_the_cache_goes_unnoticed(monkeypatch, capsys):
    def full(*args):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as disk:
        disk.setattr(caching.IndexDataCacheFile, "_open_for_write", full)
        assert not is_cached()
    assert is_cached() and capsys.readouterr() == ("", "")
