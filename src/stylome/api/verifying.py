"""`verify` and `train`."""

from collections.abc import Callable, Sequence
from pathlib import Path

from stylome.advice import some
from stylome.api.call import Call, analysis
from stylome.api.texts import labelled_problems, questioned_texts, read_texts
from stylome.corpus.reader import CorpusLike
from stylome.corpus.texts import Text
from stylome.errors import InputError
from stylome.runtime.context import warn
from stylome.verification.case import Verification, suspects_against, verify_texts
from stylome.verification.models.model import Model
from stylome.verification.scorers import scorer_named
from stylome.verification.suspect import Suspect

ModelLike = str | Path | Model


@analysis()
def verify(
    call: Call,
    questioned: CorpusLike,
    *,
    known: CorpusLike,
    reference: CorpusLike | None = None,
    model: ModelLike | None = None,
    method: str | None = None,
    pool: bool = False,
    prior: float | None = None,
    keep_typography: bool = False,
) -> Verification:
    """Did the author of `known` write each questioned text? A verdict, a likelihood ratio and the evidence.

    `reference` are texts by other people, of the same kind. A `model` from `train` can take its place.
    """
    if prior is not None and not 0 < prior < 1:
        raise InputError(f"--prior is {prior}, but must be a probability between 0 and 1, such as 0.1.")
    trained = loaded_model(call)
    method = call.options["method"]
    asked = questioned_texts(call, questioned, pool)
    own = read_texts(call, known, "known", main=reference is None)
    _warn_of_several_authors(own)
    others = [] if reference is None else read_texts(call, reference, "reference", main=True)
    findings = verify_texts(asked, _suspects(own, others, trained, str(method), call.seed), prior)
    return Verification(findings, [text.document for text in own], str(method), prior)


def _suspects(
    known: Sequence[Text], reference: Sequence[Text], model: Model | None, method: str, seed: int
) -> Callable[[Text], Suspect]:
    if model is None:
        return suspects_against(known, reference, method, seed)
    suspect = Suspect(known, model.parts[model.part_for(known)])
    return lambda _: suspect


def loaded_model(call: Call) -> Model | None:
    """The call's model, if any. The call's `method` and `keep_typography` are settled to agree with it."""
    source, method = call.options["model"], call.options["method"]
    if source is not None and call.options["reference"] is not None:
        raise InputError("Give either --reference or --model: a model holds its own reference.")
    scorer_named(method or "auto")
    if source is None:
        call.settle(method=method or "auto")
        return None
    given = getattr(source, "value", source)  # the result of `train` will do
    model = given if isinstance(given, Model) else Model.load(given)
    if method not in (None, model.method):
        raise InputError(
            f"The model was trained with --method {model.method}. Leave --method out, or train again."
        )
    if call.options["keep_typography"] and not model.keep_typography:
        raise InputError(
            "The model was trained without --keep-typography. Leave it out, or train again with it."
        )
    call.settle(method=model.method, keep_typography=model.keep_typography)
    return model


def _warn_of_several_authors(known: Sequence[Text]) -> None:
    if len(authors := sorted({text.document.author for text in known if text.document.author})) > 1:
        warn(f"The known texts were taken as one person's, but their names suggest several: {some(authors)}.")


@analysis()
def train(call: Call, source: CorpusLike, *, method: str = "auto", keep_typography: bool = False) -> Model:
    """Fit a verifier on a PAN folder with its truth, or on a corpus with authors. Save it as `.stylome`."""
    from stylome.verification.models.training import train_on_corpus, train_on_problems

    scorer_named(method)
    if sets := labelled_problems(call, source):
        parts = {
            name: train_on_problems(method, own, keep_typography, call.seed) for name, own in sets.items()
        }
    else:
        texts = read_texts(call, source, "corpus", main=True)
        parts = {"corpus": train_on_corpus(method, texts, keep_typography, call.seed)}
    return Model(method, keep_typography, call.seed, parts)
