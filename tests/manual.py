"""Reading the examples out of the manual's pages."""

import glob
import re
import shlex
from pathlib import Path

ROOT = Path(__file__).parents[1]


def code_of(page):
    """Each block and each span of code, in order, with its language."""
    found = re.findall(r"^```(\w*)\n(.*?)^```|`(stylome [^`]*)`", page.read_text("utf-8"), re.M | re.S)
    return [(language, block or span) for language, block, span in found]


def commands(code, *programs):
    lines = code.replace("\\\n", " ").splitlines()
    return [shlex.split(line, comments=True) for line in lines if line.partition(" ")[0] in programs]


def expanded(word):
    return sorted(glob.glob(word)) if "*" in word else [word]  # noqa: PTH207
