import re

import pytest
from made_up_authors import books, prose

import stylome


def folded(text, spelling):
    return stylome.read_corpus({"a": text}, spelling=spelling)[0].text


@pytest.mark.parametrize(
    ("old", "modern"),
    [
        ("Vnto vs, and VVhy I loue thee", "Unto us, and Why I love thee"),
        ("hee ſhall finde a ioyfull Ladie", "he shall find a joyful Lady"),
        ("Ile doe it my selfe to morrow", "I'll do it myself tomorrow"),
        ("frõ yᵉ mā & his frie\u0304d", "from the man and his friend"),
        ("she fear'd heav'n; wee'l goe", "she feared heaven; we'll go"),
        ("the boyes eyes were crackt with bloud", "the boys eyes were cracked with blood"),
    ],
)
def test_old_english_becomes_modern_and_modern_stays(old, modern):
    assert folded(old, "early-english") == folded(modern, "early-english") == modern


def test_forms_that_mark_an_author_and_words_that_differ_survive():
    words = "ye you 'em them hath has doth does 'tis i'th the thee her here hat hate to too of off not note"
    assert folded(words, "early-english") == words
    assert folded("more then the kings", "early-english") == folded("more than the king's", "early-english")


@pytest.mark.parametrize(
    ("old", "expected"),
    [
        ("Cæſar jam vênit, & cũ eis populuſq;", "Caesar iam uenit, et cum eis populusque"),
        ("tēpus nō tãtum litteræ", "tempus non tantum literae"),
        ("virī summī vēnērunt", "uiri summi uenerunt"),
    ],
)
def test_latin(old, expected):
    assert folded(old, "latin") == expected


def test_an_unknown_spelling_is_refused():
    with pytest.raises(stylome.InputError, match="early-english, latin"):
        folded("words", "english")


def test_a_quarto_comes_near_a_modern_edition(corpora):
    def words(edition, spelling):
        play = stylome.read_corpus(corpora / f"plays/{edition}/Shakespeare/othello.xml", spelling=spelling)
        return re.findall("[a-z]+", play[0].text.lower())

    def unmatched(spelling):
        old, modern = words("old", spelling), set(words("modern", spelling))
        return sum(word not in modern for word in old) / len(old)

    assert unmatched("early-english") < unmatched(None) / 5


def test_candidates_in_old_spelling_are_folded_unasked_and_their_pointing_does_not_count():
    old = "and you haue that loue vp vpon my selfe, againe onely to speake of it; "
    known = {name: f"{old * 4}{text}" for name, text in books(words=400).items()}
    plain, pointed = prose(1, 5, 300), prose(1, 5, 300).title().replace("n ", "n: ")
    result = stylome.attribute({"a": plain, "b": pointed}, candidates=known)
    assert result.settings["spelling"] == "early-english"
    assert result.results[0].ranking == result.results[1].ranking
    assert stylome.attribute({"a": plain}, candidates=books(words=400)).settings["spelling"] is None


def test_a_model_keeps_its_spelling(tmp_path):
    stylome.train(books("ABCDEF", 2, 250), spelling="latin").save(tmp_path / "a.stylome")
    case = stylome.verify({"a": prose(9, 0, 99)}, known={"b": prose(9, 1, 99)}, model=tmp_path / "a.stylome")
    assert case.settings["spelling"] == "latin"
