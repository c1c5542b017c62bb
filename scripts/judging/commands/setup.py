"""From the options, a problem and a package to the rules, the program and the number of jobs."""

from __future__ import annotations

from functools import partial

from ..building.build import build_ours
from ..building.bundle import Bundle, helper_from
from ..building.languages import RUST, Language
from ..building.programs import from_command, from_source, helper
from ..building.runtimes import Mode
from ..checkers import Checker
from ..checkers.compare import anything_goes, by_bytes, by_tokens
from ..checkers.hook import checker_of
from ..checkers.kattis import as_kattis_does
from ..checkers.likeness import Likeness
from ..checkers.outside import Juror, Protocol
from ..errors import JudgeError
from ..packages.package import Package
from ..packages.suites import NO_PACKAGE
from ..problem import Problem
from ..report.terminal import say
from ..running.launch import Place, Program
from ..running.limits import OUTPUT_LIMIT, Limits
from ..running.memory import MB
from ..text import short_path
from ..trials.folder import NamedFiles
from ..trials.pool import affordable_jobs
from ..trials.trial import Rules
from .options import Options, flag

_COMPARING = ("exact", "ignore_case", "tolerance")


class Setup:
    """Flags win over the package, and the package over the problem."""

    def __init__(self, options: Options, problem: Problem, package: Package = NO_PACKAGE) -> None:
        self.options, self.problem = options, problem
        self.package = _less_what_flags_replace(package, options)
        self.is_interactive = bool(options.interactor or package.interactor)
        self._online_judge = problem.online_judge and package.online_judge
        self._seconds = options.time_limit or package.time_limit or problem.time_limit
        self._megabytes = options.memory_limit or package.memory_limit or problem.memory_limit
        output = int(package.output_limit * MB) if package.output_limit else OUTPUT_LIMIT
        self.limits = Limits(self._seconds, self._megabytes, output=output)
        if options.debug:  # Checks cost time and memory.
            self.limits = Limits(5 * self._seconds, 4 * self._megabytes, output=output)
        self.files = NamedFiles() if self.is_interactive else self._named_files()
        # The variables that shaped the programs so far. A rerun needs them too.
        self._settings: dict[str, str] = {}

    def rules(self) -> Rules:
        options, package = self.options, self.package
        if package.format:
            say(self._what_the_package_brings())
        self._refuse_what_cannot_apply()
        interactor = self._juror("the interactor", options.interactor, package.interactor)
        checker = self._juror("the checker", options.checker, package.checker)
        if interactor and interactor.protocol is Protocol.CMS:
            raise JudgeError("--protocol cms is for checkers: an interactor is testlib or kattis")
        if interactor and interactor.protocol is Protocol.KATTIS and checker:
            raise JudgeError("--checker cannot go with a Kattis interactor, whose word is final")
        return Rules(
            self.limits,
            checker.check if checker else self._comparison(),
            self.problem.outside_bounds,
            self.files,
            interactor,
            self._online_judge and not options.debug,
            options.debug,
            options.verbose,
        )

    def program(self, ours: Language = RUST) -> Program:
        mode = Mode.ONLINE_JUDGE if self._online_judge else Mode.PLAIN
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
        if self.options.command or any(program.place is not Place.EMPTY for program in programs):
            return 1  # Two runs of a command may share files.
        return affordable_jobs(self.limits.megabytes + programs[0].runtime_megabytes)

    def remember(self, program: Program) -> None:
        self._settings.update(program.settings)

    def again(self, *further: str) -> str:
        """A line for the shell that judges the same program by the same rules."""
        return self.options.as_typed(self.problem.name, self._settings, further)

    def _named_files(self) -> NamedFiles:
        options, package, problem = self.options, self.package, self.problem
        files = NamedFiles(
            options.input_file or package.input_file or problem.input_file,
            options.output_file or package.output_file or problem.output_file,
            optional=not (options.output_file or package.output_file),
        )
        if files.input and files.input == files.output:
            raise JudgeError(f"{files.input} cannot be both the input and the output file")
        return files

    def _refuse_what_cannot_apply(self) -> None:
        options = self.options
        for option in filter(options.has, (*_COMPARING, "input_file", "output_file")):
            if self.is_interactive:
                raise JudgeError(f"{flag(option)} cannot go with an interactor")
            if option in ("ignore_case", "tolerance") and self.problem.check:
                owner = f"{self.problem.name} has a checker of its own"
                raise JudgeError(f"{flag(option)} compares tokens, but {owner}")
        has_a_program = options.checker or self.package.checker or self.is_interactive
        if options.protocol and not has_a_program:
            raise JudgeError("--protocol needs a --checker or an --interactor")

    def _juror(self, role: str, named: str | None, packaged: Bundle | None) -> Juror | None:
        if named:
            protocol = Protocol(self.options.protocol or "testlib")
            advice = f" (it was called as {protocol.value}; --protocol testlib|kattis|cms says how)"
            called = helper(role, named, self.limits)
            juror = Juror(called, protocol, not self.options.protocol, advice)
        elif packaged:
            juror = Juror(helper_from(role, packaged, self.limits), self.package.protocol)
        else:
            return None
        self.remember(juror.helper.program)
        return juror

    def _comparison(self) -> Checker:
        """How an output is judged where no outside checker does it."""
        options = self.options
        if self.is_interactive:
            return anything_goes
        if options.exact:
            return by_bytes
        alike = Likeness(options.ignore_case, options.tolerance, options.tolerance)
        if self._compares_as_kattis():
            return partial(as_kattis_does, alike)
        return checker_of(self.problem) if alike == Likeness() else partial(by_tokens, alike=alike)

    def _compares_as_kattis(self) -> bool:
        has_other_rules = self.options.exact or self.options.checker or self.problem.check
        has_program = self.package.checker or self.is_interactive
        return self.package.protocol is Protocol.KATTIS and not (has_other_rules or has_program)

    def _what_the_package_brings(self) -> str:
        options, package = self.options, self.package
        time = f"{self._seconds:g} s"
        if not (options.time_limit or package.time_limit):
            time += " (our default: it states no time limit)"
        taken = [time, f"{self._megabytes:g} MB"]
        taken += [f"the file {name}" for name in sorted(self.files.names)]
        for role, bundle in [("interactor", package.interactor), ("checker", package.checker)]:
            if bundle:
                taken.append(f"runs its {role} {bundle.path}")
        if self._compares_as_kattis():
            tunings = dict.fromkeys(" ".join(entry.arguments) for entry in package.entries)
            tuned = " or ".join(tuning or "no flags" for tuning in tunings)
            taken.append(f"Kattis's default comparison with {tuned}")
        return f"{package.format} package {short_path(package.root)}: {', '.join(taken)}"


def _less_what_flags_replace(package: Package, options: Options) -> Package:
    if package.checker and any(map(options.has, _COMPARING)):
        # Its arguments were that checker's, and mean nothing to Kattis's default comparison.
        return package._replace(checker=None, protocol=Protocol.TESTLIB)
    if options.checker:
        package = package._replace(checker=None)
    if options.interactor:
        # A Kattis validator cannot judge what an interactor leaves behind.
        checker = None if package.protocol is Protocol.KATTIS else package.checker
        package = package._replace(interactor=None, checker=checker)
    if options.protocol and not (options.checker or options.interactor):
        package = package._replace(protocol=Protocol(options.protocol))
    return package
