"""Cases on disk: their format, their folders, and their export and import."""
