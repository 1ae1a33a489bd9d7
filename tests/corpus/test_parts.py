"""Cutting texts into acts, scenes, speakers and chapters, and what a TEI header tells."""

import pickle
import random
from hashlib import sha256

import pytest
from corpus.saving import epub, write, zipped

import stylome
from stylome import InputError, read_corpus
from stylome.attribution.own_works import apart_from
from stylome.corpus.formats import tei
from stylome.corpus.splitting import part_starts
from stylome.corpus.texts import in_file_order, in_reading_order, load_texts

pytestmark = pytest.mark.filterwarnings("ignore::stylome.StylomeWarning")
LONG = "many more words " * 40


def document(body, statement="", header=""):
    return (
        f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt>{statement}</titleStmt>'
        f"</fileDesc>{header}</teiHeader><text><body>{body}</body></text></TEI>"
    )


def div(kind, *content, n=""):
    return f'<div type="{kind}" n="{n}">{"".join(content)}</div>'


def speech(who, words, tag="l"):
    return f'<sp who="{who}"><speaker>X.</speaker><{tag}>{words}</{tag}></sp>'


CAST = "".join(f'<person xml:id="{n[0]}"><persName>{n}</persName></person>' for n in ("Iago", "Othello"))
PLAY = document(
    div("prologue", "<l>hear</l>")
    + div(
        "act",
        "<head>First</head>",
        div("scene", speech("#I", "one"), speech("#O", "two", "p")),
        div("scene", speech("#I", "three", "p"), speech("#I #O", "four")),
        "<trailer>End</trailer>",
    )
    + div("act", "<head>Second</head>", div("scene", speech("#O", "five"), speech("#I", "six"))),
    header=CAST,
)


def parts(folder, content, name="a.xml", **options):
    corpus = read_corpus(write(folder, {name: content}) / name, **options)
    return {own.name.removeprefix("a "): " ".join(own.text.split()) for own in corpus}


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"split": "act"}, {"prologue": "hear", "1": "First one two three four End", "2": "Second five six"}),
        (
            {"split": "scene"},
            {"prologue": "hear", "1.1": "First one two", "1.2": "three four End", "2.1": "Second five six"},
        ),
        ({"split": "speaker"}, {"Iago": "one three six", "Othello": "two five", "Iago and Othello": "four"}),
        ({"split": "speaker", "where": "form=prose"}, {"Othello": "two", "Iago": "three"}),
        ({"split": "speaker", "where": ["act=1,2", "speaker=iago"]}, {"Iago": "one three six"}),
        ({"split": "act", "where": "speaker=Iago"}, {"1": "one three", "2": "six"}),
        ({"where": "form=verse"}, {"a": "hear one four five six"}),
        ({"split": "scene", "where": "name=a 1.2"}, {"1.2": "three four End"}),
        ({"split": "scene", "where": "speaker=Iago", "join": "act"}, {"1": "one three", "2": "six"}),
        ({"split": "scene", "where": "speaker=Iago", "join": "speaker"}, {"Iago": "one three six"}),
    ],
)
def test_a_play_is_cut_chosen_and_joined(tmp_path, options, expected):
    assert list(parts(tmp_path, PLAY, **options).items()) == list(expected.items())


@pytest.mark.parametrize(
    ("body", "names"),
    [
        (div("Szene", "a", n="7") + div("Auftritt", "b"), ["7", "8"]),
        (div("acte", div("scène", "a", n="2.4"), div("scène", "b", n="[V]"), n="II"), ["2.4", "2.5"]),
        (div("act", div("scene", "a", n=4), div("scene", "b", n=4)), ["1.1", "1.2"]),
        (div("act", "a") + div("act", div("scene", "b")), ["1", "2.1"]),
        (div("act", speech("", "a"), div("scene", "b", n=2)), ["1.1", "1.2"]),
        (
            div("act", div("scene", "a"), div("", speech("", "b")), div("act", speech("", "c"))),
            ["1.1", "1.2", "1.3"],
        ),
        (div("induction", div("scene", "a")) + div("act", div("scene", "b")), ["induction.1", "1.1"]),
        (div("act", "<head>Act</head>") + div("scene", "a") + div("scene", "b"), ["1.1", "1.2"]),
        (div("argument", f"<p>{LONG}</p>") + div("act", div("scene", "a")), ["before 1.1", "1.1"]),
        ("<div1><head>Erster Aufzug</head><div2><head>Erster Auftritt</head></div2></div1>", ["1.1"]),
    ],
)
def test_scenes_are_named(tmp_path, body, names):
    assert list(parts(tmp_path, document(body), split="scene")) == names


