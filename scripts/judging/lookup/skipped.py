"""Name what a source does not run, unless it is another problem's. This is pure."""

from __future__ import annotations

import os
import re
from collections import Counter

from ..cases.find import Skipped
from .choose import Choice
from .names import DIGITS, extended_by
from .nearby import LOOSE, PACKAGE, Candidate, Nearby
from .owners import Owners, letter_of

OLD_OUTPUT = "the named output file beside it is no answer"


def skipped_in(nearby: Nearby, choice: Choice) -> list[Skipped]:
    problems, run = _OtherProblems(nearby, choice), set(choice.run)
    left = [
        candidate
        for candidate in nearby.candidates
        if candidate not in run and (candidate.has_input or candidate.error)
    ]
    named = [candidate for candidate in left if not problems.own(candidate)]
    in_all = Counter(candidate.place for candidate in nearby.candidates)
    in_named = Counter(candidate.place for candidate in named if candidate.case)

    skipped = []
    for candidate in named:
        place = candidate.place
        if candidate in choice.old_outputs:
            skipped.append(Skipped(candidate.path, OLD_OUTPUT))
        elif place != LOOSE and in_named[place] == in_all[place]:
            skipped.append(Skipped(nearby.path_of(place), _not_named_for(nearby), True))
        else:
            skipped.append(_one(nearby, candidate, problems.owners.of[candidate]))
    for place, name, item in nearby.passed_over:
        if not problems.own_a_name(place, name, is_a_package=item.why == PACKAGE):
            skipped.append(item)
    return list(dict.fromkeys(skipped + _listed_but_not_found(nearby, choice)))


class _OtherProblems:
    """A case is another problem's if:

    1. that problem's file lists it, or it has the name that `receive` gives a sample;
    2. it is named for another source, and its name would not fit this source's problem too;
    3. it is named for another of a contest's letters, or is a package of another name, and this
       source does not run cases that only may be its own.
    """

    def __init__(self, nearby: Nearby, choice: Choice) -> None:
        self._nearby, self._stems = nearby, choice.stems
        self.owners = Owners(nearby, nearby.stem)
        self._has_cases = any(map(self.owners.has_cases, choice.stems))
        self._is_in_a_contest = self._has_cases or bool(letter_of(nearby.stem) and not choice.run)
        # A contest has problems A to H, and as many more as follow without a gap.
        parts = [part for candidate in nearby.candidates for part in candidate.name.split("/")]
        used = set(map(letter_of, [*parts, *nearby.stems, *nearby.folders]))
        self._contest_letters = list("abcdefgh")
        while chr(ord(self._contest_letters[-1]) + 1) in used:
            self._contest_letters.append(chr(ord(self._contest_letters[-1]) + 1))

    def own(self, candidate: Candidate) -> bool:
        owner = self.owners.of[candidate]
        if candidate.path in self.owners.listed:
            return owner not in self._stems
        return self._own(candidate.place, candidate.name, owner)

    def own_a_name(self, place: str, name: str, is_a_package: bool) -> bool:
        owner = self.owners.by_name(place, name)
        if is_a_package and owner not in self._nearby.stems:
            return self._has_cases
        return self._own(place, name, owner)

    def _own(self, place: str, name: str, owner: str) -> bool:
        if owner in self._stems:
            return False
        if place == LOOSE and re.fullmatch(r"(?s).+-sample-[1-9][0-9]*", name):
            return True
        if owner in self._nearby.stems:
            return not self._fits_this_problem(name, owner)
        letter = owner or letter_of(name)
        is_another_letter = letter != letter_of(self._nearby.stem)
        return self._is_in_a_contest and is_another_letter and letter in self._contest_letters

    def _fits_this_problem(self, name: str, owner: str) -> bool:
        """a2.py may be a second attempt at a.py or at a1.py, and then a2.in is a case of both."""
        stems, stem = self._nearby.stems, self._nearby.stem
        if owner in self._nearby.files and self._nearby.files[owner].was_received:
            return False
        if set(extended_by(owner, stems)) & set(extended_by(stem, stems)):
            return True
        letter = os.path.basename(name).rstrip(DIGITS)
        return letter == letter_of(stem) and letter in self._contest_letters


def _one(nearby: Nearby, candidate: Candidate, owner: str) -> Skipped:
    if candidate.error:
        return Skipped(candidate.path, candidate.error.why)
    argument = candidate.path
    if candidate.found_in:
        argument = nearby.path_of(os.path.join(candidate.place, candidate.found_in))
    if not candidate.is_whole:
        return Skipped(argument, "no answer file", is_runnable=True)
    why = f"named for {owner}" if owner in nearby.stems else _not_named_for(nearby)
    return Skipped(argument, why, is_runnable=True)


def _not_named_for(nearby: Nearby) -> str:
    return f"not named for {nearby.source.name}"


def _listed_but_not_found(nearby: Nearby, choice: Choice) -> list[Skipped]:
    found = {candidate.path for candidate in nearby.candidates}
    return [
        Skipped(path, f"listed in {os.path.basename(file.path)}, but not among the cases found")
        for stem, file in nearby.files.items()
        if stem in choice.stems
        for path in map(nearby.path_of, file.samples)
        if path not in found
    ]
