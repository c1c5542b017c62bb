"""Tell apart the plain arguments of a command: problems, a source, and cases."""

import os
from collections.abc import Container, Sequence
from contextlib import suppress
from pathlib import Path

from .. import problem
from ..building.languages import LANGUAGES, language_of
from ..building.programs import is_executable, require
from ..cases.find import is_tar_or_rar, split_at_archive
from ..cases.layouts import is_named_as_a_case
from ..errors import JudgeError, UsageError
from ..plan.names import CONTEST_LETTERS, name_of
from ..plan.problem_file import PROBLEM_FILE, is_problem_file
from ..plan.which_problem import is_mentioned
from ..rules import JurySource
from ..terminal import command
from ..text import clip
from .options import Options


def with_plain_arguments(options: Options, words: Sequence[str]) -> Options:
    if options.action == "check":
        if len(words) < 4 or (len(words) > 5 and not options.kattis):
            raise UsageError("expected a PROBLEM and three files")
        return options._replace(problems=words[:1], files=words[1:])
    if options.action == "receive" and words:
        raise UsageError(f"unrecognized arguments: {' '.join(words)}")
    if options.action == "submission":
        for word in words:
            if word not in problem.names() and (language_of(word) or os.path.isfile(word)):
                raise JudgeError(f"submission is for our files. To test {word}: {command(*words)}")
            problem.require(word)
        return options._replace(problems=words)

    ours = problem.names()
    if words and words[0] not in ours and not (options.command or any(map(_is_program, words))):
        meant = [] if Path(words[0]).suffix else _sources_called(words[0])
        words = [*meant, *words[1:]] if len(meant) == 1 else words  # As `c` is for c.cpp.
    if options.action in ("add", "run"):
        return _for_one_source(options, words)
    problems = [_problem_named(word, words, options, ours) for word in words]
    options = options._replace(problems=list(filter(None, problems)))
    for word, named in zip(words, problems):
        if not named:
            options = _with_a_file(options, word)
    _require_one_problem(options)
    return options


def _problem_named(word: str, words: Sequence[str], options: Options, ours: Container[str]) -> str:
    """The name of a problem, the path of its file, or else empty.

    A case, a folder or a program may be called b too. So `b` is the problem only as the first
    word, and only if the command has its programs without it.
    """
    if is_problem_file(word) and os.path.isfile(word):
        return word
    if word != words[0] and word not in ours:
        return ""
    others = list(words)
    others.remove(word)
    sources = list(filter(_is_program, others))
    programs = len(sources) + sum(map(bool, [options.command, options.generator, options.brute]))
    needed = 3 if options.action == "stress" and _is_program(word) and word not in ours else 1
    if programs >= needed and os.path.isfile(word + PROBLEM_FILE):
        return word + PROBLEM_FILE
    if word in ours:
        return word
    if programs < needed or language_of(word):
        return ""
    if os.path.lexists(word):
        return word if _sources_called(word) and not Path(word).suffix and word[-1] != "/" else ""
    name, folders = Path(word).name.casefold(), [Path(word).parent]
    if sources and word == Path(word).name:
        folders.append(Path(sources[0]).parent)
    is_known = name in CONTEST_LETTERS or any(is_mentioned(name, folder) for folder in folders)
    return word if is_known else ""


def _for_one_source(options: Options, words: Sequence[str]) -> Options:
    named = ""
    if len(words) > 1 and _is_program(words[1]):
        named = _problem_named(words[0], words, options, problem.names())
    options = options._replace(problems=[named] if named else [])
    source, *rest = words[1:] if named else words
    if options.action == "add":
        if rest or not _is_program(source):
            raise UsageError("expected one SOURCE, such as a.cpp")
        return options._replace(source=source)
    if len(rest) > 1:
        raise UsageError("expected a SOURCE and at most one INPUT")
    if rest and not _is_a_path(rest[0]):
        return _with_source(options, source)._replace(case_names=rest)
    return _with_source(options, source)._replace(input=rest[0] if rest else None)


