"""The encoder's training data: each writer's early and late texts, as streams of feature numbers."""

import json
from collections import defaultdict
from typing import NamedTuple

import numpy as np
from corpora import corpus_folder
from roles import ENCODER_CORPORA, role_of

import stylome
from stylome.arrays import bounds_of, ranges
from stylome.corpus.texts import Text, load_texts
from stylome.reuse.passages import OwnWords
from stylome.style.encoder.features import FAMILIES, FeatureSet
from stylome.style.views.tokens import TokenBatch, find_function_words
from stylome.text.counting import Counts, spread
from stylome.text.normalised import NormalisedText
from stylome.text.vocabulary import Vocabulary

FEWEST_WRITERS = 50
"""No feature is kept that fewer writers use, so that the encoder holds nothing private to anyone."""
MOST_FEATURES = {"characters": 28_000, "words": 16_000, "grammar": 19_000, "punctuation": 2_500}
UNMASKED_WORDS, BLOCK_WORDS, FEWEST_WORDS = 250, 25, 100
NOVELISTS = {
    "british-fiction": "ABronte Austen Fielding Sterne",
    "ordinal-books": "Cooper Emerson Franklin Hawthorne Lawson Melville Shaw Thoreau Wilde",
}
"""The authors of two books or more who are not among the `english-novels`, which are for measuring."""
BOOK_WORDS = 60_000


class Writer(NamedTuple):
    corpus: str
    group: str
    halves: list


def message_writers(corpus, role):
    texts, groups = defaultdict(list), {}
    path = corpus_folder("blogs" if corpus == "blogs" else "messages") / f"{corpus}.jsonl"
    with path.open(encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            if role_of(corpus, row["author"]) == role and row.get("kind", "own") == "own":
                texts[row["author"]].append(row["text"])
                groups[row["author"]] = row.get("group", "")
    for author, own in texts.items():
        halves = [_own_words("\n".join(half)) for half in (own[: len(own) // 2], own[len(own) // 2 :])]
        if min(map(len, halves)) >= FEWEST_WORDS:
            yield Writer(corpus, groups[author], halves)


def _own_words(text):
    return OwnWords.of(Text.of(text, ""), None).normalised


def novelists():
    for corpus, authors in NOVELISTS.items():
        texts = load_texts(stylome.read_corpus(corpus_folder(corpus)), False)
        for author in authors.split():
            books = [text.normalised[2_000:BOOK_WORDS] for text in texts if text.document.author == author]
            yield Writer("books", "", [books[0], NormalisedText.joined(books[1:])])


def training_writers():
    return [
        *(writer for name in ENCODER_CORPORA for writer in message_writers(name, "training")),
        *novelists(),
    ]


def choose_features(writers):
    """Return the features that most writers use, and how many use each."""
    texts = [NormalisedText.joined(writer.halves)[:4_000] for writer in writers]
    function_words = _function_words(texts[::4])
    everything, parts = {name: Vocabulary(1 << 16) for name in FAMILIES}, defaultdict(list)
    for batch in TokenBatch.batches(texts, function_words):
        for name, family in FAMILIES.items():
            features, bounds = family.extract(batch)
            parts[name].append(Counts.of(everything[name].add(features), bounds).narrowed())
    vocabularies, users = {}, []
    for name, vocabulary in everything.items():
        in_writers, _ = spread(parts[name], np.arange(len(texts)), len(vocabulary))
        count = min(MOST_FEATURES[name], np.count_nonzero(in_writers >= FEWEST_WRITERS))
        # Ties left in order of first occurrence would hint at the wording of the texts.
        ties = np.random.default_rng(0).random(len(vocabulary))
        kept = np.lexsort((ties, -in_writers))[:count]
        vocabularies[name] = Vocabulary.of(vocabulary.entries(kept))
        users.append(in_writers[kept])
    return FeatureSet(function_words, vocabularies), np.concatenate(users)


def _function_words(texts):
    """Return the commonest words, and the marks that enough of these texts' writers use."""
    found = find_function_words(texts, np.arange(len(texts)), UNMASKED_WORDS)
    parts = [batch.count_tokens(found.find) for batch in TokenBatch.batches(texts, found)]
    in_writers, _ = spread(parts, np.arange(len(texts)), len(found))
    return Vocabulary.of(found.entries(np.flatnonzero(in_writers >= FEWEST_WRITERS)))


class Streams(NamedTuple):
    """Texts in blocks of a few words, so that an excerpt is a slice."""

    numbers: np.ndarray
    blocks: np.ndarray
    """The bounds of each block among `numbers`."""
    texts: np.ndarray
    """The bounds of each text among the blocks."""

    @classmethod
    def of(cls, texts, features):
        numbers, sizes, counts = [], [], []
        for text in texts:
            blocks = text.pieces(BLOCK_WORDS)
            found, bounds = zip(*features.numbers(TokenBatch(blocks, features.function_words)), strict=True)
            found = [
                np.where(own < 0, -1, own + first) for own, first in zip(found, features.bounds, strict=False)
            ]
            firsts = np.array(bounds)[:, :-1] + bounds_of(list(map(len, found)))[:-1, None]
            lengths = np.diff(bounds, axis=1)
            own = np.concatenate(found)[ranges(firsts.T.ravel(), lengths.T.ravel())]
            numbers.append(own[own >= 0].astype(np.uint16))
            sizes.append(np.add.reduceat(own >= 0, bounds_of(lengths.sum(axis=0))[:-1], dtype=np.int64))
            counts.append(len(blocks))
        return cls(np.concatenate(numbers), bounds_of(np.concatenate(sizes)), bounds_of(counts))
