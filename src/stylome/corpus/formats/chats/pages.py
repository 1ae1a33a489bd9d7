"""Finding the messages of a chat that was exported as a web page."""

from stylome.corpus.formats.html import html_role
from stylome.corpus.formats.markup import IGNORED, Role, running_text
from stylome.corpus.formats.safe_xml import Element


def classes_of(element: Element) -> list[str]:
    return str(element.get("class", "")).split()


def with_class(root: Element, name: str) -> list[Element]:
    """Return the elements below `root` that have a class."""
    return [element for element in root.iterdescendants() if name in classes_of(element)]


def label_in(root: Element, name: str, attribute: str = "") -> str:
    """Return an attribute or else the text of the first element that has a class, without its children's."""
    for element in with_class(root, name):
        return " ".join(((attribute and element.get(attribute)) or next(element.itertext(), "")).split())
    return ""


def links_in(root: Element) -> tuple[str, ...]:
    return tuple(root.xpath(".//a/@href | .//img/@src"))


def typed_in(root: Element, *left_out: str) -> str:
    """Return an element's text, without quotation, code or the elements with some tags or classes."""

    def role(element: Element) -> Role:
        if not {"blockquote", "pre", *left_out}.isdisjoint([element.tag, *classes_of(element)]):
            return IGNORED
        if element.tag == "img" and "chatlog__emoji" in classes_of(element):
            return Role(stands_for=element.get("alt", ""))
        return html_role(element)

    return running_text(root, role).text
