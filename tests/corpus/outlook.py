"""Writing Outlook's .msg: a compound file with a stream for each property."""

import struct

END, FREE, TABLE = 0xFFFFFFFE, 0xFFFFFFFF, 0xFFFFFFFD
SUBJECT, HEADER, BODY, HTML, RTF, SENDER = 0x0037, 0x007D, 0x1000, 0x1013, 0x1009, 0x5D01


def msg_of(properties):
    """Return a message with these properties, each a text or bytes."""
    streams, index = {}, bytes(32)
    for number, value in properties.items():
        kind, content = (0x1F, value.encode("utf-16-le")) if isinstance(value, str) else (0x102, value)
        streams[f"__substg1.0_{number:04X}{kind:04X}"] = content
        index += struct.pack("<HHIQ", kind, number, 6, len(content))
    return _compound({**streams, "__properties_version1.0": index})


def _compound(streams):
    """Return a compound file of streams under 4,096 bytes, which all lie in its stream of small ones."""
    small, small_table, entries = [], [], []
    for number, (name, content) in enumerate(streams.items(), 1):
        sibling = number + 1 if number < len(streams) else FREE
        entries.append(_entry(name, 2, sibling, FREE, _store(content, 64, small, small_table), len(content)))
    sectors, table = [], []
    root = _entry("Root Entry", 5, FREE, 1, _store(b"".join(small), 512, sectors, table), 64 * len(small))
    directory = _store(root + b"".join(entries), 512, sectors, table)
    small_start = _store(_packed(small_table), 512, sectors, table)
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
        "<16x5H6x9I", 0x3E, 3, 0xFFFE, 9, 6, 0, 1, directory, 0, 4096, small_start, 1, END, 0
    )
    return header + _packed([len(sectors)])[:436] + b"".join(sectors) + _packed([*table, TABLE])


def _store(content, size, sectors, table):
    start = len(sectors)
    sectors += [content[at : at + size].ljust(size, b"\0") for at in range(0, len(content), size)]
    table += [*range(start + 1, len(sectors)), END]
    return start


def _packed(numbers):
    return struct.pack(f"<{len(numbers)}I", *numbers).ljust(512, b"\xff")


def _entry(name, kind, sibling, child, start, size):
    encoded = f"{name}\0".encode("utf-16-le")
    return struct.pack("<64sHBB3I36xIQ", encoded, len(encoded), kind, 1, FREE, sibling, child, start, size)
