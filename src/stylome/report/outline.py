"""Lay a tree out in rows for the terminal and the figure, and write it as Newick."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import dataclass

import numpy as np

from stylome.advice import counted
from stylome.explore.trees import Tree
from stylome.report.page import Drawing
from stylome.report.wording import labelled, shortened

MOST_LEAVES = 300
_FOLDED_ROWS = 60
_UP, _DOWN, _LEFT, _RIGHT = 1, 2, 4, 8
_STROKES = " │││─┘┐┤─└┌├─┴┬┼"
_COLUMNS, _MOST_COLUMNS = 32, 80


@dataclass(frozen=True)
class Leaf:
    """One row of the layout: a text or, in a large tree, a collapsed branch."""

    node: int
    label: str
    group: str | None
    cluster: int | None


@dataclass(frozen=True)
class Fork:
    """An inner node of the tree, with its children and its support from 0 to 1."""

    node: int
    children: list[int]
    support: float | None


@dataclass(frozen=True)
class Outline:
    """A tree laid out for drawing. Nodes are numbered as in SciPy's linkage matrix."""

    rows: list[Leaf]
    """The leaves from top to bottom."""
    forks: list[Fork]
    """The inner nodes. The root comes first, and each fork comes before its children."""
    heights: list[float]
    """The height of every node."""


def outline(tree: Tree, *, fold: bool = True) -> Outline:
    """Lay a tree out. With `fold`, the small branches of a large tree are collapsed."""
    texts = len(tree.documents)
    first_open = 2 * texts - _FOLDED_ROWS if fold and texts > MOST_LEAVES else texts
    pairs = dict(enumerate(tree.linkage[:, :2].astype(int).tolist(), texts))
    artificial = set() if tree.forks is None else set((texts + np.flatnonzero(~tree.forks)).tolist())
    passed_over = {node for node in artificial if node >= first_open}
    forks: list[Fork] = []
    labels = labelled([document.name for document in tree.documents], tree.grouping.labels)
    rows, pending = [], [2 * texts - 2]
    while pending:
        node = pending.pop()
        if node < first_open:
            rows.append(_leaf(tree, node, list(_descend([node], pairs, pairs)), labels))
            continue
        children = list(_descend(pairs[node], pairs, passed_over))
        support = float(tree.support.of_merges[node - texts]) if tree.support and forks else None
        forks.append(Fork(node, children, support))
        pending += reversed(children)
    return Outline(rows, forks, [0.0] * texts + tree.linkage[:, 2].tolist())


def _descend(nodes: list[int], pairs: dict[int, list[int]], opened: Container[int]) -> Iterator[int]:
    """Yield the nodes in order, with those in `opened` replaced by their children.

    It does not recurse, since trees can be very deep.
    """
    pending = nodes[::-1]
    while pending:
        node = pending.pop()
        if node in opened:
            pending += reversed(pairs[node])
        else:
            yield node


def _leaf(tree: Tree, node: int, texts: list[int], labels: list[str]) -> Leaf:
    group, held = Counter(tree.grouping.labels[text] for text in texts).most_common(1)[0]
    name = tree.documents[texts[0]].name
    if len(texts) == 1:
        label = labels[texts[0]]
    elif group is None:
        label = f"{counted(len(texts), 'text')}, such as {shortened(name, 30)}"
    else:
        label = f"{counted(len(texts), 'text')}, {held * 100 // len(texts)}% {shortened(group, 30)}"
    clusters = set() if tree.clusters is None else set(tree.clusters[texts].tolist())
    return Leaf(
        node, label, group if 2 * held > len(texts) else None, clusters.pop() if len(clusters) == 1 else None
    )


def per_cent(support: float) -> int:
    """Return a support in per cent, rounded down so that 100 means always."""
    return int(100 * support + 1e-9)


def newick(tree: Tree) -> str:
    """Write a tree as Newick, with branch lengths, and with supports in per cent as the nodes' names."""
    layout = outline(tree, fold=False)
    written = {row.node: _quoted(tree.documents[row.node].name) for row in layout.rows}
    for fork in reversed(layout.forks):
        top = layout.heights[fork.node]
        parts = ",".join(
            f"{written.pop(child)}:{top - layout.heights[child]:.12g}" for child in fork.children
        )
        written[fork.node] = f"({parts}){'' if fork.support is None else per_cent(fork.support)}"
    return written[layout.forks[0].node] + ";"


def _quoted(name: str) -> str:
    """Quote a name unless it is plain, since outside quotes Newick reads an underscore as a space."""
    return name if re.fullmatch(r"[A-Za-z][A-Za-z0-9]*", name) else "'" + name.replace("'", "''") + "'"


def drawing(layout: Outline) -> Drawing:
    """Draw the tree in box-drawing characters. Each fork stands on the line of its first text."""
    columns = _columns(layout)
    width = max(columns.values()) + 3
    lines = {row.node: line for line, row in enumerate(layout.rows)}
    strokes = np.zeros((len(layout.rows), width + 1), np.uint8)
    for fork in reversed(layout.forks):
        column, top, bottom = columns[fork.node], lines[fork.children[0]], lines[fork.children[-1]]
        lines[fork.node] = top
        strokes[top:bottom, column] |= _DOWN
        strokes[top + 1 : bottom + 1, column] |= _UP
        for child in fork.children:
            end = columns.get(child, width)
            strokes[lines[child], column:end] |= _RIGHT
            strokes[lines[child], column + 1 : end + 1] |= _LEFT
    art = [[_STROKES[stroke] for stroke in line[:width]] for line in strokes]
    for fork in layout.forks:
        if fork.support is not None:
            digits, line, end = str(per_cent(fork.support)), art[lines[fork.node]], columns[fork.node]
            if line[end - len(digits) : end] == ["─"] * len(digits):
                line[end - len(digits) : end] = digits
    return Drawing(
        [
            ("".join(line) + (f" {row.cluster} " if row.cluster else " "), row.label, row.group)
            for line, row in zip(art, layout.rows, strict=True)
        ]
    )


def _columns(layout: Outline) -> dict[int, int]:
    """Return each fork's column: to scale where there is room, and otherwise just clear of its parent."""
    tallest = layout.heights[layout.forks[0].node] or 1
    columns: dict[int, int] = {}
    above: dict[int, int] = {}
    for fork in layout.forks:
        clear = above.get(fork.node, -1) + (1 if fork.support is None else 4)
        to_scale = round(_COLUMNS * (1 - layout.heights[fork.node] / tallest)) if columns else 0
        columns[fork.node] = min(max(to_scale, clear), _MOST_COLUMNS)
        above.update(dict.fromkeys(fork.children, columns[fork.node]))
    return columns
