"""Narrow a plan to the cases whose names were typed, as in `judge c.cpp c2`."""

from collections.abc import Collection

from ..errors import JudgeError
from ..text import clip
from .plan import Plan


def only_those_called(plan: Plan, names: Collection[str]) -> Plan:
    prefix = f"{plan.ours.name}/" if plan.ours.name else ""  # The report prints ours with that.
    wanted = {name.removeprefix(prefix) for name in names}
    present = [case.name for suite in plan.suites for case in suite.cases]
    for name in sorted(wanted.difference(present)):
        listed = clip(", ".join(present)) or "none"
        raise JudgeError(f"{name} does not exist, as a file or as a case. The cases are: {listed}")
    suites = [
        suite._replace(cases=called, errors=())
        for suite in plan.suites
        if (called := [case for case in suite.cases if case.name in wanted])
    ]
    return plan._replace(suites=suites, skipped=())
