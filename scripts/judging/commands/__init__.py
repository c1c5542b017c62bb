"""The commands of judge.py. Each only wires up the other parts."""
