"""From a source file or a command to a Program."""
