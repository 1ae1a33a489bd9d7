"""WhatsApp's text export, and others that begin each message with a date, a time and a name.

The stamp is known by its shape, since every locale writes it differently.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from stylome.corpus.formats.chats.messages import Message, entries, unquoted
from stylome.corpus.formats.chats.whatsapp_notices import ATTACHED, NOTICE

_LEFT_TO_RIGHT, _RIGHT_TO_LEFT = _MARKS = "\u200e\u200f"
_EMBEDDINGS = re.compile("[\u061c\u202a-\u202e\u2066-\u2069]")
_UNMARKED = str.maketrans("", "", _MARKS)

_GAP = rf"[{_MARKS}]?[./\-年月년월][ {_MARKS}]?"
_MONTH = r"[^\W\d_]{3,9}\.?"
_DATE = rf"\d{{1,4}}{_GAP}\d{{1,2}}{_GAP}\d{{1,4}}|(?:\d\d?\.? {_MONTH}|{_MONTH} \d\d?)(?:,? \d{{4}})?"
_CLOCK = r"\d\d?(?:[:.]|\sh\s)\d\d(?:[:.]\d\d)?"
_WORDS = r"[^\d\n\t\[\]<>:]{0,20}?"  # such as "klo", "p. m." and "下午"
_STAMP = rf"(?P<date>{_DATE})(?P<time>[^\d\n]{_WORDS}{_CLOCK}{_WORDS})"
_TIME_FIRST = rf"(?P<time>{_WORDS}{_CLOCK}{_WORDS})[,،]? (?P<date>{_DATE})"
_LAYOUTS = [
    re.compile(rf"^(?P<mark>[{_MARKS}]*){layout}", re.MULTILINE)
    for layout in (
        rf"\[[{_MARKS}]?{_STAMP}\]\s?",  # iOS
        rf"{_STAMP}\s[-–]\s",  # Android
        rf"\[{_TIME_FIRST}\] ",  # iOS in some locales, and what is copied from the screen
        rf"(?P<date>{_DATE}),? (?P<time>{_CLOCK}(?: [AaPp][Mm])?): ",  # iOS until 2018
        rf"{_TIME_FIRST}\s[-–]\s",  # Android in some locales
        rf"\[(?P<date>\d\d?[./]\d\d?\.?),? (?P<time>{_CLOCK}{_WORDS})\] ",  # copied from Android's screen
    )
]
_IOS = _LAYOUTS[0], _LAYOUTS[2], _LAYOUTS[3]
_IN_FIGURES = rf"(?=[^\n]{{0,30}}?\d{_GAP}\d{{1,2}}{_GAP}\d)"
_PASTED = re.compile(rf"^{_IN_FIGURES}{_STAMP}\s[-–]\s[^\n:]{{1,60}}: .*", re.MULTILINE | re.DOTALL)
# A notice such as `Ann changed the subject to "Plans: May"` has a colon too, but in an open quotation.
_QUOTES = '"“”„«»「」'
_NAME_PART = rf"[^\n:：{_QUOTES} ]+|[{_QUOTES}][^\n:：{_QUOTES}]{{1,30}}[{_QUOTES}]"
_SENDER = re.compile(rf"[~\s]*+(?!<)((?:(?:{_NAME_PART}) *){{1,9}}+)(?:：|:(?=\s|\Z)) ?")
_BOT = "Meta AI"
_FIRST_LINES, _FEWEST_SPOKEN = 3, 1 / 4

_IOS_FILE = re.compile(r"<[^<>:\n]{1,30}: ?([^<>\n]+)>")
_ANDROID_FILE = re.compile(r"([^\n]{1,255}\.\w{2,5}) [(<]([^()<>\n]{2,40})[)>] *(?:\n|\Z)")
_FILE_NAME = re.compile(r"[^\n]{1,255}(?:\.[a-z]\w{1,4}| •)\s*")
# "<Media omitted>" or "<This message was edited>", in any language. People type "<grin>" and "<3".
_PLACEHOLDER = re.compile(r"<(?![a-z]+>)[^\W\d_][^<>\d\n]{2,60}>(?=\s*\Z)|\A<[^\W\d_][^<>\d\n]{2,60}>\n")
_LOCATION = re.compile(r"[^\n:]{1,30}: https?://maps\.google\.com/\S+\s*")
_SIGNAL_EXTRAS = re.compile(
    r"^\(- .+ -\)|^\(\( .+ \)\)|!?\[([^\[\]\n]{1,255})\]\((?:\./media|\.\./exported_stickers)/\S{1,800}\)",
    re.MULTILINE,
)
_MAY_BE_MARKED_UP = re.compile(f"[<>(:`{_MARKS}]")
"""Each of the patterns above needs one of these, and most messages have none."""


def recognises(head: str) -> bool:
    return _layout_of(head) is not None


def _layout_of(text: str) -> tuple[re.Pattern[str], re.Pattern[str]] | None:
    """Return the layout of the first stamp, and the pattern for all of this chat's stamps."""
    lines = islice(filter(str.strip, _EMBEDDINGS.sub("", text[:2_000]).split("\n")), _FIRST_LINES)
    stamped = ((layout, line, layout.match(line)) for line in lines for layout in _LAYOUTS)
    for layout, line, stamp in stamped:
        if stamp and not line.startswith(("<", "*"), stamp.end()):  # as IRC's lines do
            # If the dates are in figures, then "3 May 10:00 - Ann: the budget" is a line that someone typed.
            in_figures = re.match(_IN_FIGURES, stamp["date"])
            return layout, re.compile(f"^{_IN_FIGURES * bool(in_figures)}{layout.pattern}", re.MULTILINE)
    return None


