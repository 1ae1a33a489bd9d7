"""Who sent a message, by its header."""

import re
from collections.abc import Callable

_BRACKETED = re.compile(r"<([^\s<>@]+@[^\s<>]+)>")
_BARE = re.compile(r"(?<![^\s<>()\",;:])[^\s<>()\",;:@]+@[^\s<>()\",;]+")
# A list's archive hides the @ behind "at", or that word in the list's language.
_HIDDEN = re.compile(r"(?:^|<)([^\s<>@]+) \w{1,5} ([\w-]+(?:\.[\w-]+)+)(?=$|>| \()")
_RELAYED = re.compile(r"([^\s\"'(][^\"'(]*)'? via \S")


def sender_of(header: Callable[[str], str]) -> str:
    """Return the sender's address in lower case, or else the name. `header` gives a field's value."""
    origin = header("From")
    address = _address(origin)
    # Many lists put their own address there, as "Ann via Pond <pond@example.org>", and so do all members.
    if " via " in origin and (relayed := _RELAYED.search(origin)):
        others = (_address(header(name)) for name in ("X-Original-From", "X-Original-Sender", "Reply-To"))
        return next((other for other in others if other and other != address), relayed[1].strip())
    return address or origin.partition("<")[0].strip(' "')


def _address(value: str) -> str:
    if bracketed := _BRACKETED.findall(value):
        return str(bracketed[-1]).lower()
    if hidden := _HIDDEN.search(value):
        return f"{hidden[1]}@{hidden[2]}".lower()
    bare = _BARE.search(value)
    return bare[0].lower() if bare else ""
