"""`--save`: keep the typed rules and the typed problem in .judge files."""

import os
import shlex
from collections.abc import Sequence
from pathlib import Path

from ..building.programs import require, words_of
from ..errors import JudgeError
from ..packages.disk import Disk
from ..rules import JurySource, Rules, flag, replaced
from ..text import command_line, short_path
from . import problem_file
from .flags import flags_for
from .layers import Layer, layer_of
from .names import MAIN_ROLES
from .plan import find_problem, with_cases
from .problem_file import PROBLEM, ProblemFile
from .which_problem import Problem


def save_rules(named: str, source: str, places: Sequence[Path], typed: Rules) -> list[str]:
    """Returns what to tell the user. Nothing is written that a later run would refuse."""
    disk = Disk()
    problem = find_problem(disk, named, source)
    file, own_file = _file_for_rules(problem), problem.own_file
    if named and own_file.was_received and problem.source != problem.name:
        why = f"{own_file.path} is another problem, so rename {source}"
        raise JudgeError(f"nothing was saved: {why}")
    layers = [*map(layer_of, problem.files), Layer("", typed)]
    suites = list(with_cases(disk, problem, layers, source, places).suites)
    if places:  # The next run may name none.
        nearby = with_cases(disk, problem, layers, source, ()).suites
        suites += [suite for suite in nearby if suite.cases]
    for suite in suites:
        if suite.package.error:
            raise JudgeError(f"nothing was saved: {suite.package.error}")
    for program in typed.programs.values():
        require(program)

    said = [_save_in(file, typed)] if flags_for(typed) else []
    if named and not own_file.was_received:
        said.append(_save_problem(problem))
    return said


def _file_for_rules(problem: Problem) -> ProblemFile:
    """The problem's file is for its main source, unless another file would override that."""
    is_main = problem.source in MAIN_ROLES or problem.names.is_called(problem.name, problem.source)
    is_overridden = any(file.rules for file in problem.files if file != problem.file)
    return problem.file if is_main and not is_overridden else problem.own_file


def _save_problem(problem: Problem) -> str:
    path = problem.own_file.path
    folder = os.path.relpath(problem.folders[0].resolve(), Path(path).parent.resolve())
    is_here = Path(path).parent in problem.folders
    word = f"{PROBLEM}={problem.name if is_here else os.path.join(folder, problem.name)}"
    problem_file.update(path, [[word]], {PROBLEM})
    return f"saved in {short_path(path)}: {command_line([word])}"


def _save_in(file: ProblemFile, typed: Rules) -> str:
    kept = layer_of(file).rules
    folder = os.path.dirname(file.path)
    typed = typed._replace(
        checker=typed.checker and JurySource(_seen_from(folder, typed.checker.name)),
        interactor=typed.interactor and JurySource(_seen_from(folder, typed.interactor.name)),
    )
    flags, gone = flags_for(typed), replaced(kept, typed)
    problem_file.update(file.path, [flags], set(map(flag, gone)))
    taken_out = [word for word in flags_for(kept, only=gone) if word not in flags]
    in_place_of = f", in place of {command_line(taken_out)}" if taken_out else ""
    return f"saved in {short_path(file.path)}: {command_line(flags)}{in_place_of}"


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
        is_clearly_a_path = os.sep in relative and relative[0] != "-"
        return relative if is_clearly_a_path else os.path.join(".", relative)

    first, *arguments = words_of(program, os.curdir)
    if os.sep in first and not os.path.isabs(first):
        first = from_the_folder(first)
    return shlex.join([first, *map(moved, arguments)])
