"""Refusing a word list that is in another language than the texts.

Finding few of its words proves nothing, since they may be rare. Finding several proves nothing either:
German has "also", "in", "so" and "will", and a Russian novel quotes French.
"""

from collections.abc import Sequence

import numpy as np

from stylome.advice import Option, Phrase
from stylome.arrays import Flags
from stylome.errors import InputError
from stylome.runtime.context import warn
from stylome.text.languages import script_shares
from stylome.vectors.store import CountStore

# Function words that are not common in the other languages here.
_FUNCTION_WORDS = {
    "English": "the and of to that it with for this but not you he she they his their which from by "
    "have had been were would should could there what when upon while whilst although though "
    "because shall my your our them him its any enough very then than these those",
    "German": "der die das und ich nicht zu den sie ist mit sich ein eine auf dem von auch aber wie nach "
    "wenn noch nur oder doch wir für aus bei daß dass schon über ihm ihr mich mir",
    "French": "le les des une est dans qui pas pour sur au avec je vous elle ce cette mais nous sont être "
    "était avait ils aux très comme du ne",
    "Spanish": "el los las y por para pero más muy sus había está también cuando hay yo ella sin fue ya",
    "Italian": "di che della per è gli più sono anche questo alla nel ed io perché così dei delle aveva",
    "Portuguese": "não uma com ao os em ele ela mas muito também já você foi seu sua são isso",
    "Dutch": "het een van ik dat niet zijn op te voor hij maar ook naar zij aan uit nog wel",
    "Latin": "ad cum quod sed enim atque quam esse autem quae ut etiam nec ab ac sunt tamen aut",
    "Polish": "się nie że jest jak ale tak jego już tylko przez był czy od mnie",
    "Russian": "и в не на что он с я как она это но по его к все так было из за же бы",
}
_FEWEST_SIGNS = 3  # of a language's function words, for a list to count as being in it
_LEAST_SHARE = 0.02  # of a text's words: its own language's function words make up a tenth or more
_NATIVE_SHARE = 0.35  # no foreign list covers so much of a text
_FEWEST_WORDS = 100
_COMMON_WORDS, _LEAST_SCRIPT_SHARE = 200, 0.2
_FEW_FOUND = 0.25
_SAME_SCRIPT = dict.fromkeys(("Japanese", "Hiragana", "Katakana"), "Han")
_REMEDY = Phrase("Use a list in their language, or {}.", Option("features", "words"))


def listed_among(words: Sequence[str], name: str, store: CountStore, usable: Flags) -> Flags:
    """Flag the listed words that are `usable` features of the store. Refuse a list in another language."""
    found: Flags = store.of_features(usable, words)
    if not found.any():
        raise InputError(f"None of the words of {name} is in enough of these texts.", _REMEDY)
    counts, total = store.of_features(store.sums, words), store.sums.sum()
    if total < _FEWEST_WORDS or counts.sum() >= _NATIVE_SHARE * total:
        return found
    met = np.count_nonzero(counts)
    if language := _foreign_language(words, store) or (
        2 * met < len(words) and _foreign_script(words, store)
    ):
        raise InputError(f"The words of {name} are {language}, and these texts are not.", _REMEDY)
    if met < _FEW_FOUND * len(words):
        warn(
            f"These texts hold only {met:,} of the {len(words):,} words of {name}.",
            "Check that the list suits their language and spelling.",
        )
    return found


def _foreign_language(words: Sequence[str], store: CountStore) -> str | None:
    """Return the list's language, if its function words tell it and the texts lack those."""
    own = {language: set(listed.split()) for language, listed in _FUNCTION_WORDS.items()}
    signs = {language: len(own[language].intersection(words)) for language in own}
    languages = [language for language in own if signs[language] >= _FEWEST_SIGNS]
    counts = [store.of_features(store.sums, list(own[language])).sum() for language in languages]
    if not languages or max(counts) >= _LEAST_SHARE * store.sums.sum():
        return None
    return max(languages, key=signs.__getitem__)


def _foreign_script(words: Sequence[str], store: CountStore) -> str | None:
    """Name the list's script, if the texts' common words are not written in it."""
    listed = _main_scripts(words)
    used = _main_scripts(store.most_frequent(_COMMON_WORDS, np.flatnonzero(store.sums)))
    return f"in the {listed[0]} script" if listed and set(listed).isdisjoint(used) else None


def _main_scripts(words: Sequence[str]) -> list[str]:
    shares = script_shares("".join(words))
    return [_SAME_SCRIPT.get(name, name) for name, share in shares.items() if share >= _LEAST_SCRIPT_SHARE]
