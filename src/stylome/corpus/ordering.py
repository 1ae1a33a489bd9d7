"""The order in which people read numbered names."""

import re

NUMBER = re.compile(r"(\d{1,18})")


def natural_key(name: str) -> list[str | int]:
    """Return a sort key that puts part 2 before part 10."""
    return [int(piece) if i % 2 else piece for i, piece in enumerate(NUMBER.split(name))]
