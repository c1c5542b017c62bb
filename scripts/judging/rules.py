"""The rules of judging, and which of them replace which. This is pure.

Rules come in layers. From the lowest: our problem's, a package's, the problem files', and the
typed flags. The last two are the user's.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from enum import Enum
from itertools import combinations
from pathlib import Path
from typing import Any, Callable, NamedTuple

from .errors import JudgeError
from .tokens import Tokens

DEFAULT_SECONDS, DEFAULT_MEGABYTES = 2, 256
Check = Callable[[Tokens, Tokens, Tokens], object]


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
    standard: str = ""  # Its C++ standard, such as 17, if the package says.
    error: str = ""  # Why it cannot be built. That matters only if no flag replaces it.
    named_in: str = ""  # The path of the problem file that names it, if one does.

    @property
    def is_users(self) -> bool:
        return self.files is None

    @property
    def folder(self) -> str:
        """Where it starts, and where its paths lead from. Empty for the current folder."""
        return str(Path(self.named_in).parent.absolute()) if self.named_in else ""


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


class Mode(NamedTuple):
    """How a judge builds and runs a source."""

    defines: str = ""  # The name by which a source can tell that it is at the judge.
    python: str = ""  # Its interpreter, if that is not CPython.
    is_debug: bool = False  # With checks, and LOCAL defined too.
    standard: str = ""  # As in JurySource. It wins over the user's flags, which are for a solution.


USUAL_MODE, KATTIS_MODE, CMS_MODE = Mode("ONLINE_JUDGE"), Mode(python="pypy3"), Mode("EVAL")


def mode_at(url: str) -> Mode | None:
    """That of the judge at this address, if it is not the usual one."""
    return KATTIS_MODE if re.match(r"(?i)(https?://)?([\w-]+\.)*kattis\.com(/|$)", url) else None


class NamedFiles(NamedTuple):
    """The files in which a judge gives the input and takes the output. A name may be empty."""

    input: str = ""
    output: str = ""
    replaces_stdin: bool = False  # If not, the input is on standard input as well.

    @property
    def names(self) -> set[str]:
        return {self.input, self.output} - {""}


NO_FILES = NamedFiles()


class Rules(NamedTuple):
    """A field is None if it is not stated."""

    # Each of these is a flag, which a problem file may hold.
    time_limit: float | None = None  # In seconds, like `jury_time_limit`.
    memory_limit: float | None = None  # In MB, like the other limits.
    input_file: str | None = None
    output_file: str | None = None
    exact: bool | None = None
    ignore_case: bool | None = None
    tolerance: str | None = None
    checker: JurySource | None = None
    interactor: JurySource | None = None
    protocol: Protocol | None = None

    debug: bool | None = None
    # These have no flag.
    output_limit: float | None = None
    jury_time_limit: float | None = None
    jury_memory_limit: float | None = None
    optional_files: NamedFiles | None = None  # The judge takes the standard streams as well.
    judges_mode: Mode | None = None
    check_hook: Check | None = None
    default_comparison: Comparison | None = None  # --ignore-case and --tolerance only tune it.

    @property
    def stated(self) -> dict[str, Any]:
        return {rule: value for rule, value in self._asdict().items() if value is not None}

    @property
    def programs(self) -> dict[str, JurySource]:
        return {rule: value for rule, value in self.stated.items() if rule in _PROGRAMS}

    @property
    def files(self) -> NamedFiles:
        if self.interactor:
            return NO_FILES
        optional = self.optional_files or NO_FILES
        names = self.input_file or optional.input, self.output_file or optional.output
        return NamedFiles(*names, replaces_stdin=bool(self.input_file))

    @property
    def mode(self) -> Mode:
        return (self.judges_mode or USUAL_MODE)._replace(is_debug=bool(self.debug))

    @property
    def comparison(self) -> Comparison:
        """It judges the output if no checker, interactor or hook does."""
        if self.exact:
            return Comparison(exact=True)
        default, tolerance = self.default_comparison or Comparison(), self.tolerance or ""
        return default._replace(
            ignore_case=bool(self.ignore_case), absolute=tolerance, relative=tolerance
        )

    @property
    def needs_answer(self) -> bool:
        """An interactor, or the user's own checker, can judge a case that has no answer."""
        return not (self.interactor or (self.checker and self.checker.is_users))


