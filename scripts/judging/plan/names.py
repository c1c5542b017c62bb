"""Tell from names alone which problem a source solves, and which a case belongs to. This is pure.

The name of a source or a problem is that of its file, in lower case and without the suffix.
"""

import os
import re
from collections.abc import Collection, Container, Mapping

from ..cases.write import saved_for
from .address import page_and_id
from .problem_file import ProblemFile

DIGITS = "0123456789"
CONTEST_LETTERS = frozenset("abcdefghijklm")
MAIN_ROLES = ("main", "sol", "solution")
ROLES = frozenset([*MAIN_ROLES, "brute", "gen"])
SHARED_PLACES = ("test", "tests", "testcases", "samples", "samples.zip")
# Matches where a suffix starts, where a word's closing number starts, and at the end.
_END_OF_A_NAME = r"(?=[-_. ]|\Z)|(?<![0-9])(?=[0-9]+(?:[-_. ]|\Z))"


class Names:
    """The sources and problem files of a folder."""

    def __init__(
        self,
        source_files: Collection[str],
        files: Mapping[str, ProblemFile],
        told: Mapping[str, str],
        ours: Collection[str],
    ) -> None:
        """`told` has the problem of each source for which the user has named one."""
        self.source_files, self.files, self.told = source_files, files, told
        self.sources = set(map(name_of, source_files))
        received = {name: file for name, file in files.items() if file.was_received}
        self.ours = set(ours) - received.keys()
        self.declared = {*received, *told.values()}
        # These are problems whichever sources and cases there are.
        self.fixed = self.declared | CONTEST_LETTERS
        self._by_other_name = _by_other_name(received)
        self._titles = {name_of(file): title for file in source_files if (title := _title_in(file))}
        lettered = {title for title in self._titles.values() if extended_by(title, CONTEST_LETTERS)}
        self._takes_attempts = self.fixed | lettered | (self.sources & self.ours)
        self.known = {*self.sources, *self.declared, *ROLES, *map(self._base_of, self.sources)}
        # By the absolute path of a case: the problems whose files list it.
        self.listed: dict[str, list[str]] = {}
        for name, file in files.items():
            for path in file.sample_paths:
                self.listed.setdefault(path, []).append(name)

    def is_role(self, name: str) -> bool:
        return self._base_of(name) in ROLES - self.declared

    def is_attempt(self, name: str) -> bool:
        """Whether only a number or a suffix ties it to its problem, as with b2 and b_fast."""
        return name != self._base_of(name) and name not in self.told and not self.is_role(name)

    def is_called(self, problem: str, name: str) -> bool:
        """Whether that is the problem's name, or one of its other names."""
        is_another_name = self._by_other_name.get(_letters_and_digits(name)) == problem
        return name == problem or (is_another_name and self.problem_of(name) == problem)

    def problem_of(self, name: str) -> str:
        """The problem that a source's or a file's name stands for. A role stands for itself."""
        if name in self.told and name not in self.fixed:
            return self.told[name]
        base = self._base_of(name)
        if base in self.fixed or base in ROLES:
            return base
        return self.told.get(base) or self._by_other_name.get(_letters_and_digits(base)) or base

    def owner_of(self, case: str) -> str:
        """The problem or the role that a case is named for, or else empty."""
        return self.owner_called(self.named_for(case))

    def owner_called(self, name: str) -> str:
        """The same, from the name that `named_for` has found."""
        return name and (self._base_of(name) if self.is_role(name) else self.problem_of(name))

    def named_for(self, case: str) -> str:
        """The name of a source, a problem or a role that a case's name extends, or else empty.

        Its folders come before its own name, and the name of a folder ends in a slash.
        """
        *folders, file = case.casefold().split("/")
        original = file.rstrip(DIGITS)
        if original in self.known and file not in self.declared:
            file = original  # cow2.in is cow's, even beside a copy cow2.cpp.
        if folders and file.isdigit():
            file = ""  # tests/1.in is a first case, even beside 1.cpp.
        parts = [*folders, saved_for(file) or file]
        for part in parts[1:] if folders and folders[0] in SHARED_PLACES else parts:
            extended = extended_by(part, self.known)
            # Before e.cpp exists, e1.in and tests/e/ are e's, but tests/e1.in may mean "example".
            is_a_letters_place = part in folders and name_of(part) in CONTEST_LETTERS
            if not extended and (is_a_letters_place or not folders):
                extended = extended_by(part, CONTEST_LETTERS)
            if extended:
                return extended[-1]
        return ""

    def _base_of(self, name: str) -> str:
        """Without the number or the suffix of a second attempt: b for b2 and b_fast."""
        for start in reversed(_starts_of(name)):
            is_a_problem = (
                start in self._takes_attempts or _letters_and_digits(start) in self._by_other_name
            )
            has_the_whole_title = start.startswith(self._titles.get(name, ""))
            if start in ROLES or (is_a_problem and has_the_whole_title):
                return start
        return name


def _by_other_name(received: Mapping[str, ProblemFile]) -> dict[str, str]:
    """The problem of each title, name in an address, and input file. Empty if two have the name."""
    problems: dict[str, str] = {}
    for name, file in received.items():
        page, number = page_and_id(file.url or "")
        others = map(_letters_and_digits, [file.title, page or number, name_of(file.input_file)])
        for other in set(others) - CONTEST_LETTERS - {""}:
            problems[other] = "" if other in problems else name
    return problems


def _letters_and_digits(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def _title_in(source_file: str) -> str:
    """Its name up to the last word of its suffix that is not in lower case, or else empty.

    That is a_two_sums for A_Two_Sums.cpp, A_Two_Sums2.cpp and A_Two_Sums_v2.cpp.
    """
    stem = os.path.splitext(source_file)[0]
    for word in reversed(list(re.finditer(r"[-_. ][^-_. ]+", stem))):
        if not all(char.islower() for char in word[0] if char.isalpha()):
            return stem[: word.end()].rstrip(DIGITS).casefold()
    return ""


def name_of(path: str) -> str:
    return os.path.splitext(os.path.basename(path))[0].casefold()


def extends(name: str, shorter: str) -> bool:
    """Whether it is the shorter name, or adds a number or a suffix to that.

    So a, a1, a-2 and a_big extend a, but ab does not, and a12 does not extend a1.
    """
    return shorter in _starts_of(name)


def extended_by(name: str, known: Container[str]) -> list[str]:
    """Those of the known names that it extends, shortest first."""
    return [start for start in _starts_of(name) if start in known]


def _starts_of(name: str) -> list[str]:
    return [name[: end.start()] for end in re.finditer(_END_OF_A_NAME, name)]


def before_a_number(name: str) -> str:
    """As in a1, but c1-1."""
    return f"{name}-" if name[-1:].isdigit() else name
