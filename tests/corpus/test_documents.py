"""Single documents as editors, typesetters and word processors leave them. What must go says JUNK."""

import random
import textwrap
import unicodedata
from html import escape

import pytest
from corpus.saving import PARAGRAPHS, pdf_of, txt, write, zipped

import stylome
from stylome.corpus.garbling import is_garbled
from stylome.corpus.scan import load
from stylome.corpus.sources.files import File
from stylome.errors import InputError
from stylome.runtime.context import running
from stylome.text.characters import compose


@pytest.fixture
def reading(tmp_path):
    def read(suffix, content):
        path = write(tmp_path, {f"a.{suffix}": content}) / f"a.{suffix}"
        return File(path.name, str(path), 0, path.suffix).read()

    return read


@pytest.fixture
def read(reading):
    return lambda suffix, content: " ".join(reading(suffix, content).text.split())


def cases(*pairs):
    """Parametrise a test by `content` and `expected`. The pairs are numbered, since their text is long."""
    return pytest.mark.parametrize(("content", "expected"), pairs, ids=map(str, range(len(pairs))))


def tei(body):
    return f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body><p>{body}</p></body></text></TEI>'


BROKEN = [
    ("He ran home-\nward and was for-\ngiven. Homeward!", "He ran homeward and was forgiven. Homeward!"),
    ("Am Mor¬\ngen kehr⸗\nte er zu\xad\nrück.", "Am Morgen kehrte er zurück."),
    ("Пруд за-\r\n  мёрз очень ра\u2010 \r\nно.", "Пруд замёрз очень рано."),
    ("Он ушёл до-\n\n\fмой.", "Он ушёл домой."),
    ("A well-known, well-\nknown wo-\nman.", "A well-known, well-known woman."),
    ("An Anglo-\nSaxon CHAP-\nTER", "An Anglo-Saxon CHAPTER"),
    ("Der Ein-\nund Ausgang", "Der Ein- und Ausgang"),
    ("flaga biało-\n-czerwona", "flaga biało-czerwona"),
    ("his mother-in-\nlaw", "his mother-in-law"),
    ("The mill by the pond is a mill-\npond.", "The mill by the pond is a mill-pond."),
    ("wait--\nno -\nyes 1914-\n18", "wait-- no - yes 1914- 18"),
    ("But I-\n\nNever mind.", "But I- Never mind."),
    ("彼は-\n来た", "彼は- 来た"),
]


@cases(*BROKEN)
def test_words_broken_at_line_ends(read, content, expected):
    assert read("txt", content) == expected
    assert read("xml", tei(content.replace("\n", "<lb/>\n   "))) == expected


def test_wrapped_prose_keeps_its_real_hyphens(read):
    known = "a to-do, a tea-pot, a far-off "
    assert read("txt", known + known.replace("-", "-\n") + "thunder-\nclap") == known * 2 + "thunder-clap"


def test_a_long_text_is_changed_only_if_it_was_hyphenated(reading):
    filler = "They went homeward.\n" * 200
    assert reading("txt", filler + "a thunder-\nclap").text == filler + "a thunder-\nclap"
    assert reading("txt", filler + "home-\nward").text == filler + "homeward"


def test_a_typed_dash_at_a_line_end_joins_nothing(reading):
    note = f"Dear Tavi-\n{PARAGRAPHS[2].lower()}"
    assert reading("txt", note).text == note


@pytest.mark.parametrize("seed", range(10))
def test_any_hyphenation_of_a_text_is_undone(read, seed):
    rng, words = random.Random(seed), " ".join(PARAGRAPHS).split()
    sign = rng.choice("-¬⸗\xad")

    def broken(word):
        if "-" in word:
            return word.replace("-", "-\n")
        if word.isalpha() and len(word) > 4 and rng.random() < 0.3:
            cut = rng.randrange(2, len(word) - 1)
            return f"{word[:cut]}{sign}\n{word[cut:]}"
        return word

    typeset, expected = " ".join([*map(broken, words), *words]), " ".join(words * 2)
    assert read("txt", typeset) == expected
    assert (
        read("xml", tei(escape(typeset).replace("\n", rng.choice(["<lb/>", "\n<pb/>\n", "<cb/>"]))))
        == expected
    )


