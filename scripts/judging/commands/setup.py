"""From the options and a problem to the rules, the program and the number of jobs."""

from __future__ import annotations

from functools import partial

from ..building.build import build_ours
from ..building.languages import RUST, Language
from ..building.programs import from_command, from_source, helper
from ..building.runtimes import Mode
from ..checkers import Checker
from ..checkers.compare import by_bytes, by_tokens
from ..checkers.hook import checker_of
from ..checkers.likeness import Likeness
from ..checkers.outside import by_program
from ..errors import JudgeError
from ..problem import Problem
from ..report.terminal import say
from ..running.launch import Place, Program
from ..running.limits import Limits
from ..trials.folder import NamedFiles
from ..trials.pool import affordable_jobs
from ..trials.trial import Rules
from .options import Options


class Setup:
    """Flags win over what the problem says."""

    def __init__(self, options: Options, problem: Problem) -> None:
        self.options, self.problem = options, problem
        seconds = options.time_limit or problem.time_limit
        self.limits = Limits(seconds, options.memory_limit or problem.memory_limit)
        if options.debug:  # Checks cost time and memory.
            self.limits = Limits(5 * self.limits.seconds, 4 * self.limits.megabytes)
        self.files = NamedFiles(
            options.input_file or problem.input_file,
            options.output_file or problem.output_file,
            optional=not options.output_file,
        )
        if self.files.input and self.files.input == self.files.output:
            raise JudgeError(f"{self.files.input} cannot be both the input and the output file")
        # The variables that shaped the programs so far. A rerun needs them too.
        self._settings: dict[str, str] = {}

    def rules(self) -> Rules:
        options, bounds = self.options, self.problem.outside_bounds
        return Rules(
            self.limits, self._checker(), bounds, self.files, options.debug, options.verbose
        )

    def program(self, ours: Language = RUST) -> Program:
        mode = Mode.ONLINE_JUDGE
        if self.options.debug:
            mode = Mode.DEBUG
            seconds, megabytes = self.limits.seconds, self.limits.megabytes
            say(f"debug build: the limits are loosened to {seconds:g} s and {megabytes:g} MB")
        if self.options.source:
            program = from_source(self.options.source, self.limits, mode)
        elif self.options.command:
            place = self.place_of_commands()
            program = from_command(self.options.command, self.limits, place, self.files.names)
        else:
            program = build_ours(self.problem.solution(), self.limits, ours._replace(mode=mode))
        self.remember(program)
        return program

    def place_of_commands(self) -> Place:
        if self.options.input_file or self.options.output_file:
            return Place.EMPTY
        # The user did not ask for files, so the command may count on the current folder.
        return Place.MIRROR if self.files.names else Place.CURRENT

    def jobs(self, *programs: Program) -> int:
        if self.options.jobs:
            return self.options.jobs
        if self.options.command or any(p.place is not Place.EMPTY for p in programs):
            return 1  # Two runs of a command may share files.
        return affordable_jobs(self.limits.megabytes + programs[0].runtime_megabytes)

    def remember(self, program: Program) -> None:
        self._settings.update(program.settings)

    def again(self, *further: str) -> str:
        """A line for the shell that judges the same program by the same rules."""
        return self.options.as_typed(self.problem.name, self._settings, further)

    def _checker(self) -> Checker:
        options = self.options
        if options.exact:
            return by_bytes
        if options.checker:
            checker = helper("the checker", options.checker, self.limits)
            self.remember(checker.program)
            return partial(by_program, checker)
        if options.ignore_case or options.has("tolerance"):
            if self.problem.check:
                given = "--ignore-case" if options.ignore_case else "--tolerance"
                name = self.problem.name
                raise JudgeError(f"{given} compares tokens, but {name} has a checker of its own")
            return partial(by_tokens, alike=Likeness(options.ignore_case, options.tolerance))
        return checker_of(self.problem)
