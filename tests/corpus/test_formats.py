import json
import pickle

import pytest
from corpus.saving import PARAGRAPHS, SAVERS, mbox, pdf_of, read_one, write

import stylome
from stylome.corpus.sources import rows as rows

TEI = "<TEI><text><body>{}</body></text></TEI>"
MAIL = "From: Ann <ann@example.org>\n\n"
HTML_MAIL = "From: ann@example.org\nContent-Type: text/html\n\n"


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.html", "<p>one<p>two<br>three<table><tr><td>four<td>five", "one two three four five"),
        ("a.html", "<header>Site</header><main>one</main><div>Links</div>", "one"),
        ("a.html", "<html><body>one</body></html><p>two", "one two"),
        ("a.html", "<font>a " * 600, " ".join("a" * 600)),
        ("a.html", "<ruby>漢<rt>かん</rt></ruby>字", "漢字"),
        ("a.md", "# One\n\n    two, indented\n\n- three\n- _four_", "One two, indented three four"),
        ("a.md", "---\n\nOne\n\n---\n\ntwo", "One two"),
        ("a.xml", TEI.format('<p>sun-\n<lb break="no"/>\n shine<lb/>again</p>'), "sunshine again"),
        (
            "a.xml",
            TEI.format("<l>one</l><l>two <app><rdg>3</rdg><lem>three</lem></app></l>"),
            "one two three",
        ),
        ("a.xml", '<!DOCTYPE TEI [<!ENTITY me "I">]>' + TEI.format("&me;&mdash;&amp;lt;"), "I—&lt;"),
        ("a.rtf", r"{\rtf1\ansi\ansicpg1251 \'e4\'e0 a\cell b\cell\row \u-10179?\u-8704?}", "да a b 😀"),
        ("a.rtf", r"{\rtf1 one \deleted gone\deleted0 two \\cell}", r"one two \cell"),
        ("a.tsv", 'id\ttext\n1\t"Yes," she said', '"Yes," she said'),
        ("a.jsonl", '{"Text": "one\u2028two"}', "one two"),
        ("a.eml", MAIL + "Yes.\n\n-----Original Message-----\nFrom: Bo\n\nWell?", "Yes."),
        ("a.eml", MAIL + "Ja.\n\nVon: Bo\nGesendet: Montag\n\nNun?", "Ja."),
        ("a.eml", MAIL + "Yes.\n\nSent from my iPhone\n\n> Well?", "Yes."),
        ("a.eml", MAIL + "You said this:\n> Well?\nFrom here, yes.", "You said this: From here, yes."),
        ("a.eml", HTML_MAIL + "<p>Yes.<p>Bo wrote:<blockquote>Well?</blockquote><p id=Signature>Ann", "Yes."),
    ],
    ids=lambda value: value[:20],
)
def test_running_text(tmp_path, name, content, expected):
    assert " ".join(read_one(tmp_path, name, content).text.split()) == expected


def test_pdf_keeps_the_hyphen_of_a_compound_and_joins_across_pages(tmp_path):
    pages = [
        ["A well-known man and a well-", "known wo-", "man met in the gar-", "1"],
        ["den of an inn.", "2"],
    ]
    text = read_one(tmp_path, "a.pdf", pdf_of(pages)).text
    assert " ".join(text.split()) == "A well-known man and a well-known woman met in the garden of an inn."


def test_pdf_keeps_a_refrain(tmp_path):
    pages = [[f"{word} one", "Nevermore", f"{word} two", f"{word} three", "Nevermore"] for word in "ABC"]
    pages = [[f"{lines[0]} first", *lines] for lines in pages]
    assert read_one(tmp_path, "a.pdf", pdf_of(pages)).text.count("Nevermore") == 6


@pytest.mark.parametrize(
    ("suffix", "cuts"),
    [
        ("txt", set()),
        ("docx", {"deleted text", "hidden text", "comments"}),
        ("pdf", {"running heads and page numbers", "hyphens at line ends"}),
        ("eml", {"quoted replies", "the signature", "attachments"}),
    ],
)
def test_cuts_are_told(tmp_path, suffix, cuts):
    assert set(read_one(tmp_path, f"a.{suffix}", SAVERS[suffix](PARAGRAPHS)).cuts) == cuts


@pytest.mark.parametrize("suffix", SAVERS)
def test_a_source_can_be_sent_to_another_process(tmp_path, suffix):
    (document,) = stylome.read_corpus(write(tmp_path, {f"a.{suffix}": SAVERS[suffix](PARAGRAPHS)}))
    assert pickle.loads(pickle.dumps(document.source)).read() == document.source.read()


def test_a_mailbox_is_by_its_senders_and_not_its_folder(tmp_path):
    box = mbox(["From me."], "ann@example.org") + mbox(["Mine."], "Bo@example.org")
    corpus = stylome.read_corpus(write(tmp_path, {"Smith/inbox.mbox": box}))
    assert [(d.name, d.author, d.text.strip()) for d in corpus] == [
        ("inbox 1", "ann@example.org", "From me."),
        ("inbox 2", "bo@example.org", "Mine."),
    ]


def test_a_large_json_lines_file_reads_the_same_from_disk(tmp_path, monkeypatch):
    records = [{"id": 7, "author": "Zoë", "text": "één"}, {"text": "two", "year": 1900}]
    write(
        tmp_path, {"a.jsonl": "\ufeff" + "\r\n\r\n".join(json.dumps(r, ensure_ascii=False) for r in records)}
    )

    def seen():
        return [(d.name, d.author, d.source.label, d.text) for d in stylome.read_corpus(tmp_path)]

    held = seen()
    monkeypatch.setattr(rows, "_AT_ONCE_BYTES", 0)
    assert seen() == held
    monkeypatch.setattr(rows, "_IN_MEMORY_BYTES", 0)
    assert isinstance(stylome.read_corpus(tmp_path).documents[0].source, rows.Line)
    assert seen() == held
    assert [(name, author, text) for name, author, _, text in held] == [
        ("7", "Zoë", "één"),
        ("a 2", None, "two"),
    ]


def test_rows_with_changing_columns_keep_their_own_labels_and_numbers(tmp_path):
    lines = [
        '{"text": "a", "author": "Ann"}',
        '{"Text": "b", "year": 1900}',
        '{"text": " "}',
        '{"text": "c"}',
    ]
    write(tmp_path, {"t.jsonl": "\n".join(lines)})
    corpus = stylome.read_corpus(tmp_path)
    assert [(d.name, d.author, d.metadata, d.text) for d in corpus] == [
        ("t 1", "Ann", {}, "a"),
        ("t 2", None, {"year": "1900"}, "b"),
        ("t 4", None, {}, "c"),
    ]
    assert corpus.empty_rows == 1
