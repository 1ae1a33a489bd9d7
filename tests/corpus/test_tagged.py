"""Lemmas, parts of speech and regular forms, from TEI and CoNLL-U."""

import pytest
from corpus.saving import read_one, write

from stylome import InputError, read_corpus


def tei(body):
    return f"<TEI><text><body>{body}</body></text></TEI>"


def word(form, lemma, pos):
    return f'<w lemma="{lemma}" pos="{pos}">{form}</w>\n'


def rows(*lines):
    """Each line is a comment, or ID, FORM, LEMMA, UPOS, XPOS and MISC with bars between."""
    cells = (line.split("|") for line in lines)
    return "\n".join("\t".join([*own[:5], *"____", own[5]]) if own[1:] else own[0] for own in cells) + "\n"


PLAY = tei(
    f'<div type="act"><sp><speaker>{word("Ann", "JUNK", "JUNK")}</speaker><l>{word("Ye", "you", "pn")}'
    f"<stage>{word('JUNK', 'JUNK', 'JUNK')}</stage>{word('gods', 'god', 'n2')}<pc>!</pc></l></sp></div>"
    f'<div type="act"><sp><speaker>Bo</speaker><p>{word("Ile", "i|will", "pns|vmb")}</p></sp>'
    f"<sp><speaker>Ann</speaker><l>{word('Vale', 'n/a', 'fla')}</l></sp></div>"
)
TAGS = {"lemmas": ["you", "god", "i", "will", "Vale"], "pos": ["pn", "n2", "PUNCT", "pns", "vmb", "fla"]}


def tags(path, **options):
    return [
        reading.tags and reading.tags() for reading in (d.source.read() for d in read_corpus(path, **options))
    ]


def test_tags_follow_the_running_text_through_cutting_and_joining(tmp_path):
    write(tmp_path, {"Cy_a.xml": PLAY})
    assert tags(tmp_path) == tags(tmp_path, split="act", join="author") == [TAGS]
    by_speaker = [own["lemmas"] for own in tags(tmp_path, split="speaker")]
    assert by_speaker == [["you", "god", "Vale"], ["i", "will"]]
    write(tmp_path, {"Cy_b.xml": tei("<p>No <w>tags</w></p>")})
    assert tags(tmp_path) == [TAGS, None] and tags(tmp_path, join="author") == [None]


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ('<w reg="love">loue</w> <w norm="und">vnd</w> <w reg="ye">yee</w>', "love und ye"),
        ('<w reg="you">ye</w> <w reg="them">\'em</w> <w reg="has">hath</w>', "ye 'em hath"),
        ("<w reg='in the'>i'th'</w> <w reg='loved'>lov'd</w> <w reg='x'>Cosen</w>", "i'th' loved Cosen"),
        ('<w join="right" reg="you">y\'</w> <w join="left" reg="\'re">are</w>', "y'are"),
        ('<w join="right">I\'</w> <w join="left" reg="\'ll">le</w>', "I'll"),
        (
            "<choice><orig>doth</orig><reg>does</reg></choice> <choice><orig>vs</orig><reg>us</reg></choice>",
            "doth us",
        ),
    ],
)
def test_regular_forms_spare_the_authors_own(tmp_path, body, text):
    assert read_one(tmp_path, "a.xml", tei(f"<p>{body}</p>")).text == text


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_conllu(tmp_path, line_end):
    content = rows(
        *("1-2|Zum|_|_|_|_", "1|zu|zu|ADP|_|_", "2|dem|der|DET|_|_", "2.1|JUNK|JUNK|X|_|_"),
        *("3|See|_|_|NN|SpaceAfter=No", "4|.|.|PUNCT|_|SpaceAfter=No", ""),
        *("# newpar", "# text = Ja!", "# text_en = JUNK", "1|Ja|ja|INTJ|_|_", "2|!|!|PUNCT|_|_"),
    )
    reading = read_one(tmp_path, "a.conllu", content.replace("\n", line_end))
    assert reading.text == "Zum See.\n\nJa!"
    assert reading.tags()["lemmas"] == ["zu", "der", "See", "ja"]
    assert reading.tags()["pos"] == ["ADP", "DET", "NN", "PUNCT", "INTJ", "PUNCT"]


@pytest.mark.parametrize("comment", ["# text = Go\n\nhome", "# sent_id = 1"])
def test_spacy_writes_line_ends_as_tokens(tmp_path, comment):
    content = rows(
        comment, "1|Go|_|VERB|_|SpaceAfter=No", "2|\n\n|\n\n|SPACE|_SP|SpaceAfter=No", "3|home|_|ADV|_|_"
    )
    reading = read_one(tmp_path, "a.conllu", content)
    assert reading.text.split() == ["Go", "home"] and reading.tags() == {"pos": ["VERB", "ADV"]}


def test_gutenbergs_licence_has_no_tags(tmp_path):
    end = "# text = *** END OF THE PROJECT GUTENBERG EBOOK ***"
    content = rows("1|Go|go|VERB|_|_", "", end, "1|END|end|NOUN|_|_")
    assert read_one(tmp_path, "a.conllu", content).tags()["lemmas"] == ["go"]


def test_a_bad_line_is_named(tmp_path):
    with pytest.raises(InputError, match=r"a\.conllu.*Line 2 is not CoNLL-U"):
        _ = read_corpus(write(tmp_path, {"a.conllu": rows("1|Go|go|VERB|_|_", "2 on on")}))[0].text
