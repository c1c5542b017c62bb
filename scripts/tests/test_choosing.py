"""No case is lost in silence, in random folders that are built in memory."""

import os
import re
import unittest
from functools import cache
from pathlib import Path
from random import Random

from judging.cases.find import CaseFiles, Skipped, case_name
from judging.cases.folder import Folder
from judging.cases.layouts import pair_up
from judging.lookup.choose import choose
from judging.lookup.names import extended_by
from judging.lookup.nearby import (
    LOOSE,
    SHARED_PLACES,
    UNSEARCHED,
    Candidate,
    Nearby,
    PassedOver,
    with_unanswered,
)
from judging.lookup.new_case import place_for_added, place_for_stress, places_for_samples
from judging.lookup.problem_file import ProblemFile
from judging.lookup.skipped import skipped_in

STEMS = ["a", "a1", "a2", "a_fast", "a-stress", "b", "b2", "c", "c1", "1", "sol", "test"]
NAMES = [
    *STEMS,
    "a3",
    "a2-1",
    "b1",
    "c2",
    "2",
    "big",
    "n9",
    "c1-sample-1",
    "a-stress-1",
    "b2-added-1",
]
PLACES = [""] * 7 + ["a/", "a2/", "b/", "test/", "tests/", "tests/", "tests/a/", "tests/b/"]
LAYOUTS = [("{}.in", "{}.ans")] * 6 + [("{}.in",), ("{}.out",), ("{}_input0.txt", "{}_output0.txt")]


class Round:
    """A folder: its sources, the paths of its other files, and its problem files."""

    def __init__(self, random):
        self.random, self.stems, self.paths, self.files = random, set(), set(), {}
        self.add_anything(random.randint(1, 3), random.randint(0, 5))

    def __repr__(self):
        return f"{sorted(self.stems)} {sorted(self.paths)} {list(self.files.values())}"

    def add_anything(self, sources, cases):
        self.stems |= set(self.random.sample(STEMS, sources))
        for _ in range(cases):
            name = self.random.choice(PLACES) + self.random.choice(NAMES)
            self.paths |= {pattern.format(name) for pattern in self.random.choice(LAYOUTS)}

    def add_case(self, path):
        assert str(path) not in self.paths and str(path.with_suffix(".ans")) not in self.paths
        self.paths |= {str(path), str(path.with_suffix(".ans"))}
        return str(path)

    def receive(self, stem):
        paths = places_for_samples(self.near(stem), self.names_in)
        samples = [self.add_case(next(paths)) for _ in range(2)]
        self.files[stem] = ProblemFile(f"{stem}.judge", url=stem, samples=samples)
        return set(samples)

    def names_in(self, folder):
        paths = [*self.paths, *(f"{stem}.py" for stem in self.stems)]
        return [Path(p).relative_to(folder).parts[0] for p in paths if folder in Path(p).parents]

    def near(self, stem):
        stems = {stem, *self.stems, *self.files}
        folders = sorted({path.partition("/")[0] for path in self.paths if "/" in path})
        searched = [name for name in folders if name in (*SHARED_PLACES, *extended_by(stem, stems))]
        candidates = []
        for place in (LOOSE, *searched):
            inside = [path[len(place) + 1 :] for path in self.paths if path.startswith(f"{place}/")]
            paths = inside if place else [path for path in self.paths if "/" not in path]
            cases = with_unanswered(cases_in(place, frozenset(paths)), self.files.values())
            candidates += [Candidate(Path(), place, case) for case in cases]
        others = [name for name in folders if name not in searched]
        passed_over = [PassedOver(LOOSE, name, Skipped(name, UNSEARCHED)) for name in others]
        return Nearby(Path(f"{stem}.py"), folders, stems, self.files, candidates, passed_over)

    def run_by(self, stem):
        return {case.path for case in choose(self.near(stem)).run if case.has_input}

    def run_and_named_by(self, stem):
        nearby = self.near(stem)
        choice = choose(nearby)
        run = {case.path for case in choice.run if case.has_input}
        return run, {item.name for item in skipped_in(nearby, choice)}

    def run_or_named_by(self, stem):
        run, named = self.run_and_named_by(stem)
        return run | named | {path for path in self.paths if path.partition("/")[0] in named}


@cache
def cases_in(place, paths):
    pairs, _ = pair_up(paths)
    return [CaseFiles(case_name(pair.path), pair, Folder(place)) for pair in sorted(pairs)]


def rounds(count):
    random = Random(1)
    for _ in range(count):
        folder = Round(random)
        if random.random() < 0.3:
            folder.receive(random.choice(STEMS))
        yield folder, random.choice(sorted(folder.stems))


class Promises(unittest.TestCase):
    def test_each_case_runs_for_some_source_or_is_named(self):
        for folder, stem in rounds(300):
            inputs = {path for path in folder.paths if path.endswith((".in", "_input0.txt"))}
            for path in inputs - folder.run_or_named_by(stem):
                # It must be the case of another source, if only of one that is yet to be written.
                unwritten = [
                    *re.findall(r"(?:^|/)([a-h])(?![a-z])", path),
                    path.partition("-sample-")[0],
                ]
                others = {*folder.stems, *folder.files, *unwritten} - {stem}
                with self.subTest(folder=folder, source=stem, case=path):
                    self.assertTrue(any(path in folder.run_or_named_by(other) for other in others))

    def test_nothing_that_runs_is_named_as_skipped(self):
        for folder, stem in rounds(200):
            run, named = folder.run_and_named_by(stem)
            places = {path.partition("/")[0] for path in run}
            with self.subTest(folder=folder, source=stem):
                self.assertEqual(named & (run | places), set())

    def test_what_is_saved_for_a_source_is_run_by_it_and_hides_nothing(self):
        for folder, stem in rounds(200):
            for place_for in folder.random.choices([place_for_added, place_for_stress], k=2):
                with self.subTest(folder=repr(folder), source=stem, by=place_for.__name__):
                    before = folder.run_by(stem)
                    path = folder.add_case(place_for(folder.near(stem), folder.names_in))
                    self.assertEqual(folder.run_by(stem), before | {path})

    def test_a_received_problem_keeps_its_samples_whatever_files_are_added(self):
        for folder, stem in rounds(100):
            samples = folder.receive(stem)
            folder.add_anything(4, 4)
            with self.subTest(folder=folder, source=stem):
                self.assertLessEqual(samples, folder.run_by(stem))
                for other in folder.stems - {stem}:
                    if stem not in choose(folder.near(other)).stems:
                        self.assertEqual(samples & folder.run_or_named_by(other), set(), other)

    def test_a_contests_folder_does_not_nag(self):
        random = Random(1)
        for _ in range(40):
            folder = Round(random)
            letters = "abcdefghijklm"[: random.randint(2, 13)]
            layout = random.choice(
                ["{}1", "{}-2", "{}/1", "tests/{}1", "samples/{}/1", "{}-sample-1"]
            )
            folder.paths = set()
            folder.stems = {*random.sample(letters, random.randint(1, len(letters))), "gen"}
            own = {
                letter: folder.add_case(Path(layout.format(letter) + ".in")) for letter in letters
            }
            for stem in folder.stems - {"gen"}:
                with self.subTest(folder=folder, source=stem):
                    self.assertEqual(folder.run_or_named_by(stem), {os.path.normpath(own[stem])})
