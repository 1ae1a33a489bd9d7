"""Score answer files against the truth, as PAN's evaluators do."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from math import comb, isnan, nan
from pathlib import Path
from statistics import fmean

from stylome.advice import some
from stylome.errors import InputError
from stylome.evaluation.pan import attribution, clustering, verification
from stylome.evaluation.pan.files import keyed, subfolders
from stylome.evaluation.pan.layout import Task
from stylome.runtime.context import protect, warn
from stylome.scoring import metrics

Figures = Mapping[str, float]


@dataclass(frozen=True)
class PanScore:
    """The scores of the answers to a PAN task. A metric that is undefined is NaN."""

    task: Task
    """The task: "verification", "attribution" or "clustering"."""
    figures: Figures
    """The metrics by name. Verification pools all problems, and the other tasks average over them."""
    parts: Mapping[str, Figures]
    """The same metrics for each verification set, or for each problem of the other tasks."""


def score(answers: Path, truth: Path) -> PanScore:
    """Score the answers. Each path may be a file or a folder, and the truth decides the task."""
    protect([answers, truth])
    for path in (answers, truth):
        if not path.exists():
            raise InputError(f"{path} does not exist.", "Check the path.")
    if truth.name == "truth.json":  # PAN 2014's twin of truth.txt
        raise InputError(f"{truth} is not read.", "Give the truth.txt beside it.")
    if truth.is_file() and truth.suffix != ".json":
        return _verification(answers, {truth.resolve().parent.name: truth})
    if truths := _found(truth, [attribution.TRUTH_FILE]):
        return _attribution(answers, truths)
    if truths := _found(truth, verification.TRUTH_FILES):
        return _verification(answers, truths)
    if truths := _found(truth / "truth" if (truth / "truth").is_dir() else truth, [clustering.CLUSTERS_FILE]):
        return _clustering(answers, truths)
    names = ", ".join([*verification.TRUTH_FILES, attribution.TRUTH_FILE, clustering.CLUSTERS_FILE])
    raise InputError(
        f"Found no truth in {truth}.", f"Give the answers first, and then one of {names}, or its folder."
    )


def _found(path: Path, names: Sequence[str]) -> dict[str, Path]:
    """Find files with these names at `path`, in it or one folder below, keyed by their folder's name."""
    if path.is_file():
        return {path.resolve().parent.name: path} if path.name in names else {}

    def within(folders: list[Path]) -> dict[str, Path]:
        return {f.resolve().name: f / name for f in folders for name in names[::-1] if (f / name).is_file()}

    return within([path]) or within(subfolders(path))


def _answer_files(answers: Path, choices: Mapping[str, Sequence[str]]) -> dict[str, Path]:
    """Find the answer file of each set or problem, given the names that it may have."""
    if answers.is_file():
        own = [part for part, names in choices.items() if answers.resolve().match(names[0])]
        if not own and len(choices) > 1:
            raise InputError(
                f"{answers} is one file, but the truth has several problems.", "Give the answers' folder."
            )
        return {(own or list(choices))[0]: answers}
    found = {
        part: answers / name
        for part, names in choices.items()
        for name in names[::-1]
        if (answers / name).is_file()
    }
    if not found:
        raise InputError(
            f"Found no answers in {answers}.", f"Expected {next(iter(choices.values()))[0]} there."
        )
    return found


def _warn_of_missing(names: list[str], treatment: str) -> None:
    if names:
        warn(f"No answer for {some(names)}: counted as {treatment}.")


def _verification(answers: Path, truth_files: dict[str, Path]) -> PanScore:
    truths = {part: verification.read_truth(path) for part, path in truth_files.items()}
    given = _verification_answers(answers, truth_files, truths)
    _warn_of_missing([n for p in truths for n in truths[p] if n not in given.get(p, ())], "unanswered")
    trials: dict[str, list[tuple[float, bool]]] = defaultdict(list)
    for part, truth in truths.items():
        own = given.get(part, {})
        for name, problems in verification.split_languages(part, list(truth)).items():
            trials[name] += [(own.get(p, metrics.UNANSWERED), truth[p].same) for p in problems]
    parts = {name: _verification_figures(own) for name, own in trials.items()}
    return PanScore("verification", _verification_figures(chain(*trials.values())), parts)


