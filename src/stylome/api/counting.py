"""Making a frequency table from the options that the exploring analyses share."""

import re
from collections.abc import Sequence
from typing import TypeAlias

from stylome.advice import Option, Phrase, Wording, counted
from stylome.api.call import Call
from stylome.arguments import DataFrame, FilePath
from stylome.corpus.checks import warn_of_flaws
from stylome.corpus.collection import Corpus
from stylome.errors import InputError
from stylome.measures.custom import Metric, measure_name
from stylome.measures.table import DEFAULT_MEASURE, measure_named
from stylome.runtime.context import warn
from stylome.text.tokeniser import Tokeniser
from stylome.vectors.choice import DEFAULT_TOP, FeatureChoice
from stylome.vectors.custom import Analyser
from stylome.vectors.frequencies import FrequencyTable, frequency_table
from stylome.vectors.samples import Sampling
from stylome.vectors.table_files import read_table
from stylome.vectors.wordlists import Words

Features: TypeAlias = Words | Analyser
MeasureLike: TypeAlias = str | Metric
TableLike: TypeAlias = FilePath | DataFrame | FrequencyTable
TopRange: TypeAlias = int | str | Sequence[int]

_RANGE = re.compile(r"([0-9]{1,9}):([0-9]{1,9}):([0-9]{1,9})")
_LIST = re.compile(r"[0-9]{1,9}(?:,[1-9][0-9]{0,8})*")
_MOST_STEPS = 1_000
_FEWEST_FOR_Z_SCORES = 5
_NEED_TEXTS = ("sample", "random_samples", "bootstrap", "keep_typography")


def feature_choice(call: Call, top: int | None, default_top: int = DEFAULT_TOP) -> FeatureChoice:
    """Gather the call's `features`, `tokens`, `keep_typography`, `start`, `culling` and `leave_out`."""
    options = call.options
    return FeatureChoice(
        "words" if options["features"] in (None, "") else options["features"],
        top,
        Tokeniser(options["tokens"] or "letters", options.get("keep_typography", False)),
        1 if options["start"] is None else options["start"],
        options["culling"] or 0,
        options["leave_out"],
        default_top,
    )


def feature_counts(top: TopRange | None) -> list[int]:
    """Return the rising numbers of features that `500`, "100:1000:100", "50,200,800" or a list names."""
    if top is None or isinstance(top, int):
        return [] if top is None else [top]
    counts: Sequence[int] = ()
    if not isinstance(top, str):
        counts = sorted(set(top))
    elif _LIST.fullmatch(top):
        counts = sorted(set(map(int, top.split(","))))
    elif (steps := _RANGE.fullmatch(top)) and int(steps[3]):
        counts = range(int(steps[1]), int(steps[2]) + 1, int(steps[3]))
    if not 0 < len(counts) <= _MOST_STEPS or counts[0] < 1:
        raise InputError(
            Phrase("{} names no number of features.", Option("top", top)),
            f"Give a number above 0, such as 500, or a rising range of at most {_MOST_STEPS:,} steps, such "
            "as 100:1000:100.",
        )
    return list(counts)


def one_count(top: TopRange | None) -> list[int]:
    """Return `feature_counts`, and refuse a range."""
    if len(counts := feature_counts(top)) > 1:
        raise InputError(
            Phrase("{} is a range, which only cluster, distances and evaluate take.", Option("top", top)),
            "Give one number.",
        )
    return counts


def counts_within(counts: list[int], table: FrequencyTable) -> list[int]:
    """Cap the numbers of features at the table's width. Those past it become one, and so vote once."""
    return sorted({min(count, len(table.features)) for count in counts}) or [len(table.features)]


