"""Tests that need a language beyond C, C++, Rust and Python, or a second compiler."""
