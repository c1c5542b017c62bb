"""Which cases run, and where a new one goes. docs/cases.md lists the rules in the same order.

`paths` finds the cases at a path that the user gives. For a source that is given alone, `nearby`
looks at its folder, `owners` tells whose each case is, and `choose` picks those that run.
"""
