"""The time that LSA's search takes on PAN's training sets, with AUC × c@1 of its margins before calibration.

Usage: STYLOME_CORPORA=DIR python benchmarks/lsa.py [pan14-verification]
"""

import os
import sys
import time
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from stylome.evaluation.pan.verification import read_sets, with_truth
from stylome.scoring.metrics import auc, c_at_1
from stylome.scoring.verdicts import pan_answers
from stylome.verification.scorers.lsa import fit_lsa


def product(margins, same):
    answers = pan_answers(margins / np.log(10))  # margins are natural log odds
    return f"{auc(answers, same) * c_at_1(answers, same):.3f}"


def row(label, margins, truths, seconds):
    pooled = product(np.concatenate(margins), np.concatenate(truths))
    print("|", " | ".join([label, *map(product, margins, truths), pooled, seconds]), "|", flush=True)


def main(corpus="pan14-verification"):
    sets = [with_truth(found) for found in read_sets(Path(os.environ["STYLOME_CORPORA"]) / corpus)]
    truths = [[problem.same for problem in found.problems] for found in sets]
    print("|", " | ".join(["method", *(found.name for found in sets), "pooled", "seconds to search"]), "|")
    print("|---" * (len(sets) + 3) + "|")
    for method in ("lsa-published", "lsa"):
        start = time.perf_counter()
        fits = [fit_lsa(found.problems, method == "lsa-published") for found in sets]
        seconds = f"{time.perf_counter() - start:.0f}"
        fitted = [fit.model.margins(found.problems) for fit, found in zip(fits, sets, strict=True)]
        row(f"`{method}`, training", fitted, truths, seconds)
        row(f"`{method}`, purged folds", [fit.held_out for fit in fits], truths, "")
        for fit, found in zip(fits, sets, strict=True):
            print(method, found.name, *fit.model.settings.values(), file=sys.stderr)


if __name__ == "__main__":
    with threadpool_limits(1):  # as the API does
        main(*sys.argv[1:])
