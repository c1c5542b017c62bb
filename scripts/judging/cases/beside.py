"""Choose a source's cases among those near it. This goes by names alone, and reads no file."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from .find import ARCHIVES, CaseFiles
from .layouts import is_named_for

SHARED_PLACES = ("test", "tests", "samples", "samples.zip")
LOOSE = ""  # The place of the cases that lie in the source's own folder.
_LETTER_NAME = r"(?s)([a-z])[0-9]*(?:[-_. ].*)?"  # As in b, b2 and b-large.
_SAVED_BY_US = r".*-(?:stress|added)-[0-9]+"
# A source whose name starts like this is a tool or an attempt, and not another problem.
_TOOL_NAME = r"gen|rand|big|max|brute|naive|slow|check|valid|interact|stress|test|sol|main|templ"


class Names:
    """Tells whose a case is. A stem is a source's name, in lower case and without its suffix."""

    def __init__(self, stem: str, other_stems: Iterable[str], case_names: Iterable[str]) -> None:
        self.stem = stem
        self._stems = {stem, *other_stems}
        # A contest has problems A to H, and as many more as follow without a gap.
        used = {_letter_of(part) for name in case_names for part in name.casefold().split("/")}
        used |= set(map(_letter_of, self._stems))
        last = "h"
        while chr(ord(last) + 1) in used:
            last = chr(ord(last) + 1)
        self._last_letter = last

    def owner(self, name: str, skip_numbers: bool = False) -> str:
        """The stem or letter that a case, or one of its folders, is named for. It may be empty."""
        *folders, file = name.casefold().split("/")
        for part in folders if skip_numbers and file.isdigit() else (*folders, file):
            stems = self._claimants(part)
            if stems:
                return stems[-1]  # a1.in belongs to a1.cpp, if there is one.
            # Beside a.cpp, b1.in is problem B's even before b.cpp has been written.
            letter, own = _letter_of(part), _letter_of(self.stem)
            if letter and own and letter != own:
                return letter
        return ""

    def is_plainly_anothers(self, name: str, place: str) -> bool:
        owner = self.owner(name, skip_numbers=place != LOOSE)
        if not owner:
            if place == LOOSE and re.fullmatch(r".+-sample-[1-9][0-9]*", name):
                return True  # `judge receive` has saved it, and its source is not written yet.
            # sol.cpp may solve problem B, and hello.cpp does not.
            is_titled = not (re.match(_TOOL_NAME, self.stem) or _letter_of(self.stem))
            letter = _letter_of(name.casefold()) if is_titled else ""
            return "" < letter <= self._last_letter
        if owner not in self._stems:  # It is a letter that has no source.
            return owner <= self._last_letter
        # a2.py may be a second attempt at a.py or a1.py, and then a2.in is a case of both.
        if set(self._claimants(owner)) & set(self._claimants(self.stem)):
            return False
        letter, own = _letter_of(owner), _letter_of(self.stem)
        if own and letter == own:  # But p1.py and p2.py are two problems.
            return name.casefold() != owner or own > "h"
        # Beside a.py, t.py is rather a scratch file than problem T.
        is_out_of_sequence = own and letter > self._last_letter
        return not (is_out_of_sequence or re.match(_TOOL_NAME, owner))

    def _claimants(self, name: str) -> list[str]:
        """The stems that a name is named for, shortest first."""
        starts = (name[:end] for end in range(1, len(name) + 1))
        return [stem for stem in starts if stem in self._stems and is_named_for(name, stem)]


class Group(NamedTuple):
    place: str | None  # None for the samples of our problem.
    description: str
    cases: list[CaseFiles]


class Choice(NamedTuple):
    first: Group | None  # The first group that has a whole case. Its rules apply.
    cases: list[CaseFiles]  # All that are to be run, apart from our problem's samples.
    certain: list[CaseFiles]  # Those that are named for the source.
    doubtful: dict[str, list[CaseFiles]]  # By place, those that are not run but may be its own.