def _verification_answers(
    answers: Path, truth_files: Mapping[str, Path], problems: Mapping[str, Collection[str]]
) -> dict[str, dict[str, float]]:
    """Read the answers to each verification set."""
    flat = [path for path in (answers, *(answers / n for n in verification.ANSWER_FILES)) if path.is_file()]
    if flat:  # one file for all the sets, which needs their problems' names to differ
        names = keyed((truth_files[part], name, None) for part, own in problems.items() for name in own)
        return dict.fromkeys(problems, verification.read_answers(flat[0], names))
    found = _answer_files(answers, {p: [f"{p}/{n}" for n in verification.ANSWER_FILES] for p in problems})
    return {part: verification.read_answers(path, problems[part]) for part, path in found.items()}


def _verification_figures(trials: Iterable[tuple[float, bool]]) -> Figures:
    """Compute the metrics, among them PAN 2014's product and PAN 2021's overall score."""
    answers, same = zip(*trials, strict=True)
    auc, c_at_1 = metrics.auc(answers, same), metrics.c_at_1(answers, same)
    f05u, f1, brier = metrics.f05u(answers, same), metrics.f1(answers, same), metrics.brier(answers, same)
    return {
        "problems": len(answers),
        "unanswered": answers.count(metrics.UNANSWERED),
        "auc": auc,
        "c_at_1": c_at_1,
        "product": auc * c_at_1,
        "f05u": f05u,
        "f1": f1,
        "brier": brier,
        "overall": fmean([auc, c_at_1, f05u, f1, 1 - brier]),
    }


def _attribution(answers: Path, truth_files: dict[str, Path]) -> PanScore:
    found = _answer_files(answers, {part: [attribution.answer_file(part)] for part in truth_files})
    parts, missing = {}, []
    for part, path in truth_files.items():
        truth = attribution.read_truth(path)
        given = attribution.read_answers(found[part], truth) if part in found else {}
        missing += [f"{part}/{text}" for text in truth if text not in given]
        named = [given.get(text) for text in truth]
        right = [text in given and given[text] == author for text, author in truth.items()]
        macro_f1 = metrics.macro_f1(named, list(truth.values()))
        parts[part] = {"macro_f1": macro_f1, "accuracy": _mean(right)}
    _warn_of_missing(missing, "naming nobody")
    return _averaged("attribution", parts)


def _clustering(answers: Path, truth_files: dict[str, Path]) -> PanScore:
    alone = [clustering.CLUSTERS_FILE] if len(truth_files) == 1 else []
    found = _answer_files(answers, {p: [f"{p}/{clustering.CLUSTERS_FILE}", *alone] for p in truth_files})
    parts, missing, unranked = {}, [], []
    for part, path in truth_files.items():
        truth = clustering.read_clusters(path)
        if not truth:
            raise InputError(f"{path} lists no document.", "Check that it is the truth.")
        given = clustering.read_clusters(found[part], truth) if part in found else {}
        missing += [f"{part}/{document}" for document in truth if document not in given]
        links: Sequence[Sequence[str]] = ()
        if part in found and (ranking := found[part].with_name(clustering.LINKS_FILE)).is_file():
            links = clustering.read_links(ranking, truth)
        else:
            unranked.append(f"{part}/{clustering.LINKS_FILE}")
        parts[part] = _clustering_figures(given, links, truth)
    _warn_of_missing(missing, "clusters of one, or as 0 where a whole problem lacks answers")
    _warn_of_missing(unranked, "no links")
    return _averaged("clustering", parts)


def _clustering_figures(
    given: Mapping[str, int], links: Sequence[Sequence[str]], truth: Mapping[str, int]
) -> Figures:
    clusters = [given.get(document, document) for document in truth]
    precision, recall, f = metrics.bcubed(clusters, list(truth.values())) if given else (0.0, 0.0, 0.0)
    true_links = sum(comb(size, 2) for size in Counter(truth.values()).values())
    average = metrics.average_precision([truth[a] == truth[b] for a, b in links], true_links)
    return {"bcubed_f": f, "bcubed_precision": precision, "bcubed_recall": recall, "map": average}


def _mean(values: Sequence[float]) -> float:
    return fmean([value for value in values if not isnan(value)] or [nan])


def _averaged(task: Task, parts: Mapping[str, Figures]) -> PanScore:
    means = {
        name: _mean([figures[name] for figures in parts.values()]) for name in next(iter(parts.values()))
    }
    return PanScore(task, {"problems": len(parts), **means}, parts)
