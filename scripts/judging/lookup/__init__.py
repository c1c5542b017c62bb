"""Find the cases, packages and problem files at a path. `plan` decides which paths to look at."""