@pytest.mark.parametrize(
    ("speeches", "names"),
    [
        ([("A27177-hengo", "Hen."), ("A27177-judas", "Jud.")], ["Hengo", "Judas"]),
        ([("#Iago_Oth", "IAGO"), ("#Duke_Oth", "DUKE"), ("", "IAGO")], ["Iago", "Duke"]),
        ([("#speaker1", "Ann"), ("#speaker2", "Bo")], ["Ann", "Bo"]),
        ([("", "Iag."), ("", "Ia."), ("", "Cor."), ("", "")], ["Iago", "Cor", "unnamed"]),
    ],
)
def test_speakers_are_named_without_a_list_of_them(tmp_path, speeches, names):
    body = "".join(f'<sp who="{who}"><speaker>{label}</speaker><l>a</l></sp>' for who, label in speeches)
    stage = "<stage>Enter Iago, Cordelia and Cornwall.</stage>"
    assert list(parts(tmp_path, document(stage + body), split="speaker")) == names


def docx(headed):
    styles = '<style styleId="T"><name val="heading 2"/></style><style styleId="U"><basedOn val="T"/></style>'
    paragraph = '<p><pPr><pStyle val="{}"/></pPr><r><t>{}</t></r></p>'
    body = "".join(paragraph.format({1: "Heading1", 2: "U"}.get(level), text) for level, text in headed)
    links = '<Relationships><Relationship Type="x/styles" Target="styles.xml"/></Relationships>'
    files = {"document.xml": f"<d><body>{body}</body></d>", "styles.xml": f"<s>{styles}</s>"}
    return zipped({f"word/{k}": v for k, v in (files | {"_rels/document.xml.rels": links}).items()})


def html(headed):
    return "".join(f"<h{level}>{text}</h{level}>" if level else f"<p>{text}</p>" for level, text in headed)


def odt(headed):
    body = "".join(f'<h outline-level="{n}">{text}</h>' if n else f"<p>{text}</p>" for n, text in headed)
    return zipped({"content.xml": f"<c><body><text>{body}</text></body></c>"})


WRITERS = {
    "html": html,
    "docx": docx,
    "odt": odt,
    "md": lambda headed: "\n\n".join(f"{'#' * level} {text}" for level, text in headed),
    "epub": lambda own: epub([], **{"book/z 1.xhtml": html(own[:2]), "book/a.xhtml": html(own[2:])}),
}


@pytest.mark.parametrize("suffix", WRITERS)
def test_headings_give_chapters(tmp_path, suffix):
    book = [
        (1, "Book One"),
        (2, "Dawn"),
        (0, "aa"),
        (2, "Noon"),
        (0, "bb"),
        (1, "Book Two"),
        (2, "Dusk"),
        (0, "cc"),
    ]
    found = parts(tmp_path, WRITERS[suffix](book), f"a.{suffix}", split="chapter")
    assert found == {"1": "Book One Dawn aa", "2": "Noon bb", "3": "Book Two Dusk cc"}


@pytest.mark.parametrize(
    ("split", "headings", "names"),
    [
        ("chapter", ["2Preface", "2Chapter IV", "3Inn", "3Road", "2Chapter V"], ["Preface", "4", "5"]),
        ("chapter", ["1第一回", "1第二回"], ["1", "2"]),
        ("scene", ["1Act I", "2Scene 1", "2Scene 2", "1Act II"], ["before 1.1", "1.1", "1.2", "2"]),
    ],
)
def test_headings_give_names(tmp_path, split, headings, names):
    book = [own for heading in headings for own in ((int(heading[0]), heading[1:]), (0, LONG))]
    assert list(parts(tmp_path, html(book), "a.html", split=split)) == names


def random_play(rng):
    def words():
        return (
            " ".join(rng.choices(["ye", "loue", "well-", "so,", "<stage>JUNK</stage>", "<gap/>a"], k=4))
            + " Go."
        )

    def scene():
        said = (speech(rng.choice("AB"), words(), rng.choice("lp")) for _ in range(rng.randint(1, 3)))
        return div("scene", f"<head>{words()}</head>" * rng.randint(0, 1), *said, n=rng.choice(["", 1, 2]))

    return document("".join(div("act", *(scene() for _ in range(rng.randint(1, 4)))) for _ in range(4)))


@pytest.mark.parametrize("seed", range(10))
def test_the_scenes_in_order_are_the_whole_and_begin_where_it_says(tmp_path, seed):
    path = write(tmp_path, {"a.xml": random_play(random.Random(seed))}) / "a.xml"
    whole, scenes = (read_corpus(path, split=split, spelling="latin") for split in (None, "scene"))
    assert [word for scene in scenes for word in scene.text.split()] == whole[0].text.split()
    for (label, start), scene in zip(part_starts(whole[0]), scenes, strict=True):
        assert label == scene.metadata["scene"] and whole[0].text.startswith(scene.text, start)
    texts = load_texts(scenes, False)
    for ordered in (in_file_order(texts[::-1]), in_reading_order(texts)):
        assert [text.document.name for text in ordered] == [scene.name for scene in scenes]


def test_a_file_is_parsed_once_and_recorded_once(tmp_path, monkeypatch):
    parsed, parse = [], tei.parse_xml
    monkeypatch.setattr(tei, "parse_xml", lambda text: parsed.append(text) or parse(text))
    path = write(tmp_path, {"a.xml": PLAY}) / "a.xml"
    record = stylome.inspect(path, split="scene").record
    assert len(parsed) == 1 and record.inputs == {str(path): sha256(PLAY.encode()).hexdigest()}


