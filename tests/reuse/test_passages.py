import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_up_authors import prose

from stylome.corpus.texts import Text
from stylome.reuse.passages import OwnWords, Sources, own_texts
from stylome.text.characters import decode
from stylome.text.normalised import NormalisedText

KNOWN = prose(1, 0, 2000)
BODY = "The pond froze early, and nobody came to skate."


def own(text, *sources):
    return OwnWords.of(Text.of(text, "q"), Sources([Text.of(s, "k") for s in sources]) if sources else None)


def kept(text, *sources):
    return decode(own(text, *sources).normalised.codes).strip()


def test_texts_in_one_step_lose_the_words_that_each_would_lose_alone():
    footer = "\nSent from upstairs"
    texts = [BODY + footer, "", BODY + footer * 2, f"{BODY} {BODY}", KNOWN[:300], "Yes" + footer * 3]
    together = OwnWords.of_each([Text.of(text, "q") for text in texts], Sources([Text.of(KNOWN, "k")]))
    assert [found.set_aside for found in together] == [own(text, KNOWN).set_aside for text in texts]
    assert [bool(found.set_aside) for found in together] == [False, False, False, True, True, True]


@pytest.mark.parametrize("every", [3, 4, 10])
@pytest.mark.parametrize("edit", [lambda w: ["zzz"], lambda w: [], lambda w: [w, "zzz", "yyy"]])
def test_a_copy_is_found_whatever_small_edits_it_has(every, edit):
    words = KNOWN.split()[500:800]
    copy = [new for i, word in enumerate(words, 1) for new in (edit(word) if i % every == 0 else [word])]
    reasons = own(f"{prose(2, 0, 200)} {' '.join(copy)} {prose(2, 1, 200)}", KNOWN).reasons
    assert np.mean(reasons[200:-200] == 1) > 0.9
    assert not reasons[:190].any() and not reasons[-190:].any()


@pytest.mark.parametrize("seed", range(5))
def test_a_writers_other_work_is_no_copy(seed):
    assert own(prose(1, seed + 1, 2000), KNOWN).set_aside == []


@pytest.mark.parametrize(
    "text",
    [
        f"Dear Mr Quill,\n\n{BODY}\n\nKind regards,\nTavi Brandt\nPonds | Mill & Co. Ltd\n+44 20 7946\n",
        f"Hallo Nora,\r\n{BODY}\r\nMit freundlichen Grüßen,\r\nDr. T. Brandt\r\ntavi@example.org",
        f"Здравствуйте, Нора,\n{BODY}\nС уважением,\nТави Брандт",
        "@nora_q The pond froze early, https://example.org/a?b=c and nobody www.example.org came to skate.",
        "The pond froze early, and nobody (nora.quill@example.org) came to skate. example.com",
    ],
)
def test_greetings_signatures_and_addresses_do_not_count(text):
    assert kept(text) == BODY


def test_wrapped_prose_and_short_messages_all_count():
    text = "The pond by the mill froze early that year,\nAnd Nobody\ncame.\n" + "ok\nlol\nme too\n" * 2
    assert own(text).set_aside == []


def test_wrapped_chinese_is_no_signature_but_a_short_greeting_is():
    body = "那年池塘很早就结了冰，可是村里没有一个人来，\n孩子们都留在家里听老人讲从前的故事和\n传说。"
    assert own(body).set_aside == []
    assert own(f"张先生，\n{body}").set_aside == [(0, 3, "greeting or signature")]


def test_a_footer_without_any_shape_is_known_by_its_recurring():
    known = [f"{prose(1, work, 60)}\nsent by pigeon" for work in range(4)]
    assert kept(f"{BODY}\nsent by pigeon", *known) == BODY
    assert [len(text) for text in own_texts([Text.of(text, "k") for text in known])] == [60] * 4


def test_a_long_paragraph_that_recurs_keeps_its_first_copy():
    assert len(own("\n".join([KNOWN] * 3)).normalised) == 2000


def test_a_disclaimer_inside_a_line_is_shared():
    disclaimer = "Harwell Quayle Solicitors, privileged correspondence"
    assert own(f"{BODY} {disclaimer}", f"{KNOWN} {disclaimer}").set_aside == [(9, 14, "shared")]


def test_a_repeated_passage_counts_once():
    first, second = own_texts([Text.of(KNOWN, "a"), Text.of(f"{BODY} {KNOWN[:1999]}", "b")])
    assert (len(first), len(second)) == (2000, 9)


@given(st.text("ab Z,.@:/\n\r你\u0301_-", max_size=120))
def test_every_word_is_either_kept_or_set_aside(text):
    found = own(text, "ab ab Z ab")
    assert len(found.normalised) + sum(end - start for start, end, _ in found.set_aside) == len(found.reasons)


@given(
    st.lists(st.sampled_from(["one two", "so...", "- yes", "no!", "你好", "well -"]), min_size=1, max_size=4)
)
def test_rows_joined_are_the_same_text_as_one_file(rows):
    rows = [
        f"{row} x" if later.startswith("-") else row for row, later in zip(rows, [*rows[1:], ""], strict=True)
    ]
    joined = NormalisedText.joined(list(map(NormalisedText.of, rows)))
    assert joined.wording() == NormalisedText.of("\n".join(rows)).wording()
