"""The kernels, held to a few lines of plain Python."""

import pickle
import subprocess
import sys
import textwrap
import unicodedata
from collections import Counter
from unittest.mock import patch

import numpy as np
import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from stylome.reuse.copies import CopyIndex
from stylome.reuse.shingles import shingles
from stylome.text.characters import decode
from stylome.text.counting import count
from stylome.text.languages import same_language
from stylome.text.ngrams import NGrams
from stylome.text.normalised import NormalisedText
from stylome.text.normalising import Normalising
from stylome.text.tokeniser import Spans, Tokeniser, locate
from stylome.text.vocabulary import Vocabulary

UNSPACED = r"[\p{L}&&[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー]]"
WORD = regex.compile(rf"{UNSPACED}\p{{M}}*|[[\p{{L}}\p{{M}}]--{UNSPACED}]+", regex.V1)
AWKWARD = [*"ab Σσς\n.'-’—…«»_́ี中\xadİﬁ1", "...", "--", " - "]
TEXTS = st.one_of(st.text(), st.lists(st.sampled_from(AWKWARD) | st.characters()).map("".join))


def counted(texts, ngrams):
    features, counts = count(ngrams, texts)
    names, rows = features.strings(), [Counter() for _ in texts]
    for row, column, times in zip(counts.rows, counts.columns, counts.counts, strict=True):
        rows[row][names[column]] += times
    assert counts.totals.tolist() == [row.total() for row in rows]
    return rows


def normal(text):
    return decode(Normalising()(text))


@given(st.lists(TEXTS, min_size=1, max_size=3), st.integers(1, 3), st.integers(0, 2))
def test_word_ngrams_are_counted_exactly(texts, shortest, more):
    def plain(text):
        words = WORD.findall(normal(text))
        lengths = range(shortest, shortest + more + 1)
        return Counter(" ".join(words[i : i + n]) for n in lengths for i in range(len(words) - n + 1))

    assert counted(texts, NGrams("words", shortest, shortest + more)) == list(map(plain, texts))


@given(st.lists(TEXTS, min_size=1, max_size=3), st.integers(1, 9), st.integers(0, 2))
def test_character_ngrams_are_counted_exactly(texts, shortest, more):
    def plain(text):
        lengths = range(shortest, shortest + more + 1)
        return Counter(text[i : i + n] for n in lengths for i in range(len(text) - n + 1))

    assert counted(texts, NGrams("chars", shortest, shortest + more)) == [
        plain(normal(text)) for text in texts
    ]


@given(st.text(st.sampled_from("aBéÉяЯΣο, ;!7\n\t\xa0")))
def test_ordinary_text_is_lowered_and_its_spaces_folded(text):
    assert normal(text) == " ".join(text.lower().split())


@given(TEXTS)
def test_words_are_those_of_plain_python(text):
    visible = regex.sub(r"\xad\r?\n|(?!\p{White_Space})[\p{Cc}\p{Cf}\p{Cs}\p{Variation_Selector}ـ]", "", text)
    plain = unicodedata.normalize("NFKC", visible.replace("´", "'")).replace("ʼ", "'").replace("ـ", "")
    words = [word.replace("İ", "i").lower().replace("ς", "σ") for word in WORD.findall(plain)]
    assert "".join(Tokeniser().words(text).strings()).replace("ς", "σ") == "".join(words)
    assert regex.search(UNSPACED, plain, regex.V1) or Tokeniser().words(text).size == len(words)


@given(TEXTS, st.sampled_from(["NFC", "NFD", "NFKC", "NFKD"]))
def test_unicode_form_changes_nothing(text, form):
    text = text.replace("´", "'")  # an apostrophe to us, which NFKC turns into a space and an accent
    assert normal(unicodedata.normalize(form, text)) == normal(text)


@given(TEXTS)
def test_tracing_gives_the_same_words_and_leads_back_to_them(text):
    words = Tokeniser().words(text).strings()
    _, starts, ends = locate(text)
    assert decode(Normalising().traced(text)[0]) == normal(text)
    assert len(starts) == len(words) == len(NormalisedText.of(text)) and (starts < ends).all()


@given(st.lists(st.text(max_size=12), max_size=60))
def test_a_growing_vocabulary_numbers_like_a_dict(strings):
    numbers, vocabulary = {}, Vocabulary(capacity=2)
    expected = [numbers.setdefault(string, len(numbers)) for string in strings]
    assert vocabulary.add(Spans.of(strings)).tolist() == expected
    assert vocabulary.find(Spans.of([*strings, "x" * 13])).tolist() == [*expected, -1]


