"""Where texts come from: files, folders, archives and strings in memory."""
