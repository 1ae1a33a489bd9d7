"""Files of mail: their parts, charsets and senders, and mailboxes."""

import gzip
from email.message import EmailMessage

import pytest
from corpus import outlook

from stylome.corpus import limits
from stylome.corpus.formats import eml, mbox, msg
from stylome.errors import InputError

OWN = "The ladder is in the shed."
HEAD = "From: nora@example.org\nSubject: Re: ladder\n"
ARCHIVE = b"""From ann at example.org  Sat Mar  9 20:10:00 2024
From: ann at example.org (Ann Lee)
Date: Sat, 9 Mar 2024 20:10:00 +0100
Subject: [Pond] =?utf-8?q?=C3=A9chelle?=

Where is it?

From what I hear
Note: it is lost.
-------------- next part --------------
An HTML attachment was scrubbed...

From bo at example.org  Sat Mar  9 21:10:00 2024
From: bo at example.org (Bo)
Date: some day

> Where is it?
"""


def read(data, encoding=None, module=eml):
    (part,) = module.split(data.encode() if isinstance(data, str) else data, encoding)
    return part


def words(data, **options):
    return " ".join(read(data, **options).content.text.split())


@pytest.mark.parametrize(
    "rest",
    [
        "<p><b>From:</b> Tavi\n[mailto:tavi@example.org]<br>\n<b>Sent:</b> Saturday<p>Well?",
        "<hr><div id=divRplyFwdMsg>Tavi</div><div>Well?</div>",
        "<table><tr><th>Subject:<td>x<tr><th>Date:<td>Today<tr><th>From:<td>tavi@example.org</table>Well?",
        "<div>On 9 Mar 2024,\nat\n20:10,\nTavi\nBrandt\nwrote:</div><blockquote type=cite>Well?</blockquote>",
        "<div class=gmail_quote><div class=gmail_attr>Tavi</div><div>Well?</div></div>",
        "<div class=yahoo_quoted>Well?</div>",
        "<pre>\n&gt; Well?\n&gt; And?\n</pre>",
    ],
)
def test_quotations_in_html_are_cut(rest):
    assert words(f"{HEAD}Content-Type: text/html\n\n<p>{OWN}</p>{rest}") == OWN


def test_answers_and_indented_words_in_gmails_html_stay():
    page = (
        "<div class=gmail_quote><div class=gmail_attr>On Sat, Mar 9, 2024 at 8:10 PM Tavi wrote:<br></div>"
        "<blockquote class=gmail_quote>Well?</blockquote><div>One.</div></div>"
        '<blockquote style="margin:0 0 0 40px;border:none;padding:0px">Two.</blockquote>'
    )
    assert words(f"{HEAD}Content-Type: text/html\n\n{page}") == "One. Two."


def test_every_inline_part_is_read_and_no_other():
    message = EmailMessage()
    message["From"] = "nora@example.org"
    message.set_content("First half.")
    message.add_alternative("<p>First half.", subtype="html")
    message.add_attachment(b"\0", "image", "png", disposition="inline")
    message.add_attachment("<p>Second half.", subtype="html", disposition="inline")
    message.add_attachment("Another's notes.", filename="notes.txt", disposition="inline")
    forwarded = EmailMessage()
    forwarded.set_content("Another's message.")
    message.add_attachment(forwarded, disposition="inline")
    assert words(message.as_bytes()) == "First half. Second half."
    assert read(message.as_bytes()).content.cuts == ("attachments", "quoted replies")


def test_html_is_read_where_the_plain_alternative_is_empty():
    message = EmailMessage()
    message.set_content("")
    message.add_alternative(f"<p>{OWN}", subtype="html")
    assert words(message.as_bytes()) == OWN


@pytest.mark.parametrize(
    ("charset", "codec", "text"),
    [
        ("windows-874", "cp874", "บันไดอยู่ในโรงเก็บของ"),
        ("iso-8859-8-i", "iso8859-8", "הסולם במחסן"),
        ("ks_c_5601-1987", "cp949", "사다리는 헛간에 똠"),
        ("GB2312", "gb18030", "梯子在棚裡𠀀"),
        ("x-sjis", "cp932", "はしご①"),
        ("iso-2022-jp", "iso2022_jp", "はしご"),
        ("iso-2022-kr", "iso2022_kr", "사다리"),
        ("utf-7", "utf-7", "café"),
        ("iso-8859-1", "cp1252", "I’m at the café."),
        ("iso-8859-1", "utf-8", "I’m at the “café”."),
        ("x-unknown", "utf-8", "café"),
        ("default_charset", "ascii", OWN),
    ],
)
def test_charsets_as_mail_programs_name_them(charset, codec, text):
    assert (
        words(f"{HEAD}Content-Type: text/plain; charset={charset}\n\n".encode() + text.encode(codec)) == text
    )


