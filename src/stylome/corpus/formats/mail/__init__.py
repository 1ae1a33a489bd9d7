"""What all formats of mail share: telling a sender's own words from the rest of a message."""

QUOTES = "quoted replies"
SIGNATURE = "the signature"
FOOTERS = "footers and notices"
ATTACHMENTS = "attachments"
