"""Which of a table's columns holds the texts, and which the authors."""

from collections.abc import Sequence
from typing import NamedTuple

from stylome.advice import Option, Phrase, some
from stylome.errors import InputError

TEXT_COLUMNS = ("text", "body", "content", "message")
"""Of these the first that a table has is taken. The other usual names count only if it has one alone."""


def _names(text: str) -> frozenset[str]:
    return frozenset(name.replace("_", " ") for name in text.split())


_OTHER_TEXTS = _names("""
    full_text fulltext text_body body_text message_text message_body message_content tweet_text post_text
    review_text comment_text essay_text contents msg selftext speech utterance transcript tweet post comment
    review essay letter answer response texte texto testo tekst текст metin nachricht inhalt beitrag mensaje
    contenido contenu mensagem conteúdo messaggio contenuto bericht treść сообщение
    本文 内容 文本 正文 テキスト 내용 النص
""")
_AUTHORS = [
    _names(names)
    for names in (
        "author",
        "authors author_name writer autor auteur autore autorin verfasser автор yazar 作者 著者 저자 المؤلف",
        "speaker sender sender_name from sprecher absender expéditeur locuteur remitente отправитель",
        "username user_name screen_name user poster nickname nick benutzer usuario utilisateur пользователь",
        "author_id authorid writer_id speaker_id sender_id user_id userid",
    )
]
"""An earlier group outranks a later one."""
_COLUMNS_SHOWN = 20
_OF_FILES = _names("file filename file_name path")


class NoTexts(InputError):
    """The refusal of a file that holds something else than texts. In a folder, it is skipped."""


class Wanted(NamedTuple):
    """The columns that the user named, by `column_name`."""

    text: str | None = None
    author: str | None = None


class Columns(NamedTuple):
    texts: tuple[str, ...]
    """A row's text is in the first of these that it has. The objects of a JSON file may differ."""
    author: str | None

    @classmethod
    def of(cls, names: Sequence[str], wanted: Wanted) -> "Columns":
        """Choose among a table's columns. One analysis may read other tables that have the `wanted` ones."""
        texts = _text_columns(names, wanted.text)
        return cls(texts, author_column([name for name in names if name not in texts], wanted.author))


def _text_columns(names: Sequence[str], wanted: str | None) -> tuple[str, ...]:
    if wanted and wanted in names:
        return (wanted,)
    if usual := tuple(name for name in TEXT_COLUMNS if name in names):
        return usual
    # In a list of files, a comment is about a text.
    found = [] if _among(names, _OF_FILES) else _among(names, _OTHER_TEXTS)
    if len(found) == 1:
        return (found[0],)
    shown = ", ".join(names[:_COLUMNS_SHOWN]) + ", ..." * (len(names) > _COLUMNS_SHOWN)
    cause = (
        f"Its texts may be in any of the columns {some(found)}."
        if found
        else f"It has no column '{wanted or 'text'}', only: {shown}."
    )
    raise NoTexts(cause, Phrase("Name the texts' column with {}.", Option("text_column")))


def author_column(names: Sequence[str], wanted: str | None) -> str | None:
    if wanted in names:
        return wanted
    found = next(filter(None, (_among(names, group) for group in _AUTHORS)), [])
    if len(found) > 1:
        raise InputError(
            f"Its authors may be in any of the columns {some(found)}.",
            Phrase("Name the right one with {}.", Option("author_column")),
        )
    return found[0] if found else None


def _among(names: Sequence[str], usual: frozenset[str]) -> list[str]:
    return [name for name in dict.fromkeys(names) if name.replace("_", " ").replace("-", " ") in usual]
