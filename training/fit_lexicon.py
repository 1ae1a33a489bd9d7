"""Lists the English words that many novelists use, for the option `spelling`."""

import re
from collections import Counter, defaultdict

from corpora import corpus_folder
from store import write

import stylome

FEWEST_AUTHORS = 4
"""With fewer, the list would take in the old spellings that historical novels quote."""


def main():
    counts, authors = Counter(), defaultdict(set)
    for name in ("english-novels", "british-fiction"):
        for document in stylome.read_corpus(corpus_folder(name)):
            own = Counter(re.findall(r"(?<![\w'’-])[a-z]+(?![\w'’])", document.text))
            counts += own
            for word in own:
                authors[word].add(document.author)
    words = [word for word, _ in counts.most_common() if len(authors[word]) >= FEWEST_AUTHORS]
    write("lexicon", lambda _: {"words": " ".join(words)}, ())
