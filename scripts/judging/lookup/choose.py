"""Choose the cases that a source runs, among those near it. This is pure."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .names import extended_by
from .nearby import LOOSE, SHARED_PLACES, Candidate, Nearby, own_places
from .owners import Owners


class Group(NamedTuple):
    place: str | None  # None for the samples of our problem.
    description: str
    members: list[Candidate]


class Choice(NamedTuple):
    stems: list[str]  # The problem's, then those of the attempts at it, down to the source's own.
    first: Group | None  # The group that ended the search. Its package's rules apply.
    run: list[Candidate]  # The cases and the errors, apart from our problem's samples.
    old_outputs: Sequence[Candidate] = ()  # Cases whose answer is the program's own output file.


def its_folder_or_archive(owners: Owners, candidates: list[Candidate]) -> Iterator[Group]:
    for place in _places_called(own_places(owners.stem), owners.nearby):
        members = [c for c in candidates if c.place == place and owners.of[c] == owners.stem]
        yield Group(place, owners.nearby.path_of(place), members)


def loose_cases_named_for_it(owners: Owners, candidates: list[Candidate]) -> Iterator[Group]:
    members = [c for c in candidates if c.place == LOOSE and owners.of[c] == owners.stem]
    yield Group(LOOSE, "those named for {source}", members)


def our_samples(owners: Owners, _: list[Candidate]) -> Iterator[Group]:
    if owners.stem in owners.nearby.our_problems:
        yield Group(None, f"our samples of {owners.stem}", [])


def its_share_of_a_common_folder(owners: Owners, candidates: list[Candidate]) -> Iterator[Group]:
    for place in _places_called(SHARED_PLACES, owners.nearby):
        there = [candidate for candidate in candidates if candidate.place == place]
        own = [candidate for candidate in there if owners.of[candidate] == owners.stem]
        share = own or [candidate for candidate in there if not owners.of[candidate]]
        if owners.stem.isdigit():  # Here 1.in is a first case, and 1/ is the folder of 1.cpp.
            share = [candidate for candidate in there if owners.of[candidate] in ("", owners.stem)]
        part = "" if len(share) == len(there) else f"{len(share)} of the {len(there)} in "
        yield Group(place, part + owners.nearby.path_of(place), share)


def the_other_loose_cases(owners: Owners, candidates: list[Candidate]) -> Iterator[Group]:
    members = [c for c in candidates if c.place == LOOSE and not owners.of[c]]
    yield Group(LOOSE, "the loose ones beside {source}", members)


# The first group with a whole case ends the search.
RULES = (
    its_folder_or_archive,
    loose_cases_named_for_it,
    our_samples,
    its_share_of_a_common_folder,
    the_other_loose_cases,
)


def choose(nearby: Nearby) -> Choice:
    """The named output file is no answer, unless that leaves the source no whole case."""
    listed = Owners(nearby, nearby.stem).listed if any(nearby.output_files) else {}
    old_outputs = [
        c for c in nearby.candidates if _is_old_output(nearby, c) and c.path not in listed
    ]
    if old_outputs:
        others = [candidate for candidate in nearby.candidates if candidate not in old_outputs]
        choice = _choose_for(nearby._replace(candidates=others), nearby.stem)
        if choice.first and _ends_the_search(choice.first):
            return choice._replace(old_outputs=old_outputs)
    return _choose_for(nearby, nearby.stem)


def _choose_for(nearby: Nearby, stem: str) -> Choice:
    owners = Owners(nearby, stem)
    own = _search(owners)
    base = _problem_attempted(owners)
    if not base:
        return own
    taken = _choose_for(nearby, base)
    has_any = (
        base in nearby.files or base in nearby.our_problems or Owners(nearby, base).cases_of(base)
    )
    if not has_any and taken.stems == [base]:  # There is nothing to take.
        return own
    stems, file = [*taken.stems, stem], nearby.files.get(taken.stems[0])
    if file and file.was_received:  # We were told its samples, so no case needs to be guessed.
        own = Choice([stem], None, owners.cases_of(stem))
    # A b2.out with no input is this attempt's saved output.
    further = [candidate for candidate in own.run if candidate.has_input or candidate.error]
    return Choice(stems, taken.first or own.first, _joined(taken.run, further))


def _problem_attempted(owners: Owners) -> str:
    """The stem whose cases and rules b_fast.py or b2.cpp takes, if it has no cases of its own."""
    file = owners.nearby.files.get(owners.stem)
    if owners.has_cases(owners.stem) or (file and file.was_received):
        return ""
    shorter = extended_by(owners.stem, owners.nearby.stems)[:-1]
    return shorter[-1] if shorter else ""


def _search(owners: Owners) -> Choice:
    """Cases that the judge has saved, and those in an informal layout, never end the search:
    a new case must not hide the samples."""
    own = owners.cases_of(owners.stem)
    saved = [candidate for candidate in own if _was_saved_for_it(owners, candidate)]
    whole = [candidate for candidate in own if candidate.is_whole and candidate not in saved]
    searched = [candidate for candidate in owners.nearby.candidates if candidate not in saved]
    if whole:  # Then a folder or an archive that cannot be read is only skipped.
        searched = [candidate for candidate in searched if candidate.case or candidate.package]
    formal = _groups(owners, [candidate for candidate in searched if not candidate.is_informal])
    informal = _groups(owners, [candidate for candidate in searched if candidate.is_informal])

    first = next(filter(_ends_the_search, formal), None)
    if first:
        passed = informal[: formal.index(first) + 1]
        run = _joined(first.members, *(group.members for group in passed))
    else:
        first = next((group for group in informal + formal if group.members), None)
        run = first.members if first else []
    if any(candidate.is_whole for candidate in run):
        run = [candidate for candidate in run if candidate.case or candidate.package]
    listed = [candidate for candidate in own if candidate.path in owners.listed]
    run = _joined(run, whole, owners.borrowed, listed, saved)
    # A package that is run in part must say which tests it lacks.
    packages = {candidate.package for candidate in run} - {""}
    lacking = [candidate for candidate in own if candidate.error and candidate.package in packages]
    return Choice([owners.stem], first, _joined(run, lacking))


def _groups(owners: Owners, candidates: list[Candidate]) -> list[Group]:
    return [group for rule in RULES for group in rule(owners, candidates)]


def _ends_the_search(group: Group) -> bool:
    """What cannot be read must say so, and not give way to cases that are less likely meant."""
    return group.place is None or any(member.is_whole or member.error for member in group.members)


def _was_saved_for_it(owners: Owners, candidate: Candidate) -> bool:
    return candidate.is_saved and (candidate.place == LOOSE or candidate.path in owners.listed)


def _is_old_output(nearby: Nearby, candidate: Candidate) -> bool:
    answers = candidate.case.pair.answers if candidate.case and candidate.place == LOOSE else []
    return any(name in nearby.output_files for name in answers)


def _places_called(names: Sequence[str], nearby: Nearby) -> list[str]:
    places = dict.fromkeys(candidate.place for candidate in nearby.candidates)
    return [place for name in names for place in places if place.casefold() == name]


def _joined(*lists: Sequence[Candidate]) -> list[Candidate]:
    return list(dict.fromkeys(candidate for members in lists for candidate in members))
