"""The option `split`: documents cut into their acts, scenes, speakers or chapters."""

from stylome.corpus.document import Document


def part_starts(document: Document) -> list[tuple[str, int]]:
    """Return the label of each scene, or else act or chapter, with its offset in `document.text`."""
    return []
