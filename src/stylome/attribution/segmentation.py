"""Joining blocks into segments with a hidden Markov model, and placing the boundaries between them."""

import numpy as np

from stylome.arrays import Floats, Ints
from stylome.scoring.calibration import softmax
from stylome.text.normalised import NormalisedText
from stylome.text.vocabulary import Vocabulary

_REACH, _CONTEXT = 350, 4_000  # words
_SMOOTHING = 1_500  # words' worth of both sides' common usage
_WITHIN_SENTENCE = 3.0  # the price of cutting a sentence in two
_WITHIN_SCENE = 30.0  # the further price of that for a scene or a chapter


def refined(text: NormalisedText, edges: list[int], breaks: Ints) -> list[int]:
    """Move each inner edge to the sentence where the wording turns. It prefers `breaks` between scenes."""
    if len(edges) == 2:
        return edges
    words, starts = Vocabulary().add(text.words()), np.zeros(len(text) + 1)
    starts[text.sentence_starts()] = _WITHIN_SENTENCE
    starts[breaks] = _WITHIN_SENTENCE + _WITHIN_SCENE
    moved = [0]
    for before, edge, after in zip(edges, edges[1:], edges[2:], strict=False):
        low, high = edge - min(_REACH, (edge - before) // 3), edge + min(_REACH, (after - edge) // 3)
        left, right = words[max(before, low - _CONTEXT) : low], words[high : min(after, high + _CONTEXT)]
        gains = np.r_[0, np.cumsum(_log_ratios(words[low:high], left, right))]
        moved.append(low + int(np.argmax(gains + starts[low : high + 1])))
    return [*moved, edges[-1]]


def _log_ratios(doubtful: Ints, left: Ints, right: Ints) -> Floats:
    """Return the log ratio of each doubtful word's rates on the left and on the right."""
    _, numbers = np.unique(np.r_[doubtful, left, right], return_inverse=True)
    own, *sides = np.split(numbers, np.cumsum([len(doubtful), len(left)]))
    counts = np.array([np.bincount(side, minlength=numbers.max() + 1)[own] for side in sides])
    common = counts.sum(axis=0) / (len(left) + len(right))
    rates = (counts + _SMOOTHING * common) / (np.array([[len(left)], [len(right)]]) + _SMOOTHING)
    return np.asarray(np.log(np.divide(rates[0], rates[1], out=np.ones(len(own)), where=common > 0)))


def best_path(evidence: Floats, price: float) -> Ints:
    """Return each block's state on Viterbi's path.

    `evidence` holds log likelihoods, shape (n_blocks, n_states), and a change of state costs `price`.
    """
    stayed, best_before = np.ones(evidence.shape, bool), np.zeros(len(evidence), int)
    scores = evidence[0]
    for block in range(1, len(evidence)):
        best_before[block] = scores.argmax()
        switching = scores[best_before[block]] - price
        stayed[block] = scores >= switching
        scores = np.maximum(scores, switching) + evidence[block]
    path = np.full(len(evidence), scores.argmax())
    for block in range(len(evidence) - 1, 0, -1):
        path[block - 1] = path[block] if stayed[block, path[block]] else best_before[block]
    return path


def state_probabilities(evidence: Floats, price: float) -> Floats:
    """Return each block's probabilities given the whole text, by the forward-backward algorithm."""
    likelihoods, switch = softmax(evidence), np.exp(-price)

    def from_earlier(blocks: Floats) -> Floats:
        before = np.ones_like(blocks)
        for i in range(1, len(blocks)):
            known = before[i - 1] * blocks[i - 1]
            before[i] = known / known.sum() * (1 - switch) + switch
        return before

    joint = from_earlier(likelihoods) * likelihoods * from_earlier(likelihoods[::-1])[::-1]
    return np.asarray(joint / joint.sum(axis=1, keepdims=True))
