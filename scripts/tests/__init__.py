"""Tests of scripts/judge.py."""