def from_text(text: str) -> Iterator[Message]:
    """Yield the messages, or none if too few entries have a sender, as in a diary."""
    found, text = _layout_of(text), _EMBEDDINGS.sub("", text)
    if found is None:
        return
    layout, stamps = found
    # iOS begins all that it writes itself with the mark of its own language's direction.
    marks = _MARKS if _RIGHT_TO_LEFT in text.partition("\n")[0] else _LEFT_TO_RIGHT
    own = re.compile(f"[{marks}]") if layout in _IOS else None
    messages = [_message(stamp, entry.rstrip(), own) for stamp, entry in entries(stamps, text)]
    if _is_talk(messages):
        yield from messages


def _is_talk(messages: list[Message]) -> bool:
    """Tell a chat from a diary, in which a colon may follow any few words, but seldom the same ones."""
    counts = Counter(message.sender for message in messages)
    notices = counts.pop("", 0)
    if notices <= min(_FIRST_LINES, counts.total()):
        return True
    return sum(count for count in counts.values() if count > 1) >= _FEWEST_SPOKEN * len(messages)


def _message(stamp: re.Match[str], entry: str, own_mark: re.Pattern[str] | None) -> Message:
    sender = _SENDER.match(entry)
    if sender is None:
        return Message()
    body = entry[sender.end() :]
    date, time = _unmarked(stamp["date"]).strip(" ,.،"), _unmarked(stamp["time"]).strip(" ,.،")
    name = _unmarked(sender[1]).strip("~ \xa0\u202f")
    typed, files = _cleaned(body, stamp, own_mark) if _MAY_BE_MARKED_UP.search(body) else (body, ())
    return Message(name, "" if name == _BOT or NOTICE.match(typed) else typed, (date, time), "", "", files)


def _unmarked(text: str) -> str:
    return text if text.isascii() else text.translate(_UNMARKED)


def _cleaned(
    body: str, stamp: re.Match[str], own_mark: re.Pattern[str] | None
) -> tuple[str, tuple[str, ...]]:
    """Return what the sender typed, and the names of the files that came with it."""
    files = [*_IOS_FILE.findall(body), *filter(None, _SIGNAL_EXTRAS.findall(body))]
    if own_mark and (mark := own_mark.search(body)) and (stamp["mark"] or not mark.start()):
        body = "" if _FILE_NAME.fullmatch(body, 0, mark.start()) else body[: mark.start()]
    body, attached = _without_file(_unmarked(body))
    return _typed(body), (*files, *attached)


def _without_file(body: str) -> tuple[str, list[str]]:
    """Return the caption of "plans.pdf (file attached)", and the file's name."""
    if found := _ANDROID_FILE.match(body):
        name, caption = found[1], body[found.end() :]
        repeated = caption in (name, name.rpartition(".")[0])
        if repeated or "-WA" in name or found[2].lower() in ATTACHED:
            return "" if repeated else caption, [name]
    return body, []


def _typed(body: str) -> str:
    if NOTICE.match(body) or _LOCATION.fullmatch(body) or _IOS_FILE.fullmatch(body):
        return ""
    return unquoted(_PLACEHOLDER.sub("", _SIGNAL_EXTRAS.sub("", _PASTED.sub("", body))))
