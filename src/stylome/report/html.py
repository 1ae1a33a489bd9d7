"""Render a page as HTML, either as one file that works offline or as a piece of a notebook."""

import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import regex
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from stylome.advice import counted, worded
from stylome.report import abridging
from stylome.report.page import Block, Deferred, Drawing, Page, Paragraph, Picture, Section, ShadedText, Table
from stylome.report.palette import AGAINST, FOR, colours_of
from stylome.report.record import Record
from stylome.report.wording import cell_text, is_numeric, printable, setting_text
from stylome.runtime.context import running
from stylome.version import __version__

_LARGEST_SVG = 2_000_000  # bytes: beyond this, browsers show a bitmap sooner
_SVG_METADATA = re.compile(r"<metadata>.*?</metadata>", re.DOTALL)
_RIGHT_TO_LEFT = regex.compile(r"([\p{bc=R}\p{bc=AL}](?:[ _-]?[\p{bc=R}\p{bc=AL}\p{M}]|[_-]?\d)*)")
_DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")
_LINE_ENDS = re.compile(r"\r\n?|[\f\v\x85]")


@dataclass(frozen=True)
class _Drawn:
    """A picture that has been drawn, as SVG or as PNG."""

    description: str
    inches: float
    svg: Markup | None = None
    png: str | None = None
    """The PNG file in base 64."""


def report_html(page: Page, record: Record) -> str:
    """Return a whole HTML document, which loads nothing and runs nothing."""
    return _render("document.html", page, record, standalone=True)


def notebook_html(page: Page, record: Record) -> str:
    """Return one HTML element, whose styles affect nothing outside it."""
    return _render("notebook.html", page, record, standalone=False)


def embedded(report: str) -> Markup:
    """Turn a document from `report_html` into a piece of another page, without drawing it again."""
    body = report.partition("<body>")[2].rpartition("</body>")[0]
    return Markup(_templates().get_template("style.html").render() + body)


def _render(template: str, page: Page, record: Record, *, standalone: bool) -> str:
    # With a listener, drawing keeps its warnings for the report and does not print them.
    with running(warnings=list(record.warnings), listener=lambda *_: None) as drawing:
        pictures = [_drawn(picture, record) for picture in page.pictures]
        summary, evidence, trust = (
            _prepared(own, record) for own in (page.summary, page.evidence, page.trust)
        )
    context = {
        "page": page,
        "record": record,
        "pictures": pictures,
        "summary": summary,
        "evidence": evidence,
        "trust": trust,
        "warnings": list(map(worded, drawing.warnings)),
        "settings": _settings(record),
        "limits": abridging.Limits.for_blocks(list(_flat([*summary, *evidence, *trust]))),
    }
    return _templates().get_template(template).render(context, standalone=standalone)


def _prepared(blocks: Sequence[Block], record: Record) -> list[Any]:
    """Return the blocks that a report shows, with the deferred ones made and the pictures drawn."""
    prepared: list[Any] = []
    sections = 0
    for block in blocks:
        if isinstance(block, Section):
            sections += 1
            if sections <= abridging.SECTIONS:
                prepared.append(Section(block.title, _prepared(block.blocks, record)))
        elif isinstance(block, Deferred):
            prepared += _prepared(block.make(), record)
        elif isinstance(block, Picture):
            prepared.append(_drawn(block, record))
        elif not _is_blank(block):
            prepared.append(block)
    if (more := sections - abridging.SECTIONS) > 0:
        prepared.append(Paragraph(f"The details of {more:,} more are left out here. A .json file has them."))
    return prepared


def _is_blank(block: Block) -> bool:
    content = (getattr(block, name, True) for name in ("rows", "lines", "passages"))
    return isinstance(block, Drawing) or not all(content)


def _flat(blocks: Sequence[Any]) -> Iterator[Any]:
    for block in blocks:
        yield from _flat(block.blocks) if isinstance(block, Section) else [block]


def _drawn(picture: Picture, record: Record) -> _Drawn:
    from stylome.report.figures.style import image_bytes

    figure = picture.draw(record.caption)
    save = partial(image_bytes, figure, command="")
    about = picture.description, figure.get_figwidth()
    if len(svg := save(".svg")) > _LARGEST_SVG:
        return _Drawn(*about, png=b64encode(save(".png")).decode())
    # Labels are outlines there, and Matplotlib escapes the comments that repeat them.
    return _Drawn(*about, svg=Markup(_SVG_METADATA.sub("", svg.decode(), count=1)))


def _settings(record: Record) -> dict[str, str]:
    return {
        name.replace("_", " "): setting_text(value)
        for name, value in record.options.items()
        if value is not None and value != []
    }


def _numeric_columns(table: Table, rows: int) -> list[bool]:
    return [is_numeric(column) for column in zip(*table.rows[:rows], strict=False)]


def _group_colours(text: ShadedText) -> dict[str | None, str]:
    colours = colours_of(passage.group for passage in text.passages)
    return {group: colour for group, colour in colours.items() if group is not None}


def _shown(value: object) -> object:
    """Remove control characters. Every string of a report passes through here before it is escaped."""
    plain = isinstance(value, str) and not isinstance(value, Markup)
    return printable(_LINE_ENDS.sub("\n", str(value))) if plain else value


def _sentence(text: str) -> Markup:
    """Mark up an English sentence so that right-to-left names cannot reorder the words around them."""
    pieces = _RIGHT_TO_LEFT.split(printable(_DIRECTION_CONTROLS.sub("", abridging.clipped(text, 4_000))))
    return Markup().join(
        Markup("<bdi>%s</bdi>") % piece if i % 2 else piece for i, piece in enumerate(pieces)
    )


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("stylome.report"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_shown,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(
        version=__version__,
        FOR=FOR,
        AGAINST=AGAINST,
        abridging=abridging,
        counted=counted,
        numeric_columns=_numeric_columns,
        group_colours=_group_colours,
    )
    templates.filters.update(
        cell=cell_text, sentence=_sentence, clipped=abridging.clipped, kind=lambda b: type(b).__name__
    )
    return templates