@cases(
    ("the\u200bpond\u200bfroze,\u200bearly", "the pond froze, early"),
    ("the\u200b pond fro\u2060ze\ufeff", "the pond froze"),
    ("the pond, the po\u200bnd, i\u200bc\u200be", "the pond, the pond, ice"),
    ("น้ำ\u200bแข็ง می\u200cروم", "น้ำแข็ง می\u200cروم"),
)
def test_zero_width_characters(read, content, expected):
    assert read("txt", content) == read("html", f"<p>{content}") == expected


def tagged(words, between="\n"):
    return between.join(f"<w>{w}</w>" if w.isalpha() else f"<pc>{w}</pc>" for w in words.split())


@cases(
    (tagged("He came , and ( then ) went ."), "He came, and (then) went."),
    (tagged("¿ Vino ? Sí .", ""), "¿Vino? Sí."),
    (tagged('Er rief : „ Halt “ , " ja " .', " "), 'Er rief: „Halt“, "ja".'),
    ('<w join="right">He</w>\n<w>\'s</w>\n<w>in</w>\n<w join="left">to</w>', "He's into"),
    ("<w>He</w>\n<c> </c>\n<w>do</w>\n<w>es</w>\n<pc>,</pc>\n<lb/>\n<w>too</w>", "He does, too"),
    ("<w>I</w> <w>do</w><w>n't</w> <w>go</w><pc>.</pc>", "I don't go."),
    ("<w>I </w><w>go</w><c>, </c><w>now</w>", "I go, now"),
    ("<w>Mor<lb/>gen</w>\n<w>\n <c>T</c>\n <hi>ag</hi>\n</w>", "Morgen Tag"),
    ('sun-\n<pb break="no"/>\n<lb break="no"/>shine 18<lb break="no"/>00 wo<pb/>rd', "sunshine 1800 word"),
    ("zu-<lb/>\n<pb/><fw>JUNK</fw><lb/>\nrück", "zurück"),
    ('Al<g ref="char:EOLhyphen">∣</g>bany', "Albany"),
    ("a <app><rdg>JUNK</rdg><rdgGrp><rdg>JUNK</rdg><lem>good</lem></rdgGrp></app> man", "a good man"),
    ("<app><note>JUNK</note><rdgGrp><rdg>one</rdg><rdg>JUNK</rdg></rdgGrp><wit>JUNK</wit></app>", "one"),
    ('one <app from="#a"><lem>JUNK</lem></app><listApp><app><lem>JUNK</lem></app></listApp>', "one"),
    ("<abbr><expan>fessus est</expan>JUNK</abbr> <expan>sum<abbr>JUNK</abbr></expan>", "fessus est sum"),
    ("<expan><abbr>co<am>JUNK</am></abbr>\n<ex>nsul</ex></expan> <abbr>Dr</abbr>", "consul Dr"),
    ('<abbr expan="one">JUNK</abbr> <sic>JUNK</sic><corr>two</corr> <sic>three</sic>', "one two three"),
    ("<cit><bibl>JUNK</bibl><quote>One.</quote><ref>JUNK</ref></cit> <ref>Two</ref><ref>1</ref>", "One. Two"),
    ('The mi<gap extent="1 letter"><desc>JUNK</desc></gap>ler <gap/>ame ho●e now', "The now"),
    ('to<gap unit="word"/>him 〈◊〉 <gap/> now', "to him now"),
    ("池は<gap/>凍った", "池は凍った"),
)
def test_tei(read, content, expected):
    assert read("xml", tei(content)) == expected


