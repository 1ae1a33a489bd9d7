"""Trains the style encoder, and writes its weights. It needs the extra `training`."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import torch
from encoder.batches import Batches
from encoder.data import Streams, choose_features, training_writers
from encoder.model import DIMENSIONS, Head
from encoder.sparse_layer import SparseLayer, inputs

from stylome.fitted import FOLDER
from stylome.style.encoder.network import LEVELS

STEPS, WARM_STEPS = 4_000, 30
SPARSE_RATE, SPARSE_DECAY, DENSE_RATE = 0.045, 0.08, 3e-3
DROPOUT = 0.22
IDF_POWER = 0.25  # a higher one lets the rare features learn their few writers by heart
CLIPPED_DEVIATIONS = 2.7  # the range that loses least when a normal variable is rounded to `LEVELS` values


def train(writers, streams, idf, steps):
    random = np.random.default_rng(0)
    torch.manual_seed(0)
    batches, head = Batches(writers, streams, random), Head()
    optimiser = head.optimiser(DENSE_RATE)

    def pace(step):
        return min((step + 1) / WARM_STEPS, 1) * (1.01 - step / steps)

    def batch():
        spans, words = batches.draw()
        return inputs(streams.numbers, spans, idf, DROPOUT, random.integers(2**62)), words

    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, pace)
    with ThreadPoolExecutor(2) as pool:
        layer, coming = SparseLayer(len(idf), DIMENSIONS, random, pool), pool.submit(batch)
        for step in range(steps):
            x, words = coming.result()
            sums = torch.from_numpy(layer.forward(x)).requires_grad_()
            coming = pool.submit(batch)
            optimiser.zero_grad()
            (loss := head.loss(sums, words)).backward()
            optimiser.step()
            schedule.step()
            layer.step(x, sums.grad.numpy(), SPARSE_RATE * pace(step), SPARSE_DECAY, step + 1)
            if step % 250 == 0:
                print(f"Step {step:,} of {steps:,}: loss {loss.item():.2f}", flush=True)
    return layer.table, head


def packed(table):
    """Round each row to `LEVELS` values, and keep two to a byte."""
    scales = (CLIPPED_DEVIATIONS * table.std(axis=1) / (LEVELS // 2)).astype(np.float16)
    levels = ((table / scales[:, None]).round() + LEVELS // 2).clip(0, LEVELS - 1).astype(np.uint8)
    high, low = np.hsplit(levels, 2)
    return {"table": high << 4 | low, "scales": scales}


def spelt(features):
    vocabularies = {"function words": features.function_words, **features.vocabularies}
    return {
        f"{name} {part}": values.astype(np.min_scalar_type(values.max()))
        for name, vocabulary in vocabularies.items()
        for part, values in vocabulary.entries()._asdict().items()
    }


def main():
    torch.set_num_threads(1)
    writers = training_writers()
    features, users = choose_features(writers)
    print(f"{len(writers):,} writers, and {len(users):,} features of {users.min()} writers or more")
    idf = (np.log1p(len(writers) / users) ** IDF_POWER).astype(np.float16)
    streams = Streams.of([half for writer in writers for half in writer.halves], features)
    table, head = train(writers, streams, idf.astype(np.float32), STEPS)
    np.savez(FOLDER / "encoder.npz", idf=idf, **spelt(features), **packed(table), **head.arrays())
