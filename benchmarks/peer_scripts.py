"""What people write today with scikit-learn, SciPy and Matplotlib. Each job runs as a process of its own.

python benchmarks/peer_scripts.py JOB ARGUMENT...
"""

import json
import sys
from pathlib import Path


def files_in(folder):
    return sorted(Path(folder).rglob("*.txt"))


def vectoriser(kind, **options):
    from sklearn.feature_extraction.text import CountVectorizer

    if kind == "words":
        return CountVectorizer(token_pattern=r"[^\W\d_]+", **options)
    return CountVectorizer(analyzer="char", ngram_range=(4, 4), **options)


def texts_in(table):
    with Path(table).open(encoding="utf-8") as lines:
        return [json.loads(line)["text"] for line in lines]


def frequencies(folder, kind):
    return most_frequent(vectoriser(kind, input="filename").fit_transform(files_in(folder)), 500)


def most_frequent(counts, features):
    import numpy as np

    top = np.argsort(-np.asarray(counts.sum(axis=0)).ravel())[:features]
    return counts[:, top].toarray() / np.asarray(counts.sum(axis=1)).clip(1)


def table(folder, kind, output):
    import numpy as np

    np.savetxt(output, frequencies(folder, kind), delimiter=",")


def rows(table):
    """The counts stay sparse and unsaved, which is the quickest way."""
    vectoriser("words", max_features=500).fit_transform(texts_in(table))


def tree(folder, kind, output):
    import matplotlib.pyplot as plt
    from scipy.cluster.hierarchy import dendrogram, linkage
    from scipy.spatial.distance import pdist
    from scipy.stats import zscore

    merges = linkage(pdist(zscore(frequencies(folder, kind), ddof=1), "cityblock") / 500, "ward")
    plt.figure(figsize=(8, 14))
    dendrogram(merges, labels=[path.stem for path in files_in(folder)], orientation="left")
    plt.savefig(output, dpi=150, bbox_inches="tight")


def nearest(table, output):
    """Cosine Delta. Euclidean distance on unit rows finds the same rows far sooner than `metric="cosine"`."""
    import numpy as np
    from sklearn.neighbors import NearestNeighbors
    from sklearn.preprocessing import normalize, scale

    rows = normalize(scale(most_frequent(vectoriser("words").fit_transform(texts_in(table)), 200)))
    distances, neighbours = NearestNeighbors(n_neighbors=5, algorithm="brute").fit(rows).kneighbors()
    np.savetxt(output, np.hstack([neighbours, distances**2 / 2]), delimiter=",")


def minilm(table, step):
    """Embed one text in `step`, whole, in pieces of the model's 256 tokens. Print the seconds for all."""
    from time import perf_counter

    import numpy as np
    from huggingface_hub import hf_hub_download
    from onnxruntime import InferenceSession
    from tokenizers import Tokenizer

    name, texts = "Xenova/all-MiniLM-L6-v2", texts_in(table)
    model = InferenceSession(hf_hub_download(name, "onnx/model.onnx"))
    tokenizer = Tokenizer.from_file(hf_hub_download(name, "tokenizer.json"))
    tokenizer.padding = tokenizer.truncation = None
    encode = tokenizer.compile().encode

    def pooled(piece):  # one by one, so that no time goes to padding
        ids = np.array([piece])
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return model.run(None, inputs)[0][0].mean(axis=0)

    sample, started = texts[:: int(step)], perf_counter()
    for text in sample:
        opening, *tokens, closing = encode(text).ids
        starts = range(0, max(len(tokens), 1), 254)
        np.mean([pooled([opening, *tokens[i : i + 254], closing]) for i in starts], axis=0)
    print((perf_counter() - started) * sum(map(len, texts)) / sum(map(len, sample)))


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