def _with_a_file(options: Options, name: str) -> Options:
    if options.action == "stress" and options.source and (_is_program(name) or " " in name):
        return _with_generator_or_brute(options, name)
    if _is_program(name):
        return _with_source(options, name)
    has_a_problem = options.has_a_program or options.problems
    if options.action == "test" and has_a_problem and not _is_a_path(name):
        return options._replace(case_names=[*options.case_names, name])
    if options.action == "test" and _may_hold_cases(name, options):
        return options._replace(cases=[*options.cases, Path(name)])
    if os.path.isfile(name):
        raise _no_source(name)
    if os.path.isfile(name + PROBLEM_FILE):
        raise UsageError(f"name a SOURCE after {name}; {_source_meant(name)}".removesuffix("; "))
    advice = _source_meant(name) or f"choose from {', '.join(problem.names())}"
    raise JudgeError(f"unknown problem '{name}', and no such file: {advice}")


def _with_generator_or_brute(options: Options, name: str) -> Options:
    is_an_executable = os.path.isfile(name) and not language_of(name)
    path = JurySource(os.path.join(".", name) if is_an_executable else name)
    require(path)
    if not options.generator:
        return options._replace(generator=path)
    if not options.brute:
        return options._replace(brute=path)
    raise UsageError(f"expected a SOURCE, a generator and a brute force, and not also {name}")


def _with_source(options: Options, name: str) -> Options:
    if not os.path.isfile(name):
        raise UsageError(f"there is no file {name}; {_source_meant(name)}".removesuffix("; "))
    if not _is_program(name):
        raise _no_source(name)
    if options.has_a_program:
        raise UsageError(f"give one program, not both {options.source or '--command'} and {name}")
    if options.rules.debug and not language_of(name):
        raise UsageError(f"--debug needs a source to build, and {name} is built already")
    return options._replace(source=f"./{name}" if name.startswith("-") else name)


def _is_a_path(name: str) -> bool:
    return os.path.lexists(name) or any(split_at_archive(name))


def _is_program(name: str) -> bool:
    return not os.path.isdir(name) and bool(language_of(name) or is_executable(name))


def _may_hold_cases(name: str, options: Options) -> bool:
    is_an_archive = any(split_at_archive(name)) or is_tar_or_rar(name)
    if os.path.isdir(name) or is_an_archive or is_named_as_a_case(name):
        return True
    # Before a program has been named, any other file is more likely meant as one.
    return options.has_a_program and os.path.lexists(name)


def _sources_beside(name: str) -> list[str]:
    folder = os.path.dirname(name)
    with suppress(OSError):
        files = sorted(filter(language_of, os.listdir(folder or os.curdir)))
        return [os.path.join(folder, file) for file in files]
    return []


def _sources_called(name: str) -> list[str]:
    """The sources that have this path, apart from the suffix and the letter case."""
    return [path for path in _sources_beside(name) if name_of(path) == name_of(name)]


def _source_meant(name: str) -> str:
    if meant := _sources_called(name):
        return f"did you mean {' or '.join(meant)}?"
    beside = _sources_beside(name)
    return f"the sources here are {clip(', '.join(beside))}" if beside else ""


def _no_source(name: str) -> UsageError:
    suffixes = ", ".join(language.suffixes[0] for language in LANGUAGES)
    return UsageError(
        f"{name} is no source file ({suffixes}) and no executable: run it with --command"
    )


def _require_one_problem(options: Options) -> None:
    """Only our own solutions can be judged on several problems at once."""
    for name in options.problems:
        if is_problem_file(name) and not options.has_a_program:
            raise UsageError(f"name a SOURCE for {name}")
    has_inputs = options.cases or options.generator
    if not options.problems and (options.source or (options.command and has_inputs)):
        return
    for_one = options.has_a_program or has_inputs or options.brute or options.rules.programs
    if for_one and not options.problem:
        inputs = "--cases" if options.action == "test" else "--generator and --brute"
        raise UsageError(f"name one PROBLEM, or give a SOURCE or --command with {inputs}")