def table_of(
    call: Call,
    counts: Sequence[int],
    *,
    fewest: int = 1,
    most: int | None = None,
    instead: Wording = "",
    default_top: int = DEFAULT_TOP,
) -> FrequencyTable:
    """Return the table of the call's `corpus` or `table`, wide enough for all of `counts`.

    Fewer than `fewest` texts are refused, and so are more than `most`, with the remedy `instead`.
    """
    options = call.options
    if (options["corpus"] is None) == (options["table"] is None):
        raise InputError(
            "There must be exactly one source of frequencies.",
            Phrase("Give either a corpus (files or folders of texts) or {}.", Option("table")),
        )
    measure_named(chosen_measure(call))  # a misspelling is refused before the counting
    choice = feature_choice(call, max(counts, default=None), default_top)
    if options["corpus"] is None:
        table = _given_table(call, choice)
    else:
        table = counted_texts(call, call.read(options["corpus"]), choice, most, instead)
    _check_size(len(table.documents), fewest, most, instead)
    if len(counts) < 2:
        call.settle(top=len(table.features))
    return table


def counted_texts(
    call: Call, corpus: Corpus, choice: FeatureChoice, most: int | None, instead: Wording
) -> FrequencyTable:
    """Count a corpus under the call's `sample`, `random_samples` and `bootstrap`, and warn of flaws."""
    options = call.options
    sampling = Sampling(options["sample"], options.get("random_samples"), call.seed)
    _check_size(len(corpus), 1, most, instead)
    table = frequency_table(corpus, choice, sampling, blocks=bool(options.get("bootstrap")))
    _check_size(len(table.documents), 1, most, instead)
    _warn_of_flaws(corpus, table)
    call.settle(features=choice.features)
    return table


def chosen_measure(call: Call) -> str:
    """Return the name of the call's measure, or of the default one."""
    return measure_name(call.options.get("measure") or DEFAULT_MEASURE)


def checked_measure(call: Call, table: FrequencyTable) -> tuple[str, str]:
    """Return the name and the title of the call's measure, and warn if the table is too small for it."""
    name = chosen_measure(call)
    call.settle(measure=name)
    measure = measure_named(name)
    if measure.standardises and len(table.documents) < _FEWEST_FOR_Z_SCORES:
        warn(
            f"{measure.title} judges each feature by how it varies among the texts, and "
            f"{len(table.documents)} texts are too few for that.",
            Phrase("Add more, or use {}.", Option("measure", "minmax")),
        )
    return name, measure.title


def _given_table(call: Call, choice: FeatureChoice) -> FrequencyTable:
    options = call.options
    needless = [name for name in _NEED_TEXTS if options.get(name)]
    if options["features"] not in (None, "words") and not choice.listed:
        needless.append("features")
    if needless:
        raise InputError(
            Phrase(
                "{} needs the texts, and {} gives only frequencies.", Option(needless[0]), Option("table")
            ),
            "Give the corpus.",
        )
    table = read_table(options["table"], choice, options["encoding"], options["where"])
    call.notes.append(
        f"Table: {counted(len(table.documents), 'text')}; any authors are taken from the table."
    )
    return table


def _check_size(texts: int, fewest: int, most: int | None, instead: Wording) -> None:
    if texts < fewest:
        raise InputError(
            f"This needs at least {fewest} texts, and found {texts}.",
            Phrase("Add more, or cut them up with {}.", Option("sample")),
        )
    if most is not None and texts > most:
        raise InputError(f"There are {texts:,} texts, and the limit for this is {most:,}.", instead)


def _warn_of_flaws(corpus: Corpus, table: FrequencyTable) -> None:
    """Check each text once, since its samples come from one file and would pass for duplicates."""
    assert table.totals is not None
    sizes, unit = table.words, "words"
    if sizes is None:
        ngrams = table.kinds[0].ngrams
        sizes = table.totals // (ngrams.longest - ngrams.shortest + 1)
        unit = "words" if ngrams.unit == "words" else "characters"
    lengths = {row.source.label: size for row, size in zip(table.documents, sizes.tolist(), strict=True)}
    texts = [text for text in corpus if text.source.label in lengths]
    warn_of_flaws(texts, [lengths[text.source.label] for text in texts], unit)


def described(table: FrequencyTable, counts: Sequence[int]) -> str:
    """Describe the features, as in "500 words" or "100 to 1,000 character n-grams"."""
    kind = " and ".join(dict.fromkeys(kind.description for kind in table.kinds)) or "features"
    return f"{counts[0]:,} to {counts[-1]:,} {kind}" if len(counts) > 1 else f"{counts[0]:,} {kind}"
