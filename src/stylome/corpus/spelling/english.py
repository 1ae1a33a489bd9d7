"""Early modern English, in today's spelling as far as a word list tells it.

Only spelling changes. "Ye", "'em", "hath" and "doth" are other words than "you", "them", "has" and "does",
and authors differ in them.
"""

import re
from functools import cache, lru_cache

from stylome.corpus.spelling.letters import STROKE, plain_letters, word_by_word
from stylome.fitted import fitted


def _pairs(text: str) -> dict[str, str]:
    return dict(pair.split("=") for pair in text.split())


_SIGNS = _pairs("&=and yᵉ=the yͤ=the yᵗ=that yͭ=that yᵘ=thou wᵗ=with wᵗʰ=with wᶜʰ=which")
_SIGN = re.compile("|".join(sorted(_SIGNS, key=len, reverse=True)))
_PARTED = re.compile(
    r"\b(?:(my|thy|our|your|him|her|it|them) (?=sel(?:f|ves)\b)|(to)[ -](?=(?:morrow|night|day)\b)"
    r"|(me) (?=thinks\b|thought\b)|(an) (?=other\b)|(any|every|some) (?=thing\b))",
    re.IGNORECASE,
)
_LISTED = _pairs("""
    hee=he shee=she mee=me yee=ye goe=go
    bee=be wee=we doe=do doo=do loe=lo hir=her yt=it ther=there than=then oh=o al=all em=em um=um
    ile=i'll weele=we'll weel=we'll youle=you'll youl=you'll heele=he'll sheele=she'll theyle=they'll
    thats=that's whats=what's heres=here's heeres=here's theres=there's wheres=where's hees=he's shees=she's
    ore=o'er nere=ne'er neere=near ne're=ne'er o're=o'er e're=e'er ith=i'th oth=o'th do's=does tane=ta'en
    bin=been agen=again tho=though wold=would shold=should wou'd=would shou'd=should cou'd=could
    deere=dear heere=here sonne=son sunne=sun faire=fair dye=die lye=lie doeth=doth doest=dost
    prethee=prithee preethee=prithee prythee=prithee yong=young
""")
"""Old forms that are other words today, or that the rules would misread. "Then" was "than" too."""
_STEMS = _pairs("""
    vertu=virtu diuel=devil divel=devil souldi=soldi bloud=blood shew=show maister=master mistris=mistress
    intreat=entreat
""")
_STEM = re.compile("|".join(_STEMS))
_ENDINGS = _pairs("le=ll l=ll il=ll de=d ld=d")
_PRONOUNS = frozenset("i he she we you ye they thou it who what that there here where how let all".split())
_SHORTEST_FOR_VOWELS = 5  # letters. In a shorter word, another vowel makes another word.

Rules = tuple[tuple[str, str], ...]
_LETTERS: Rules = (
    ("vv", "w"),
    ("^v(?=[^aeiouy])", "u"),
    ("(?<=[aeiolr])u(?=[ei])", "v"),
    ("^i(?=[aeou])", "j"),
)
_ENDS: Rules = (("ie$", "y"), ("(?<=[^aeiou][^aeioulrcgsv])e$", ""))
_CONSONANTS: Rules = (
    ("vv", "w"),
    ("v", "u"),
    ("j|(?<=.)y", "i"),
    ("z", "s"),
    ("ck|que$|(?<=i)c$", "k"),
    (r"([^aeiou\n])\1", r"\1"),
    ("(?<=..)e$", ""),
    ("(?<=..)e(?=[sd]$|li$|ful|les$|nes$)", ""),
    ("(?<=[kpsh])t$", "d"),
)
_VOWELS: Rules = (
    *_CONSONANTS,
    ("(?<=[aeo])w", "u"),
    ("e[aei]|ie", "e"),
    ("o[ao]", "o"),
    ("ei$", "i"),
    ("aun", "an"),
    ("our", "or"),
    ("cion", "tion"),
)
"""What these two leave of a word is its key, which most of its spellings share."""


def folded(text: str) -> str:
    text = word_by_word(plain_letters(_SIGN.sub(lambda sign: _SIGNS[sign[0]], text)), _folded_word)
    return _PARTED.sub(lambda found: found[0][:-1], text)


def _rewritten(word: str, rules: Rules) -> str:
    for pattern, replacement in rules:
        word = re.sub(pattern, replacement, word)
    return word


@cache
def _lexicon(rules: Rules = ()) -> dict[str, str]:
    """Return the commonest of today's words that has each key."""
    words = fitted("lexicon")["words"].split()[::-1]
    keys = _rewritten("\n".join(words), tuple((f"(?m){pattern}", new) for pattern, new in rules))
    return dict(zip(keys.split("\n"), words, strict=True))


def _modern(word: str) -> str | None:
    """Return the listed word that is spelt most like this one, if any is near enough."""
    plain = _rewritten(word, _LETTERS)
    for form in (word, plain, re.sub("ie$", "y", plain), plain.removesuffix("e")):
        if form in _lexicon():
            return form
    by_vowels = (
        _lexicon(_VOWELS).get(_rewritten(word, _VOWELS)) if len(word) >= _SHORTEST_FOR_VOWELS else None
    )
    return _lexicon(_CONSONANTS).get(_rewritten(word, _CONSONANTS), by_vowels)


@lru_cache(maxsize=1 << 18)
def _folded_word(word: str) -> str:
    if word in _LISTED:
        return _LISTED[word]
    if STROKE in word:
        forms = word.replace(STROKE, "n"), word.replace(STROKE, "m")
        return _folded_word(next(filter(_modern, forms), forms[0]))
    if "'" in word:
        return _elided(*word.split("'", 1))
    if stem := _STEM.match(word):
        word = _STEMS[stem[0]] + word[stem.end() :]
    return _modern(word) or _rewritten(word, _LETTERS + _ENDS)


def _elided(stem: str, ending: str) -> str:
    """Fold a word with an apostrophe. Printers wrote "fear'd" for "feared", and "kings" for "king's"."""
    own, ending = _folded_word(stem), _ENDINGS.get(ending, ending)
    if own not in _PRONOUNS and len(stem) > 1:
        if ending == "s":
            return _folded_word(f"{own}s")
        if ending in ("d", "st"):
            return _folded_word(f"{stem}e{ending}")
        if ending not in ("t", "ll", "th", "em", "er") and f"{stem}e{ending}" in _lexicon():
            return f"{stem}e{ending}"  # as in "heav'n"
    return f"{own}'{ending}"
