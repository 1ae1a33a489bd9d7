"""Fixed lists of words, to count or to leave out."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from stylome.advice import Option, Phrase
from stylome.corpus.formats.decoding import read_text
from stylome.errors import InputError, choose
from stylome.text.tokeniser import Tokeniser

Words: TypeAlias = str | PathLike[str] | Sequence[str]
"""The name of a word list, the path of a file with one word a line, or the words themselves."""

MOSTELLER_WALLACE = (
    "a all also an and any are as at be been but by can do down even every for from had has have her his if "
    "in into is it its may more must my no not now of on one only or our shall should so some such than "
    "that the their then there things this to up upon was were what when which who will with would your"
).split()

# Personal and possessive forms, which follow a story's point of view more than its author.
# Those that are also articles (French "le", Spanish "los") stay in.
PRONOUNS = {
    "en": "i me my mine myself we us our ours ourselves you your yours yourself yourselves thou thee thy "
    "thine thyself ye he him his himself she her hers herself it its itself they them their theirs "
    "themselves",
    "de": "ich mich mir du dich dir er ihn ihm sie ihnen es wir uns ihr euch sich mein meine meinem meinen "
    "meiner meines dein deine deinem deinen deiner deines sein seine seinem seinen seiner seines ihre ihrem "
    "ihren ihrer ihres unser unsere unserem unseren unserer unseres euer eure eurem euren eurer eures",
    "fr": "je j me m moi tu te t toi il elle lui se soi nous vous ils elles eux leur leurs mon ma mes ton ta "
    "tes son sa ses notre nos votre vos",
    "es": "yo me mí conmigo tú te ti contigo usted ustedes él ella ello le les se nosotros nosotras nos "
    "vosotros vosotras os ellos ellas mi mis tu tus su sus nuestro nuestra nuestros nuestras vuestro vuestra "
    "vuestros vuestras",
    "ru": "я меня мне мной мною ты тебя тебе тобой тобою он его ему им него нему ним нем нём она ее её ей ею "
    "нее неё ней нею оно мы нас нам нами вы вас вам вами они их ими них ними себя себе собой собою мой моя "
    "мое моё мои моего моей моему моим моих мою твой твоя твое твоё твои твоего твоей твою наш наша наше "
    "наши нашего нашей наших нашу ваш ваша ваше ваши вашего вашей ваших вашу",
}


def listed_words(words: Words, tokeniser: Tokeniser, option: Option) -> list[str] | None:
    """Return the words that an option lists, as the tokeniser spells them, or None if it gives no list."""
    if isinstance(words, PathLike):
        return _read_words(Path(words), tokeniser)
    if not isinstance(words, str):
        if not words:
            raise InputError(Phrase("{} is an empty list.", option), "List at least one word.")
        return _as_tokens(words, tokeniser, option)
    if words == "mosteller-wallace":
        return list(MOSTELLER_WALLACE)
    return _read_words(Path(words[1:]), tokeniser) if words.startswith("@") else None


def words_to_leave_out(words: Words, tokeniser: Tokeniser) -> list[str]:
    """Read `pronouns`, `pronouns:de`, any list that `listed_words` takes, or words with commas between."""
    option = Option("leave_out")
    if listed := listed_words(words, tokeniser, option):
        return listed
    kind, _, language = str(words).partition(":")
    if kind == "pronouns":
        return choose("language of pronouns", language or "en", PRONOUNS).split()
    return _as_tokens(str(words).replace(",", " ").split(), tokeniser, option)


def _read_words(path: Path, tokeniser: Tokeniser) -> list[str]:
    path = path.expanduser()
    lines = [line.strip() for line in read_text(path).splitlines()]
    entries = [line for line in lines if line and not line.startswith("#")]
    if not entries:
        raise InputError(f"{path}: the word list is empty.", "Write one word a line.")
    return _as_tokens(entries, tokeniser, str(path))


def _as_tokens(entries: Sequence[str], tokeniser: Tokeniser, source: str | Option) -> list[str]:
    tokens = [tokeniser.words(entry) for entry in entries]
    impossible = [
        entry
        for entry, words in zip(entries, tokens, strict=True)
        if words.size != 1 or words.ends[0] - words.starts[0] < len(words.codes)
    ]
    if impossible:
        raise InputError(
            Phrase(
                "{}: {} never gives these entries as one word: {}.",
                source,
                Option("tokens", tokeniser.tokens),
                ", ".join(impossible[:10]),
            ),
            Phrase(
                "Give single words, one a line in a file, or choose other {} (stylo, for a list that stylo "
                "wrote).",
                Option("tokens"),
            ),
        )
    return list(dict.fromkeys(words.strings()[0] for words in tokens))
