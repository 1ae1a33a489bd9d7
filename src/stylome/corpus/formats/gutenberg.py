"""Project Gutenberg's header, licence and notes, which would make all its books look alike."""

import re

# The boilerplate lies at the two ends, so the middle of a novel is never searched.
_HEAD = 40_000
_TAIL = 60_000
_START = re.compile(
    r"\*\*\*\s*START\s+OF\s+(?:THE|THIS)\s+(?:COPYRIGHTED\s+)?PROJECT\s+GUTENBERG[^*]{0,400}\*\*\*"
    r"|\*END\*?\s*THE\s+SMALL\s+PRINT.{0,100}\*END\*",
    re.IGNORECASE,
)
_END = re.compile(
    r"\*\*\*\s*END\s+OF\s+(?:THE|THIS)\s+(?:COPYRIGHTED\s+)?PROJECT\s+GUTENBERG"
    r"|(?<![^\r\n])[ \t*]{0,20}End\s+of\s+(?:th(?:e|is)\s+)?Project\s+Gutenberg"
    r"|(?<![^\r\n])[ \t*]{0,20}(?:START:\s+FULL\s+LICENSE|THE\s+FULL\s+PROJECT\s+GUTENBERG\S*\s+LICENSE)",
    re.IGNORECASE,
)
_PARAGRAPH = re.compile(r"\s*+(.{1,1500}?)(?:\n[ \t\r]*\n|\r\r)", re.DOTALL)
_CREDIT = re.compile(
    r"\A(?:(?:This\s+)?(?:e-?text|e-?book|file)\s+(?:was\s+)?)?(?:produced|prepared|transcribed|scanned)"
    r"\s+(?:by|from)\b|Project\s+Gutenberg|gutenberg\.(?:org|net)|pgdp\.net|Distributed\s+Proofread"
    r"|\ANote:.*(?:Internet\s+Archive|Google\s+Books|original\s+pages|https?://)",
    re.IGNORECASE | re.DOTALL,
)
_TRANSCRIBER = (
    r"(?:Transcriber(?:['’]?s|s['’])?\s+Notes?|Anmerkung(?:en)?\s+zur\s+Transkription"
    r"|Notes?\s+(?:de\s+transcription|du\s+transcripteur|sur\s+la\s+transcription)"
    r"|Not[ae]s?\s+d(?:el|[eo])\s+tra(?:nscri(?:ptor|tor|pción)|scrittore)"
    r"|Opmerkingen\s+van\s+de\s+bewerker)"
)
_OPENING_NOTE = re.compile(rf"[\s*_+|=-]*+{_TRANSCRIBER}", re.IGNORECASE)
_CLOSING_NOTE = re.compile(rf"(?<![^\r\n])[ \t*_|]{{0,40}}{_TRANSCRIBER}", re.IGNORECASE)
_LONGEST_CLOSING_NOTE = 5_000
_BRACKETED = r"(?:[^\[\]]|\[[^\[\]]{0,500}+\]){0,10000}+\]"
_PICTURE = re.compile(
    r"\[(?:Illustra(?:tion|tie|zione|ção)|Ilustra(?:ción|ção|cja)|Picture|Decoration|Frontispiece|Abbildung"
    rf"|Afbeelding|Kuva|Kuvitus)(?=[\]:.]| \d){_BRACKETED}",
    re.IGNORECASE,
)
_NOTE = re.compile(
    r"\[(?:(?:Footnote|Sidenote|Fu(?:ß|ss)note|Voetnoot|Not[ae](?= \w{1,4}:)|Blank Page|Pg)\b"
    rf"|{_TRANSCRIBER}){_BRACKETED}",
    re.IGNORECASE,
)
_NOTE_MARK = re.compile(r"\[(?:\d{1,4}|[A-Z](?=\](?!\w)))\]")


def cut_gutenberg(text: str) -> tuple[str, tuple[str, ...]]:
    """Return the book alone, and what was left out."""
    if len(text) < _HEAD and "[" not in text and not _mentions_gutenberg(text):
        return text, ()
    start, end, cuts = 0, len(text), []
    if _mentions_gutenberg(text[:_HEAD]) and (marker := _START.search(text, 0, _HEAD)):
        start = _after_credits(text, marker.end())
        cuts.append("Project Gutenberg's header")
    tail = max(start, end - _TAIL)
    if _mentions_gutenberg(text[tail:]) and (marker := _END.search(text, tail)):
        end = marker.start()
        cuts.append("Project Gutenberg's licence")
    # Many people cut off the header and the licence themselves. A caption still shows where a book is from.
    if not cuts and not ("[" in text and "[Illustration:" in text):
        return text, ()
    book, notes = _without_notes(text[start:end])
    return book, (*cuts, *notes)


def _mentions_gutenberg(text: str) -> bool:
    return "Gutenberg" in text or "GUTENBERG" in text


def _after_credits(text: str, start: int) -> int:
    """Pass the paragraphs in which the producers speak of themselves and of their files."""
    under_heading = False
    while paragraph := _PARAGRAPH.match(text, start, _HEAD):
        note = _OPENING_NOTE.match(paragraph[1])
        if not (note or under_heading or _CREDIT.search(paragraph[1])) or _END.match(paragraph[1]):
            break
        under_heading = note is not None and not any(map(str.isalpha, paragraph[1][note.end() :]))
        start = paragraph.end()
    return start


def _without_notes(book: str) -> tuple[str, list[str]]:
    book, pictures = _PICTURE.subn("", book)
    book, notes = _NOTE.subn("", book)
    if notes:
        book = _NOTE_MARK.sub("", book)
    # In a short book, a note under the title is near the end too.
    if closing := _CLOSING_NOTE.search(book, max(len(book) // 4, len(book) - _LONGEST_CLOSING_NOTE)):
        book = book[: closing.start()]
    return book, ["captions"] * bool(pictures) + ["notes"] * bool(notes or closing)
