"""The rules of judging, and how those of a problem, a package and the flags combine."""

from __future__ import annotations

from collections.abc import Mapping
from enum import Enum
from typing import NamedTuple

from .errors import JudgeError
from .problem import Check, OurProblem
from .running.limits import MB, OUTPUT_LIMIT, Limits
from .running.sandbox import NO_FILES, NamedFiles

DEFAULT_SECONDS, DEFAULT_MEGABYTES = 2, 256


class Protocol(Enum):
    """How a checker or an interactor is called, and how it answers."""

    TESTLIB = "testlib"
    KATTIS = "kattis"
    CMS = "cms"


class JurySource(NamedTuple):
    """A checker, an interactor, a generator or a brute force, before it is built."""

    name: str  # What the user typed, or its path in a package.
    protocol: Protocol | None = None  # None if no one has said. Then testlib's is assumed.
    files: Mapping[str, bytes] | None = None  # Its sources, if it comes with a package.
    main: str = ""  # Which of `files` to build, if the package says.
    error: str = ""  # Why it cannot be built. That matters only if no flag replaces it.
    folder: str = ""  # If a problem file names it: where it starts, and where its paths lead from.


class Comparison(NamedTuple):
    """How an output is compared with the answer. The default is equal tokens."""

    exact: bool = False
    ignore_case: bool = False
    # A number may be within either tolerance. They are decimal text, so that 0.1 is exact.
    absolute: str = ""
    relative: str = ""
    same_lines: bool = False  # As at CMS, each token must be on the same line as in the answer.
    # These three are for Kattis's default validator, which each case's arguments tune.
    is_kattis: bool = False
    ignore_ascii_case: bool = False
    same_spacing: bool = False


class Rules(NamedTuple):
    """A field is None if it is not stated."""

    time_limit: float | None = None  # In seconds, like `jury_time_limit`.
    memory_limit: float | None = None  # In MB, like the other limits.
    output_limit: float | None = None
    jury_time_limit: float | None = None
    jury_memory_limit: float | None = None
    input_file: str | None = None
    output_file: str | None = None
    stdout_is_accepted: bool | None = None  # The judge takes it in place of the output file.
    online_judge: bool | None = None  # Whether the judge defines ONLINE_JUDGE.
    debug: bool | None = None
    interactor: JurySource | None = None
    # The first of these three that is not None judges the output.
    checker: JurySource | None = None
    check_hook: Check | None = None
    comparison: Comparison | None = None

    @property
    def limits(self) -> Limits:
        seconds = self.time_limit or DEFAULT_SECONDS
        megabytes = self.memory_limit or DEFAULT_MEGABYTES
        if self.debug:  # Its checks cost time and memory.
            seconds, megabytes = 5 * seconds, 4 * megabytes
        output = int(self.output_limit * MB) if self.output_limit else OUTPUT_LIMIT
        return Limits(seconds, megabytes, output=output)

    @property
    def jury_limits(self) -> Limits:
        """These are generous: a brute force may be slow, but it may not hang."""
        limits = self.limits
        seconds = self.jury_time_limit or max(10, 5 * limits.seconds)
        output = max(OUTPUT_LIMIT, limits.output)
        megabytes = self.jury_memory_limit or max(2048, limits.megabytes)
        return Limits(seconds, megabytes, wall_multiplier=1, output=output, poll_seconds=0.1)

    @property
    def files(self) -> NamedFiles:
        if self.interactor:
            return NO_FILES
        return NamedFiles(self.input_file or "", self.output_file or "")


def resolve(
    flags: Rules, package: Rules, problem: OurProblem, protocol: Protocol | None = None
) -> Rules:
    """Flags win over the package, and the package over the problem. `protocol` is the flag."""
    rules = _overlay(_overlay(_rules_of(problem), package), flags)
    if flags.output_file or package.output_file:
        rules = rules._replace(stdout_is_accepted=False)
    if flags.comparison:
        rules = _with_comparison(rules, flags.comparison, package)
    if flags.interactor and not flags.checker and _is_kattis(package.checker):
        rules = rules._replace(checker=None)  # It cannot judge what an interactor leaves behind.
    if protocol:
        rules = _with_protocol(rules, protocol, flags)
    _refuse_contradictions(rules, flags, problem.name)
    return rules


def _rules_of(problem: OurProblem) -> Rules:
    return Rules(
        time_limit=problem.time_limit if problem.states_time_limit else None,
        memory_limit=problem.memory_limit,
        input_file=problem.input_file,
        output_file=problem.output_file,
        stdout_is_accepted=True,
        online_judge=problem.online_judge,
        check_hook=problem.check,
    )


def _overlay(lower: Rules, upper: Rules) -> Rules:
    stated = {name: value for name, value in upper._asdict().items() if value is not None}
    return lower._replace(**stated)


def _with_comparison(rules: Rules, asked: Comparison, package: Rules) -> Rules:
    """The flags replace a package's checker, but only tune its default comparison."""
    if asked.exact:
        return rules._replace(checker=None, check_hook=None)
    default = package.comparison or Comparison()
    tuned = asked._replace(is_kattis=default.is_kattis, same_lines=default.same_lines)
    return rules._replace(checker=None, comparison=tuned)


def _with_protocol(rules: Rules, protocol: Protocol, flags: Rules) -> Rules:
    """It applies to the programs that the flags name or, if they name none, to the package's."""
    owner = flags if flags.checker or flags.interactor else rules
    if not (owner.checker or owner.interactor):
        raise JudgeError("--protocol needs a --checker or an --interactor")
    if owner.checker:
        rules = rules._replace(checker=owner.checker._replace(protocol=protocol))
    if owner.interactor:
        rules = rules._replace(interactor=owner.interactor._replace(protocol=protocol))
    return rules


def _refuse_contradictions(rules: Rules, flags: Rules, problem: str) -> None:
    asked = flags.comparison or Comparison()
    given = {
        "--exact": asked.exact,
        "--ignore-case": asked.ignore_case,
        "--tolerance": asked.absolute,
        "--input-file": flags.input_file,
        "--output-file": flags.output_file,
    }
    flag = next((name for name, value in given.items() if value), "")
    if flag and rules.interactor:
        raise JudgeError(f"{flag} cannot go with an interactor")
    if flags.comparison and rules.check_hook:
        raise JudgeError(f"{flag} compares tokens, but {problem} has a checker of its own")
    if rules.files.input and rules.files.input == rules.files.output:
        raise JudgeError(f"{rules.files.input} cannot be both the input and the output file")
    if rules.interactor and rules.interactor.protocol is Protocol.CMS:
        raise JudgeError("--protocol cms is for checkers: an interactor is testlib or kattis")
    if _is_kattis(rules.interactor) and rules.checker:
        raise JudgeError("--checker cannot go with a Kattis interactor, whose verdict is final")


def _is_kattis(source: JurySource | None) -> bool:
    return source is not None and source.protocol is Protocol.KATTIS
