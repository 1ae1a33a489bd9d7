"""Signs that something other than the author makes two sides alike or unlike: subject, edition or genre."""

from collections.abc import Iterator

import numpy as np

from stylome.arrays import Flags, Floats
from stylome.style.reference import ReferenceSet
from stylome.style.sides import CutSides, Sides
from stylome.style.views.tokens import TokenBatch
from stylome.text.characters import UNSPACED
from stylome.text.counting import Counts
from stylome.text.vocabulary import Vocabulary

Summed = tuple[Floats, Floats]
"""What `CutSides.summed` gives."""

_TOKENS_A_PIECE = 385
_EDITION_VIEWS = ("words", "punctuation")  # spelling shows in the first, and spacing and case in the second
_COMMON_FEATURES = 3_000
_SUBJECT_KNOTS = (-2.5, -2.0, -1.5)  # from what strangers share to what colleagues do, so that a fit can bend
_EXTREME = 4
"""An author seldom uses a common feature so many times more or less than others do, but a printer does."""
_STRANGE = 30


def confounds(known: Sides, questioned: Sides, left_out: Flags) -> dict[str, Floats]:
    """Return each sign by name, shape (n_known, n_questioned). Which side is which plays no part."""
    reference = known.reference
    usual = {view: _usual_counts(reference, view, left_out) for view in _EDITION_VIEWS}
    signs = subject_against_reference(known, questioned, left_out)
    typicalities = known.typicality(left_out).T, questioned.typicality(left_out).T
    for name, one, other in zip(reference.typicality.feature_names, *typicalities, strict=True):
        signs |= higher_and_lower(name, one, other)
    for view, counts in usual.items():
        first, second = (sides.summed(sides.rows(view), len(counts) - 1) for sides in (known, questioned))
        signs |= edition_signs(view, first, second, counts)
    return signs


def subject_against_reference(known: Sides, questioned: Sides, left_out: Flags) -> dict[str, Floats]:
    """Return the `subject_signs`, with the words' usual shares taken from the reference."""
    space, usual = known.reference.space, _usual_counts(known.reference, "words", left_out)
    words = space.counted_view("words").features
    return subject_signs(known, questioned, words, usual[:-1] / usual.sum(), space.function_words)


def higher_and_lower(name: str, known: Floats, questioned: Floats) -> dict[str, Floats]:
    """Turn a figure of each side into two of each pair."""
    return {
        f"{name} higher": np.maximum(known[:, None], questioned),
        f"{name} lower": np.minimum(known[:, None], questioned),
    }


def edition_signs(view: str, known: Summed, questioned: Summed, usual: Floats) -> dict[str, Floats]:
    """Describe the features that the sides use far more or less than is `usual`, alone and together."""
    (*first, unseen), (*second, also_unseen) = _extremes(*known, usual), _extremes(*questioned, usual)
    signs = higher_and_lower(f"{view} unseen", unseen, also_unseen)
    for name, one, other in zip((f"{view} excess", f"{view} lack"), first, second, strict=True):
        signs |= higher_and_lower(name, _log(np.vecdot(one, one)), _log(np.vecdot(other, other)))
        signs[f"{name} shared"] = _log(one @ other.T)
    return signs


def _log(share: Floats) -> Floats:
    return np.asarray(np.log(share + 3e-3))


def _usual_counts(reference: ReferenceSet, name: str, left_out: Flags) -> Floats:
    """Return each feature's count in the reference texts that stay, and last, that of all rarer features."""
    view = reference.space.counted_view(name)
    counts, total = view.rates * len(view), view.usual_size * len(view)
    rarer = max(total - counts.sum(), 0)
    if left_out.any():
        pieces_out = left_out[reference.text_ids]
        cells = np.repeat(pieces_out, np.diff(view.counts.row_starts))
        counts = counts - np.bincount(view.counts.columns[cells], view.counts.counts[cells], len(counts))
        rarer *= 1 - pieces_out.mean()
    return np.append(counts.round().clip(0), rarer)


def _extremes(counts: Floats, totals: Floats, usual: Floats) -> Iterator[Floats]:
    """Yield how far each side overuses each feature, how far it lacks it, and its share of unseen ones.

    A distance is Hellinger's, and is 0 unless the rate is `_EXTREME`.
    """
    rates = usual / max(usual.sum(), 1)
    common = counts[:, :_COMMON_FEATURES]
    expected = totals[:, None] * rates[: common.shape[1]]
    distances = (np.sqrt(common) - np.sqrt(expected)) / np.sqrt(totals[:, None])
    yield distances * (common > _EXTREME * np.maximum(expected, 0.9))
    yield -distances * (expected > _EXTREME * np.maximum(common, 1))
    yield np.log((1.005 - counts @ (usual[:-1] >= 2) / totals) / (rates[-1] + 0.005))


def subject_signs(
    known: CutSides, questioned: CutSides, words: Vocabulary, shares: Floats, function_words: Vocabulary
) -> dict[str, Floats]:
    """Describe the tf-idf cosine of the content words. `shares` are the `words`' usual shares of a text."""
    tokens = Vocabulary()
    rows = [
        Counts.stacked([batch.count_tokens(tokens.add) for batch in TokenBatch.batches(s.pieces, tokens)])
        for s in (known, questioned)
    ]
    entries = tokens.entries()
    rates = _TOKENS_A_PIECE * np.append(shares, 0)[words.find(entries)]
    content = (function_words.find(entries) < 0) & (entries.kinds() <= UNSPACED)
    idf = np.log1p(1 / (rates + 0.01)) ** 1.5 * content
    summed = [sides.summed(own, len(tokens)) for sides, own in zip((known, questioned), rows, strict=True)]
    one, other = (np.sqrt(counts) * idf for counts, _ in summed)
    norms = np.outer(np.linalg.norm(one, axis=1), np.linalg.norm(other, axis=1))
    # A chance cosine grows with about the fourth root of each side's length.
    sizes = np.outer(known.words.clip(100, 10_000) / 2_000, questioned.words.clip(100, 5_000) / 1_000)
    subject = np.log((0.02 + one @ other.T / (norms + 1e-9)) / sizes**0.25)
    bent = {f"subject below {k}": np.minimum(subject - k, 0) for k in _SUBJECT_KNOTS}
    first, second = (_strange(*own, rates / _TOKENS_A_PIECE) for own in summed)
    return {"subject": subject, **bent, "strange shared": _log(first @ second.T)}


def _strange(counts: Floats, totals: Floats, shares: Floats) -> Floats:
    """Return the root of each side's share of the words that it repeats, and that others hardly use."""
    strange = (counts > 1) & (counts > _STRANGE * shares * totals[:, None])
    return np.asarray(np.sqrt(counts / totals[:, None]) * strange)
