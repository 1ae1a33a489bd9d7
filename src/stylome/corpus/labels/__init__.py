"""Each document's name, author and work, and the choice of documents by their labels."""
