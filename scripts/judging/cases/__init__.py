"""Find the cases in a folder, and read each into a Case."""
