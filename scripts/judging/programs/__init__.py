"""From a source file or a command to a Program, and from there to a Run."""
