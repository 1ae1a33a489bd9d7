"""What people write today with scikit-learn, SciPy and Matplotlib. Each job runs as a process of its own.

python benchmarks/peer_scripts.py JOB ARGUMENT...
"""

import sys
from pathlib import Path


def files_in(folder):
    return sorted(Path(folder).rglob("*.txt"))


def vectoriser(kind, **options):
    from sklearn.feature_extraction.text import CountVectorizer

    if kind == "words":
        return CountVectorizer(token_pattern=r"[^\W\d_]+", **options)
    return CountVectorizer(analyzer="char", ngram_range=(4, 4), **options)


def frequencies(folder, kind):
    import numpy as np

    counts = vectoriser(kind, input="filename").fit_transform(files_in(folder))
    top = np.argsort(-np.asarray(counts.sum(axis=0)).ravel())[:500]
    return counts[:, top].toarray() / np.asarray(counts.sum(axis=1))


def table(folder, kind, output):
    import numpy as np

    np.savetxt(output, frequencies(folder, kind), delimiter=",")


def tree(folder, kind, output):
    import matplotlib.pyplot as plt
    from scipy.cluster.hierarchy import dendrogram, linkage
    from scipy.spatial.distance import pdist
    from scipy.stats import zscore

    merges = linkage(pdist(zscore(frequencies(folder, kind), ddof=1), "cityblock") / 500, "ward")
    plt.figure(figsize=(8, 14))
    dendrogram(merges, labels=[path.stem for path in files_in(folder)], orientation="left")
    plt.savefig(output, dpi=150, bbox_inches="tight")


def svm(train, test):
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    def authors(folder):
        return [
            path.parent.name if path.parent != Path(folder) else path.stem.split("_")[0]
            for path in files_in(folder)
        ]

    model = make_pipeline(
        TfidfVectorizer(input="filename", analyzer="char", ngram_range=(2, 4), sublinear_tf=True), LinearSVC()
    )
    print(f"accuracy {model.fit(files_in(train), authors(train)).score(files_in(test), authors(test)):.3f}")


def faststylometry_delta(train, test):
    from faststylometry import Corpus, calculate_burrows_delta, tokenise_remove_pronouns_en

    def corpus(folder):
        texts = Corpus()
        for path in files_in(folder):
            texts.add_book(path.stem.split("_")[0], path.stem, path.read_text("utf-8"))
        texts.tokenise(tokenise_remove_pronouns_en)
        return texts

    print(calculate_burrows_delta(corpus(train), corpus(test), vocab_size=500).idxmin())


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
