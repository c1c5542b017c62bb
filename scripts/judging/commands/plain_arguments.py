"""Tell apart the plain arguments of a command: problems, a source, and cases."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from .. import problem
from ..building.languages import LANGUAGES, language_of
from ..building.programs import is_executable
from ..cases.find import is_tar_or_rar, split_at_archive
from ..cases.layouts import is_named_as_a_case
from ..errors import JudgeError
from ..lookup.names import name_of
from .options import Options, UsageError


def with_names(options: Options, names: Sequence[str]) -> Options:
    known = problem.names()
    problems, cases = [name for name in names if name in known], list(options.cases)
    for name in names:
        if name in known:
            continue
        if options.action == "submission":
            problem.require(name)
        if is_program(name) and options.action == "stress" and options.source:
            options = _with_generator_or_brute(options, name)
        elif is_program(name):
            options = with_source(options, name)
        elif options.action == "test" and _may_hold_cases(name, options):
            cases.append(Path(name))
        elif os.path.isfile(name):
            raise _no_source(name)
        else:
            advice = _source_meant(name) or f"choose from {', '.join(known)}"
            raise JudgeError(f"unknown problem '{name}', and no such file: {advice}")
    options = options._replace(problems=problems, named_problems=problems, cases=cases)
    return _with_problems_settled(options, known)


def _with_generator_or_brute(options: Options, name: str) -> Options:
    if not os.path.isfile(name):
        raise UsageError(f"there is no file {name}")
    path = name if language_of(name) else os.path.join(".", name)
    if not options.generator:
        return options._replace(generator=path)
    if not options.brute:
        return options._replace(brute=path)
    raise UsageError(f"expected a SOURCE, a generator and a brute force, and not also {name}")


def with_source(options: Options, name: str) -> Options:
    if not os.path.isfile(name):
        raise UsageError(f"there is no file {name}; {_source_meant(name)}".removesuffix("; "))
    if not is_program(name):
        raise _no_source(name)
    if options.source or options.command:
        raise UsageError(f"give one program, not both {options.source or '--command'} and {name}")
    if options.debug and not language_of(name):
        raise UsageError(f"--debug needs a source to build, and {name} is built already")
    return options._replace(source=f"./{name}" if name.startswith("-") else name)


def is_program(name: str) -> bool:
    return not os.path.isdir(name) and bool(language_of(name) or is_executable(name))


def _may_hold_cases(name: str, options: Options) -> bool:
    is_an_archive = any(split_at_archive(name)) or is_tar_or_rar(name)
    if os.path.isdir(name) or is_an_archive or is_named_as_a_case(name):
        return True
    # Before a program has been named, any other file is more likely meant as one.
    return bool(options.source or options.command) and os.path.lexists(name)


def _source_meant(name: str) -> str:
    """A question, if the name is that of a source without its suffix."""
    folder = os.path.dirname(name)
    with suppress(OSError):
        sources = [os.path.join(folder, file) for file in sorted(os.listdir(folder or os.curdir))]
        meant = [path for path in filter(language_of, sources) if name_of(path) == name_of(name)]
        if meant:
            return f"did you mean {' or '.join(meant)}?"
    return ""


def _no_source(name: str) -> UsageError:
    suffixes = ", ".join(language.suffixes[0] for language in LANGUAGES)
    return UsageError(
        f"{name} is no source file ({suffixes}) and no executable: run it with --command"
    )


def _with_problems_settled(options: Options, known: list[str]) -> Options:
    theirs = options.source or options.command
    # The cases of a source file can be looked for beside it.
    has_inputs = options.cases or options.generator or (options.action == "test" and options.source)
    if theirs and has_inputs and not options.problems:
        return options
    for_one = theirs or options.cases or options.generator or options.brute
    if (for_one or options.checker or options.interactor) and len(options.problems) != 1:
        inputs = "--cases" if options.action == "test" else "--generator and --brute"
        advice = f"name one PROBLEM, or give a SOURCE or --command with {inputs}"
        meant = "" if theirs or not options.cases else _source_meant(str(options.cases[0]))
        raise UsageError(f"{advice}; {meant}" if meant else advice)
    if not known:
        raise JudgeError("no problems: src/bin and samples are empty")
    return options._replace(problems=options.problems or known)
