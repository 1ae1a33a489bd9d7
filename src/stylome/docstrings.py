"""Completing the Parameters section of a docstring, so that each shared parameter is described once."""

import inspect
import re
from collections.abc import Callable
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])

_HEADING = "Parameters\n----------\n"
_ENTRY = re.compile(r"^(\w+) : (.*)\n((?: {4}.*\n)+)", re.MULTILINE)
_SECTION = re.compile(r"^(?=\w+\n-{4,}\n)", re.MULTILINE)

_SHARED = """
corpus : path, list of paths, Corpus or DataFrame
    The texts, as files or folders or in memory. A string is a path, and never the text itself.
questioned : path, list of paths, Corpus or DataFrame
    The texts whose author is in question. Each gets an answer that does not depend on the others.
reference : path, list of paths, Corpus or DataFrame
    Texts by other people, in the same language and genre. They show how writers differ. Without them, a
    built-in population stands in for English texts.
embedding : callable
    Your own embedding, as a further view: a function from a list of texts to an array with a row for each.
    It gets pieces of a few hundred words.
model : path or the result of `train`
    A trained verifier, in place of `reference`.
candidates : path, list of paths, Corpus or DataFrame
    Texts by each of the possible authors, labelled with their names.
closed_set : bool
    Whether the author is certainly one of the candidates, so that "none of them" is no answer.
pool : bool
    Whether to treat all the questioned texts as one.
table : path, DataFrame or the result of `features`
    Frequencies in per cent, in place of `corpus`. A file is stylome's or stylo's. A DataFrame has a row for
    each text, named in the index or the first column, and a column for each feature.
features : str, path, list of str or callable
    What to count: "words" (the default), "chars", "punctuation", "word-lengths", "sentence-lengths",
    "masked" (rarer words starred), or in tagged texts "lemmas" or "pos". N-grams are written like "chars:4"
    or "masked:2-3", and sums like "words+punctuation". Or "mosteller-wallace"; a list of words, or a file
    with one a line, as a `Path` or "@list.txt"; or a function from a text to its tokens, such as
    `str.split`, which may be called from several threads.
top : int
    How many of the most frequent features to keep. None keeps 500, or all of a word list or a table. The
    kinds of a sum take turns to fill these places.
start : int
    The rank of the first feature to keep. None begins with the most frequent.
culling : float
    Keep only the features found in at least this per cent of the texts, from 0 to 100.
leave_out : str, path or list of str
    Words not to count: "pronouns", "pronouns:de" (or es, fr, ru), a list of words, "word,word", or a file
    with one a line, as a `Path` or "@list.txt".
tokens : {"letters", "contractions", "whole", "stylo", "segmented"}
    What a word is: a run of letters; the same, with contractions kept whole; the same, with 'tis and l'
    too; as in R's stylo; or a dictionary word in scripts without spaces.
sample : int
    Cut each text into consecutive samples of this many words. None takes the texts whole.
random_samples : int
    Draw this many random samples of `sample` words from each text, in place of consecutive ones.
keep_typography : bool
    Whether the forms of quotes, dashes and ellipses count as style. Use it for self-typed texts.
measure : str or callable
    The distance between two texts: "cosine-delta" (the default), "burrows", "argamon", "eder",
    "eder-simple", "euclidean", "manhattan", "canberra", "minmax", "cosine", "extended-jaccard", "entropy",
    "pearson", "spearman", "footrule", "gamma", "kendall-a", "kendall-b", "kl" or "cross-entropy". Or a
    symmetric function from two rows of unscaled frequencies to a number that is 0 or more.
linkage : {"ward", "ward-d", "complete", "average", "single"}
    How a tree measures the distance between clusters. "ward" is R's ward.D2, and "ward-d" its ward.D.
colour : str
    The metadata column that colours and groups the texts. None uses the author.
where : dict, str or list of str
    Keep only the documents whose metadata match, as in {"year": 2026}, {"author": ["Polk", "Grant"]} or
    "author=Polk,Grant". It chooses among the reference or the candidates, never the questioned texts.
split : {"act", "scene", "speaker", "chapter"}
    Cut each document into those parts, before `where` and `join`. The parts keep their work.
spelling : {"early-english", "latin", "original"}
    Fold the variants that printers of that language used freely, such as u and v. None folds nothing, except
    in `attribute` and `rolling` among candidates in old English spelling.
join : str
    A column, such as "author". The documents with one value in it are read as one text, named by that value.
text_column : str
    The column of a table that holds the texts. None looks for the usual names.
author_column : str
    The column of a table that holds the authors. None looks for the usual names.
encoding : str
    The encoding of the text files, such as "cp1251". None detects it for each file.
skip_unreadable : bool
    Whether to go on, with a warning, without the files that cannot be read.
seed : int
    The seed of all random draws. One seed gives one result, for any `jobs`.
jobs : int
    How many threads to use. None uses all cores.
scheduler : str
    The address of a Dask scheduler whose workers should do the work.
"""
"""A parameter that a docstring does not describe itself gets its entry from here."""


def documented(target: F) -> F:
    """List every parameter of a function or a class in its docstring, in order and with its default."""
    if target.__doc__ is None:  # as under `python -OO`
        return target
    summary, *sections = _SECTION.split(inspect.cleandoc(target.__doc__))
    own = sections.pop(0) if sections[0].startswith(_HEADING) else ""
    entries = {name: (kind, text) for name, kind, text in _ENTRY.findall(_SHARED + own)}
    parameters = inspect.signature(target).parameters.values()
    listed = "".join(_entry(parameter, *entries[parameter.name]) for parameter in parameters)
    target.__doc__ = "".join([summary, _HEADING, listed, "\n", *sections])
    return target


def _entry(parameter: inspect.Parameter, kind: str, text: str) -> str:
    default = "" if parameter.default is parameter.empty else f", default={parameter.default!r}"
    return f"{parameter.name} : {kind}{default}\n{text}"