def test_text_that_was_decoded_wrongly_on_its_way_is_mended():
    assert words(f"{HEAD}\nIâ€™m at the cafÃ©.") == "I’m at the café."


def test_a_given_encoding_overrules_the_charset():
    data = f"{HEAD}Content-Type: text/plain; charset=latin1\n\nда".encode("cp1251")
    assert words(data, encoding="cp1251") == "да"


def test_a_message_saved_as_utf16_or_by_apple_mail():
    message = f"{HEAD}\n{OWN} Café.\n"
    assert words(message.encode("utf-16")) == f"{OWN} Café."
    assert words(f"{len(message.encode())}   \n{message}<plist>Notes</plist>") == f"{OWN} Café."


@pytest.mark.parametrize(
    ("header", "sender"),
    [
        ("From: Lee, Ann <Ann@Example.org>", "ann@example.org"),
        ('From: "bo@example.org" <ann@example.org>', "ann@example.org"),
        ("From: ann en example.org (Ann)", "ann@example.org"),
        ("From: Zoë Lee", "Zoë Lee"),
        ("From: Ann via Pond <pond@example.org>\nReply-To: ann@example.org", "ann@example.org"),
        ("From: pond at example.org (Ann Lee via Pond)", "Ann Lee"),
    ],
)
def test_the_sender(header, sender):
    assert read(f"{header}\n\n{OWN}").fields["sender"] == sender


@pytest.mark.parametrize(
    "data", [ARCHIVE, gzip.compress(ARCHIVE, mtime=0), ARCHIVE.replace(b"\n", b"\r\n")], ids=len
)
def test_a_lists_archive(data):
    first, second = mbox.split(data, None)
    assert mbox.recognises(data[:4096])
    assert first.content.text == "Where is it?\n\nFrom what I hear\nNote: it is lost."
    assert first.fields == {
        "sender": "ann@example.org",
        "author": "ann@example.org",
        "date": "2024-03-09T20:10:00+01:00",
        "subject": "[Pond] échelle",
    }
    assert (second.content.text, second.fields["date"]) == ("", "some day")


def test_the_only_sender_of_a_mailbox_is_the_author():
    assert (
        read(f"From - Sat Mar  9 20:10:00 2024\n{HEAD}\n{OWN}", module=mbox).fields["author"]
        == "nora@example.org"
    )


def test_a_message_of_a_maildir_is_recognised():
    data = f"Return-Path: <nora@example.org>\n{HEAD}\n{OWN}".encode()
    assert mbox.recognises(data)
    assert words(data, module=mbox) == OWN


@pytest.mark.parametrize(
    "head",
    [b"", b"From 10:30 on\nNote: rain", b"From: Ann\nTo: Bo\n\nA memo.", b"\x1f\x8bno", gzip.compress(b"x")],
    ids=len,
)
def test_other_files_are_not_taken_for_mail(head):
    assert not mbox.recognises(head)


def test_a_packed_mailbox_is_refused_if_damaged_or_too_large(monkeypatch):
    with pytest.raises(InputError, match="damaged"):
        list(mbox.split(gzip.compress(ARCHIVE)[:-20], None))
    monkeypatch.setattr(limits, "COLLECTION_BYTES", 100)
    with pytest.raises(InputError, match="unpacks to more"):
        list(mbox.split(gzip.compress(ARCHIVE), None))


@pytest.mark.parametrize(
    ("rest", "reason"),
    [
        ("\n> Well?", "no words of its sender's own"),
        ("Content-Type: image/png\n\nAAAA", "attachments but no message"),
        ("\n", "no message"),
        ("\n-----BEGIN PGP MESSAGE-----\nAAAA", "encrypted"),
        ("Content-Type: multipart/mixed; boundary=B\n\nNo parts.", "damaged"),
    ],
)
def test_a_single_message_without_words_is_refused(rest, reason):
    assert reason in str(read(HEAD + rest).content)


@pytest.mark.parametrize(
    "properties",
    [
        {outlook.HEADER: "From: Nora <nora@example.org>\r\n", outlook.BODY: f"{OWN}\r\n\r\n> Well?\0"},
        {outlook.SENDER: "Nora@example.org", outlook.HTML: f"<p>{OWN}<blockquote>Well?".encode()},
    ],
)
def test_outlooks_own_format(properties):
    part = read(outlook.msg_of({outlook.SUBJECT: "échelle", **properties}), module=msg)
    assert part.content.text.strip() == OWN
    assert part.fields == {"sender": "nora@example.org", "date": "", "subject": "échelle"}


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"words", "damaged"),
        (outlook.msg_of({outlook.BODY: OWN})[:600], "damaged"),
        (outlook.msg_of({outlook.RTF: b"LZFu"}), "compressed RTF"),
    ],
    ids=["text", "cut", "rtf"],
)
def test_an_outlook_message_that_cannot_be_read(data, reason):
    with pytest.raises(InputError, match=reason):
        read(data, module=msg)
