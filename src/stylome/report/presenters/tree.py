"""Show a tree."""

from collections import Counter
from functools import partial
from typing import TYPE_CHECKING, Any

from stylome.advice import Advice, Option, Phrase, counted, some, worded
from stylome.explore.trees import Tree
from stylome.report.outline import Outline, drawing, newick, outline, per_cent
from stylome.report.page import Block, Cell, Page, Paragraph, Picture, Table
from stylome.report.similarity import CAVEAT, name_of_group

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FORMATS = {".nwk": lambda value, _: newick(value) + "\n"}

_BOOTSTRAP = Option("bootstrap", 200)
_UNTESTED = Advice("Any texts give a tree.", Phrase("To see which branches would hold, add {}.", _BOOTSTRAP))
_NOT_RESAMPLED = Advice(
    "These differ in their number of features alone.", Phrase("To resample the texts, add {}.", _BOOTSTRAP)
)


def data(value: Tree) -> dict[str, Any]:
    found: dict[str, Any] = {
        "documents": [document.name for document in value.documents],
        "linkage": [[int(a), int(b), height, int(size)] for a, b, height, size in value.linkage.tolist()],
        "newick": newick(value),
        "groups": list(value.grouping.labels),
        "whole_groups": dict(value.whole_groups),
    }
    if value.clusters is not None:
        found["clusters"] = value.clusters.tolist()
    if value.forks is not None:
        found["forks"] = value.forks.tolist()
    if value.support:
        found["support"] = value.support.of_merges.tolist()
        found["group_support"] = dict(value.support.of_groups)
        found["all_groups_support"] = value.support.of_all_groups if value.whole_groups else None
    return found


def table(value: Tree) -> Table:
    """List the texts in the order of the leaves."""
    clustered = value.clusters is not None
    rows = [
        [value.documents[row.node].name, row.group, *[row.cluster] * clustered]
        for row in outline(value, fold=False).rows
    ]
    return Table(
        "Texts, as the tree orders them", ["document", value.grouping.column, *["cluster"] * clustered], rows
    )


def page(value: Tree) -> Page:
    layout = outline(value)
    kind = "tree" if value.forks is None else "consensus tree"
    evidence: list[Block] = [drawing(layout), *_clusters(value)]
    if len(layout.rows) < len(value.documents):
        evidence.insert(1, Paragraph("Small branches are folded up. A .nwk or .csv file has every text."))
    return Page(
        title="Which texts belong together?",
        answer=_answer(value, kind),
        caveat=CAVEAT,
        pictures=[
            Picture(
                f"A {kind} of the texts, coloured by {value.grouping.column}.", partial(_draw, value, layout)
            )
        ],
        evidence=evidence,
        trust=_trust(value),
        method=f"The texts were compared by {value.method}: the nearest texts or branches are joined first.",
    )


def _draw(value: Tree, layout: Outline, caption: str) -> "Figure":
    from stylome.report.figures.tree import draw_tree

    if value.support:
        caption = f"Numbers: per cent of {_trees_counted(value)} that have the branch. {caption}"
    return draw_tree(layout, "distance at which branches join" if value.forks is None else None, caption)


def _trees_counted(value: Tree) -> str:
    assert value.support
    return counted(value.support.trees, "resampled tree" if value.resampled else "tree")


def _answer(value: Tree, kind: str) -> str:
    opening = f"In this {kind} of {counted(len(value.documents), 'text')}"
    groups = value.whole_groups
    if not groups:
        sizes = [1] * len(value.documents) + value.linkage[:, 3].astype(int).tolist()
        first, second = (sizes[int(node)] for node in value.linkage[-1, :2])
        split = f"the deepest split separates {counted(first, 'text')} from the other {second:,}"
        return (
            f"{opening}, {split if value.forks is None else 'only branches that most trees have are kept'}."
        )
    noun = name_of_group(value.grouping)
    several = " with several texts" * (len(groups) < len(value.grouping.members))
    if split_up := [group for group, whole in groups.items() if not whole]:
        whole = f"{len(groups) - len(split_up):,} of {counted(len(groups), noun)}{several}"
        return f"{opening}, {whole} kept to one branch of their own. Split up: {some(split_up)}."
    return f"{opening}, each {noun}{several} has one branch."


def _clusters(value: Tree) -> list[Block]:
    if value.clusters is None:
        return []
    members: dict[int, list[int]] = {}
    for text, cluster in enumerate(value.clusters.tolist()):
        members.setdefault(cluster, []).append(text)
    rows: list[list[Cell]] = []
    for cluster, texts in sorted(members.items()):
        labels = Counter(value.grouping.labels[text] or "unknown" for text in texts).most_common()
        names = some([value.documents[text].name for text in texts])
        rows.append([cluster, len(texts), some([f"{label} ({count:,})" for label, count in labels]), names])
    return [Table("Clusters", ["cluster", "texts", value.grouping.column, "members"], rows)]


def _trust(value: Tree) -> list[Block]:
    if not value.support:
        return [Paragraph(worded(_UNTESTED))]
    meaning = f"A number on a branch is the per cent of {_trees_counted(value)} that have it."
    if not value.resampled:
        meaning += f" {worded(_NOT_RESAMPLED)}"
    if not value.whole_groups:
        return [Paragraph(meaning)]
    noun, shares = name_of_group(value.grouping), value.support.of_groups
    rows: list[list[Cell]] = [
        [group, value.whole_groups[group], per_cent(shares[group])]
        for group in sorted(shares, key=shares.__getitem__)
    ]
    return [
        Paragraph(
            f"{meaning} Each {noun} has one branch in {per_cent(value.support.of_all_groups)}% of them."
        ),
        Table("Support", [value.grouping.column, "one branch here", "per cent of the trees"], rows),
    ]
