"""The lemmas and parts of speech of a TEI text whose words are tagged."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from sys import intern

from lxml import etree

from stylome.corpus.formats.markup import Role, local_name
from stylome.corpus.formats.safe_xml import Element
from stylome.corpus.formats.tags import Tags, Token, kinds_in, tags_of

_NO_LEMMA = ("n/a", "<unknown>", "_")


def is_tagged(root: Element) -> bool:
    return any(word.get("lemma") or word.get("pos") for word in root.iter("{*}w"))


def all_tags(root: Element, role_of: Callable[[Element], Role]) -> Tags:
    """Return the tags of the running text."""
    tokens = [token for _, token in numbered_tokens(root, role_of, {})]
    return tags_of(tokens, kinds_in(tokens))


def tags_by_section(tokens: Sequence[tuple[int, Token]], numbers: Sequence[int]) -> list[Tags | None]:
    """Return the tags of each section, by its number. A number recurs where a section was interrupted."""
    if not (kinds := kinds_in(token for _, token in tokens)):
        return [None] * len(numbers)
    runs: dict[int, deque[list[Token]]] = defaultdict(deque)
    for number, run in groupby(tokens, itemgetter(0)):
        runs[number].append([token for _, token in run])
    return [tags_of(runs[number].popleft() if runs[number] else [], kinds) for number in numbers]


def numbered_tokens(
    root: Element, role_of: Callable[[Element], Role], sections: Mapping[Element, int]
) -> Iterator[tuple[int, Token]]:
    """Yield the tokens of the running text, each with the number of the section that it lies in."""
    walk, numbers = etree.iterwalk(root, events=("start", "end")), [0]
    for event, element in walk:
        if event == "end":
            numbers.pop()
            continue
        numbers.append(sections.get(element, numbers[-1]))
        if not role_of(element).enter:
            walk.skip_subtree()
        elif local_name(element) in ("w", "pc", "c") and not _has_tagged_parts(element):
            walk.skip_subtree()
            yield from ((numbers[-1], token) for token in _tokens(element))


def _has_tagged_parts(word: Element) -> bool:
    return bool(len(word)) and any(is_tagged(part) for part in word)


def _tokens(element: Element) -> list[Token]:
    """Return an element's token, or several for a contraction that is tagged like "I|will"."""
    form = ("".join(element.itertext()) if len(element) else element.text or "").strip()
    if not form or (local_name(element) == "c" and form.isalnum()):
        return []
    lemma = element.get("lemma", "")
    # Before TEI had `pos`, editions used one of these two. Without a lemma they mean other things.
    pos = element.get("pos") or (lemma and (element.get("ana") or element.get("type"))) or ""
    lemmas, tags = lemma.split("|"), pos.replace("#", "").split("|")
    pairs = zip(lemmas, tags, strict=True) if len(lemmas) == len(tags) else [(lemmas[0], tags[0])]
    return [Token(form, "" if own in _NO_LEMMA else intern(own), intern(tag)) for own, tag in pairs]
