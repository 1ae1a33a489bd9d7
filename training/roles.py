"""Which writers train the encoder, and which are kept from it, to calibrate it and to judge it.

python training/roles.py blogs.jsonl > judged.jsonl    # the rows that the benchmarks' recipes are cut from
"""

import json
import sys
from pathlib import Path
from zlib import crc32

ENCODER_CORPORA = ("blogs", "tweets-en", "forum", "chat")
"""The corpora of short texts that the encoder learns from. It sees no writer of the others."""


def role_of(corpus, author):
    """Return "training", "calibrating" or "judged". The last two have a tenth of the writers each.

    The other corpora are too small to part. All their writers calibrate, and a fit without them judges them.
    """
    draw = crc32(f"{corpus} {author}".encode()) % 10 if corpus in ENCODER_CORPORA else 1
    return ("judged", "calibrating", "training")[min(draw, 2)]


if __name__ == "__main__":
    path = Path(sys.argv[1])
    with path.open("rb") as lines:
        for line in lines:
            if path.stem not in ENCODER_CORPORA or role_of(path.stem, json.loads(line)["author"]) == "judged":
                sys.stdout.buffer.write(line)
