"""Tell whose each case is. This is pure: it goes by names, and by what the problem files say."""

from __future__ import annotations

import os
import re
from collections import defaultdict

from ..cases.saved import saved_for
from .names import DIGITS, extended_by
from .nearby import LOOSE, SHARED_PLACES, Candidate, Nearby, own_places

_LETTER_NAME = r"(?s)([a-z])[0-9]*(?:[-_. ].*)?"  # As in b, b2 and b-large.


class Owners:
    """The owner of a case is a stem, a letter that has no source yet, or empty."""

    def __init__(self, nearby: Nearby, stem: str) -> None:
        """`stem` is that of the source whose cases are wanted."""
        self.nearby, self.stem = nearby, stem
        self.listed: dict[str, str] = {}  # From the path of each listed case to a stem.
        # A case that two files list belongs to both, so this stem's file comes last.
        for owner, file in sorted(nearby.files.items(), key=lambda item: item[0] == stem):
            for name in (*file.samples, *file.unanswered):
                self.listed[nearby.path_of(name)] = owner
        self.of = {candidate: self._owner_of(candidate) for candidate in nearby.candidates}
        # Cases such as a1, beside a1.cpp, that this stem runs as well, since it has no others.
        self.borrowed: list[Candidate] = []
        self._keep_numbered_cases_together()

    def cases_of(self, stem: str) -> list[Candidate]:
        return [candidate for candidate, owner in self.of.items() if owner == stem]

    def has_cases(self, stem: str) -> bool:
        """Those that the judge has saved do not count, and nor does an answer with no input."""
        return any(map(_is_the_users, self.cases_of(stem)))

    def by_name(self, place: str, name: str) -> str:
        """A case's folders come before its own name. The longest stem wins."""
        *folders, file = name.split("/")
        is_numbered_in_a_folder = place != LOOSE and file.isdigit()  # tests/1 is not 1.cpp's.
        for part in folders if is_numbered_in_a_folder else (*folders, file):
            stems = extended_by(part, self.nearby.stems)
            if stems:
                return stems[-1]
            # Beside a.cpp, b1.in is problem B's even before b.cpp has been written.
            letter, own = letter_of(part), letter_of(self.stem)
            if letter and own and letter != own:
                return letter
        return ""

    def _owner_of(self, candidate: Candidate) -> str:
        if candidate.path in self.listed:
            return self.listed[candidate.path]
        if candidate.place == LOOSE and saved_for(candidate.name) in self.nearby.stems:
            return saved_for(candidate.name)
        place = candidate.place.casefold()
        if place in own_places(self.stem):
            return self.stem
        if place not in (LOOSE, *SHARED_PLACES):  # It is the place of a stem that starts ours.
            return place if place in self.nearby.stems else os.path.splitext(place)[0]
        return self.by_name(candidate.place, candidate.name)

    def _keep_numbered_cases_together(self) -> None:
        """A copy a2.cpp does not take a2.in from a.cpp, unless a2 shows itself a problem."""
        by_owner: dict[str, list[Candidate]] = defaultdict(list)
        for candidate, owner in self.of.items():
            if _is_the_users(candidate):
                by_owner[owner].append(candidate)
        for owner, cases in list(by_owner.items()):
            base = owner.rstrip(DIGITS)
            if base == owner or base not in self.nearby.stems or self._is_a_problem(owner, cases):
                continue
            has_numbered = any(
                _file_name(c).rstrip(DIGITS) == base != _file_name(c) for c in by_owner[base]
            )
            has_none = not (by_owner[base] or self._has_a_place(base))
            if has_numbered or (has_none and base in self.nearby.files):
                self.of.update(dict.fromkeys(cases, base))
            elif has_none and base == self.stem:
                self.borrowed += cases

    def _is_a_problem(self, stem: str, cases: list[Candidate]) -> bool:
        was_received = stem in self.nearby.files and self.nearby.files[stem].was_received
        has_others = any(_file_name(case) != stem or case.path in self.listed for case in cases)
        return was_received or has_others or self._has_a_place(stem)

    def _has_a_place(self, stem: str) -> bool:
        return any(place in self.nearby.folders for place in own_places(stem))


def letter_of(name: str) -> str:
    match = re.fullmatch(_LETTER_NAME, name)
    return match[1] if match else ""


def _is_the_users(candidate: Candidate) -> bool:
    return bool(candidate.has_input or candidate.error) and not candidate.is_saved


def _file_name(candidate: Candidate) -> str:
    return os.path.basename(candidate.name)
