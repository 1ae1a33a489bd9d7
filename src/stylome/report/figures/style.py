"""Give all figures one look, and write their files. This avoids pyplot, so that threads can draw.

figure, axes = new_figure(height=3)
axes.plot(x, y, color=palette.FOR)
return finish(figure, caption)
"""

import io
import re
import textwrap
import threading
from hashlib import sha256
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.text import Text

from stylome.report.figures.fonts import FAMILY, drawable
from stylome.report.palette import NEUTRAL
from stylome.report.wording import printable

WIDTH = 6.5
"""The usual width of a figure in inches, which is that of a journal's text."""
INK, FAINT = "#222222", "#DDDDDD"
TEXT_SIZE, LABEL_SIZE, CAPTION_SIZE = 9, 8, 7
POINTS_PER_INCH = 72
MARGIN = 0.08

_CAPTION_LETTERS_PER_INCH = 16
_LINE_INCHES = 1.3 * CAPTION_SIZE / POINTS_PER_INCH
_PIXELS, _LOWEST_DPI, _HIGHEST_DPI = 3_000_000, 150, 300
_SAVING = threading.Lock()
_SVG_TAG = re.compile(r"<[a-z][^<>]*>")
_SVG_ID = re.compile(r'(\bid="|href="#|url\(#)([^")]+)')


def blank_figure(width: float = WIDTH, height: float = 4.0, *, laid_out: bool = True) -> Figure:
    """Return a figure without axes, sized in inches. With `laid_out`, nothing on it will be clipped."""
    figure = Figure((width, height), facecolor="white")
    figure.set_layout_engine("constrained" if laid_out else "none")
    return figure


def new_figure(width: float = WIDTH, height: float = 4.0) -> tuple[Figure, Axes]:
    """Return a figure with one pair of styled axes. For several, use `blank_figure` and `styled`."""
    figure = blank_figure(width, height)
    return figure, styled(figure.add_subplot())


def styled(axes: Axes) -> Axes:
    """Give axes the common look, and return them."""
    axes.set_facecolor("white")
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[:].set(color=NEUTRAL, linewidth=0.6)
    axes.tick_params(which="both", color=NEUTRAL, labelcolor=INK, labelsize=LABEL_SIZE, width=0.6)
    for text in (axes.xaxis.label, axes.yaxis.label):
        text.set(size=TEXT_SIZE, color=INK)
    return axes


def finish(figure: Figure, caption: str) -> Figure:
    """Add the caption, and make every label plain text in a font that has its letters. Call it last."""
    if caption:
        width, height = figure.get_size_inches()
        lines = "\n".join(_caption_lines(caption, width))
        place = {} if figure.get_constrained_layout() else {"y": MARGIN / height}
        figure.supxlabel(lines, x=MARGIN / width, ha="left", size=CAPTION_SIZE, color=NEUTRAL, **place)
    for axes in figure.axes:
        _make_ticks_drawable(axes.xaxis)
        _make_ticks_drawable(axes.yaxis)
    for text in figure.findobj(Text):
        content, families = drawable(text.get_text())
        text.set_text(content)
        text.set_fontfamily(families)
        text.set_parse_math(False)
        text.set_usetex(False)
    return figure


def _make_ticks_drawable(axis: Axis) -> None:
    """Replace undrawable tick labels on the axis itself, since drawing writes them anew from there."""
    written = [label.get_text() for label in axis.get_majorticklabels()]
    if (plain := [drawable(text)[0] for text in written]) != written:
        axis.set_ticks(axis.get_majorticklocs(), plain)


def _caption_lines(caption: str, width: float) -> list[str]:
    return textwrap.wrap(caption, int((width - 2 * MARGIN) * _CAPTION_LETTERS_PER_INCH))


def caption_height(caption: str, width: float) -> float:
    """Return the inches to leave free at the foot of a figure that is not `laid_out`."""
    return len(_caption_lines(caption, width)) * _LINE_INCHES + 2 * MARGIN


def text_widths(labels: list[str], size: float) -> list[float]:
    """Return each label's width in inches, with a little to spare for the differences between formats."""
    renderer: Any = RendererAgg(1, 1, _HIGHEST_DPI)  # type: ignore[no-untyped-call]
    fonts = ((text, FontProperties(family=families, size=size)) for text, families in map(drawable, labels))
    return [1.03 * renderer.get_text_width_height_descent(*font, False)[0] / _HIGHEST_DPI for font in fonts]


def image_bytes(figure: Figure, extension: str, command: str) -> bytes:
    """Return a `.svg`, `.png` or `.pdf` file, the same on every run, with the command in its metadata."""
    command = printable(command)
    width, height = figure.get_size_inches()
    dpi = round(min(max((_PIXELS / (width * height)) ** 0.5, _LOWEST_DPI), _HIGHEST_DPI))
    options: dict[str, dict[str, Any]] = {
        ".png": {"metadata": {"Software": "stylome", "Description": command}},
        ".svg": {"metadata": {"Creator": "stylome", "Description": command, "Date": None}},
        ".pdf": {"metadata": {"Creator": "stylome", "Subject": command, "CreationDate": None}},
    }
    options[".png"]["pil_kwargs"] = {"compress_level": 2}
    file = io.BytesIO()
    # The writers take these from the global settings alone, so they hold for one saving at a time.
    with _SAVING, rc_context(_writer_settings(figure)):
        figure.savefig(file, format=extension[1:], dpi=dpi, facecolor="white", **options[extension])
    return _embeddable(file.getvalue().decode()).encode() if extension == ".svg" else file.getvalue()


def _writer_settings(figure: Figure) -> Any:
    # Journals ask for TrueType, but that cannot hold the outlines of every system font.
    main_font_only = all(
        text.get_fontfamily() == [FAMILY] for text in figure.findobj(Text) if text.get_text()
    )
    return {
        "pdf.fonttype": 42 if main_font_only else 3,
        "svg.hashsalt": "stylome",
        "svg.fonttype": "path",
        "savefig.bbox": "standard",
    }


def _embeddable(svg: str) -> str:
    """Return one `<svg>` element that can share a page: it has unique ids and no style sheet."""
    svg = re.sub(r"<style.*?</style>", "", svg[svg.index("<svg") :], count=1, flags=re.DOTALL)
    svg = svg.replace("<svg", '<svg stroke-linejoin="round"', 1)
    prefix = f"f{sha256(svg.encode()).hexdigest()[:6]}-"
    return _SVG_TAG.sub(lambda tag: _SVG_ID.sub(rf"\1{prefix}\2", tag[0]), svg)
