"""XML is read without loading anything from outside the file, in every format that is made of it."""

import pytest
from corpus.saving import read_one, write, zipped

from stylome import InputError
from stylome.corpus.formats.safe_xml import parse_xml

RELATIONSHIPS = '<r><r Type="a/officeDocument" Target="word/document.xml"/></r>'
CONTAINER = '<c><rootfile full-path="book.opf"/></c>'
PACKAGE = '<p><item id="a" href="a.xhtml"/><itemref idref="a"/></p>'


def xhtml(doctype, words):
    return f'<?xml version="1.0"?>{doctype}<html><head><script/></head><body><p>{words}</p></body></html>'


FORMATS = {
    "xml": lambda doctype, words: f"{doctype}<TEI><text><p>{words}</p></text></TEI>",
    "xhtml": xhtml,
    "epub": lambda doctype, words: zipped(
        {
            "META-INF/container.xml": doctype + CONTAINER,
            "book.opf": doctype + PACKAGE,
            "a.xhtml": xhtml(doctype, words),
        }
    ),
    "docx": lambda doctype, words: zipped(
        {"_rels/.rels": RELATIONSHIPS, "word/document.xml": f"{doctype}<d><body><t>{words}</t></body></d>"}
    ),
    "odt": lambda doctype, words: zipped(
        {"content.xml": f"{doctype}<d><body><text><p>{words}</p></text></body></d>"}
    ),
}
DOCTYPES = [
    '<!DOCTYPE a SYSTEM "{}">',
    "<!-- <b> --><!DOCTYPE a PUBLIC '-//A//DTD [b]>//EN'\n'{}' [ <!-- it's ]> --> ]>\n",
    '<!DOCTYPE a [<!ENTITY % outer SYSTEM "{}"> %outer; %undeclared;]>',
    '<!DOCTYPE a [<!ENTITY river SYSTEM "{}">]>',
]


@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize("doctype", DOCTYPES)
def test_a_doctype_is_read_with_the_standard_entities(tmp_path, suffix, doctype):
    broken = write(tmp_path, {"broken.dtd": "<!NOT A DTD"}) / "broken.dtd"  # loading it would be an error
    for address in (broken.as_uri(), "missing.dtd", "http://dtd.example.invalid/a.dtd"):
        content = FORMATS[suffix](doctype.format(address), "Caf&eacute; &amp; tea&mdash;")
        assert read_one(tmp_path, f"a.{suffix}", content).text == "Café & tea—"


@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize("doctype", DOCTYPES)
def test_an_entity_from_another_file_is_refused(tmp_path, suffix, doctype):
    dtd = write(tmp_path, {"a.dtd": '<!ENTITY river "Thames">'}) / "a.dtd"
    with pytest.raises(InputError, match=r"outside the file.*'river'"):
        read_one(tmp_path, f"a.{suffix}", FORMATS[suffix](doctype.format(dtd.as_uri()), "The &river;"))


@pytest.mark.parametrize("suffix", FORMATS)
def test_the_files_own_entities_and_repeated_ids_are_read(tmp_path, suffix):
    doctype = '<!DOCTYPE a SYSTEM "a.dtd" [<!ENTITY river "Rh&ocirc;ne">]>'
    content = FORMATS[suffix](doctype, 'The &river;<b xml:id="1"/><b xml:id="1"/>')
    assert read_one(tmp_path, f"a.{suffix}", content).text == "The Rhône"


def test_a_stray_ampersand_in_a_standard_page_is_text(tmp_path):
    doctype = '<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.1//EN" "http://dtd.example.invalid/a.dtd">'
    assert (
        read_one(tmp_path, "a.html", f'<?xml version="1.0"?>{doctype}<p>B&Bs; inns</p>').text == "B&Bs; inns"
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16be", "iso-8859-1"])
def test_bytes_are_decoded_as_they_declare(encoding):
    source = f'<?xml version="1.0" encoding="{encoding}"?><!DOCTYPE a SYSTEM "a.dtd"><a>é&uuml;</a>'
    assert parse_xml(source.encode(encoding)).text == "éü"


def test_a_refusal_names_the_line_in_the_file():
    with pytest.raises(InputError, match="line 5"):
        parse_xml('<!DOCTYPE a [\n<!ENTITY b "\n">\n]>\n<a>&c;</a>')
