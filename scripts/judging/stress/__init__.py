"""Random inputs: generators, the search for a failure, and shrinking it."""
