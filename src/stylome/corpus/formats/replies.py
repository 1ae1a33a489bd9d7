"""The conventions by which an email marks words that its sender did not write for it."""

import re

QUOTES = "quoted replies"
SIGNATURE = "the signature"

_FROM = "From|Von|De|Da|Van|Od|От|Från|Fra"
_HEADER = (
    "Sent|Date|To|Subject|Gesendet|Datum|An|Betreff|Envoyé|À|Objet"
    "|Enviado(?: el)?|Para|Inviato|Verzonden|Aan|Отправлено|Кому"
)
_EARLIER_MESSAGE = re.compile(
    r"^[ \t]*-{2,40} ?(?:Original Message|Forwarded |Ursprüngliche Nachricht|Weitergeleitete "
    r"|Message d.origine|Mensaje original|Messaggio originale|Oorspronkelijk bericht|Исходное сообщение)"
    r"|^Begin forwarded message:"
    rf"|^(?:_{{10,100}}\n{{1,3}})?\*?(?:{_FROM}) ?:.*\n{{1,3}}\*?(?:{_HEADER}) ?:",
    re.IGNORECASE | re.MULTILINE,
)
_SIGNATURE = re.compile(r"^--[ \xa0]?$", re.MULTILINE)
_ADVERTISEMENT = re.compile(
    r"^(?:Sent from (?:my|Mail for|Yahoo|Outlook) ?[\w ]{0,30}|Get Outlook for .{0,80}"
    r"|Von meinem .{1,30} gesendet|Envoyé de mon .{1,30}|Enviado desde mi .{1,30})\s*\Z",
    re.MULTILINE,
)
_WROTE = re.compile(
    r"\b(?:wrote|writes|schrieb|écrit|escribió|scritto|schreef|escreveu|писал|написал|пишет)|@.*>|\d:\d\d"
)
_DATED = re.compile(r"(?:On|Am|Le|El|Il|Op|Em) .*\d")
_UNMARKED_QUOTE = re.compile(r"^On .{0,100}\d{4}.{0,150}\n?.{0,100}wrote:[ \t]*$", re.MULTILINE)


def own_words(text: str, *, unwrap: bool = False) -> tuple[str, list[str]]:
    """Return the sender's own text, and what was left out.

    With `unwrap`, a space at a line's end joins it to the next.
    """
    whole = re.sub(r"\r\n?", "\n", text)
    if unwrap:
        whole = re.sub(r"(?<!^--) \n(?![>\n])", "", whole, flags=re.MULTILINE)
    unquoted = _before(_UNMARKED_QUOTE, _without_quoted_lines(_before(_EARLIER_MESSAGE, whole)))
    own = _before(_ADVERTISEMENT, _before(_SIGNATURE, unquoted))
    return own, [
        what for what, was_cut in ((QUOTES, unquoted != whole), (SIGNATURE, own != unquoted)) if was_cut
    ]


def _before(pattern: re.Pattern[str], text: str) -> str:
    found = pattern.search(text)
    return text[: found.start()] if found else text


def _without_quoted_lines(text: str) -> str:
    kept: list[str] = []
    quoting = False
    for line in text.split("\n"):
        was_quoting, quoting = quoting, line.lstrip().startswith(">")
        if not quoting:
            kept.append(line)
        elif not was_quoting:
            _drop_introduction(kept)
    return "\n".join(kept)


def _drop_introduction(lines: list[str]) -> None:
    """Remove "On Monday, Ann <ann@example.org> wrote:", which may be wrapped, from the end."""
    while lines and not lines[-1].strip():
        lines.pop()
    if lines and lines[-1].rstrip().endswith(":") and _WROTE.search(lines[-1][-300:]):
        last = lines.pop()
        if lines and _DATED.match(lines[-1]) and not _DATED.match(last):
            lines.pop()
