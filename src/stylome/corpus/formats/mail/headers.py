"""The header of an earlier message, as Outlook, Lotus Notes and others copy it into a reply."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from stylome.corpus.formats.mail import vocabulary
from stylome.corpus.formats.mail.signs import ADDRESS, NAMED_ADDRESS, RULE, ends_sentence, has_date, is_stamp

_KINDS = ("FROM", "SENT", "DATE", "TO", "SUBJECT")
_LABELS = "|".join(f"(?P<{kind}>{getattr(vocabulary, kind)})" for kind in _KINDS)
_KNOWN = re.compile(_LABELS, re.IGNORECASE)
_FIELD = re.compile(r"([^\s\d:<>@,!?\"-][^\d:<>@,!?\"]{0,29}):(?!//)\s*(.*)")
# Lotus Notes sets its labels in a second column, and some of its versions give them no colon.
_IN_COLUMN = re.compile(r"(?:^|\s\s|\t)(To|cc|Subject|An|Kopie|Thema)(?::|$|\s\s|\t)")
_RUN_IN = re.compile(rf"(?:{_LABELS}) ?:", re.IGNORECASE)
_REPLY_PREFIXES = re.compile(r"^(?:\w{1,6} ?: ?|\[[^\]]*\] ?)+")
_TITLED_RULE = re.compile(r"[-_=‐–—]{3}.{0,80}[-_=‐–—]{3}")
_MOST_FIELDS = 8
_MOST_WRAPPED = 40
_MOST_BLANK = 3


class _Field(NamedTuple):
    kind: str
    """One of `_KINDS`, or "" if the label is unknown."""
    value: str
    end: int
    """The number of the line after the one with the label."""


def header_at(lines: Sequence[str], at: int, subject: str) -> range | None:
    """Return the lines of a copied header whose first label is on line `at`, if there is one.

    `subject` is that of the reply.
    """
    if _field(lines[at], at) is None:
        return None
    fields = _fields(lines, at)
    above = _filled_lines_above(lines, at)
    kinds = {field.kind for field in fields}
    if (start := _lotus_start(lines, above, fields)) is not None:
        return range(start, fields[-1].end)
    if _begins_later(lines, fields):
        return None
    ruled = bool(above) and is_rule(lines[above[0]])
    if (
        _is_run_in(fields[0])
        or (fields[0].kind and _has_known_labels(fields, kinds, opens_message=not above))
        or _has_shape(fields, subject, ruled=ruled)
    ):
        return range(at, fields[-1].end)
    return None


def is_rule(line: str) -> bool:
    """Tell whether a line is a rule, with or without a title in it."""
    return bool(RULE.fullmatch(line) or _TITLED_RULE.fullmatch(line))


def _field(line: str, at: int) -> _Field | None:
    found = _FIELD.match(line)
    if found and (known := _KNOWN.fullmatch(found[1].strip())):
        return _Field(known.lastgroup or "", found[2], at + 1)
    if column := _IN_COLUMN.search(line):
        return _Field("SUBJECT" if column[1] in ("Subject", "Thema") else "TO", line, at + 1)
    return _Field("", found[2], at + 1) if found and len(found[1].split()) <= 4 else None


def _fields(lines: Sequence[str], at: int) -> list[_Field]:
    """Return a run of fields. Their values may be wrapped, and empty lines may part them."""
    fields: list[_Field] = []
    wrapped: list[str] = []
    blank = 0
    for number in range(at, min(len(lines), at + _MOST_WRAPPED)):
        line = lines[number]
        if not line:
            blank += 1
        elif field := _field(line, number):
            if _starts_anew(lines, fields, field):
                break
            if wrapped:
                fields[-1] = fields[-1]._replace(value=" ".join([fields[-1].value, *wrapped]).strip())
            fields.append(field)
            wrapped, blank = [], 0
        elif _continues(fields[-1], line, len(wrapped), blank):
            wrapped.append(line)
            blank = 0
        else:
            break
        if blank > _MOST_BLANK or len(fields) == _MOST_FIELDS:
            break
    return fields


def _starts_anew(lines: Sequence[str], fields: Sequence[_Field], field: _Field) -> bool:
    """Tell whether a field begins another run: it is a second From, or follows a gap below close lines."""
    if field.kind == "FROM" and any(earlier.kind == "FROM" for earlier in fields):
        return True
    is_close = len(fields) > 2 and fields[-1].end - fields[0].end == len(fields) - 1
    return is_close and not lines[field.end - 2] and fields[-1].kind != "TO"


def _continues(field: _Field, line: str, wrapped: int, blank: int) -> bool:
    """Tell whether a line may be more of a field's value."""
    if line.startswith(">") or is_rule(line):
        return False
    if field.kind == "TO" and not blank:
        return True
    if blank:  # in a table, each value is a paragraph below its label
        return not wrapped and (not field.value or field.value in ("To", "cc"))
    return bool(ADDRESS.search(line)) or (wrapped < 2 and not ends_sentence(line))


