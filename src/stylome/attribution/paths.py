"""Which state each block of a text is in, when states persist and every switch has a price."""

import numpy as np

from stylome.arrays import Floats, Ints
from stylome.scoring.calibration import softmax


def best_path(evidence: Floats, price: float) -> Ints:
    """Viterbi's path. `evidence` is blocks by states, and like the price a log likelihood."""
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
    """Each block's probabilities given the whole text, by the forward-backward algorithm."""
    likelihoods, switch = softmax(evidence), np.exp(-price)

    def from_earlier(blocks: Floats) -> Floats:
        before = np.ones_like(blocks)
        for i in range(1, len(blocks)):
            known = before[i - 1] * blocks[i - 1]
            before[i] = known / known.sum() * (1 - switch) + switch
        return before

    joint = from_earlier(likelihoods) * likelihoods * from_earlier(likelihoods[::-1])[::-1]
    return np.asarray(joint / joint.sum(axis=1, keepdims=True))
