"""A user's program, for `mypy --strict` to check against the installed wheel. It is never run.

Strict mode reports an unused `type: ignore`, so each line that has one must be rejected.
"""

from pathlib import Path
from typing import assert_type

import stylome

verified = stylome.verify("letter.txt", known=[Path("a"), Path("b")], where={"year": 2026})
assert_type(verified.results[0].log10_lr, float)
assert_type(verified.value.results[0].verdict, str)
assert_type(stylome.attribute("a", candidates="b").results[0].author, str | None)
assert_type(stylome.features("a", features=str.split).features, tuple[str, ...])
stylome.verify("letter.txt", known="a", model=stylome.train("b")).save(Path("report.html"))
stylome.cluster(table=stylome.features("a", features=["the", "of"]), measure=lambda a, b: abs(a - b).sum())

stylome.verify(3, known="a")  # type: ignore[arg-type]
stylome.verify("a", known="b", knwon=4)  # type: ignore[call-arg]
stylome.cluster("a", top=2.5)  # type: ignore[arg-type]
print(stylome.verify(3, knwon=4).nonsense)  # type: ignore[arg-type, call-arg, attr-defined]
print(verified.results[0].nonsense)  # type: ignore[attr-defined]
print(stylome.verfiy)  # type: ignore[attr-defined]
