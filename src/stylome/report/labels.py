"""Names as pictures show them."""

_LONGEST = 48
_LONGEST_GROUP = 24


def shortened(label: str, longest: int = _LONGEST) -> str:
    """A name on one line. A long one loses its middle, since both ends tell names apart."""
    label = " ".join(label.split())
    return label if len(label) <= longest else f"{label[: longest // 2]}…{label[1 - longest // 2 :]}"


def labelled(name: str, group: str | None) -> str:
    """A name with its group, unless it says that already: colour alone must never carry the meaning."""
    if group is None or group.casefold() in name.casefold():
        return shortened(name)
    return f"{shortened(name)} ({shortened(group, _LONGEST_GROUP)})"
