"""`verify` and `train`: whether one person wrote a text."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

from stylome.advice import Option, Phrase, counted, some
from stylome.api.call import Call, analysis, current_call
from stylome.api.result_types import (
    TrainResult,
    VerifyResult,
)
from stylome.api.texts import labelled_problems, questioned_texts, read_texts
from stylome.arguments import FilePath, Texts, Where
from stylome.corpus.labels.generic_words import fold
from stylome.corpus.texts import Text
from stylome.errors import InputError, check_choice
from stylome.runtime.context import warn
from stylome.style.views.given import Embedder
from stylome.verification.case import Suspects, suspects_against, verify_texts
from stylome.verification.models.model import Model
from stylome.verification.scorers import scorer_named
from stylome.verification.suspect import Suspect

ModelLike: TypeAlias = FilePath | Model


@analysis
def verify(
    questioned: Texts,
    *,
    known: Texts,
    suspect: str | None = None,
    reference: Texts | None = None,
    model: ModelLike | None = None,
    method: str | None = None,
    pool: bool = False,
    prior: float | None = None,
    embedding: Embedder | None = None,
    keep_typography: bool = False,
    where: Where | None = None,
    split: str | None = None,
    join: str | None = None,
    spelling: str | None = None,
    text_column: str | None = None,
    author_column: str | None = None,
    encoding: str | None = None,
    skip_unreadable: bool = False,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> VerifyResult:
    """Weigh the evidence that the author of the known texts also wrote each questioned text.

    Parameters
    ----------
    known : path, list of paths, Corpus or DataFrame
        Texts that the person is known to have written. Without a `reference`, `where` chooses among these.
    suspect : str
        An author's name, where `known` holds several people's texts, as a chat does. This person's are the
        known ones, and the other people's join the reference.
    method : {"auto", "impostors", "lambdag", "lsa", "lsa-published"}
        The verifier. None takes the model's own, or else "auto".
    prior : float
        Your probability of the same author before this evidence, between 0 and 1. With it, each answer also
        has a `probability`.

    Returns
    -------
    Result
        With `results`, one for each questioned text. Each has its `document`; a `verdict` of "same",
        "different" or "inconclusive"; `log10_lr`, the base-10 logarithm of the likelihood ratio; a
        90% `interval` on that; its `strength` in words; the `population` that "another writer" stands for;
        the words that were `set_aside`; and the `reason` why the evidence was limited, if it was.

    Examples
    --------
    >>> result = stylome.verify("questioned", known="known/Madison", reference="reference")
    >>> result.results[0].log10_lr > 0
    True
    >>> result.save("report.html")
    """
    call = current_call()
    if prior is not None and not 0 < prior < 1:
        raise InputError(
            Phrase("{} is out of range.", Option("prior", prior)),
            "It must be a probability between 0 and 1, such as 0.1.",
        )
    trained = loaded_model(call)
    method = call.options["method"]
    if embedding and ((reference is None and suspect is None) or method != "auto"):
        raise InputError(
            Phrase("{} is weighed by trials on a reference, in the method auto.", Option("embedding")),
            Phrase("Give a {}, and no other {}.", Option("reference"), Option("method")),
        )
    asked = questioned_texts(call, questioned, pool)
    own, others = _own_and_others(read_texts(call, known, "known", main=reference is None), suspect)
    if suspect:
        call.notes.append(f"Suspect: {own[0].document.author}, with {counted(len(own), 'text')}.")
    if reference is not None:
        others += read_texts(call, reference, "reference", main=True)
    suspects = (
        _modelled(own, trained)
        if trained
        else suspects_against(own, others, str(method), call.seed, embedding)
    )
    return call.result(VerifyResult, verify_texts(asked, suspects, str(method), prior))


def _modelled(known: Sequence[Text], model: Model) -> Suspects:
    suspect = Suspect(known, model.parts[model.part_for(known)])
    return lambda questioned: enumerate([suspect] * len(questioned))


def loaded_model(call: Call) -> Model | None:
    """Return the call's model, if any, and settle the options that must agree with it."""
    source, method = call.options["model"], call.options["method"]
    if source is not None and call.options["reference"] is not None:
        raise InputError(
            "A model holds its own reference.",
            Phrase("Give either {} or {}.", Option("reference"), Option("model")),
        )
    scorer_named(method or "auto")
    if source is None:
        call.settle(method=method or "auto")
        return None
    model = source if isinstance(source, Model) else Model.load(source)
    if method not in (None, model.method):
        raise InputError(
            Phrase("The model was trained with {}.", Option("method", model.method)),
            Phrase("Leave {} out, or train again.", Option("method")),
        )
    if call.options["keep_typography"] and not model.keep_typography:
        raise InputError(
            Phrase("The model was trained without {}.", Option("keep_typography", True)),
            "Leave it out, or train again with it.",
        )
    if call.options["spelling"] not in (None, model.spelling or "original"):
        raise InputError(
            Phrase("The model was trained with another {}.", Option("spelling")),
            "Leave it out, or train again.",
        )
    call.settle(method=model.method, keep_typography=model.keep_typography, spelling=model.spelling)
    return model


