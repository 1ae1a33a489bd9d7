"""Files that LibreOffice wrote. All that a reader must leave out says JUNK."""

import shutil
import subprocess
from zipfile import ZipFile

import pytest
from corpus.saving import write

import stylome

NAMESPACES = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for prefix, name in {
        **{name: name for name in ("office", "style", "text", "table")},
        **{"draw": "drawing", "svg": "svg-compatible", "fo": "xsl-fo-compatible"},
    }.items()
)
STYLES = """
<style:style style:name="Secret" style:family="text"><style:text-properties text:display="none"/>
</style:style>
<style:style style:name="Aside" style:family="paragraph"><style:text-properties text:display="none"/>
</style:style>
<style:style style:name="Frame" style:family="graphic"/>
<style:style style:name="Initial" style:family="paragraph">
<style:paragraph-properties><style:drop-cap style:lines="3" style:length="1"/></style:paragraph-properties>
</style:style>
<style:style style:name="Arabic" style:family="paragraph">
<style:paragraph-properties style:writing-mode="rl-tb"/>
<style:text-properties style:font-family-complex="'DejaVu Sans'"/></style:style>
"""
AUTOMATIC = """
<style:style style:name="T1" style:family="text"><style:text-properties text:display="none"/></style:style>
"""
CHANGE = """<office:change-info>
<dc:creator>JUNK</dc:creator><dc:date>2020-05-03T10:00:00</dc:date></office:change-info>"""
ARABIC = "السلام على الطلاب خلال الفصل"
CASES = {
    "hidden": (
        '<text:p>The pond <text:span text:style-name="T1">JUNK </text:span>froze '
        '<text:span text:style-name="Secret">JUNK é </text:span>early.</text:p>'
        '<text:p text:style-name="Aside">JUNK</text:p><text:p>Zoë came 😊 soon.</text:p>',
        "The pond froze early. Zoë came 😊 soon.",
    ),
    "changes": (
        f'<text:tracked-changes><text:changed-region text:id="a"><text:deletion>{CHANGE}'
        "<text:p>JUNK </text:p></text:deletion>"
        f'</text:changed-region><text:changed-region text:id="b"><text:insertion>{CHANGE}'
        "</text:insertion></text:changed-region></text:tracked-changes>"
        '<text:p>Пруд <text:change text:change-id="a"/>'
        '<text:change-start text:change-id="b"/>рано <text:change-end text:change-id="b"/>замёрз.</text:p>',
        "Пруд рано замёрз.",
    ),
    "notes": (
        '<text:p>The pond<text:note text:note-class="footnote"><text:note-citation>1</text:note-citation>'
        "<text:note-body><text:p>JUNK</text:p></text:note-body></text:note> froze"
        "<office:annotation><dc:creator>JUNK</dc:creator><text:p>JUNK</text:p></office:annotation>.</text:p>",
        "The pond froze.",
    ),
    "contents": (
        '<text:table-of-content text:name="Inhalt"><text:table-of-content-source text:outline-level="3"/>'
        "<text:index-body><text:p>JUNK<text:tab/>1</text:p><text:p>JUNK<text:tab/>2</text:p>"
        "</text:index-body>"
        "</text:table-of-content>"
        '<text:h text:outline-level="1">Der Teich</text:h><text:p>Er fror zu.</text:p>',
        "Der Teich Er fror zu.",
    ),
    "initial": ('<text:p text:style-name="Initial">The pond froze.</text:p>', "The pond froze."),
    "box": (
        '<text:p>The po<draw:frame draw:style-name="Frame" text:anchor-type="char" svg:width="4cm">'
        '<draw:text-box fo:min-height="1cm"><text:p>Thin ice!</text:p></draw:text-box>'
        "</draw:frame>nd froze.</text:p>",
        "The pond froze. Thin ice!",
    ),
    "arabic": (f'<text:p text:style-name="Arabic">{ARABIC}</text:p>', ARABIC),
}
FORMATS = ("docx", "odt", "rtf", "pdf")


def flat_document(body):
    return (
        f'<?xml version="1.0" encoding="UTF-8"?><office:document {NAMESPACES} '
        'xmlns:dc="http://purl.org/dc/elements/1.1/" office:version="1.2" '
        f'office:mimetype="application/vnd.oasis.opendocument.text"><office:styles>{STYLES}</office:styles>'
        f"<office:automatic-styles>{AUTOMATIC}</office:automatic-styles>"
        f"<office:body><office:text>{body}</office:text></office:body></office:document>"
    )


@pytest.fixture(scope="module")
def saved(corpora, tmp_path_factory):
    """A folder with every case in every format. It asks for `corpora` to stay out of the quick suite."""
    if not shutil.which("soffice"):
        pytest.skip("needs LibreOffice: install libreoffice-writer")
    folder = tmp_path_factory.mktemp("libreoffice")
    sources = {f"{name}.fodt": flat_document(body) for name, (body, _) in CASES.items()}
    write(folder, sources)
    command = ["soffice", "--headless", f"-env:UserInstallation={(folder / 'profile').as_uri()}"]
    for suffix in FORMATS:  # a run takes all the files, but only one format
        subprocess.run([*command, "--convert-to", suffix, *sources], cwd=folder, check=True, timeout=300)
    return folder


def read(path):
    return " ".join(stylome.read_corpus(path)[0].text.split())


@pytest.mark.parametrize("suffix", ["docx", "odt", "rtf"])
@pytest.mark.parametrize("name", CASES)
def test_only_the_writer_s_words_are_read(saved, name, suffix):
    assert read(saved / f"{name}.{suffix}") == CASES[name][1]


@pytest.mark.parametrize("name", ["hidden", "changes", "notes", "contents"])
def test_the_word_processor_kept_what_must_be_left_out(saved, name):
    assert b"JUNK" in (saved / f"{name}.rtf").read_bytes()
    for suffix in ("docx", "odt"):
        with ZipFile(saved / f"{name}.{suffix}") as package:
            assert any(b"JUNK" in package.read(part) for part in package.namelist())


def test_arabic_in_a_pdf(saved):
    assert read(saved / "arabic.pdf") == ARABIC
