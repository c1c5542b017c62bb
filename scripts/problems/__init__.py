"""The hooks of each problem: limits, checker, generator and brute force."""