def run(text, properties=""):
    return f"<r><rPr>{properties}</rPr><t>{text}</t></r>"


def paragraph(content, properties=""):
    return f"<p><pPr>{properties}</pPr>{content}</p>"


def field(code, result):
    begin, separate, end = (f'<r><fldChar fldCharType="{m}"/></r>' for m in ("begin", "separate", "end"))
    return f"{begin}<r><instrText>{code}</instrText></r>{separate}{result}{end}"


def docx(body, chunks=None):
    styles = (
        '<style styleId="Verzeichnis1"><name val="toc 1"/></style>'
        '<style styleId="A"><rPr><vanish/></rPr></style><style styleId="B"><basedOn val="A"/></style>'
        '<style styleId="C"><basedOn val="C"/></style>'
    )
    links = {"styles.xml": "styles"} | dict.fromkeys(chunks or {}, "aFChunk")
    listing = "".join(f'<R Id="{name}" Type="x/{kind}" Target="{name}"/>' for name, kind in links.items())
    parts = {
        "document.xml": f"<document><body>{body}</body></document>",
        "styles.xml": f"<styles>{styles}</styles>",
        "_rels/document.xml.rels": f"<Rs>{listing}</Rs>",
        **(chunks or {}),
    }
    root = '<Rs><R Type="x/officeDocument" Target="word/document.xml"/></Rs>'
    return zipped({"_rels/.rels": root} | {f"word/{name}": part for name, part in parts.items()})


def either(choice, fallback):
    forms = f"<Choice>{choice}</Choice><Fallback>{fallback}</Fallback>"
    return f"<r><AlternateContent>{forms}</AlternateContent></r>"


BOX = f"<txbxContent>{paragraph(run('Thin ice!'))}</txbxContent>"
JUNK, ONE = run("JUNK"), paragraph(run("one"))


@cases(
    (paragraph(run("Hi ") + either('<symEx char="1F60A"/>', "<t>😊</t>")), "Hi 😊"),
    (paragraph(run("Hi ") + either("<drawing/>", "<t>😊</t>")), "Hi 😊"),
    (paragraph(run("Hi ") + '<r><sym font="Wingdings" char="F04A"/><symEx char="D800"/></r>'), "Hi ☺"),
    (f"{ONE}<sdt><sdtPr><showingPlcHdr/></sdtPr><sdtContent>{JUNK}</sdtContent></sdt>", "one"),
    (f"<sdt><sdtPr/><sdtContent>{ONE}</sdtContent></sdt>", "one"),
    (ONE + paragraph(run("T"), '<framePr dropCap="margin"/>') + paragraph(run("wo")), "one Two"),
    (paragraph(run("any"), "<rPr><del/></rPr>") + ONE + ONE, "anyone one"),
    (paragraph(run("The po") + either(BOX, BOX) + run("nd.")) + ONE, "The pond. Thin ice! one"),
    (paragraph(JUNK, '<pStyle val="Verzeichnis1"/>') + ONE, "one"),
    (paragraph(field(r" TOC \o", f"{JUNK}</p><p>{field('PAGEREF a', JUNK)}{JUNK}")) + ONE, "one"),
    (paragraph(field("HYPERLINK", run("one")) + f'<fldSimple instr="INDEX">{JUNK}</fldSimple>'), "one"),
    (paragraph(run("JUNK", '<rStyle val="B"/>') + run("one", '<rStyle val="C"/>')), "one"),
    (paragraph(JUNK + run("one", '<vanish val="0"/>'), '<pStyle val="B"/>'), "one"),
)
def test_word(read, content, expected):
    assert read("docx", docx(content)) == expected


