"""Settle what is judged: the problem, then its rules, then its cases."""