CLEAN = "\"It's a well-known fact - isn't it?\" she said... The office closed."


@pytest.mark.parametrize(
    "typed",
    [
        "“It’s a well‐known fact—isn’t it?” she said… The oﬃce closed.",
        "‘It´s a well-\nknown fact -- isn`t it?’ she said . . . The of\xadfice\u00a0closed.\r\n",
        "« It's a well-known fact – isn't it? » she said...The off\u200bi\x07ce closed.",
        textwrap.fill(CLEAN, 14),
        unicodedata.normalize("NFKC", "＂It's a well-known fact - isn't it?＂ she said… The office closed."),
    ],
)
def test_typography_and_wrapping_change_nothing(typed):
    assert normal(typed) == normal(CLEAN) == "'it's a well-known fact-isn't it?' she said…the office closed."


def test_typography_can_be_kept():
    assert decode(Tokeniser(keep_typography=True).characters("“A”  — b…")) == "“a” — b…"


@pytest.mark.parametrize(
    ("tokens", "text", "words"),
    [
        ("letters", "Don't re-do 1st café_x", "don t re do st café x"),
        ("letters", "यह एक वाक्य है", "यह एक वाक्य है"),
        ("letters", "كَتَبَ الـولد", "كَتَبَ الولد"),
        ("letters", "ΟΔΟΣ Սա Это", "οδος սա это"),
        ("letters", "这是\n句子ok。นี่คือ", "这 是 句 子 ok นี่ คื อ"),
        ("contractions", "Don’t re-\ndo it—'tis so -- no", "don't re-do it tis so no"),
        ("segmented", "世\n界，ok นี่คือ", "世界 ok นี่ คือ"),
    ],
)
def test_words_by_hand(tokens, text, words):
    if tokens == "segmented":
        pytest.importorskip("icu4py")
    assert Tokeniser(tokens).words(text).strings() == words.split()


def test_a_line_break_in_chinese_is_no_space():
    assert normal("此開\n卷：\n“今”") == normal("此開卷：“今”")


def test_prose_keeps_its_words_in_a_process_that_never_met_their_letters():
    script = "import pickle, sys; print(pickle.load(sys.stdin.buffer).words().size)"
    done = subprocess.run(
        [sys.executable, "-c", script],
        input=pickle.dumps(NormalisedText.of("Это предложение")),
        capture_output=True,
        check=True,
    )
    assert done.stdout.strip() == b"2"


def numbered_words(start, end):
    return " ".join("".join(chr(97 + int(digit)) for digit in str(n)) for n in range(start, end))


def test_copies_and_repeats_are_found():
    prints = [
        shingles(Tokeniser().words(numbered_words(*span))) for span in ((0, 500), (1000, 1500), (400, 700))
    ]
    assert CopyIndex.of(prints[:2]).copies_of(prints[2]).tolist() == [True, False]


def test_languages_are_told_apart(corpora):
    folder = corpora / "pan18-attribution"
    texts = [
        [
            NormalisedText.of(path.read_text("utf-8"))
            for path in sorted(folder.glob(f"problem0000{n}/unknown/*"))[:8]
        ]
        for n in (1, 3, 5, 7, 9)
    ]
    for i, own in enumerate(texts):
        for j, other in enumerate(texts):
            assert np.mean([same_language(a, b) for a, b in zip(own, other[::-1], strict=True)]) == (i == j)


@pytest.mark.parametrize("tokens", ["letters", "contractions", "stylo"])
@given(text=TEXTS)
def test_a_text_s_parts_have_its_words(tokens, text):
    tokeniser = Tokeniser(tokens)
    with patch("stylome.text.tokeniser._PART_CHARACTERS", 1):
        parts = list(tokeniser.parts(text))
    assert [word for part in parts for word in tokeniser.words(part).strings()] == tokeniser.words(
        text
    ).strings()


@given(st.lists(st.text("aΣé\u0301中 -.'«\u241e\n", max_size=8), min_size=1, max_size=5))
def test_short_texts_have_the_same_words_together_as_alone(texts):
    spans, bounds = NGrams().of_each(texts)
    words = spans.strings()
    together = [words[bounds[i] : bounds[i + 1]] for i in range(len(texts))]
    assert together == [NGrams()(text).strings() for text in texts]
