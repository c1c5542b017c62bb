"""Tell from names alone which problem a source solves, and which a case belongs to. This is pure.

The name of a source or a problem is that of its file, in lower case and without the suffix.
"""

import os
from collections.abc import Collection, Container, Mapping

from ..cases.write import saved_for
from .problem_file import ProblemFile

DIGITS = "0123456789"
CONTEST_LETTERS = frozenset("abcdefghijklm")
MAIN_ROLES = ("main", "sol", "solution")
ROLES = frozenset([*MAIN_ROLES, "brute", "gen"])
SHARED_PLACES = ("test", "tests", "testcases", "samples", "samples.zip")


class Names:
    """The sources and problem files of a folder."""

    def __init__(
        self,
        sources: Collection[str],
        files: Mapping[str, ProblemFile],
        told: Mapping[str, str],
        ours: Collection[str],
    ) -> None:
        """`told` has the problem of each source for which the user has named one."""
        self.sources, self.files, self.told = set(sources), files, told
        self.received = {name for name, file in files.items() if file.was_received}
        self.ours = set(ours) - self.received
        self.declared = self.received | set(told.values())
        # These are problems whichever sources and cases there are.
        self.fixed = self.declared | CONTEST_LETTERS
        self._takes_attempts = self.fixed | ROLES | (self.sources & self.ours)
        self.known = {*sources, *self.declared, *ROLES, *map(self._by_name, sources)}
        # By the absolute path of a case: the problems whose files list it.
        self.listed: dict[str, list[str]] = {}
        self.unanswered: set[str] = set()
        for name, file in files.items():
            for path in file.paths_of(file.samples):
                self.listed.setdefault(path, []).append(name)
            self.unanswered.update(file.paths_of(file.unanswered))

    def is_role(self, name: str) -> bool:
        return self._by_name(name) in ROLES - self.declared

    def problem_of(self, name: str) -> str:
        """The problem that a source's or a file's name stands for. A role stands for itself."""
        return name if name in self.fixed else self.told.get(name) or self._by_name(name)

    def owner_of(self, case: str) -> str:
        """The problem or the role that a case is named for, or else empty.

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
                name = extended[-1]
                return self._by_name(name) if self.is_role(name) else self.problem_of(name)
        return ""

    def _by_name(self, source: str) -> str:
        return max(extended_by(source, self._takes_attempts), key=len, default=source)


def name_of(path: str) -> str:
    return os.path.splitext(os.path.basename(path))[0].casefold()


def extends(name: str, shorter: str) -> bool:
    """Whether it is the shorter name, or adds a number or a suffix to that.

    So a, a1, a-2 and a_big extend a, but ab does not, and a12 does not extend a1.
    """
    if not name.startswith(shorter):
        return False
    rest = name.removeprefix(shorter)
    if not shorter[-1:].isdigit():
        rest = rest.lstrip(DIGITS)
    return rest == "" or rest[0] in "-_. "


def extended_by(name: str, known: Container[str]) -> list[str]:
    """Those of the known names that it extends, shortest first."""
    starts = (name[:end] for end in range(1, len(name) + 1))
    return [start for start in starts if start in known and extends(name, start)]


def before_a_number(name: str) -> str:
    """As in a1, but c1-1."""
    return f"{name}-" if name[-1:].isdigit() else name
