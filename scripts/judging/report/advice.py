"""What to type when a source has no cases, or may solve another problem than that of its name."""

from __future__ import annotations

import os

from ..plan.names import before_a_number
from ..plan.plan import Plan
from ..plan.problem_file import PROBLEM_FILE
from ..terminal import command, say
from ..text import clip, short_path


def how_to_adopt(plan: Plan, source: str | None) -> str:
    problem, names = plan.problem, plan.problem.names
    has_cases = any(suite.cases for suite in plan.suites)
    others = [name for name in plan.choice.others if name in names.fixed or not has_cases]
    if not (source and others) or problem.name in names.fixed:
        return ""
    solved = set(map(names.problem_of, names.sources))
    name = min(others, key=lambda other: other in solved)
    # The name alone would mean a problem of the current folder.
    path = short_path(problem.folders[0] / name)
    word = path + PROBLEM_FILE if name in names.files and os.path.lexists(path) else path
    return f"if {source} solves {name}: {command(word, source, '--save')}"


def no_cases(plan: Plan, named: str, source: str | None) -> str:
    """`named` is the PROBLEM on the command line."""
    problem, start = plan.problem, f"no cases for {source or plan.problem.name}"
    words = list(filter(None, [named, source]))
    first = short_path(problem.folders[0] / before_a_number(problem.name)) + "1"
    paste = f", or paste with: {command('add', *words)}" if source else ""
    if plan.suites[0].rules.interactor:
        return f"{start}: save the interactor's input as {first}.in{paste}"
    if source and problem.file.is_interactive:
        say_the_interactive_steps(*words)
        return f"{start}: it is interactive, so see the commands above"
    advice = f"{start}: save {first}.in and {first}.ans"
    if adoption := how_to_adopt(plan, source):
        return f"{advice}. The problems here are {clip(', '.join(plan.choice.others))}; {adoption}"
    return advice + paste


def say_the_interactive_steps(*words: str) -> None:
    """The words name the source."""
    say(f"    {command('run', *words)}    # play the judge's part yourself; or else")
    say(f"    {command('add', *words)}    # paste a hidden input, for an interactor to read")
    test = command(*words, "--interactor=interact.py", "--save")
    say(f"    {test}    # once you have written it")
