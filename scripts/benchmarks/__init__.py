"""Everything behind `make bench`."""