def embedding(name, content):
    return docx(f'{ONE}<altChunk id="{name}"/>{ONE}', {name: content})


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("c.html", "<p>Zoë<script>JUNK</script>"),
        ("c.txt", "Zoë"),
        ("c.dat", r"{\rtf1 Zo\'eb}"),
        ("c.mht", "Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n<p>Zo=C3=AB"),
        ("c.docx", docx(paragraph(run("Zoë")))),
    ],
    ids=lambda value: value[:6] if isinstance(value, str) else "zip",
)
def test_word_s_embedded_chunks(read, name, content):
    assert read("docx", embedding(name, content)) == "one Zoë one"


def test_chunks_that_cannot_be_read_are_refused(read):
    with pytest.raises(InputError, match=r"cannot be read .word/c\.bin.*Open it in Word"):
        read("docx", embedding("c.bin", b"\0\1"))
    nested = docx(ONE)
    for _ in range(5):
        nested = embedding("c.docx", nested)
    with pytest.raises(InputError, match="more than 4 deep"):
        read("docx", nested)


@cases(
    ('<p>one <span style-name="Heir">JUNK</span></p><p style-name="Heir">two</p>', "one two"),
    ('<section display="none"><p>JUNK</p></section><p>one<placeholder>JUNK</placeholder></p>', "one"),
    ('<p><hidden-paragraph is-hidden="true"/>JUNK</p><p><hidden-paragraph/>one</p>', "one"),
    (
        '<tracked-changes><changed-region id="a"><deletion/></changed-region></tracked-changes><p>one '
        '<change-start change-id="a"/>JUNK</p><p><span>JUNK</span>JUNK<change-end change-id="a"/>two</p>',
        "one two",
    ),
    ("<p>o<frame><text-box><p>two</p></text-box></frame>ne</p>", "one two"),
)
def test_open_document(read, content, expected):
    secret = '<style family="text" name="Secret"><text-properties display="none"/></style>'
    heir = (
        '<automatic-styles><style family="text" name="Heir" parent-style-name="Secret"/></automatic-styles>'
    )
    parts = {
        "styles.xml": f"<d><styles>{secret}</styles></d>",
        "content.xml": f"<d>{heir}<body><text>{content}</text></body></d>",
    }
    assert read("odt", zipped(parts)) == expected


@cases(
    (r"one {\v JUNK \u233\'e9\emdash {\i JUNK}}two", "one two"),
    (r"one \v JUNK\v0 two \v JUNK\plain  three", "one two three"),
    (r"one {\deleted JUNK {\i JUNK} JUNK {\deleted0 two }}three", "one two three"),
    (r"{\stylesheet{\*\cs5\v A;}{\*\cs6\sbasedon5 B;}}one {\cs6 JUNK}{\cs7 two}", "one two"),
    (r"{\stylesheet{\s1\v A;}}\s1 JUNK\par\pard one", "one"),
    (r"{\field{\*\fldinst { TOC \\o}}{\fldrslt {\field{\*\fldinst X}{\fldrslt JUNK}}\par}}one", "one"),
    (r"o{\shp{\*\shpinst{\shptxt {\b two}\par}}{\shprslt JUNK\par}}ne\par three", "one two three"),
    (r"{\header{\shp{\*\shpinst{\shptxt JUNK}}}}one{\shp{\*\shpinst{\shptxt two}}}", "one two"),
    (r"\pard\dropcapli3\dropcapt1 {T\par}\pard he\par pond", "The pond"),
    (r"one {\pict\bin4 }\v }two\viewkind4  \\v", r"one two \v"),
)
def test_rtf(read, content, expected):
    assert read("rtf", r"{\rtf1\ansi " + content + "}") == expected


@pytest.mark.parametrize(
    ("label", "code_page", "text"),
    [
        ("iso-8859-1", "cp1252", "It’s “fine” – he said"),
        ("iso-8859-1", "utf-8", "It’s “fine” – he said"),
        ("iso-8859-9", "cp1254", "“Değil” – dedi"),
    ],
)
def test_a_page_is_decoded_as_browsers_decode_it(read, label, code_page, text):
    assert read("html", f"<meta charset={label}><p>{text}".encode(code_page)) == text


