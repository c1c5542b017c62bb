"""No case is lost in silence: seeded random folders, looked up as a user's would be."""

import os
import re
import sys
from itertools import count
from pathlib import Path
from random import Random

from judging.cases.write import save_case
from judging.plan.new_case import place_for_added, place_for_stress

from .support import InFolderTest, found_for, plan_for

SOURCES = ["a", "a1", "a2", "a_fast", "a-stress", "b", "b2", "big", "1", "sol", "main", "test"]
NAMES = [*SOURCES, "a3", "a2-1", "b1", "c2", "2", "n9", "c1-sample-1", "a-stress-1", "b2-added-1"]
PLACES = [""] * 7 + ["a/", "a2/", "b/", "data/", "test/", "tests/", "tests/a/", "tests/b/"]
LAYOUTS = [("{}.in", "{}.ans")] * 6 + [("{}.in",), ("{}_input0.txt", "{}_output0.txt")]


class Promises(InFolderTest):
    def folders(self, how_many):
        """Enter each. Gives a source, every input, and the problem files with what they list."""
        random = Random(1)
        for number in range(how_many):
            (self.folder / f"{number}").mkdir()
            os.chdir(self.folder / f"{number}")
            sources, inputs, listed = random.sample(SOURCES, random.randint(1, 3)), set(), {}
            files = {f"{name}.py": "" for name in sources}
            for _ in range(random.randint(1, 5)):
                name = random.choice(PLACES) + random.choice(NAMES)
                paths = [pattern.format(name) for pattern in random.choice(LAYOUTS)]
                files |= dict.fromkeys(paths, "")
                inputs.add(paths[0])
            for name in random.sample(SOURCES, random.choice([0, 0, 1, 2])):
                listed[name] = random.sample(sorted(inputs), random.randint(0, 1))
                files[f"{name}.judge"] = "".join(f"--sample={path}" for path in listed[name])
            self.write({f"{number}/{path}": text for path, text in files.items()})
            self.shown = f"{sources[0]}.py in {files}"
            yield f"{sources[0]}.py", inputs, listed

    def run_and_named(self, source):
        cases, skipped, _ = found_for(source)
        paths = [case.path for case in cases], [item.name for item in skipped]
        return [set(map(os.path.relpath, group)) for group in paths]

    def test_each_case_is_run_or_named_or_that_of_another_problem_with_a_file(self):
        for source, inputs, listed in self.folders(150):
            run, named = self.run_and_named(source)
            followed = {Path(file.path).stem for file in plan_for(source).problem.files}
            others = listed.keys() - followed
            for path in inputs:
                is_named = bool({path, path.partition("/")[0]} & named)
                is_anothers = any(
                    path in listed[name] or re.search(rf"(^|/){name}[-_./0-9]", path)
                    for name in others
                )
                is_listed_as_its_own = any(path in listed[name] for name in followed)
                self.assertTrue(path in run or is_named or is_anothers, (path, self.shown))
                self.assertTrue(
                    path in run or is_named or not is_listed_as_its_own, (path, self.shown)
                )
                self.assertFalse(path in run and is_named, (path, self.shown))

    def test_what_is_saved_for_a_source_is_run_by_it_and_hides_nothing(self):
        for source, _, _ in self.folders(60):
            expected, _ = self.run_and_named(source)
            for place_for in (place_for_added, lambda plan: place_for_stress(plan.problem)):
                path = place_for(plan_for(source))
                save_case(path, b"", b"")
                expected.add(os.path.relpath(path))
                self.assertEqual(self.run_and_named(source)[0], expected, self.shown)

    def test_among_many_problems_a_source_gets_just_its_own_in_linear_work(self):
        def work(size):
            for name in (f"p{number}" for number in range(size)):
                self.write_listed(Path(), f"{name}.judge:--sample={name}-1.in {name}-1 {name}.py")
            calls = count()
            sys.setprofile(lambda *_: next(calls))
            try:
                self.assertEqual(self.run_and_named("p1.py"), [{"p1-1.in"}, set()])
            finally:
                sys.setprofile(None)
            return next(calls)

        work(2)  # It loads modules and compiles patterns.
        self.assertGreater(4.2 * work(25), work(100))