def _filled_lines_above(lines: Sequence[str], at: int) -> list[int]:
    """Return the numbers of the nearest lines above that are not empty, nearest first."""
    return [number for number in range(at - 1, max(at - 16, -1), -1) if lines[number]][:5]


def _begins_later(lines: Sequence[str], fields: Sequence[_Field]) -> bool:
    """Tell whether the first field is the sender's own, such as a note that stands above a header."""
    kinds = [field.kind for field in fields]
    if kinds[0] == "FROM":
        return False
    if "FROM" in kinds:
        before, after = set(kinds[: kinds.index("FROM")]), set(kinds[kinds.index("FROM") :])
        return "" in before or "SENT" in after or bool(before & after - {"TO"})
    # A header's lines are all set close, or all apart.
    return len({bool(lines[field.end - 2]) for field in fields[1:4]}) > 1


def _is_run_in(field: _Field) -> bool:
    """Tell whether a whole header has been run into one line."""
    if field.kind != "FROM":
        return False
    kinds = {found.lastgroup for found in _RUN_IN.finditer(field.value)}
    return "SUBJECT" in kinds and bool(kinds & {"SENT", "DATE"})


def _has_known_labels(fields: Sequence[_Field], kinds: set[str], *, opens_message: bool) -> bool:
    """Tell a header by its labels. A journey has From, To and Date too, and a memorandum a Subject."""
    if "FROM" not in kinds:
        return {"SENT", "TO", "SUBJECT"} <= kinds
    if "SENT" in kinds:
        return True
    addressed = any(field.kind == "FROM" and ADDRESS.search(field.value) for field in fields)
    if "SUBJECT" not in kinds:
        return addressed and bool(kinds & {"DATE", "TO"})
    if addressed or any(is_stamp(field.value) for field in fields):
        return True
    return not opens_message and bool(kinds & {"DATE", "TO"})


def _has_shape(fields: Sequence[_Field], subject: str, *, ruled: bool) -> bool:
    """Tell a header in any language. An agenda has a date and a time too, so more is needed."""
    values = [field.value for field in fields]
    stamp = next((n for n, value in enumerate(values) if is_stamp(value) and len(value.split()) < 12), None)
    if stamp is None or stamp > 3 or len(values) < 3 or ends_sentence(values[0]):
        return False
    if stamp in (1, 2) and ADDRESS.search(values[0]):
        return len(values) > 3 or bool(NAMED_ADDRESS.search(values[0]))
    named = [n for n, value in enumerate(values) if NAMED_ADDRESS.search(value)]
    if named and named[0] < 3 and (ruled or len(named) > 1):
        return len(values) > 3
    topic = _REPLY_PREFIXES.sub("", subject)
    repeats_subject = topic != subject and topic in (_REPLY_PREFIXES.sub("", v) for v in values[stamp + 1 :])
    return bool(topic) and stamp in (1, 2) and len(values) > 3 and repeats_subject


def _lotus_start(lines: Sequence[str], above: Sequence[int], fields: Sequence[_Field]) -> int | None:
    """Return where a header of Lotus Notes begins: its sender and its date have no labels."""
    kinds = [field.kind for field in fields]
    if kinds[0] != "TO" or "SUBJECT" not in kinds or "FROM" in kinds:
        return None
    first = fields[0].end - 1
    if fields[0].value == lines[first] and any(is_stamp(field.value) for field in fields):
        return first  # the sender and the date are in the first column
    for place, number in enumerate(above[:3]):
        line = lines[number]
        if len(line.split()) > 14 or line.endswith(":") or (ends_sentence(line) and not ADDRESS.search(line)):
            break
        if is_stamp(line):
            return _lotus_sender(lines, above[place:])
    return None


def _lotus_sender(lines: Sequence[str], above: Sequence[int]) -> int:
    """Return the line of the sender's name, which is that of the date or one above it."""
    start, *higher = above
    if ADDRESS.search(lines[start]) or len(re.findall(r"[^\W\d]{2,}", lines[start])) > 2:
        return start
    for number in higher:
        line = lines[number]
        if start - number > 2 or (ends_sentence(line) and not ADDRESS.search(line)) or has_date(line):
            break
        start = number
        # "Sent by: Bo" and a wrapped address stand below the name.
        if not (_FIELD.match(line) or line.startswith("<")) or (number and not lines[number - 1]):
            break
    return start
