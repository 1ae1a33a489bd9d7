"""The impostors' rounds beside a plain NumPy and scikit-learn version, for one suspect of the letters."""

import numpy as np
from peer_scripts import files_in, vectoriser
from places import recipe_folder
from timing import best_seconds

from stylome.corpus.texts import Text
from stylome.style.comparison import Comparison
from stylome.style.sides import Sides
from stylome.verification.scorers.impostors import DRAWN, FEATURES, NEAREST, ROUNDS
from stylome.verification.verifier import Verifier


def plain(known, questioned, reference):
    def min_max(text, others):
        return np.minimum(text, others).sum(axis=1) / np.maximum(text, others).sum(axis=1)

    def frequencies(counts):
        return counts.toarray() / np.asarray(counts.sum(axis=1))

    counter, random = vectoriser("chars", max_features=FEATURES), np.random.default_rng(0)
    others = frequencies(counter.fit_transform(reference))
    own, asked = (frequencies(counter.transform(texts)) for texts in (known, questioned))
    scores = np.zeros(len(asked))
    for text in own:
        nearest = others[np.argsort(-min_max(text, others))[:NEAREST]]
        for i, question in enumerate(asked):
            for _ in range(ROUNDS):
                half = random.random(FEATURES) < 0.5
                field = np.vstack([text, nearest[random.choice(len(nearest), DRAWN, replace=False)]])
                likeness = min_max(question[half], field[:, half])
                scores[i] += 1 / (likeness >= likeness[0]).sum()
    return scores / ROUNDS / len(own)


def fitted(reference):
    return Verifier.of("impostors", [Text.of(text, str(i)) for i, text in enumerate(reference)], 0)


def scored(verifier, known, questioned):
    own = Sides(verifier.reference, [[Text.of(text, "").normalised for text in known]])
    asked = Sides(verifier.reference, [[Text.of(text, "").normalised] for text in questioned])
    return verifier.scorer.compare(Comparison(own, asked, np.zeros(len(verifier.works), bool)))[0, :, 0]


def main():
    letters = recipe_folder("english", "letters")

    def texts(folder):
        return [path.read_text("utf-8") for path in files_in(folder)]

    known, reference = texts(letters / "Hardy" / "known"), texts(letters / "reference")
    questioned = [text for folder in sorted(letters.glob("*/questioned")) for text in texts(folder)]
    print(
        "| questioned texts | stylome, s | plain, s | times as fast | correlation of scores "
        "|\n|---|---|---|---|---|"
    )
    for asked in (questioned[:20], questioned):
        ours = best_seconds(lambda asked=asked: scored(fitted(reference), known, asked))
        theirs = best_seconds(lambda asked=asked: plain(known, asked, reference), 1)
        agreement = np.corrcoef(scored(fitted(reference), known, asked), plain(known, asked, reference))[0, 1]
        print(f"| {len(asked)} | {ours:.2f} | {theirs:.1f} | {theirs / ours:.0f} | {agreement:.2f} |")


if __name__ == "__main__":
    main()
