"""The views of a text, each of which catches another side of its style.

A new one is a subclass of `CountedView` or `DenseView` in a file here, and a line in this table.
"""

from typing import Any

from stylome.runtime.loading import load_named
from stylome.style.views.contract import View

VIEWS = {
    "characters": "ngrams:Characters",
    "words": "ngrams:Words",
    "grammar": "ngrams:Grammar",
    "rhythm": "ngrams:Rhythm",
    "punctuation": "ngrams:Punctuation",
    "common-words": "folded:CommonWords",
    "encoder": "learned:Learned",
}


def view_named(name: str) -> type[View[Any]]:
    view: type[View[Any]] = load_named(__name__, VIEWS, name)
    return view
