"""CoNLL-U, in which taggers write a word on each line: https://universaldependencies.org/format.html."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from stylome.corpus.formats import Extract
from stylome.corpus.formats.decoding import decode
from stylome.corpus.formats.gutenberg import cut_gutenberg
from stylome.corpus.formats.tags import Tags, Token, kinds_in, tags_of
from stylome.errors import InputError

_COLUMNS = 10
_TEXT = re.compile(r"#\s*text\s*=(.*)")
_NEW_PARAGRAPH = re.compile(r"#\s*new(?:par|doc)\b")
_NUMBER = re.compile(r"(\d{1,9})(?:([-.])(\d{1,9}))?")
# spaCy makes a token of extra white space, and writes it as it is, even if it holds a line end.
_SPACE_TOKEN = re.compile(r"^(\d+)\t\s{1,200}\t(?:SPACE\t[^\t\n]*+|[^\t\n]*+\t_SP)\t", re.MULTILINE)
_ANCHOR = 200  # characters, by which the ends of a book are found in the whole text


@dataclass
class _Sentence:
    gap: str = " "
    """The white space before it."""
    stated: str = ""
    """Its text, if a comment gives that."""
    more: list[str] = field(default_factory=list)
    """The further lines of that comment."""
    written: list[str] = field(default_factory=list)
    """Its tokens, each with the space after it."""
    tokens: list[Token] = field(default_factory=list)
    spelt_until: int = 0
    """The number of the last word that a multiword token has spelt."""

    @property
    def text(self) -> str:
        return (
            self.gap
            + ("\n".join([self.stated, *self.more]) if self.stated else "".join(self.written)).strip()
        )

    def add(self, number: re.Match[str], cells: list[str]) -> None:
        first, sign, last = number.groups()
        if sign == ".":  # an empty node, which stands for a word that was not written
            return
        form, lemma, upos, xpos = cells[1:5]
        if int(first) > self.spelt_until:
            self.written.append(form if form.strip() and "SpaceAfter=No" in cells[-1] else f"{form} ")
        if sign:
            self.spelt_until = int(last)
        elif form.strip():
            self.tokens.append(Token(form, _value(lemma), _value(upos) or _value(xpos)))


def extract(data: bytes, encoding: str | None) -> Extract:
    """Extract the running text, with its lemmas and parts of speech."""
    content, encoding = decode(data, encoding)
    content = _SPACE_TOKEN.sub(r"\1\t \t_\t_\t_\t", re.sub(r"\r\n?", "\n", content))
    sentences = list(_sentences(content))
    text = "".join(sentence.text for sentence in sentences)
    return Extract(text.strip(), encoding, tags=partial(_tags, text, sentences))


def _value(cell: str) -> str:
    return "" if cell == "_" else cell.strip()


def _sentences(content: str) -> Iterator[_Sentence]:
    sentence = _Sentence()
    for place, line in enumerate([*content.split("\n"), ""], 1):
        cells = line.rstrip().split("\t")
        if len(cells) == _COLUMNS and (number := _NUMBER.fullmatch(cells[0].strip())):
            sentence.add(number, cells)
        elif not line.strip():
            if sentence.written:
                yield sentence
                sentence = _Sentence()
        elif stated := _TEXT.match(line):
            sentence.stated = stated[1]
        elif _NEW_PARAGRAPH.match(line):
            sentence.gap = "\n\n"
        elif line.startswith("#"):
            continue
        elif sentence.stated and not sentence.written and len(cells) == 1:
            sentence.more.append(line)  # spaCy keeps the line ends of a sentence in its comment
        else:
            raise InputError(
                f"Line {place:,} is not CoNLL-U, which has a word's number and nine more columns, with tabs.",
                "Mend that line, or have the tagger write the file again.",
            )
    if sentence.stated.strip():
        raise InputError("Its last sentence has no words, so it may be cut short.", "Tag the text again.")


def _tags(text: str, sentences: list[_Sentence]) -> Tags:
    """Return the tags of the sentences that remain once Project Gutenberg's header and licence are cut."""
    book = cut_gutenberg(text)[0].strip()
    start, end = text.find(book[:_ANCHOR]), text.rfind(book[-_ANCHOR:])
    end = len(text) if end < 0 else end + len(book[-_ANCHOR:])
    tokens, offset = [], 0
    for sentence in sentences:
        length = len(sentence.text)
        if start <= offset + length // 2 + 1 and offset + length // 2 <= end:
            tokens += sentence.tokens
        offset += length
    return tags_of(tokens, kinds_in(tokens))
