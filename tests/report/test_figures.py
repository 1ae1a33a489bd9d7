import re
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from xml.etree import ElementTree

import matplotlib
import pytest
from made_up_authors import books, prose
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

import stylome
from stylome import Corpus
from stylome.report.figures.style import finish, image_bytes, new_figure
from stylome.runtime.context import running

NAMES = ["$\\frac{x$", "<script>--> &", "Толстой", "שלום", "W" * 200, "_under"]
AWKWARD = Corpus([prose(i % 3, i, 200) for i in range(6)], names=NAMES, authors=NAMES[:3] * 2)
MANY = Corpus(books([f"Author{letter}" for letter in "ABCDEFGHIJKLMNO"], words=200))
PICTURES = {
    "tree": lambda corpus: stylome.cluster(corpus, clusters=2, bootstrap=10),
    "consensus": lambda corpus: stylome.cluster(corpus, top="20:60:20"),
    "map": lambda corpus: stylome.map(corpus, method="pca"),
    "distances": stylome.distances,
    "network": lambda corpus: stylome.distances(corpus, network=True),
    "contrast": lambda corpus: stylome.contrast(corpus, by=f"author={corpus.documents[0].author}"),
}


def drawn_boxes(figure, monkeypatch):
    boxes, draw = {}, Text.draw

    def spy(text, renderer):
        if text.get_text() and text.get_visible():
            boxes[text] = text.get_window_extent(renderer)
        draw(text, renderer)

    monkeypatch.setattr(Text, "draw", spy)
    figure.set_dpi(150)
    FigureCanvasAgg(figure).draw()
    return boxes


@pytest.mark.parametrize("kind", PICTURES)
@pytest.mark.parametrize("corpus", [AWKWARD, MANY], ids=["awkward names", "many texts"])
def test_no_label_is_clipped_or_overlaps_another(kind, corpus, monkeypatch):
    figure = PICTURES[kind](corpus).plot()
    boxes = drawn_boxes(figure, monkeypatch)
    assert any("seed 0" in text.get_text().replace("\n", " ") for text in boxes)
    assert [
        t for t, b in boxes.items() if not all(figure.bbox.contains(*corner) for corner in b.corners())
    ] == []
    assert [
        (a, b) for a, b in combinations(boxes, 2) if boxes[a].padded(-1).overlaps(boxes[b].padded(-1))
    ] == []


@pytest.mark.parametrize("extension", [".svg", ".png", ".pdf"])
def test_files_are_the_same_in_every_thread_and_leave_matplotlib_s_settings_alone(extension):
    tree, before = stylome.cluster(AWKWARD, measure="eder"), repr(matplotlib.rcParams)
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(tree.to_bytes, [extension] * 2)
    assert first == second
    assert b"--measure eder" in first
    assert repr(matplotlib.rcParams) == before


def test_svgs_can_share_a_page_and_hold_no_markup_from_names():
    svgs = [PICTURES[kind](AWKWARD).to_bytes(".svg").decode() for kind in ("tree", "map")]
    first, second = (set(re.findall(r' id="([^"]+)"', svg)) for svg in svgs)
    assert not first & second
    assert set(re.findall(r'(?:href="|url\()#([^")]+)', svgs[0])) <= first
    tags = {element.tag.rpartition("}")[2] for element in ElementTree.fromstring(svgs[0]).iter()}
    assert not tags & {"script", "style"}


def test_the_caption_gives_a_repeated_option_in_plain_words():
    table = stylome.features(MANY, where=["author=AuthorA,AuthorB", "name=AuthorA_A"])
    assert " · where author=AuthorA,AuthorB, name=AuthorA_A · " in table.record.caption


def test_a_character_without_a_font_is_reported():
    figure, axes = new_figure()
    axes.barh(["x\U000f0000"], [1])
    with running(warnings=[]) as run:
        finish(figure, "")
    assert "No installed font" in run.warnings[0]
    assert "x□" in image_bytes(figure, ".svg", "").decode()


def test_python_hears_of_a_missing_font_once():
    result = stylome.distances({f"{name}\U000f0000": text for name, text in books().items()})
    with pytest.warns(UserWarning, match="No installed font") as heard:
        result.plot()
    assert len(heard) == 1
