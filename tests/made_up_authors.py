"""Made-up authors, each with word habits of their own."""

from itertools import product

import numpy as np

WORDS = ["".join(letters) for letters in product("bdgklmnprs", "aeiou", "lmn")]


def prose(author, work=0, words=1500):
    habits = np.random.default_rng(author).lognormal(0, 0.6, len(WORDS)) / np.arange(5, len(WORDS) + 5)
    return " ".join(np.random.default_rng([author, work]).choice(WORDS, words, p=habits / habits.sum()))


def books(authors=("Ann", "Bob", "Cy"), works=3, words=1500):
    """Texts by their names, as in `Ann_A`."""
    return {
        f"{author}_{chr(65 + work)}": prose(number, work, words)
        for number, author in enumerate(authors)
        for work in range(works)
    }
