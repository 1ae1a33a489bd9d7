"""Who speaks each speech of a TEI play, by a name that a reader knows."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from itertools import takewhile

from stylome.corpus.formats.markup import attribute
from stylome.corpus.formats.safe_xml import Element
from stylome.corpus.formats.sections import Distinct

_CODE = re.compile(r"\A[A-Za-z]*\d{3,}[\d_]*-")  # EarlyPrint's identifiers start with the book's number
_NAME = re.compile(r"[^\W\d_]{3,}")
_NO_NAMES = ("Enter", "Exit", "Exeunt", "Manet", "Manent")
_CLEAR_SHARE = 2 / 3  # of the names that start alike. Below it, "Cor." may be Cordelia or Cornwall.
_LONGEST_ABBREVIATION, _LONGEST_NAME = 12, 40


def speakers_of(root: Element) -> dict[Element, str]:
    """Return the speaker of each speech. `who` decides, and else the label before the speech."""
    speeches = {speech: _ids(speech) for speech in root.iter("{*}sp")}
    if not speeches:
        return {}
    labels = {speech: _readable(_text(speech.find("{*}speaker"))) for speech in speeches}
    by_id: dict[str, Counter[str]] = defaultdict(Counter)
    by_label: dict[str, Counter[str]] = defaultdict(Counter)
    for speech, ids in speeches.items():
        for own in ids:
            by_id[own][labels[speech]] += len(ids) == 1
            by_label[labels[speech]][own] += len(ids) == 1
    names = _names(root, {own: _commonest(counts) for own, counts in by_id.items()})
    known = {label: names[own] for label, ids in by_label.items() if label and (own := _commonest(ids))}
    if not all(speeches.values()):
        known = _written_out(root, set(labels.values())) | known
    return {
        speech: _together([names[own] for own in ids]) or known.get(labels[speech]) or "unnamed"
        for speech, ids in speeches.items()
    }


def _ids(speech: Element) -> list[str]:
    return list(dict.fromkeys(own.rpartition("#")[2].rstrip(".") for own in speech.get("who", "").split()))


def _text(element: Element) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split())


def _readable(name: str) -> str:
    name = name.strip(" .,:;[]▪•").replace("ſ", "s")
    return name.title() if name.isupper() or name.islower() else name


def _commonest(counts: Counter[str]) -> str:
    return max((own for own in counts if counts[own]), key=counts.__getitem__, default="")


def _together(names: list[str]) -> str:
    return "several" if len(names) > 2 else " and ".join(sorted(names))


def _names(root: Element, labels: Mapping[str, str]) -> dict[str, str]:
    """Return a name for each identifier: that in the list of characters, or else what the file suggests."""
    listed = {}
    for person in root.iter("{*}person", "{*}personGrp", "{*}castItem", "{*}role"):
        name = next(person.iter("{*}persName", "{*}name", "{*}role"), None)
        if name is not None:
            listed[attribute(person, "id")] = _readable(_text(name))
    # Some lists repeat the identifier, or give one line of the cast to many extras.
    listed = {own: name for own, name in listed.items() if "_" not in name and len(name) <= _LONGEST_NAME}
    bare = _without_shared_code([own for own in labels if not listed.get(own)])
    distinct = Distinct()
    return {own: distinct(listed.get(own) or _fuller(bare[own], label)) for own, label in labels.items()}


def _without_shared_code(ids: Collection[str]) -> dict[str, str]:
    """Remove what names the play, as in A27177-bonduca or Iago_Oth."""
    pieces = [re.split(r"[-_]", _CODE.sub("", own)) for own in ids]
    start = _shared([own[:-1] for own in pieces])
    end = _shared([own[:start:-1] for own in pieces])
    return {own: " ".join(words[start : len(words) - end]) for own, words in zip(ids, pieces, strict=True)}


def _shared(lists: list[list[str]]) -> int:
    """Return how many first items several lists have in common."""
    alike = (len(lists) > 1 and len(set(items)) == 1 for items in zip(*lists, strict=False))
    return sum(takewhile(bool, alike))


def _fuller(identifier: str, label: str) -> str:
    is_name = _NAME.search(identifier) and len(identifier) > len(label)
    is_code = any(map(str.isdigit, identifier)) and not any(map(str.isdigit, label))
    return _readable(identifier) if not label or (is_name and not is_code) else label


def _written_out(root: Element, labels: Collection[str]) -> dict[str, str]:
    """Return the name that each label abbreviates, if the stage directions leave no doubt of it."""
    places = root.iter("{*}stage", "{*}castItem")
    words = Counter(word.title() for own in places for word in _NAME.findall(_text(own)) if word[0].isupper())
    by_start: dict[str, Counter[str]] = defaultdict(Counter)
    for word, count in words.items():
        for length in range(2, min(len(word), _LONGEST_ABBREVIATION) + 1):
            by_start[word[:length]][word] = 0 if word in _NO_NAMES else count
    names = {}
    for label in labels:
        # A stage direction may abbreviate too.
        alike = by_start[label]
        name = _commonest(Counter({word: count for word, count in alike.items() if word != label}))
        is_clear = alike[name] > alike[label] and alike[name] >= _CLEAR_SHARE * (alike.total() - alike[label])
        names[label] = name if is_clear else label
    return names
