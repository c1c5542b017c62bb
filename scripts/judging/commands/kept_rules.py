"""Follow the rules in a source's problem file, and keep typed ones there."""

from __future__ import annotations

import os
import shlex
import shutil
from pathlib import Path

from ..building.programs import words_of
from ..errors import JudgeError
from ..lookup import problem_file
from ..lookup.choose import choose
from ..lookup.disk import Disk
from ..lookup.names import PROBLEM_FILE, name_of
from ..lookup.nearby import look, problem_files
from ..lookup.problem_file import ProblemFile
from ..problem import NO_PROBLEM
from ..terminal import say
from ..text import command_line, short_path
from .arguments import parse_rules
from .options import RULES, Options, UsageError, flag

_COMPARISONS = {"exact", "ignore_case", "tolerance"}
_PROGRAMS = {"checker", "interactor"}


def follow(options: Options) -> Options:
    """Do what --save asks, add the kept rules to the typed ones, and say which those are."""
    if options.save:
        _save(options)
        options = options._replace(**{rule: Options._field_defaults[rule] for rule in RULES})
    options = with_kept_rules(options)
    _require_programs(options)
    parts = []
    for file in dict.fromkeys(options.set_in.values()):
        words = [options.word_for(rule) for rule in RULES if options.set_in.get(rule) == file]
        parts.append(f"{short_path(file)} sets {command_line(words)}")
    if parts:
        say(f"rules: {'; '.join(parts)}")
    return options


def with_kept_rules(options: Options) -> Options:
    """Typed rules win over the source's file, and that over the file of the problem it attempts."""
    assert options.source
    for file in reversed(_files_followed(Path(options.source))):
        kept = rules_in(file)
        taken = [rule for rule in RULES if kept.has(rule) and rule not in replaced(options, kept)]
        options = options._replace(
            set_in={**options.set_in, **dict.fromkeys(taken, file.path)},
            **{rule: getattr(kept, rule) for rule in taken},
        )
    return options


def rules_in(file: ProblemFile) -> Options:
    if file.error:
        raise JudgeError(file.error)
    try:
        kept = parse_rules(file.rules, os.path.dirname(file.path))
        _refuse_contradictions(kept)
    except (UsageError, JudgeError) as error:
        raise JudgeError(f"{file.path}: {error}") from error
    return kept


def replaced(typed: Options, kept: Options) -> set[str]:
    """The kept rules that give way. A way of comparing replaces another whole, but a checker may
    follow an interactor."""
    rules = set(filter(typed.has, RULES))
    if rules & _COMPARISONS:
        return rules | _COMPARISONS | _PROGRAMS | {"protocol"}
    if typed.interactor:
        rules |= {"input_file", "output_file"}
        rules |= set() if kept.interactor else {"checker"}
    if rules & _PROGRAMS:
        rules |= _COMPARISONS
    kept_programs = set(filter(kept.has, _PROGRAMS))
    if kept_programs and kept_programs <= rules:  # The protocol was theirs.
        rules.add("protocol")
    return rules


def own_file(source: Path) -> ProblemFile:
    """It may not exist yet."""
    new = ProblemFile(str(source.with_name(source.stem + PROBLEM_FILE)))
    return problem_files(source, named_for_only=True).get(name_of(source.name), new)


def _files_followed(source: Path) -> list[ProblemFile]:
    files, stems = problem_files(source, named_for_only=True), [name_of(source.name)]
    if files.keys() - stems:  # Only its cases tell if it is an attempt.
        stems = choose(look(Disk(), source)).stems
    return [files[stem] for stem in stems if stem in files]


def _save(options: Options) -> None:
    assert options.source
    _refuse_contradictions(with_kept_rules(options))
    _require_programs(options)
    file = own_file(Path(options.source))
    folder = os.path.dirname(file.path)
    options = options._replace(
        checker=options.checker and _seen_from(folder, options.checker),
        interactor=options.interactor and _seen_from(folder, options.interactor),
    )
    words = [options.word_for(rule) for rule in RULES if options.has(rule)]
    problem_file.update(file.path, [words], set(map(flag, replaced(options, rules_in(file)))))
    say(f"saved in {short_path(file.path)}: {command_line(words)}")


def _seen_from(folder: str, program: str) -> str:
    """Rewrite the paths in a typed PROGRAM, so that they lead from that folder."""
    top = os.path.realpath(folder)
    if top == os.getcwd():
        return program

    def moved(word: str) -> str:
        option, equals, path = word.partition("=") if word.startswith("-") else ("", "", word)
        if os.path.isabs(path) or not os.path.exists(path):
            return word
        return option + equals + from_the_folder(path)

    def from_the_folder(path: str) -> str:
        parent, name = os.path.split(path)
        relative = os.path.relpath(os.path.join(os.path.realpath(parent), name), top)
        return (
            relative if os.sep in relative and relative[0] != "-" else os.path.join(".", relative)
        )

    first, *arguments = words_of(program, os.curdir)
    if os.sep in first and not os.path.isabs(first):
        first = from_the_folder(first)
    return shlex.join([first, *map(moved, arguments)])


def _refuse_contradictions(options: Options) -> None:
    """A --protocol alone is none: it may be meant for the programs of a package."""
    if not (options.checker or options.interactor):
        options = options._replace(protocol=None)
    options.rules(NO_PROBLEM)


def _require_programs(options: Options) -> None:
    """Those that are kept, or are about to be."""
    for option in sorted(_PROGRAMS):
        source, file = options.jury_source(option), options.set_in.get(option)
        if source and (file or options.save):
            first = words_of(source.name, source.folder)[0]
            if not (os.path.isfile(first) or shutil.which(first)):
                where = f"{file}: " if file else ""
                raise JudgeError(f"{where}{flag(option)}: there is no {short_path(first)}")
