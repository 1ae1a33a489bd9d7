"""One text, however it was saved, has the features of its clean copy, and so lies at distance 0 from it."""

import re
import textwrap
import unicodedata

import pytest
from corpus.saving import PARAGRAPHS, SAVERS, html, txt, write, xml

import stylome
from stylome.corpus import formats

CLEAN = txt(PARAGRAPHS)
GUTENBERG = (
    "The Project Gutenberg EBook of JUNK\n\n*** START OF THIS PROJECT GUTENBERG EBOOK JUNK,\nJUNK ***\n\n"
    f"Produced by JUNK and\nJUNK\n\n{CLEAN}\n\nEnd of the Project Gutenberg EBook of JUNK\n\n"
    "*** END OF THIS PROJECT GUTENBERG EBOOK JUNK ***\n\nJUNK"
)
RETYPED = {
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "wrapped": txt([textwrap.fill(p, 37) for p in PARAGRAPHS]),
    "typewriter": CLEAN.translate(str.maketrans({"“": '"', "”": '"', "’": "'", "—": "--", "…": "..."})),
    "guillemets": CLEAN.replace("“", "«\u00a0").replace("”", "\u00a0»"),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "typeset": CLEAN.replace("fi", "ﬁ").replace("morning", "morn\u00ading").replace(" a ", "\u2009a\u00a0"),
    "controls": CLEAN.replace("waiter", "wai\x01ter") + "\x1a",
    "gutenberg": GUTENBERG,
}
ENCODINGS = ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman"]
COPIES = {
    **{f"copy.{suffix}": save(PARAGRAPHS) for suffix, save in SAVERS.items()},
    "cr.eml": SAVERS["eml"](PARAGRAPHS).replace(b"\n", b"\r"),
    "padded.eml": re.sub(rb"(=|printable)\n", rb"\1 \n", SAVERS["eml"](PARAGRAPHS)),
    "upper.DOCX": SAVERS["docx"](PARAGRAPHS),
    **{f"{name}.txt": text for name, text in RETYPED.items()},
    **{f"{encoding}.txt": CLEAN.encode(encoding) for encoding in ENCODINGS},
    **{f"gutenberg.{s}": SAVERS[s](re.split("\n\n+", GUTENBERG)) for s in ("html", "epub", "docx")},
    "cp1252.html": html(PARAGRAPHS).encode("cp1252"),
    "utf-16.xml": xml(PARAGRAPHS).encode("utf-16"),
    "utf-16.csv": SAVERS["csv"](PARAGRAPHS).encode("utf-16"),
}


@pytest.mark.parametrize("features", ["words", "chars:4"])
@pytest.mark.parametrize("name", COPIES)
def test_a_copy_has_the_clean_frequencies(tmp_path, name, features):
    write(tmp_path, {"clean.txt": CLEAN, name: COPIES[name]})
    table = stylome.features(tmp_path, features=features, top=10_000)
    one, other = table.frequencies
    assert [f for f, a, b in zip(table.features, one, other, strict=True) if a != b] == []


def test_every_format_has_a_copy():
    modules = formats.DOCUMENTS | formats.COLLECTIONS
    saved = {modules.get(f".{suffix}") for suffix in SAVERS}
    assert saved >= set(modules.values()), "Add a writer of that format to SAVERS in saving.py."


RUSSIAN = "Вечером мы долго сидели на берегу реки и говорили о том, что будет с нами через много лет. "
GREEK = "Το βράδυ καθίσαμε για πολλή ώρα δίπλα στο ποτάμι και μιλήσαμε για όσα θα γίνουν στο μέλλον. "
CHINESE = "晚上我们在河边坐了很久，谈起许多年以后会发生的事情，谁也不愿意先回家。"


@pytest.mark.parametrize(
    ("text", "encoding"), [(RUSSIAN, "cp1251"), (RUSSIAN, "koi8-r"), (GREEK, "cp1253"), (CHINESE, "gb18030")]
)
def test_legacy_code_pages_need_no_option(tmp_path, text, encoding):
    (document,) = stylome.read_corpus(write(tmp_path, {"a.txt": (text * 3).encode(encoding)}))
    assert document.text == text * 3


def test_a_late_accent_is_seen(tmp_path):
    text = "plain words " * 30_000 + "café"
    assert stylome.read_corpus(write(tmp_path, {"a.txt": text})).documents[0].text == text


def test_encoding_overrides_detection(tmp_path):
    write(tmp_path, {"a.txt": "é".encode()})
    assert stylome.read_corpus(tmp_path, encoding="latin-1").documents[0].text == "Ã©"
