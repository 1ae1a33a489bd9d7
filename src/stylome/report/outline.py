"""A tree laid out in rows, for the terminal and the figure, and written as Newick."""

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
class Row:
    """One text or, in a large tree, a branch folded up."""

    node: int
    label: str
    group: str | None
    cluster: int | None


@dataclass(frozen=True)
class Fork:
    node: int
    children: list[int]
    support: float | None


@dataclass(frozen=True)
class Outline:
    rows: list[Row]
    forks: list[Fork]
    """The root first, and each fork before its children."""
    heights: list[float]
    """Of every node. Nodes are numbered as SciPy does."""


def outline(tree: Tree, *, fold: bool = True) -> Outline:
    texts = len(tree.documents)
    first_open = 2 * texts - _FOLDED_ROWS if fold and texts > MOST_LEAVES else texts
    pairs = dict(enumerate(tree.linkage[:, :2].astype(int).tolist(), texts))
    spelling_out = set() if tree.forks is None else set((texts + np.flatnonzero(~tree.forks)).tolist())
    passed_over = {node for node in spelling_out if node >= first_open}
    forks: list[Fork] = []
    rows, pending = [], [2 * texts - 2]
    while pending:
        node = pending.pop()
        if node < first_open:
            rows.append(_row(tree, node, list(_descend([node], pairs, pairs))))
            continue
        children = list(_descend(pairs[node], pairs, passed_over))
        support = float(tree.support.of_merges[node - texts]) if tree.support and forks else None
        forks.append(Fork(node, children, support))
        pending += reversed(children)
    return Outline(rows, forks, [0.0] * texts + tree.linkage[:, 2].tolist())


def _descend(nodes: list[int], pairs: dict[int, list[int]], opened: Container[int]) -> Iterator[int]:
    """The nodes in order, those in `opened` giving way to their children. Trees can be very deep."""
    pending = nodes[::-1]
    while pending:
        node = pending.pop()
        if node in opened:
            pending += reversed(pairs[node])
        else:
            yield node


def _row(tree: Tree, node: int, texts: list[int]) -> Row:
    group, held = Counter(tree.grouping.labels[text] for text in texts).most_common(1)[0]
    name = tree.documents[texts[0]].name
    if len(texts) == 1:
        label = labelled(name, group)
    elif group is None:
        label = f"{counted(len(texts), 'text')}, such as {shortened(name, 30)}"
    else:
        label = f"{counted(len(texts), 'text')}, {held * 100 // len(texts)}% {shortened(group, 30)}"
    clusters = set() if tree.clusters is None else set(tree.clusters[texts].tolist())
    return Row(
        node, label, group if 2 * held > len(texts) else None, clusters.pop() if len(clusters) == 1 else None
    )


def per_cent(support: float) -> int:
    """Rounded down, so that 100 means always."""
    return int(100 * support + 1e-9)


def newick(tree: Tree) -> str:
    """With each branch's length and, as the name of its node, its support in per cent."""
    laid = outline(tree, fold=False)
    written = {row.node: _quoted(tree.documents[row.node].name) for row in laid.rows}
    for fork in reversed(laid.forks):
        top = laid.heights[fork.node]
        parts = ",".join(f"{written.pop(child)}:{top - laid.heights[child]:.12g}" for child in fork.children)
        written[fork.node] = f"({parts}){'' if fork.support is None else per_cent(fork.support)}"
    return written[laid.forks[0].node] + ";"


def _quoted(name: str) -> str:
    """Outside quotes, Newick reads an underscore as a space."""
    return name if re.fullmatch(r"[A-Za-z][A-Za-z0-9]*", name) else "'" + name.replace("'", "''") + "'"


def drawing(laid: Outline) -> Drawing:
    """The tree in box-drawing characters. Each fork stands on the line of its first text."""
    columns = _columns(laid)
    width = max(columns.values()) + 3
    lines = {row.node: line for line, row in enumerate(laid.rows)}
    strokes = np.zeros((len(laid.rows), width + 1), np.uint8)
    for fork in reversed(laid.forks):
        column, top, bottom = columns[fork.node], lines[fork.children[0]], lines[fork.children[-1]]
        lines[fork.node] = top
        strokes[top:bottom, column] |= _DOWN
        strokes[top + 1 : bottom + 1, column] |= _UP
        for child in fork.children:
            end = columns.get(child, width)
            strokes[lines[child], column:end] |= _RIGHT
            strokes[lines[child], column + 1 : end + 1] |= _LEFT
    art = [[_STROKES[stroke] for stroke in line[:width]] for line in strokes]
    for fork in laid.forks:
        if fork.support is not None:
            digits, line, end = str(per_cent(fork.support)), art[lines[fork.node]], columns[fork.node]
            if line[end - len(digits) : end] == ["─"] * len(digits):
                line[end - len(digits) : end] = digits
    return Drawing(
        [
            ("".join(line) + (f" {row.cluster} " if row.cluster else " "), row.label, row.group)
            for line, row in zip(art, laid.rows, strict=True)
        ]
    )


def _columns(laid: Outline) -> dict[int, int]:
    """To scale where there is room, and otherwise just clear of the fork above."""
    tallest = laid.heights[laid.forks[0].node] or 1
    columns: dict[int, int] = {}
    above: dict[int, int] = {}
    for fork in laid.forks:
        clear = above.get(fork.node, -1) + (1 if fork.support is None else 4)
        to_scale = round(_COLUMNS * (1 - laid.heights[fork.node] / tallest)) if columns else 0
        columns[fork.node] = min(max(to_scale, clear), _MOST_COLUMNS)
        above.update(dict.fromkeys(fork.children, columns[fork.node]))
    return columns
