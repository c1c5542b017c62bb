"""The commands of judge.py. Each has the module of its name, and connects the other parts."""
