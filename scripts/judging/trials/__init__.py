"""Judge a program on its cases."""