def test_windows_numbers_in_xhtml(read):
    assert read("xhtml", '<html xmlns="http://www.w3.org/1999/xhtml"><p>It&#146;s</p></html>') == "It’s"


def pdf(shown, meanings=None):
    """Make a page from the operand of TJ. `meanings` gives the text that the font claims for each glyph."""
    pairs = [f"<{ord(c):02x}> <{text.encode('utf-16-be').hex()}>" for c, text in (meanings or {}).items()]
    cmap = f"begincmap {len(pairs)} beginbfchar {' '.join(pairs)} endbfchar endcmap"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 900 800]/Contents 5 0 R/Resources<</Font<</F 4 0 R>>>>>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding/ToUnicode 6 0 R>>",
        *(
            f"<</Length {len(s)}>>\nstream\n{s}\nendstream"
            for s in (f"BT /F 9 Tf 9 700 Td [{shown}] TJ ET", cmap)
        ),
    ]
    body = "".join(f"{n} 0 obj\n{content}\nendobj\n" for n, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF".encode("cp1252")


@cases(
    (pdf("(L'´)600(etang tr`)600(es tˆ)600(ot)"), "L'étang très tôt"),
    (pdf("(Mu)600(¨ller, garc)600(¸on, ¨)600(Ubel)"), "Müller, garçon, Übel"),
    (pdf("(na¨)600(Ive ˆ)600(cas)", {"I": "ı", "\x88": "ˇ"}), "naïve čas"),
    (pdf("(don´t say `no')"), "don´t say `no'"),
    (pdf("(CBA DE)", {"A": "س", "B": "لا", "C": "م", "D": "م", "E": "ث"}), "ثم سلام"),
    (pdf("(CBA)", {"A": "س", "B": "\ufefc", "C": "م"}), "سلام"),
    (pdf("(CBA BD)", {"A": "ا", "B": "لم", "C": "ا", "D": "ع"}), "علم الما"),
)
def test_pdf_glyphs(read, content, expected):
    assert read("pdf", content) == expected


SENTENCE = "The pond froze early that year and the miller went home."


@pytest.mark.parametrize(
    "meaning",
    [
        lambda c: chr(ord(c) - 29),
        lambda c: c if c == " " else chr(ord(c) - 29),
        lambda c: chr(0xF000 + ord(c)),
        lambda c: chr(33 + list(dict.fromkeys(SENTENCE)).index(c)),
    ],
    ids=["shifted", "shifted but for spaces", "private", "in order of use"],
)
def test_a_pdf_whose_fonts_map_to_nonsense_is_refused(read, meaning):
    with pytest.raises(InputError, match=r"garbled.*OCR"):
        read("pdf", pdf(f"({SENTENCE})", {c: meaning(c) for c in SENTENCE}))


@pytest.mark.parametrize(
    "line",
    [
        "Strč prst skrz krk, řekl vlk a zmrzl, když šel přes most.",
        "池は早く凍った。水車小屋の主人は1900年に家へ帰ったので、誰も居なかった。",
        "SALES ROSE TO $1,200.50 (+12%) IN 2019, SEE www.example.org/a?b=1 AND TABLE 3.",
    ],
)
def test_an_unusual_line_is_no_nonsense(read, line):
    glyphs = {c: chr(65 + i) for i, c in enumerate(dict.fromkeys(line))}
    shown = "".join(glyphs[c] for c in line).encode().hex()
    assert read("pdf", pdf(f"<{shown}>", {glyph: c for c, glyph in glyphs.items()})) == line


def test_an_illegible_page_is_left_out_and_named(reading):
    found = reading(
        "pdf", pdf_of([textwrap.wrap(PARAGRAPHS[2], 50), ["7KH SRQG IUR]H WKDW DQG WKH ZHQW KRPH " * 2]])
    )
    assert (found.text.split(), found.cuts) == (PARAGRAPHS[2].split(), ("1 page without legible words",))


def test_a_lost_ligature_is_flagged(read):
    assert is_garbled(read("pdf", pdf("(the ofXce was full)", {"X": "\ue001"})))


RULE = "-" * 55


@cases(
    (
        f"池の話\n\n{RULE}\n《》：JUNK\n{RULE}\n［＃３字下げ］｜水車《すいしゃ》の池。\n\n底本：JUNK\nJUNK",
        "池の話 水車の池。",
    ),
    (
        "※［＃「木＋世」、第3水準1-85-56］と※［＃「口＋世」、U+546D、3-2］［＃「※［＃JUNK］」に傍点］",
        "枻と呭",
    ),
    ("凍《こお》った、いろ／＼", "凍った、いろ〳〵"),
    ("他读了《红楼梦》。", "他读了《红楼梦》。"),
)
def test_aozora(read, content, expected):
    assert read("txt", content) == expected


def book(*paragraphs):
    return txt([f"*** {e} OF THE PROJECT GUTENBERG EBOOK JUNK ***" for e in ("START", "END")]).replace(
        "\n\n", f"\n\n{txt(paragraphs)}\n"
    )


@cases(
    (book("E-text prepared by JUNK", "Note: Project Gutenberg also has\n  JUNK.", "One."), "One."),
    (book("Transcriber's Note:", "JUNK", "Note: one.", "[Illustration]", "Two."), "Note: one. Two."),
    (book("One[1] [sic].", "[Footnote 1: JUNK [JUNK]\n\nJUNK]", "[Sidenote: JUNK] Two."), "One [sic]. Two."),
    (
        book("Eins.", "[Abbildung: JUNK]", "Zwei und drei.", "Anmerkungen zur Transkription", "JUNK"),
        "Eins. Zwei und drei.",
    ),
    (book("One.", "End of Project Gutenberg's JUNK"), "One."),
    ("One. [Illustration: JUNK] Two.", "One. Two."),
    ("See [1] and [Footnote 2].", "See [1] and [Footnote 2]."),
)
def test_gutenberg(read, content, expected):
    for line_end in ("\n", "\r\n", "\r"):
        assert read("txt", content.replace("\n", line_end)) == expected


SOUND = [
    "Él está aquí, señor",
    "Zażółć gęślą jaźń",
    "Вечером на берегу",
    "Το βράδυ",
    "ثم سلام",
    "晚上在河边",
    "It’s so",
]


@pytest.mark.parametrize("code_page", ["cp1252", "latin-1"])
@pytest.mark.parametrize("text", SOUND)
def test_text_that_was_decoded_wrongly_is_garbled(text, code_page):
    assert is_garbled(text.encode().decode(code_page, "ignore"))
    assert not is_garbled(text)


def test_real_accents_beside_punctuation_are_not_garbled():
    assert not is_garbled("„Spaß“ «\xa0café\xa0» ”PÅ” “IRMÃ” été…” hääyöaie «Россия» √2")


def test_every_analysis_tells_of_garbled_text_and_inspect_only_once():
    corpus = stylome.Corpus({"sound": "Un café.", "bad": "Un cafÃ©."})
    with running(warnings=[], hashes={}) as analysis:
        load(corpus)
    (warning,) = analysis.warnings
    assert "garbled characters, as in 'cafÃ©': bad." in warning
    assert sum("garbled" in warning for warning in stylome.inspect(corpus).warnings) == 1


@pytest.mark.parametrize("seed", range(5))
def test_a_pile_of_marks_is_composed_as_unicode_says(seed):
    marks = "\u0301\u0323\u0308\u0327\u0344\u0f73\u093e\u05b0\u0345"
    text = "a" + "".join(random.Random(seed).choices(marks, k=300)) + " e\u0301"
    assert compose(text) == unicodedata.normalize("NFC", text)
