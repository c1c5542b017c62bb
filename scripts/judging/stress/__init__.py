"""Random inputs: generators, the hunt for a failure, and shrinking it."""