def _own_and_others(known: list[Text], suspect: str | None) -> tuple[list[Text], list[Text]]:
    """Return the suspect's texts, and other people's. One without an author might be anyone's."""
    authors = sorted({text.document.author for text in known if text.document.author})
    if suspect is None:
        _check_one_person(known, authors)
        return known, []
    if not authors:
        raise InputError(
            Phrase("No known text has an author, so {} chooses none.", Option("suspect")),
            "Label the texts, or leave it out.",
        )
    spelt = next((author for author in authors if fold(author) == fold(suspect)), suspect)
    name = check_choice(Option("suspect"), spelt, authors)
    if unknown := [text.document.name for text in known if not text.document.author]:
        warn(f"Left out of the known texts, for want of an author: {some(unknown)}.")
    own = [text for text in known if text.document.author == name]
    return own, [text for text in known if text.document.author not in (name, None)]


def _check_one_person(known: Sequence[Text], authors: Sequence[str]) -> None:
    """Refuse a chat as one person's writing. Other labels may be misread, so they only warn."""
    if len(authors) < 2:
        return
    remedy = Phrase("Name the one whose texts are meant with {}.", Option("suspect"))
    if len({text.document.author for text in known if "app" in text.document.metadata}) > 1:
        raise InputError(f"The known texts are a chat between several people: {some(authors)}.", remedy)
    warn(
        f"The known texts were taken as one person's, but their names suggest several: {some(authors)}.",
        remedy,
    )


@analysis
def train(
    source: Texts,
    *,
    method: str = "auto",
    keep_typography: bool = False,
    where: Where | None = None,
    split: str | None = None,
    join: str | None = None,
    spelling: str | None = None,
    text_column: str | None = None,
    author_column: str | None = None,
    encoding: str | None = None,
    skip_unreadable: bool = False,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> TrainResult:
    """Fit a verifier once, for `verify` and `pan_predict` to use in place of a reference.

    Parameters
    ----------
    source : path, list of paths, Corpus or DataFrame
        A corpus with authors, a PAN verification folder with its truth, or a table of pairs as in `evaluate`.
    method : {"auto", "impostors", "lambdag", "lsa", "lsa-published"}
        The verifier to fit.

    Returns
    -------
    Result
        The model. Pass it as `model`, or save it as a ".stylome" file and pass that.

    Examples
    --------
    >>> model = stylome.train("reference")
    >>> model.save("presidents.stylome")
    >>> stylome.verify("questioned", known="known/Madison", model=model).method
    'auto'
    """
    from stylome.verification.models.training import train_on_corpus, train_on_problems

    call = current_call()
    scorer_named(method)
    if sets := labelled_problems(call, source):
        parts = {
            name: train_on_problems(method, own, keep_typography, call.seed) for name, own in sets.items()
        }
    else:
        texts = read_texts(call, source, "corpus", main=True)
        parts = {"corpus": train_on_corpus(method, texts, keep_typography, call.seed)}
    return call.result(TrainResult, Model(method, keep_typography, seed, parts, spelling))
