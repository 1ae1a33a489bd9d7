"""The encoder's dense layers and its loss, in PyTorch."""

import torch
from torch import nn
from torch.nn import functional

from stylome.style.encoder.network import length_terms

DIMENSIONS, HIDDEN = 256, 768


class Head(nn.Module):
    """What `Encoder.forward` does after its first layer."""

    def __init__(self):
        super().__init__()
        self.length = nn.Parameter(torch.zeros(3, DIMENSIONS))
        self.up, self.down = nn.Linear(DIMENSIONS, HIDDEN), nn.Linear(HIDDEN, DIMENSIONS)
        self.log_sharpness = nn.Parameter(torch.tensor(3.0))

    def forward(self, sums, words):
        hidden = sums + torch.from_numpy(length_terms(words)) @ self.length
        inner = functional.gelu(self.up(functional.layer_norm(hidden, [DIMENSIONS])), approximate="tanh")
        return functional.normalize(hidden + self.down(functional.dropout(inner, 0.1, self.training)))

    def loss(self, sums, words):
        """Return the symmetric InfoNCE: each early excerpt must find its late one, and the reverse."""
        early, late = self(sums, words).chunk(2)
        scores, partners = early @ late.T * self.log_sharpness.exp(), torch.arange(len(early))
        return (functional.cross_entropy(scores, partners) + functional.cross_entropy(scores.T, partners)) / 2

    def optimiser(self, rate):
        weights = [own for own in self.parameters() if own is not self.log_sharpness]
        sharpness = {"params": [self.log_sharpness], "weight_decay": 0, "lr": 5 * rate}
        return torch.optim.AdamW([{"params": weights}, sharpness], rate, weight_decay=0.05)

    def arrays(self):
        own = {"length": self.length}
        for name, layer in (("up", self.up), ("down", self.down)):
            own |= {name: layer.weight.T, f"{name} bias": layer.bias}
        return {name: values.detach().numpy().astype("float16") for name, values in own.items()}