def test_parts_keep_their_work_and_can_be_sent_and_cut_again(tmp_path):
    acts = pickle.loads(pickle.dumps(read_corpus(write(tmp_path, {"Ann_a.xml": PLAY}), split="act")))
    again = read_corpus(acts[2:], split="speaker")
    assert [(own.name, own.text) for own in again] == [("Ann_a 2 Othello", "five"), ("Ann_a 2 Iago", "six")]
    assert {(own.author, own.work) for own in acts + again} == {("Ann", "Ann_a")}
    assert [own.name for own in read_corpus(acts, split="act")] == [own.name for own in acts]


def test_a_questioned_scene_takes_its_whole_play_from_the_candidates(tmp_path):
    write(tmp_path, {"Ann_a.xml": PLAY, "Ann_b.txt": "b", "Bo_c.txt": "c"})
    scene = load_texts(read_corpus(tmp_path / "Ann_a.xml", split="scene")[:1], False)
    kept = apart_from(scene, load_texts(read_corpus(tmp_path, split="speaker"), False))
    assert [text.document.name for text in kept] == ["Ann_b", "Bo_c"]


def test_texts_without_parts_stay_whole_unless_all_are_such(tmp_path):
    write(tmp_path, {"a.xml": PLAY, "b.txt": "plain", "c.xml": document("<p>flat</p>")})
    assert [own.name for own in read_corpus(tmp_path, split="act")][-3:] == ["a 2", "b", "c"]
    assert part_starts(read_corpus(tmp_path)["c"]) == []
    for path in (tmp_path, tmp_path / "b.txt"):
        with pytest.raises(InputError, match="No text has chapters"):
            read_corpus(path, split="chapter")
    with pytest.raises(InputError, match="Did you mean 'scene'"):
        read_corpus(tmp_path, split="scenes")
    with pytest.raises(InputError, match="Choose from: Iago, Iago and Othello, Othello"):
        read_corpus(tmp_path, where="speaker=Lear")


def test_bad_files_are_named_together(tmp_path):
    write(tmp_path, {"a.xml": PLAY[:-9], "b.docx": "no", "c.xml": "", "d.xml": PLAY})
    with pytest.raises(InputError, match=r"(?s)a\.xml.*b\.docx.*c\.xml"):
        stylome.inspect(tmp_path, split="scene")


def test_a_column_of_a_table_goes_before_that_of_the_parts(tmp_path):
    write(tmp_path, {"a.xml": PLAY, "b.xml": PLAY, "metadata.csv": "file,form\na,comedy\nb,tragedy"})
    acts = read_corpus(tmp_path, split="act", where="form=comedy")
    assert [own.metadata["form"] for own in acts] == ["comedy"] * 3


@pytest.mark.parametrize(
    ("statement", "author"),
    [
        ("<author>Brontë, Anne (1820-1849)</author><editor>Ed</editor>", "Brontë, Anne"),
        ("<author>Brome, Richard, d. 1652?</author><author>Hole, W., engraver.</author>", "Brome, Richard"),
        ("<author><persName><forename>A</forename><surname>Bo</surname></persName><idno/></author>", "Bo, A"),
        ("<author>Wells, H. G.<idno>Q42</idno></author>", "Wells, H. G."),
        ("<author>Anonymous</author>", None),
        ("<author>Ann</author><author>Bo</author>", None),
        ("<respStmt><name>Encoder</name></respStmt>", None),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_header_names_the_author(tmp_path, statement, author, encoding):
    content = document("<p>damaged, and not read", statement).encode(encoding)
    assert read_corpus(write(tmp_path, {"ENG18471_X.xml": content}))[0].author == author


def test_the_header_comes_last(tmp_path):
    date = f"<profileDesc><p>{LONG * 90}</p><creation><date>c. 1613</date></creation></profileDesc>"
    joint = document("a", "<title>Kinsmen</title><author>Ann</author><author>Bo</author>", date)
    single = document("a", "<title>Own</title><author>Ann</author>")
    files = {
        "Cy_b.xml": single,
        "a.xml": joint,
        "c.xml": single,
        "metadata.csv": "file,author,title\nc,,Mine",
    }
    corpus = read_corpus(write(tmp_path, files))
    assert [(own.author, own.metadata["title"]) for own in corpus] == [
        ("Cy", "Own"),
        (None, "Kinsmen"),
        (None, "Mine"),
    ]
    assert corpus["a"].metadata == {"authors": "Ann; Bo", "title": "Kinsmen", "date": "1613"}


def test_real_plays(corpora):
    kinsmen = read_corpus(corpora / "plays/joint/the-two-noble-kinsmen.xml", split="scene")
    assert len(kinsmen) == 24 and kinsmen[0].author is None
    for edition in ("old", "modern"):
        speakers = read_corpus(corpora / f"plays/{edition}/Shakespeare/othello.xml", split="speaker")
        assert 7_500 < len(speakers["othello Iago"].text.split()) < 9_000
