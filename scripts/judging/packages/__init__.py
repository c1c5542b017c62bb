"""A published problem package: which files are its cases, and by what rules they are judged."""
