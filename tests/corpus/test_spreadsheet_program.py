"""Workbooks that LibreOffice wrote. All that a reader must leave out says JUNK."""

import shutil
import subprocess

import pytest
from corpus.saving import write

import stylome

NAMESPACES = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}"'
    for prefix, name in {
        **{name: f"{name}:1.0" for name in ("office", "style", "text", "table")},
        **{"number": "datastyle:1.0", "of": "of:1.2"},
    }.items()
)
STYLES = """
<style:style style:name="hidden" style:family="table"><style:table-properties table:display="false"/>
</style:style>
<number:date-style style:name="day"><number:day/><number:month/><number:year/></number:date-style>
<style:style style:name="date" style:family="table-cell" style:data-style-name="day"/>
"""
NOTE = "<office:annotation><text:p>JUNK</text:p></office:annotation>"
NUMBER = 'office:value-type="float" office:value="{}"'.format
DATE = 'table:style-name="date" office:value-type="date" office:date-value="{}"'.format


def cell(*lines, attributes="", note=""):
    paragraphs = "".join(f"<text:p>{line}</text:p>" for line in lines)
    return f"<table:table-cell {attributes}>{note}{paragraphs}</table:table-cell>"


def sheet(attributes, *rows):
    cells = "".join(f"<table:table-row>{''.join(row)}</table:table-row>" for row in rows)
    return f"<table:table {attributes}>{cells}</table:table>"


SHEETS = sheet(
    'table:name="Data"',
    [cell("JUNK", attributes='table:number-columns-spanned="4"')],
    map(cell, ["id", "author", "date", "text"]),
    [
        cell(attributes=NUMBER(123456789012)),
        cell("Zoë"),
        cell(attributes=DATE("2024-03-09")),
        cell("The pond", "froze 😊", note=NOTE),
    ],
    [
        cell("007"),
        cell(attributes=NUMBER(447700900123)),
        cell(attributes=DATE("2024-03-09T20:10:00")),
        cell(attributes='table:formula="of:=&quot;It &quot;&amp;&quot;thawed&quot;"'),
    ],
) + sheet('table:name="Old" table:style-name="hidden"', [cell("text")], [cell("JUNK")])


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_cells_are_read_as_they_are_shown(corpora, tmp_path, suffix):
    """It asks for `corpora` to stay out of the quick suite."""
    if not shutil.which("localc"):
        pytest.skip("needs LibreOffice: install libreoffice-calc")
    source = (
        f'<?xml version="1.0" encoding="UTF-8"?><office:document {NAMESPACES} office:version="1.2" '
        'office:mimetype="application/vnd.oasis.opendocument.spreadsheet">'
        f"<office:automatic-styles>{STYLES}</office:automatic-styles>"
        f"<office:body><office:spreadsheet>{SHEETS}</office:spreadsheet></office:body></office:document>"
    )
    write(tmp_path, {"a.fods": source})
    command = ["soffice", "--headless", f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"]
    subprocess.run([*command, "--convert-to", suffix, "a.fods"], cwd=tmp_path, check=True, timeout=300)
    corpus = stylome.read_corpus(tmp_path / f"a.{suffix}")
    assert [(d.name, d.author, d.metadata["date"], d.text) for d in corpus] == [
        ("123456789012", "Zoë", "2024-03-09", "The pond\nfroze 😊"),
        ("007", "447700900123", "2024-03-09 20:10:00", "It thawed"),
    ]
