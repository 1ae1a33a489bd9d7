"""Fixed lists of words to count."""

from pathlib import Path

from stylome.corpus.decoding import read_text
from stylome.errors import InputError
from stylome.text.tokeniser import Tokeniser

MOSTELLER_WALLACE = (
    "a all also an and any are as at be been but by can do down even every for from had has have her his if "
    "in into is it its may more must my no not now of on one only or our shall should so some such than "
    "that the their then there things this to up upon was were what when which who will with would your"
).split()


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
    tokens = [tokeniser.words(entry) for entry in entries]
    impossible = [
        entry
        for entry, words in zip(entries, tokens, strict=True)
        if words.size != 1 or words.ends[0] - words.starts[0] < len(words.codes)
    ]
    if impossible:
        raise InputError(
            f"{path}: --tokens {tokeniser.tokens} never gives these entries as one word: "
            f"{', '.join(impossible[:10])}. Write one word a line, or choose other --tokens."
        )
    return list(dict.fromkeys(words.strings()[0] for words in tokens))
