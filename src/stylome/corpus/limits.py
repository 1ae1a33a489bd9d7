"""The limits on input. Each is far above real use, and is checked before the work that it bounds."""

from stylome.errors import InputError

MB = 1_000_000
FILE_BYTES = 200 * MB
"""The limit for one document, on disk or unpacked. The longest novels have under 20 MB."""
COLLECTION_BYTES = 2_000 * MB
"""The limit for a file of many documents, and for all that one ZIP unpacks to."""
PACKING_RATIO = 200
"""Prose packs to about a third, and the wordiest markup to a fiftieth."""
ARCHIVE_MEMBERS = 500_000
FOLDER_DEPTH = 40
SHEET_CELLS = 50_000_000
PDF_PAGES = 20_000


def check_size(size: int, limit: int = FILE_BYTES, verb: str = "has") -> None:
    """Refuse a size in bytes that is over the limit. `verb` completes "It ... 300 MB"."""
    if size > limit:
        raise InputError(
            f"It {verb} {size / MB:,.0f} MB, and the limit is {limit // MB:,} MB.", "Split it up."
        )
