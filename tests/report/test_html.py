import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html
from made_up_authors import books

import stylome
from stylome.report.abridging import excerpt
from stylome.report.html import notebook_html, report_html
from stylome.report.page import Concordance, Page, Paragraph, Passage, Section, ShadedText, Table
from stylome.report.record import Record

MARKUP = '"><script>alert(1)</script><img src=x>{{ 7 * 7 }}--></body>'


def record(inputs=None, warnings=()):
    return Record("stylome verify q.txt", {"seed": 0}, inputs or {}, tuple(warnings), ())


def shown(*evidence, **recorded):
    return html.fromstring(report_html(Page("Title", "Answer.", evidence=evidence), record(**recorded)))


@pytest.fixture(scope="module")
def tree():
    return stylome.cluster(stylome.Corpus({**books(), "--><script>x</script>": books()["Ann_A"] + " more"}))


def test_it_reads_from_the_answer_down_to_the_inputs():
    page = Page(
        "T", "ANSWER", "CAVEAT", (), [Paragraph("EVIDENCE")], [Paragraph("RATES")], "METHOD", ["SOURCE"]
    )
    report = report_html(page, record({"q.txt": "HASH"}, ["WARNING"]))
    parts = "ANSWER CAVEAT EVIDENCE RATES WARNING METHOD SOURCE HASH".split()
    assert re.findall("|".join(parts), report) == parts
    assert "stylome verify q.txt" in report


def test_it_loads_nothing_and_runs_nothing(tree):
    document = html.fromstring(tree.to_bytes(".html"))
    links = document.xpath("//@src | //@*[contains(name(), 'href')]")
    assert document.xpath("//svg") and not document.xpath("//script")
    assert all(link.startswith(("#", "data:")) for link in links)
    assert document.xpath("//meta[@http-equiv]/@content")[0].startswith("default-src 'none'")


def test_a_report_is_refused_as_a_text(tree, tmp_path):
    tree.save(tmp_path / "tree.html")
    with pytest.raises(stylome.InputError, match="report that stylome wrote"):
        stylome.inspect(tmp_path)


def test_markup_stays_text_everywhere():
    m = MARKUP
    blocks = [
        Paragraph(m),
        Table(m, [m], [[m]], m),
        ShadedText(m, [Passage(m, 1, m, m)], m),
        Concordance(m, [(m, m, m, m)]),
    ]
    page = Page(m, m, m, (), [Section(m, blocks)], blocks, m, [m])
    document = html.fromstring(report_html(page, Record(m, {"seed": 0, "x": m}, {m: "0"}, (m,), (m,))))
    assert not document.xpath("//script | //img")
    assert document.find_class("typed")[0].text == document.find_class("answer")[0].text == m


def test_the_notebook_keeps_its_own_styles(tree):
    fragment = html.fragment_fromstring(tree._repr_html_())
    (style,) = fragment.xpath("//style")
    selectors = re.findall(r"([^{}]+)\{", re.sub(r"/\*.*?\*/", "", style.text))
    outermost = [re.sub(r"\(.*\)", "", selector).strip() for selector in selectors]
    assert all(s.startswith((".stylome-report", "@media")) and "," not in s for s in outermost)
    assert "<html" not in notebook_html(Page("T", "A"), record())


def test_a_missing_font_is_said_in_the_report():
    unassigned = "\U000e0fff"
    result = stylome.cluster(stylome.Corpus(books(("Ann", f"Bob{unassigned}"))))
    assert "No installed font" not in "".join(result.warnings)
    assert b"No installed font" in result.to_bytes(".html")


def test_the_side_of_a_passage_needs_no_colour():
    document = shown(ShadedText("T", [Passage("one\r\ntwo", 0.5), Passage("שלום", -0.5)]))
    assert [margin.text_content().split()[1] for margin in document.find_class("margin")] == [
        "for",
        "against",
    ]
    assert [(p.text, p.get("dir")) for p in document.find_class("typed")] == [
        ("one\ntwo", "auto"),
        ("שלום", "auto"),
    ]


def test_names_cannot_reorder_a_sentence():
    (sentence,) = shown(Paragraph("Of משה כהן_2 (55%), not \u202eאחר.")).xpath("//section[1]/p")
    assert [name.text for name in sentence] == ["משה כהן_2", "אחר"]
    assert "\u202e" not in sentence.text_content()


def test_a_vast_result_gives_a_small_report_that_says_what_it_left_out():
    novel = ShadedText("Novel", [Passage("word " * 150, (-1) ** i * 0.5) for i in range(2000)])
    sections = [Section(f"text {i}", [novel]) for i in range(500)]
    inputs = {f"{i}.txt": "0" * 64 for i in range(100_000)}
    document = shown(Table("All", ["n"], [[i] for i in range(100_000)]), *sections, inputs=inputs)
    assert len(html.tostring(document)) < 2_500_000
    for notice in ("99,500 more rows", "99,500 more inputs", "450 more", "passages left out"):
        assert notice in document.text_content()


@given(st.lists(st.tuples(st.integers(1, 5000), st.floats(-1, 1)), min_size=1, max_size=40))
def test_an_excerpt_accounts_for_every_passage_and_hides_neither_side(sizes):
    passages = [Passage("x" * size, strength) for size, strength in sizes]
    parts = excerpt(passages, 8000).parts
    kept = [part for part in parts if isinstance(part, Passage)]
    assert len(kept) + sum(part for part in parts if isinstance(part, int)) == len(passages)
    assert sum(len(passage.text) for passage in kept) <= 8100
    assert {p.strength > 0 for p in kept} == {p.strength > 0 for p in passages}


def test_long_turns_of_a_few_hands_keep_their_ends():
    hands = [Passage(f"first {'word ' * 20_000}last", 1, name, name) for name in ("Ann", "Bob")]
    document = shown(ShadedText("By hand", hands))
    assert [margin.text_content().strip() for margin in document.find_class("margin")] == ["Ann", "Bob"]
    assert all(
        re.fullmatch(r"first (word )+\[…\] (word )+last", p.text) for p in document.find_class("typed")
    )


def test_a_heavy_figure_becomes_a_bitmap(tree, monkeypatch):
    monkeypatch.setattr("stylome.report.html._LARGEST_SVG", 0)
    (source,) = html.fromstring(tree.to_bytes(".html")).xpath("//figure//img/@src")
    assert source.startswith("data:image/png;base64,iVBORw0KGgo")
