"""The options that several commands share. None means not given: the defaults are the API's."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Corpora = Annotated[list[Path], Argument(metavar="CORPUS...", help="Files or folders of texts.")]
Top = Annotated[int | None, Option(metavar="N", help="Use the N most frequent features.")]
TopRange = Annotated[
    str | None, Option(metavar="N", help="Use the N most frequent features, or a range such as 100:1000:100.")
]
Sample = Annotated[int | None, Option(metavar="WORDS", help="Cut each text into samples of so many words.")]
Linkage = Annotated[
    str | None, Option(metavar="NAME", help="ward (the default), ward-d, complete, average or single.")
]
Measure = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="euclidean, pearson, spearman, footrule, gamma, kendall-a, kendall-b, kl, cross-entropy, "
        "cosine, extended-jaccard, manhattan, canberra, minmax, burrows, argamon, eder, eder-simple, "
        "cosine-delta or entropy.",
    ),
]
Tokens = Annotated[
    str | None, Option(metavar="RULE", help="letters (the default), contractions, whole, stylo or segmented.")
]
KeepTypography = Annotated[
    bool,
    Option("--keep-typography", help="Count quote, dash and ellipsis forms as style: for self-typed texts."),
]


Questioned = Annotated[list[Path], Argument(metavar="QUESTIONED...", help="The texts in question.")]
Reference = Annotated[
    list[Path] | None, Option(metavar="CORPUS", help="Texts by other people, of the same language and genre.")
]
ModelFile = Annotated[Path | None, Option(metavar="FILE", help="A model from `stylome train`.")]
Verifier = Annotated[
    str | None, Option(metavar="NAME", help="auto (the default), impostors, lambdag, lsa or lsa-published.")
]
Pool = Annotated[bool, Option("--pool", help="Treat all the questioned texts as one.")]
ClosedSet = Annotated[bool, Option("--closed-set", help="The author is surely one of the candidates.")]

SHARED = {
    "table": Annotated[
        Path | None, Option(metavar="FILE", help="A frequency table, ours or stylo's, in place of CORPUS.")
    ],
    "features": Annotated[
        str | None,
        Option(
            metavar="KIND",
            help="words, chars, punctuation, word-lengths, sentence-lengths, masked, lemmas, pos, "
            "mosteller-wallace or @wordlist.txt. N-grams: words:2, chars:2-4, pos:3. Sums: words+pos.",
        ),
    ],
    "start": Annotated[
        int | None, Option(metavar="RANK", help="Begin at the feature of this rank (default 1).")
    ],
    "culling": Annotated[
        float | None, Option(metavar="PERCENT", help="Keep the features found in this per cent of the texts.")
    ],
    "leave_out": Annotated[
        str | None,
        Option(metavar="WORDS", help="pronouns, pronouns:de (es, fr, ru), @list.txt or word,word."),
    ],
    "sample": Sample,
    "random_samples": Annotated[
        int | None, Option(metavar="N", help="Draw N random samples from each text, not consecutive ones.")
    ],
    "tokens": Tokens,
    "keep_typography": KeepTypography,
    "where": Annotated[
        list[str] | None, Option(metavar="COLUMN=A,B", help="Only the documents whose metadata match.")
    ],
    "split": Annotated[
        str | None, Option(metavar="PART", help="Cut each document by act, scene, speaker or chapter.")
    ],
    "spelling": Annotated[
        str | None, Option(metavar="NAME", help="Fold printers' variants: early-english, latin or original.")
    ],
    "join": Annotated[
        str | None,
        Option(metavar="COLUMN", help="Read the documents with one value, e.g. author, as one text."),
    ],
    "text_column": Annotated[
        str | None, Option(metavar="NAME", help="The column of a table with the texts.")
    ],
    "author_column": Annotated[
        str | None, Option(metavar="NAME", help="The column of a table with the authors.")
    ],
    "encoding": Annotated[
        str | None, Option(metavar="NAME", help="Read text files in this encoding, e.g. cp1251.")
    ],
    "skip_unreadable": Annotated[
        bool, Option("--skip-unreadable", help="Go on without files that cannot be read.")
    ],
    "seed": Annotated[int | None, Option(metavar="N", help="Seed of the random draws (default 0).")],
    "jobs": Annotated[int | None, Option(metavar="N", help="Threads to use (default: all cores).")],
    "scheduler": Annotated[str | None, Option(metavar="ADDRESS", help="Run on this Dask scheduler.")],
    "output": Annotated[
        list[Path] | None,
        Option(
            "-o",
            "--output",
            metavar="FILE",
            help="Save as .html, .svg, .png, .pdf, .csv, .json, .nwk or .npy.",
        ),
    ],
    "json": Annotated[bool, Option("--json", help="Print one JSON object.")],
}
"""The options that `analysis_command` adds by name: those of `api/options.py`, and the ways to show."""
