"""Judge a program on its cases: gather the facts, decide the verdict, and look for the cause."""