_NEVER_SAVED = {
    *("debug", "output_limit", "jury_time_limit", "jury_memory_limit", "optional_files"),
    *("judges_mode", "check_hook", "default_comparison"),
}
FLAGS = [rule for rule in Rules._fields if rule not in _NEVER_SAVED]
_PROGRAMS = {"checker", "interactor"}
_WAYS_OF_JUDGING = {"exact", "ignore_case", "tolerance", "check_hook", *_PROGRAMS}
# Each rule replaces itself in the layers below, and these too. In one layer they contradict it,
# apart from the pairs that go together.
_REPLACES = {
    "exact": _WAYS_OF_JUDGING,
    "ignore_case": _WAYS_OF_JUDGING,
    "tolerance": _WAYS_OF_JUDGING,
    "checker": _WAYS_OF_JUDGING - {"interactor"},
    "interactor": _WAYS_OF_JUDGING | {"input_file", "output_file"},
}
_GO_TOGETHER = ({"ignore_case", "tolerance"}, _PROGRAMS)


def flag(rule: str) -> str:
    return "--" + rule.replace("_", "-")


def replaced(lower: Rules, upper: Rules) -> set[str]:
    """The rules of the lower layer that give way to the upper."""
    gone = {other for rule in upper.stated for other in (rule, *_REPLACES.get(rule, ()))}
    if upper.interactor and lower.interactor and not upper.checker:
        gone.remove("checker")  # It judges what an interactor leaves behind.
    if lower.programs and lower.programs.keys() <= gone:
        gone.add("protocol")  # It was theirs.
    return gone & lower.stated.keys()


def overlay(lower: Rules, upper: Rules) -> Rules:
    changes: dict[str, Any] = {**dict.fromkeys(replaced(lower, upper)), **upper.stated}
    return lower._replace(**changes)


def resolve(jurys: Rules, users: Rules) -> Rules:
    """The rules that a case is judged by. `jurys` are those of our problem and of a package.

    A comparison may replace a package's checker, but without its interactor or our hook, the
    verdict would mean nothing.
    """
    refuse_contradictions(users._replace(interactor=users.interactor or jurys.interactor))
    if jurys.check_hook and (users.ignore_case or users.tolerance):
        rule = flag("ignore_case" if users.ignore_case else "tolerance")
        raise JudgeError(f"{rule} compares tokens, but this problem has a checker of its own")
    if users.tolerance and float(users.tolerance) >= 1:
        raise JudgeError(
            f"--tolerance {users.tolerance} would let 0 pass for any number, since it is relative "
            "too: it must be below 1, such as 1e-6"
        )
    rules = _with_protocol(overlay(jurys, users))
    if rules.files.input and rules.files.input == rules.files.output:
        raise JudgeError(f"{rules.files.input} cannot be both the input and the output file")
    protocol = rules.interactor.protocol if rules.interactor else None
    if protocol is Protocol.CMS:
        raise JudgeError("--protocol cms is for checkers: an interactor is testlib or kattis")
    if protocol is Protocol.KATTIS and rules.checker:
        raise JudgeError("--checker cannot go with a Kattis interactor, whose verdict is final")
    return rules


def refuse_contradictions(layer: Rules) -> None:
    for first, second in combinations(layer.stated, 2):
        if first in _REPLACES.get(second, ()) and {first, second} not in _GO_TOGETHER:
            other = "an interactor" if second == "interactor" else flag(second)
            raise JudgeError(f"{flag(first)} cannot go with {other}")


def _with_protocol(rules: Rules) -> Rules:
    """--protocol is for the user's programs or, if there are none, for the package's."""
    if not rules.protocol:
        return rules
    users = {rule: program for rule, program in rules.programs.items() if program.is_users}
    programs: dict[str, Any] = users or rules.programs
    if not programs:
        raise JudgeError("--protocol needs a --checker or an --interactor")
    called = {rule: program._replace(protocol=rules.protocol) for rule, program in programs.items()}
    return rules._replace(**called)
