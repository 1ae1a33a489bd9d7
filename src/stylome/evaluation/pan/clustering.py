"""Read and write the files of PAN 2017's task of clustering texts by author."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

from stylome.arrays import Floats
from stylome.errors import InputError
from stylome.evaluation.pan import files
from stylome.evaluation.pan.layout import clustering_folders

CLUSTERS_FILE = "clustering.json"
LINKS_FILE = "ranking.json"


@dataclass(frozen=True)
class ClusteringProblem:
    """A set of texts to group by author."""

    name: str
    """The name of the problem's folder."""
    texts: Mapping[str, str]
    """Each text, by its file's name."""


def read_problems(
    folder: str | Path, encoding: str | None = None, skip_unreadable: bool = False
) -> list[ClusteringProblem]:
    """Read the problems in the subfolders of `folder`, without their truth."""
    listed = {place.name: files.text_files(place) for place in clustering_folders(Path(folder))}
    texts = files.read_texts([path for own in listed.values() for path in own], encoding, skip_unreadable)
    return [
        ClusteringProblem(name, {p.name: texts[p] for p in own if p in texts}) for name, own in listed.items()
    ]


def answer_files(problem: ClusteringProblem, clusters: Iterable[Hashable], links: Floats) -> dict[str, str]:
    """Return both answer files, given each text's cluster and a matrix of same-author scores in [0, 1]."""
    names = list(problem.texts)
    members: dict[Hashable, list[dict[str, str]]] = {}
    for name, cluster in zip(names, clusters, strict=True):
        members.setdefault(cluster, []).append({"document": name})
    pairs = sorted(combinations(range(len(names)), 2), key=lambda pair: -links[pair])
    ranking = [{"document1": names[i], "document2": names[j], "score": float(links[i, j])} for i, j in pairs]
    return {
        f"{problem.name}/{CLUSTERS_FILE}": files.json_text(list(members.values())),
        f"{problem.name}/{LINKS_FILE}": files.json_text(ranking),
    }


def read_clusters(path: Path, documents: Iterable[str] | None = None) -> dict[str, int]:
    """Return each document's cluster, from an answer file or a truth file."""
    entries = (
        (path, files.field(member, "document", str, path), number)
        for number, cluster in enumerate(files.as_list(files.read_json(path), path))
        for member in files.as_list(cluster, path)
    )
    return files.keyed(entries, documents)


def read_links(path: Path, documents: Collection[str]) -> Sequence[Sequence[str]]:
    """Return the pairs of documents by falling score. Pairs with equal scores keep their order."""
    entries = []
    for record in files.as_list(files.read_json(path), path):
        pair = sorted(files.field(record, key, str, path) for key in ("document1", "document2"))
        if pair[0] == pair[1] or not all(name in documents for name in pair):
            raise InputError(
                f"{path}: {files.quoted(pair)} are not two documents of this problem.", "Mend the link."
            )
        entries.append((path, " and ".join(pair), (files.field(record, "score", float, path), pair)))
    return [pair for _, pair in sorted(files.keyed(entries).values(), key=lambda link: -link[0])]
