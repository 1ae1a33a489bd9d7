"""Saves paragraphs in each format, amid the things that a reader must leave out. Those all say JUNK."""

import csv
import io
import json
import textwrap
from email.message import EmailMessage
from html import escape
from zipfile import ZIP_DEFLATED, ZipFile

from corpus import outlook

import stylome

PARAGRAPHS = [
    "“I don’t believe it,” said Zoë, who had been sitting in the café since the first light of the morning. "
    "Her fiancé—a well-meaning and rather naïve officer of the customs—had promised to come before nine, "
    "and the clock above the door had already struck eleven.",
    "The waiter shrugged… He had seen a great many such affairs, and he knew that they commonly ended in "
    "the same fashion: with a letter, a few tears & an unpaid bill. “Will you have anything else?” he asked.",
    "She would not. She gathered her gloves and her papers, put a coin on the table, and walked out into "
    "the street, where the rain was falling on the just and the unjust with perfect indifference.",
]


def write(folder, files):
    """Make files from a mapping of paths to contents, or from a list of paths."""
    for name in files:
        content = files[name] if isinstance(files, dict) else f"The words of {name}."
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def read_one(folder, name, content):
    (document,) = stylome.read_corpus(write(folder, {name: content}) / name)
    return document.source.read()


def zipped(files):
    out = io.BytesIO()
    with ZipFile(out, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def _each(paragraphs, template):
    """Each paragraph, parted inside its first word as editors part their runs."""
    return "".join(template.format(escape(p[:2]), escape(p[2:])) for p in paragraphs)


def txt(paragraphs):
    return "\n\n".join(paragraphs) + "\n"


def md(paragraphs):
    first, second, *rest = paragraphs
    body = txt([f"**{first}**[^1]", f"[{second}](https://example.org/JUNK)", *rest])
    return f"---\ntitle: JUNK\n---\n{body}\n<!-- JUNK -->\n\n```\nJUNK\n```\n\n![JUNK](a.png)\n\n[^1]: JUNK\n"


def html(paragraphs):
    body = _each(
        paragraphs, '<p><b>{}</b><!-- JUNK --><span class="pagenum">JUNK</span><del>JUNK</del>{}</p>'
    )
    head = "<head><title>JUNK</title><style>JUNK</style></head>"
    return f'<html>{head}<body><nav>JUNK</nav>{body}<script>JUNK</script><p hidden="">JUNK</p></body></html>'


def xml(paragraphs):
    speech = (
        "<sp><speaker>JUNK</speaker><p>{}<note>JUNK</note><choice>\n<sic>JUNK</sic>\n<corr>{}</corr></choice>"
        "<stage>JUNK</stage></p></sp>"
    )
    return (
        '<?xml version="1.0" encoding="UTF-8"?><TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader>JUNK'
        f"</teiHeader><text><front>JUNK</front><body>{_each(paragraphs, speech)}</body></text></TEI>"
    )


def epub(paragraphs, **extra):
    page = '<html xmlns="http://www.w3.org/1999/xhtml"><head><script/></head><body>{}</body></html>'
    package = (
        '<package><manifest><item id="a" href="a.xhtml"/><item id="z" href="z%201.xhtml"/>'
        '<item id="n" href="n.xhtml" properties="nav"/></manifest>'
        '<spine><itemref idref="n"/><itemref idref="z"/><itemref idref="a"/></spine></package>'
    )
    files = {
        "META-INF/container.xml": '<container><rootfile full-path="book/book.opf"/></container>',
        "book/book.opf": package,
        "book/a.xhtml": page.format(_each(paragraphs[1:], "<p>{}{}</p>")),
        "book/n.xhtml": page.format("JUNK"),
        "book/z 1.xhtml": page.format(_each(paragraphs[:1], "<p>{}{}</p>")),
    }
    return zipped(files | extra)


def docx(paragraphs):
    paragraph = (
        "<w:p><w:r><w:t>{}</w:t></w:r>\n<w:del><w:r><w:delText>JUNK</w:delText></w:r></w:del>"
        "<w:moveFrom><w:r><w:t>JUNK</w:t></w:r></w:moveFrom><w:r><w:instrText>JUNK</w:instrText></w:r>"
        "<w:r><w:rPr><w:vanish/></w:rPr><w:t>JUNK</w:t></w:r><w:r><w:commentReference/></w:r>"
        "<w:ins><w:r><w:t>{}</w:t></w:r></w:ins></w:p>"
    )
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    document = (
        f'<w:document xmlns:w="{namespace}"><w:body>{_each(paragraphs, paragraph)}</w:body></w:document>'
    )
    relation = (
        '<Relationships><Relationship Type="x/officeDocument" Target="/word/main.xml"/></Relationships>'
    )
    return zipped({"_rels/.rels": relation, "word/main.xml": document, "word/comments.xml": "<c>JUNK</c>"})


def odt(paragraphs):
    paragraph = (
        "<t:p><t:span>{}</t:span><o:annotation><t:p>JUNK</t:p></o:annotation>{}<t:note>JUNK</t:note></t:p>"
    )
    body = "<t:tracked-changes><t:p>JUNK</t:p></t:tracked-changes>" + _each(paragraphs, paragraph)
    body = body.replace(" the ", "<t:s/>the<t:tab/>")
    return zipped(
        {"content.xml": f'<o:c xmlns:o="o" xmlns:t="t"><o:body><o:text>{body}</o:text></o:body></o:c>'}
    )


def rtf(paragraphs):
    first, *rest = ("".join(c if c.isascii() else f"\\u{ord(c)}?" for c in p) for p in paragraphs)
    link = r'{\field{\*\fldinst{HYPERLINK "JUNK"}}{\fldrslt{\ul ' + first + "}}}"
    body = r"{\deleted JUNK}{\footnote JUNK}\par ".join([link, *rest])
    return r"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 JUNK;}}{\header JUNK}" + body + "}"


def pdf_of(pages):
    """Each page is a list of lines."""
    font = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"
    kids = " ".join(f"{3 + 2 * i} 0 R" for i in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for i, lines in enumerate(pages):
        stream = (
            "BT /F 10 Tf 14 TL 50 750 Td "
            + "".join(f"<{s.encode('cp1252').hex()}> Tj T* " for s in lines)
            + "ET"
        )
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]"
            f"/Resources<</Font<</F {font}>>>>/Contents {4 + 2 * i} 0 R>>",
            f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
        ]
    body = "".join(f"{n} 0 obj\n{content}\nendobj\n" for n, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF".encode()


def pdf(paragraphs):
    lines = textwrap.wrap(" ".join(paragraphs), 50, break_on_hyphens=False)
    lines = "\n".join(lines).replace("promised", "prom-\nised").split("\n")
    starts = range(0, len(lines), 5)
    return pdf_of([[f"JUNK, page {n}", *lines[i : i + 5], f"- {n} -"] for n, i in enumerate(starts, 1)])


def table(paragraphs, delimiter=";"):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(
        [["JUNK"], [], ["Note", "Text"], ["JUNK", txt(paragraphs)]]
    )
    return out.getvalue()


def jsonl(paragraphs):
    return json.dumps({"note": "JUNK", "text": txt(paragraphs)}) + "\n"


def eml(paragraphs, sender="ann@example.org"):
    message = EmailMessage()
    message["From"], message["Subject"] = f"JUNK <{sender}>", "JUNK"
    quote = "On 3 May 2020, JUNK <junk@example.org>\nwrote:\n> JUNK\n>> JUNK"
    message.set_content(txt([paragraphs[0], quote, *paragraphs[1:], "-- \nJUNK"]), cte="quoted-printable")
    message.add_attachment("JUNK", filename="junk.txt")
    return message.as_bytes()


def mbox(paragraphs, sender="ann@example.org"):
    return b"From JUNK Sun May  3 10:00:00 2020\n" + eml(paragraphs, sender) + b"\n"


def workbook(sheets):
    """Write an XLSX file by hand, from each sheet's rows."""
    main = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"

    def links(kind, targets):
        own = (
            f'<Relationship Id="r{i}" Type="{office}/{kind}" Target="{t}"/>' for i, t in enumerate(targets)
        )
        return f"<Relationships>{''.join(own)}</Relationships>"

    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t xml:space="preserve">{escape(value)}</t></is></c>'
        return f"<c><v>{value}</v></c>"

    names = "".join(f'<sheet name="{name}" sheetId="{i + 1}" r:id="r{i}"/>' for i, name in enumerate(sheets))
    parts = {
        "_rels/.rels": links("officeDocument", ["xl/workbook.xml"]),
        "xl/workbook.xml": f'<workbook {main} xmlns:r="{office}"><sheets>{names}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": links("worksheet", [f"worksheets/{i}.xml" for i in range(len(sheets))]),
    }
    for i, rows in enumerate(sheets.values()):
        data = "".join(
            row if isinstance(row, str) else f"<row>{''.join(map(cell, row))}</row>" for row in rows
        )
        parts[f"xl/worksheets/{i}.xml"] = f"<worksheet {main}><sheetData>{data}</sheetData></worksheet>"
    return zipped(parts)


def conllu(paragraphs):
    lines = ["# newdoc id = JUNK"]
    for paragraph in paragraphs:
        words = (f"{i}\t{word}\tJUNK\tX" + "\t_" * 6 for i, word in enumerate(paragraph.split(" "), 1))
        lines += ["# newpar", *words, "1.1\tJUNK" + "\t_" * 8, ""]
    return "\n".join(lines)


SAVERS = {
    "conllu": conllu,
    **{saver.__name__: saver for saver in (txt, md, html, xml, epub, docx, odt, rtf, pdf, jsonl, eml, mbox)},
    "msg": lambda paragraphs: outlook.msg_of({outlook.BODY: txt([*paragraphs, "> JUNK"])}),
    "json": lambda paragraphs: json.dumps([{"text": "\n\n".join(paragraphs), "note": "JUNK"}]),
    "xlsx": lambda paragraphs: workbook({"Sheet1": [["note", "text"], ["JUNK", "\n\n".join(paragraphs)]]}),
    "csv": table,
    "tsv": lambda paragraphs: table(paragraphs, "\t"),
    "zip": lambda paragraphs: zipped(
        {"folder/inner.docx": docx(paragraphs), "__MACOSX/._inner.docx": "JUNK"}
    ),
}