def own_places(stem: str) -> list[str]:
    return [stem, *(stem + suffix for suffix in ARCHIVES)]


def label(case: CaseFiles) -> str:
    """The name that tells whose it is. A package's cases go by the folder that leads to them."""
    return case.found_in if case.is_jurys else case.name


def choose(names: Names, places: Mapping[str, list[CaseFiles]], is_our_problem: bool) -> Choice:
    """`places` has the cases of each nearby folder or archive, and the LOOSE ones.

    The first group with a whole case is run. Cases in an informal layout, and those that the judge
    has saved, never stop the search: a new case must not hide the samples.
    """
    loose = places.get(LOOSE, [])
    saved = [c for c in loose if re.fullmatch(_SAVED_BY_US, c.name) and _is_own(names, LOOSE, c)]
    formal, informal = {}, {}
    for place, cases in places.items():
        cases = [case for case in cases if case not in saved]
        formal[place] = [case for case in cases if not case.pair.is_informal]
        informal[place] = [case for case in cases if case.pair.is_informal]
    groups = _groups(names, formal, is_our_problem)
    informal_groups = _groups(names, informal, is_our_problem)

    whole = [group for group in groups if group.place is None or any(map(_counts, group.cases))]
    candidates = whole or [group for group in informal_groups + groups if group.cases]
    first = candidates[0] if candidates else None
    run = list(first.cases) if first else []
    if whole:
        for group in informal_groups[: groups.index(whole[0]) + 1]:
            run += group.cases
    certain = [c for place, cases in places.items() for c in cases if _is_own(names, place, c)]
    run = list({case.path: case for case in [*run, *filter(_counts, certain), *saved]}.values())

    chosen = {case.path for case in run}
    doubtful = {}
    for place, cases in places.items():
        left = [case for case in cases if case.path not in chosen and case.pair.inputs]
        doubtful[place] = [
            case for case in left if not names.is_plainly_anothers(label(case), place)
        ]
    return Choice(first, run, certain, doubtful)


def _groups(names: Names, places: Mapping[str, list[CaseFiles]], is_ours: bool) -> list[Group]:
    """In the order in which they are tried."""

    def named(*wanted: str) -> list[str]:
        return [place for name in wanted for place in places if place.casefold() == name]

    loose = places.get(LOOSE, [])
    groups = [Group(place, "{place}", places[place]) for place in named(*own_places(names.stem))]
    own = [case for case in loose if _is_own(names, LOOSE, case)]
    groups.append(Group(LOOSE, "those named for {source}", own))
    if is_ours:
        groups.append(Group(None, "our samples of {stem}", []))
    for place in named(*SHARED_PLACES):
        cases = places[place]
        own = [case for case in cases if _is_own(names, place, case)]
        unowned = [case for case in cases if not names.owner(label(case), skip_numbers=True)]
        share = own or unowned
        if names.stem.isdigit():  # In a folder, 1.in is the first case, and not that of 1.cpp.
            share = [c for c in cases if names.owner(label(c), True) in ("", names.stem)]
        part = "" if len(share) == len(cases) else f"{len(share)} of the {len(cases)} in "
        groups.append(Group(place, part + "{place}", share))
    unowned = [case for case in loose if not names.owner(label(case))]
    return [*groups, Group(LOOSE, "the loose ones beside {source}", unowned)]


def _is_own(names: Names, place: str, case: CaseFiles) -> bool:
    if place.casefold() in own_places(names.stem):
        return True
    return names.owner(label(case), skip_numbers=place != LOOSE) == names.stem


def _counts(case: CaseFiles) -> bool:
    """A package that cannot be read must say so, and not give way to other cases."""
    return case.is_whole or bool(case.error)


def _letter_of(name: str) -> str:
    match = re.fullmatch(_LETTER_NAME, name)
    return match[1] if match else ""
