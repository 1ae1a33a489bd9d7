"""LambdaG against PyPI's `lambdag`, on the same tokens and samples, at 5,000 words a side."""

import json
import os
import re
import subprocess
import timeit
from collections import Counter
from pathlib import Path

import numpy as np
from timing import peer_program

from stylome.corpus.formats.decoding import read_text
from stylome.verification.scorers.kneser_ney import SentencePool, Sentences, lambdag_terms

WORDS, REFERENCES, UNMASKED = 5_000, 30, 200

PEER = """
import json, sys, time
from lambdag.lambdag import LambdaGMethod
texts = [[tuple(map(str, sentence)) for sentence in text] for text in json.load(sys.stdin)]
method = LambdaGMethod("tokens", 10, "kneser_ney", False, True, int(sys.argv[1]), random_seed=0)
start = time.perf_counter()
print(method._lambdag_score(*texts), time.perf_counter() - start)
"""


def opening_sentences(path):
    sentences, words = [], 0
    for sentence in re.split(r"[.?!]", read_text(path).lower()):
        if words < WORDS and (tokens := re.findall(r"\w+", sentence)):
            sentences.append(tokens)
            words += len(tokens)
    return sentences


def masked_texts():
    """The known, questioned and reference sentences, with all but the commonest words as one token."""
    paths = sorted((Path(os.environ["STYLOME_CORPORA"]) / "english-novels").rglob("*.txt"))[1:41]
    known, questioned, *others = map(opening_sentences, paths)
    reference = [sentence for text in others for sentence in text]
    common = Counter(word for sentence in reference for word in sentence).most_common(UNMASKED)
    numbers = {word: number for number, (word, _) in enumerate(common, 1)}
    return [[[numbers.get(w, 0) for w in s] for s in text] for text in (known, questioned, reference)]


def main():
    texts = masked_texts()
    python = peer_program("lambdag")
    output = subprocess.check_output(
        [python, "-I", "-c", PEER, str(REFERENCES)], input=json.dumps(texts), text=True
    )
    theirs, their_seconds = map(float, output.split())
    known, questioned, reference = map(Sentences.of, texts)
    rng = np.random.default_rng(0)  # the peer's own draws
    samples = np.array([rng.choice(reference.size, known.size, replace=False) for _ in range(REFERENCES)])
    pool = SentencePool(reference)

    jobs = {
        "one case": lambda: lambdag_terms(known, questioned, SentencePool(reference), samples),
        "a further case": lambda: lambdag_terms(known, questioned, pool, samples),
    }
    print("| LambdaG | ours | peer | our seconds | peer's seconds | times as fast |\n" + "|---" * 6 + "|")
    for name, job in jobs.items():
        ours = job().sum()
        np.testing.assert_allclose(ours, theirs, rtol=1e-9)
        seconds = min(timeit.repeat(job, number=1, repeat=5))
        times = f"{seconds:.4f} | {their_seconds:.1f} | {their_seconds / seconds:,.0f}"
        print(f"| {name} | {ours:.6f} | {theirs:.6f} | {times} |")


if __name__ == "__main__":
    main()
