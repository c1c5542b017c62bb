"""What to type when a source has no cases, or may solve another problem than that of its name."""

from __future__ import annotations

import os

from ..plan.names import CONTEST_LETTERS, extends
from ..plan.new_case import place_for_added
from ..plan.plan import Plan
from ..plan.problem_file import PROBLEM_FILE
from ..plan.which_problem import Problem
from ..terminal import command, say
from ..text import short_path, some_of


def how_to_adopt(plan: Plan, source: str | None) -> str:
    problem, fixed, others = plan.problem, plan.problem.names.fixed, plan.choice.others
    has_cases = any(suite.cases for suite in plan.suites)
    if problem.name in fixed:  # A c.py without cases may solve C1 or C2, but hardly B.
        others = [name for name in others if extends(name, problem.name) and not has_cases]
    elif has_cases:
        others = [name for name in others if name in fixed]
    if not (source and others):
        return ""
    if len(others) == 1:
        word = _word_for(others[0], problem)
        return f"if {source} solves {others[0]}: {command(word, source, '--save')}"
    solved = set(map(problem.names.problem_of, problem.names.sources))
    unsolved_first = sorted(others, key=solved.__contains__)
    titled = [_with_its_title(name, problem) for name in unsolved_first]
    listed = some_of(titled, 3 if has_cases else len(CONTEST_LETTERS))
    adopt = command("PROBLEM", source, "--save")
    return f"the problems here are {listed}; if {source} solves one of them: {adopt}"


def _word_for(name: str, problem: Problem) -> str:
    """The name alone would mean a problem of the current folder."""
    path = short_path(problem.folders[0] / name)
    return path + PROBLEM_FILE if name in problem.names.files and os.path.lexists(path) else path


def _with_its_title(name: str, problem: Problem) -> str:
    word, file = _word_for(name, problem), problem.names.files.get(name)
    return f"{word} ({file.title})" if file and file.title else word


def no_cases(plan: Plan, named: str, source: str | None) -> str:
    """`named` is the PROBLEM on the command line."""
    problem, start = plan.problem, f"no cases for {source or plan.problem.name}"
    words = list(filter(None, [named, source]))
    first = short_path(place_for_added(plan).with_suffix(""))
    paste = f", or paste with: {command('add', *words)}" if source else ""
    if plan.suites[0].rules.interactor:
        return f"{start}: save the interactor's input as {first}.in{paste}"
    if source and problem.file.is_interactive:
        say_the_interactive_steps(*words)
        return f"{start}: it is interactive, so see the commands above"
    advice = f"{start}: save {first}.in and {first}.ans"
    adoption = how_to_adopt(plan, source)
    return f"{advice}; {adoption}" if adoption else advice + paste


def say_the_interactive_steps(*words: str) -> None:
    """The words name the source."""
    say(f"    {command('run', *words)}    # play the judge's part yourself; or else")
    say(f"    {command('add', *words)}    # paste a hidden input, for an interactor to read")
    test = command(*words, "--interactor=interact.py", "--save")
    say(f"    {test}    # once you have written it")
