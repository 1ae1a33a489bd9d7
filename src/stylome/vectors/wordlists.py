"""Fixed lists of words, to count or to leave out."""

from pathlib import Path

from stylome.corpus.formats.decoding import read_text
from stylome.errors import InputError, choose
from stylome.text.tokeniser import Tokeniser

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


def listed_words(features: str, tokeniser: Tokeniser) -> list[str] | None:
    """The words that `features` names, as the tokeniser gives them, or None if it names no list."""
    if features == "mosteller-wallace":
        return list(MOSTELLER_WALLACE)
    if not features.startswith("@"):
        return None
    path = Path(features[1:]).expanduser()
    lines = [line.strip() for line in read_text(path).splitlines()]
    entries = [line for line in lines if line and not line.startswith("#")]
    if not entries:
        raise InputError(f"{path}: the word list is empty. Write one word a line.")
    return _as_tokens(entries, tokeniser, str(path))


def words_to_leave_out(named: str, tokeniser: Tokeniser) -> list[str]:
    """Read `pronouns`, `pronouns:de`, a list that `--features` would take, or words with commas between."""
    kind, _, language = named.partition(":")
    if kind == "pronouns":
        return choose("language of pronouns", language or "en", PRONOUNS).split()
    return listed_words(named, tokeniser) or _as_tokens(
        named.replace(",", " ").split(), tokeniser, "--leave-out"
    )


def _as_tokens(entries: list[str], tokeniser: Tokeniser, source: str) -> list[str]:
    tokens = [tokeniser.words(entry) for entry in entries]
    impossible = [
        entry
        for entry, words in zip(entries, tokens, strict=True)
        if words.size != 1 or words.ends[0] - words.starts[0] < len(words.codes)
    ]
    if impossible:
        raise InputError(
            f"{source}: --tokens {tokeniser.tokens} never gives these entries as one word: "
            f"{', '.join(impossible[:10])}. Give single words, one a line in a file, or choose other "
            "--tokens (stylo, for a list that stylo wrote)."
        )
    return list(dict.fromkeys(words.strings()[0] for words in tokens))
