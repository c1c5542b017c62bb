"""Save a received problem in the current folder: its samples and its problem file."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..cases.case import Case
from ..cases.find import CaseError, CaseFiles
from ..cases.write import save_case, saved_for, write_new
from ..errors import JudgeError
from ..packages.disk import Disk
from ..plan import problem_file
from ..plan.flags import flags_for
from ..plan.layers import layer_of
from ..plan.names import Names, name_of
from ..plan.nearby import candidates_for
from ..plan.new_case import places_for_samples
from ..plan.problem_file import INTERACTIVE, PROBLEM_FILE, SAMPLE, URL, ProblemFile, title_line
from ..plan.which_problem import Problem, names_in
from ..report.advice import say_the_interactive_steps
from ..rules import Rules, replaced
from ..terminal import command, say, warn
from ..text import clip
from .companion import Received
from .problem_names import letter_in, names_for

Sample = tuple[bytes, bytes]  # An input and its answer.


class _Home(NamedTuple):
    """What is here already under the name that a problem gets."""

    problem: Problem
    file: ProblemFile
    present: dict[Sample, CaseFiles]


def save(problem: Received) -> None:
    """Also print the command that tests it."""
    if problem.is_interactive:  # Its samples are a transcript, and it has no use for named files.
        rules = problem.rules._replace(input_file=None, output_file=None)
        problem = problem._replace(samples=[], rules=rules)
    home = _home_for(problem)
    listed, saved = _save_samples(problem, home)
    _write_file(problem, home.file, listed)
    _announce(problem, home.problem.name, saved)


def _home_for(problem: Received) -> _Home:
    disk, here = Disk(), names_in([Path()])
    for name in names_for(problem.title, problem.url):
        file = here.files.get(name, ProblemFile(name + PROBLEM_FILE))
        is_taken = file.url is not None  # By this problem or by another.
        has_its_url = bool(problem.url) and file.url == problem.url
        has_its_title = file.title == title_line(problem.title)
        is_anothers = file.problem.casefold() not in ("", name)
        if file.error or is_anothers or (is_taken and not (has_its_url or has_its_title)):
            continue
        # Its cases are those that this name would give it. Those of its other names come with any.
        files = {**here.files, name: file._replace(url=file.url or "")}
        names = Names(here.source_files, files, here.told, here.ours)
        named = Problem(name, names, [Path()])
        own = [c.found for c in candidates_for(disk, named, Rules()) if c.owner == name]
        cases = [case for case in own if isinstance(case, CaseFiles) and case.pair.inputs]
        present = _samples_among(cases, problem.samples)
        if is_taken:  # A page has several addresses, and an address may hold several.
            has_its_samples = bool(present) and set(present) == set(problem.samples)
            is_its_own = has_its_samples or (has_its_url and (has_its_title or not file.title))
        else:
            is_free = all(saved_for(case.name) or not case.is_whole for case in cases)
            is_unreadable = any(isinstance(item, CaseError) for item in own)
            is_its_own = bool(present) or (is_free and not is_unreadable)
        if is_its_own:
            return _Home(named, file, present)
    raise JudgeError(f"every name for {clip(problem.title)} is taken: use a new folder")


def _samples_among(cases: list[CaseFiles], samples: list[Sample]) -> dict[Sample, CaseFiles]:
    """The case that has each sample's tokens. One that lacks its answer counts too."""
    wanted: dict[tuple[bytes, ...], list[Sample]] = {}
    for sample in samples:
        wanted.setdefault(tuple(Case(sample[0]).input.split()), []).append(sample)
    present: dict[Sample, CaseFiles] = {}
    for files in cases:
        with suppress(JudgeError, OSError):  # `test` reports a case that cannot be read.
            case = files.read()
            for sample in wanted.get(tuple(case.input.split()), []):
                if case.has_answer and case.answer.split() == Case(*sample).answer.split():
                    present[sample] = files
                elif not case.has_answer and case.paths and files.path.endswith(".in"):
                    present.setdefault(sample, files)
    return present


def _save_samples(problem: Received, home: _Home) -> tuple[list[str], list[str]]:
    """Returns the inputs to list as its samples, and the files to name as new."""
    listed, saved = [], []
    paths = places_for_samples(home.problem)
    for sample in problem.samples:
        case = home.present.get(sample)
        if not case:
            path = str(save_case(next(paths), *sample)[0])
            listed.append(path)
            saved.append(path)
        elif not case.is_jurys:
            listed.append(os.path.normpath(case.path))
            answer = Path(case.path).with_suffix(".ans")
            if not case.pair.answers and str(answer) not in saved:
                write_new({answer: sample[1]})
                saved.append(str(answer))
    return listed, saved


def _write_file(problem: Received, file: ProblemFile, samples: list[str]) -> None:
    """What the file says already stays: the user may have changed it."""
    told = problem.rules
    rules = flags_for(told, only=told.stated.keys() - replaced(told, layer_of(file).rules))
    if problem.is_interactive and not file.is_interactive:
        rules.append(INTERACTIVE)
    address = [f"{URL}={problem.url}"] if file.url is None else []
    new = [f"{SAMPLE}={path}" for path in dict.fromkeys(samples) if path not in file.samples]
    if rules or address or new:
        problem_file.update(file.path, [rules, address, new], title=problem.title)


def _source_for(name: str) -> str:
    """One that has its title or its address is more surely meant than an a.cpp."""
    names = names_in([Path()])
    sources = [file for file in names.source_files if names.is_called(name, name_of(file))]
    return min(sources, key=lambda file: name_of(file) == name, default=f"{name}.cpp")


def _announce(problem: Received, name: str, saved: list[str]) -> None:
    title, letter, source = clip(problem.title), letter_in(problem.title), _source_for(name)
    if problem.is_interactive:
        outcome = "it is interactive, so its samples are a transcript; none saved"
    elif saved:
        outcome = f"saved {clip(', '.join(saved))}"
    else:
        outcome = "its samples are here already" if problem.samples else "it has no samples"
    say(f"{title}: {outcome}")
    if letter and letter != name and not os.path.exists(source):
        say(f"    the name {letter} is taken by another problem here; a new folder frees it")
    if problem.has_a_file_pattern:
        warn(f"{title}: its judge names files by a pattern, and we use the standard streams")
    if problem.is_interactive:
        say_the_interactive_steps(source)
    else:
        say(f"    {command(source)}")
