"""Plain text."""

from stylome.corpus.formats import Extract
from stylome.corpus.formats.aozora import cut_aozora
from stylome.corpus.formats.broken_words import join_broken_words
from stylome.corpus.formats.decoding import decode
from stylome.corpus.formats.zero_width import without_zero_width
from stylome.errors import InputError

# These decode as text without complaint, and their markup would then be counted as style.
_DISGUISES = {"{\\rtf": ".rtf", "%pdf-": ".pdf", "<!doctype html": ".html", "<html": ".html", "<?xml": ".xml"}


def extract(data: bytes, encoding: str | None) -> Extract:
    """Decode a text, or refuse a file that holds another format."""
    text, encoding = decode(data, encoding)
    opening = text[:100].lstrip().lower()
    for mark, suffix in _DISGUISES.items():
        if opening.startswith(mark):
            raise InputError(
                f"It holds {suffix[1:].upper()}, not plain text.", f"Rename it to end in {suffix}."
            )
    found = cut_aozora(without_zero_width(Extract(text, encoding)))
    return join_broken_words(found, only_if_hyphenated=True)
