"""The sentences that the pages of trees, maps and distances share."""

from stylome.advice import counted
from stylome.arrays import Ints
from stylome.explore.groups import Grouping
from stylome.explore.neighbours import Compared

CAVEAT = (
    "Similarity is no proof of authorship: genre, period, subject and editing also draw texts together, "
    "and every text lands near some other, whoever wrote it."
)


def name_of_group(grouping: Grouping) -> str:
    """Return the noun for one group, such as "author" or "genre group". Its plural adds an s."""
    return grouping.column if grouping.column in ("author", "work") else f"{grouping.column} group"


def nearest_in_own_group(value: Compared, nearest: Ints) -> str:
    """Say how many texts have a nearest neighbour with their own label, of those that share a label."""
    labels, members = value.grouping.labels, value.grouping.members
    hits = [
        labels[nearest[text]] == label for label, texts in members.items() if len(texts) > 1 for text in texts
    ]
    opening = f"{counted(len(labels), 'text')} were compared"
    if len(members) < 2 or not hits:
        return f"{opening}."
    return (
        f"{opening}: of the {len(hits):,} that share their {value.grouping.column} with another, "
        f"{sum(hits):,} have such a text as their nearest."
    )
