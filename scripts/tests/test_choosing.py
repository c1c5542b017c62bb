"""What the choice of cases promises, in seeded random folders."""

import os
import re
import sys
from itertools import count
from pathlib import Path
from random import Random

from judging.cases.write import save_case
from judging.plan.new_case import place_for_added, place_for_stress
from judging.plan.save_rules import save_rules
from judging.rules import Rules

from .support import InFolderTest, found_for, plan_for

SOURCES = ["a", "a2", "a_fast", "b", "cow", "cow2", "cow_ii", "1", "sol", "main", "main2", "brute"]
SOURCES += ["A_Sum", "A_Sum_v2", "A_Product", "7A"]
NAMES = [*SOURCES, "a3", "a2-1", "b1", "c2", "cow1", "2", "big", "n9", "a-stress-1", "sol-added-1"]
PLACES = [""] * 9 + ["a/", "cow/", "main/", "data/", "test/", "tests/", "tests/a/", "tests/b/"]
RECEIVED = ["--url=x", "# A. Sum\n--url=https://j/7/A", "# A. Product\n--url=y"]
LAYOUTS = [("{}.in", "{}.ans")] * 6 + [("{}.in",), ("{}_input0.txt", "{}_output0.txt")]


class Promises(InFolderTest):
    def folders(self, how_many, seed):
        """Enter each. Gives its sources' paths and its inputs. A third have them in src/."""
        random = Random(seed)
        for number in range(how_many):
            (self.folder / f"{number}").mkdir()
            os.chdir(self.folder / f"{number}")
            home = random.choice(["", "", "src/"])
            sources = [f"{home}{name}.py" for name in random.sample(SOURCES, random.randint(1, 3))]
            files, inputs = dict.fromkeys(sources, ""), set()
            for _ in range(random.randint(0, 3)):
                place = random.choice(PLACES)
                top = "" if place in ("a/", "cow/", "main/", "data/") else random.choice(["", home])
                name = top + place + random.choice(NAMES)
                paths = [pattern.format(name) for pattern in random.choice(LAYOUTS)]
                files |= dict.fromkeys(paths, "")
                inputs.add(paths[0])
            for name in random.sample(SOURCES, random.choice([0, 0, 1, 2])):
                texts = ["--exact", *RECEIVED, f"--problem={random.choice(['a', 'cow', name])}"]
                texts += [f"--sample={path}" for path in sorted(inputs)[:1]]
                files[f"{name}.judge"] = random.choice(texts)
            self.write({f"{number}/{path}": text for path, text in files.items()})
            self.shown = f"{sources} in {files}"
            yield sources, inputs

    def run_by(self, source):
        return {os.path.relpath(case.path) for case in found_for(source).cases}

    def is_reported(self, path, source):
        reported = {os.path.relpath(item.name) for item in found_for(source).skipped}
        return bool({path, *map(str, Path(path).parents)} & reported)

    def state_of(self, *sources):
        return {s: (self.run_by(s), plan_for(s).problem.folders) for s in sources}

    def expect_no_loss(self, before):
        """A new file may move a problem between src/ and its project. A loss is then reported."""
        for source, (cases, folders) in before.items():
            lost = cases - self.run_by(source)
            if plan_for(source).problem.folders != folders:
                lost = {path for path in lost if not self.is_reported(path, source)}
            self.assertEqual(lost, set(), f"{source}: {self.shown}")

    def test_each_case_is_run_or_reported_or_that_of_another_problem_of_the_round(self):
        for (source, *_), inputs in self.folders(70, seed=1):
            run = self.run_by(source)
            texts = {path.stem: path.read_text() for path in Path().glob("*.judge")}
            round_ = "(?i:" + "|".join(["[a-m]", "cow", "7a", *texts]) + ")"
            for path in inputs:
                is_reported = self.is_reported(path, source)
                is_anothers = re.fullmatch(round_, plan_for(source).problem.name) and (
                    re.search(rf"(^|/){round_}[-_./0-9]", path) or path in str(texts)
                )
                self.assertTrue(path in run or is_reported or is_anothers, (path, self.shown))
                self.assertFalse(path in run and is_reported, (path, self.shown))

    def test_a_case_that_is_added_for_a_source_takes_none_from_it(self):
        random = Random(2)
        for (source, *_), _ in self.folders(40, seed=2):
            before, problem = self.state_of(source), plan_for(source).problem
            # b1.in is problem b's, even if b.py solves another.
            name = random.choice([problem.name, *{problem.source} - problem.names.fixed])
            case = random.choice(["{}-7", "{}/7", "tests/{}/7", "7", "test/7"]).format(name)
            folder = random.choice(problem.folders)
            self.write_listed(folder.absolute(), case)
            self.shown += f" and {folder / case}"
            self.expect_no_loss(before)

    def test_what_is_saved_is_its_sources_and_takes_no_case_from_another(self):
        for sources, _ in self.folders(25, seed=3):
            source = sources[0]
            for command in ("stress", "--save", "add"):
                before, plan = self.state_of(*sources), plan_for(source)
                self.shown += f", then {command}"
                if command == "--save":
                    save_rules("", source, (), Rules(time_limit=9))
                    self.expect_no_loss(before)
                    continue
                path = place_for_added(plan) if command == "add" else place_for_stress(plan.problem)
                save_case(path, b"", b"")
                new, after = os.path.relpath(path), plan_for(source)
                self.assertEqual(self.run_by(source), {*before[source][0], new}, self.shown)
                (owner,) = {c.owner for c in after.choice.run if os.path.relpath(c.path) == new}
                self.assertIn(owner, ("", plan.problem.name, "main", "sol", "brute"), self.shown)
                if command == "stress" or any(not c.owner for c in plan.choice.run):
                    self.expect_no_loss(before)

    def test_a_rule_in_a_sources_own_file_changes_nothing_for_the_main_source(self):
        tried = 0
        for (source, *_), _ in self.folders(30, seed=4):
            problem = plan_for(source).problem
            is_main = problem.source in ("main", "sol") or problem.own_file.was_received
            if is_main or problem.names.is_called(problem.name, problem.source):
                continue
            spelled = {name.casefold(): name for name in SOURCES}.get(problem.name, problem.name)
            mains = [Path(source).with_stem(name) for name in (spelled, "main", "sol")]
            before = [(self.run_by(main), plan_for(main).suites[0].rules) for main in mains]
            save_rules("", source, (), Rules(time_limit=9))
            self.assertEqual(plan_for(source).suites[0].rules.time_limit, 9, self.shown)
            after = [(self.run_by(main), plan_for(main).suites[0].rules) for main in mains]
            self.assertEqual(before, after, self.shown)
            tried += 1
        self.assertGreater(tried, 5)

    def test_among_many_problems_a_source_gets_just_its_own_in_linear_work(self):
        def work(size):
            for name in (f"p{number}" for number in range(size)):
                self.write_listed(Path(), f"{name}.judge:--sample={name}-1.in {name}-1 {name}.py")
            calls = count()
            sys.setprofile(lambda *_: next(calls))
            try:
                self.assertEqual(self.run_by("p1.py"), {"p1-1.in"})
            finally:
                sys.setprofile(None)
            return next(calls)

        work(2)  # It loads modules and compiles patterns.
        self.assertGreater(4.2 * work(25), work(100))
