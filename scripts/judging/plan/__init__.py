"""Settle what is judged, once and in one direction: the problem, then its rules, then its cases."""
