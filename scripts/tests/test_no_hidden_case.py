"""Whole commands, in folders where a new file or a saved rule could hide a case or a failure."""

from .support import ScriptTest, passed

RECEIVED = "--time-limit=1\n--url=https://j/b\n--sample=b1.in\n"


class Folders(ScriptTest):
    def setUp(self):
        super().setUp()
        self.own_project()

    def sources(self, names, prints=1):
        self.write(dict.fromkeys(names.split(), f"print({prints})"))

    def cases(self, names, answer=1):
        for name in names.split():
            self.write({f"{name}.in": "", f"{name}.ans": f"{answer}"})

    def test_a_new_case_hides_no_failing_sample(self):
        self.sources("a.py")
        self.cases("test/sample-1", answer=2)
        self.cases("a1")
        self.expect(self.judge("a.py"), 1, "1 passed, 1 failed")

    def test_a_second_attempt_runs_what_stress_found_for_the_first(self):
        self.sources("main.py main2.py")
        self.cases("test/1")
        self.cases("main-stress-1", answer=2)
        self.expect(self.judge("main2.py"), 1, "1 passed, 1 failed")

    def test_a_limit_for_a_slow_program_stays_in_its_own_file(self):
        self.sources("main.py brute.py main_brute.py slow.py")
        self.cases("b1")
        self.write({"b.judge": RECEIVED})
        for words in (["brute.py"], ["main_brute.py"], ["b", "slow.py"]):
            with self.subTest(words):
                own = words[-1].replace(".py", ".judge")
                self.expect(self.judge(*words, "--time-limit=10", "--save"), 0, f"saved in {own}")
                self.assertEqual((self.folder / "b.judge").read_text(), RECEIVED)
        done = self.judge("main.py")
        self.assertEqual((passed(done), "10" in done.stdout.partition("AC ")[0]), (["b1"], False))

    def test_a_first_case_for_b_is_not_saved_as_one_of_a(self):
        self.cases("a1")
        self.expect(self.judge("add", "b.py", stdin="5\n"), 0, "saved b1.in")

    def test_the_samples_are_reported_with_the_command_that_adopts_them(self):
        self.sources("2B.py")
        self.cases("b1", answer=2)
        self.cases("2B-1")
        self.write({"b.judge": RECEIVED})
        done = self.judge("2B.py")
        self.expect(done, 0, "skipped: b1.in")
        self.expect(self.paste(done.stderr.partition("solves b: ")[2]), 1, "1 passed, 1 failed")
        self.assertEqual((self.folder / "2b.judge").read_text(), "--problem=b\n")
        self.expect(self.judge("2B.py"), 1, "1 passed, 1 failed")

    def test_a_saved_rule_joins_no_problems_and_a_saved_name_parts_them(self):
        self.sources("two_sets.py")
        self.sources("two_sets_ii.py", prints=2)
        self.cases("two_sets1")
        self.cases("two_sets_ii1", answer=2)
        self.expect(self.judge("two_sets.py", "--time-limit=9", "--save"), 0, "1 passed")
        self.expect(self.judge("two_sets_ii.py"), 0, "1 passed")
        self.write({"two_sets.judge": "--url=t"})
        self.expect(self.judge("two_sets_ii", "two_sets_ii.py", "--save"), 0, "1 passed")
        for source in ("two_sets.py", "two_sets_ii.py"):
            self.expect(self.judge(source), 0, "1 passed")

    def test_a_titled_source_is_judged_on_its_own_samples_or_on_none(self):
        self.sources("A_Lucky_Division.py A_Other.py")
        self.cases("a1")
        self.cases("122a-1", answer=2)
        self.write({"a.judge": "# A. Watermelon\n--url=a"})
        self.write({"122a.judge": "# A. Lucky Division\n--url=b"})
        self.expect(self.judge("A_Lucky_Division.py"), 1, "A. Lucky Division", "0 passed, 1 failed")
        self.expect(self.judge("A_Other.py"), 2, "no cases for A_Other.py")

    def test_what_is_saved_for_one_source_does_not_fail_the_other(self):
        for one, other in [("A_Sum", "A_Product"), ("c1", "c2"), ("b_star", "b_plus_b")]:
            self.sources(f"{one}.py {other}.py")
            self.cases(f"{one}-1 {other}-1")
            with self.subTest(one):
                programs = "--generator=echo", "--brute=echo 2", "--count=1"
                done = self.judge("stress", f"{one}.py", *programs)
                self.expect(done, 1, f"saved   {one.lower()}-stress-1.in")
                self.expect(self.judge("add", f"{one}.py", stdin="1"), 0, f"saved {one}-2.in")
                self.expect(self.judge(f"{one}.py"), 1, "1 passed, 1 failed, 1 not")
                self.expect(self.judge(f"{other}.py"), 0, "1 passed, 0 failed\n")

    def test_a_case_in_src_hides_the_projects_only_with_a_word(self):
        self.sources("src/main.py")
        self.cases("test/sample-1", answer=2)
        self.cases("src/mine")
        done = self.judge("src/main.py")
        self.expect(done, 0, "skipped: test/sample-1.in (outside the source's folder")
        self.expect(self.paste(done.stderr.partition("to run one: ")[2]), 1, "WA ")

    def test_usaco_beside_a_stray_case(self):
        self.write({"cow.py": "open('cow.out', 'w').write(open('cow.in').read())", "milk.py": ""})
        self.write({"cow.in": "1", "cow.out": "1", "pig.in": "1", "pig.out": "2"})
        self.cases("milk1")
        done = self.judge("cow.py", "--input-file=cow.in", "--output-file=cow.out")
        self.expect(done, 0, " cow  (", "0 passed, 0 failed, 1 not compared")

    def test_a_problem_needs_no_file_and_without_save_none_is_written(self):
        self.sources("a.py brute.py x.py")
        self.cases("a1")
        for words in (["brute.py"], ["a", "brute.py"], ["a", "x.py"]):
            with self.subTest(words):
                self.assertEqual(passed(self.judge(*words)), ["a1"])
        self.assertEqual(list(self.folder.glob("*.judge")), [])

    def test_a_problem_in_another_folder_is_remembered_through_a_link(self):
        self.sources("far/away/x.py")
        self.cases("a1")
        (self.folder / "link").symlink_to("far/away")
        self.expect(self.judge("a", "link/x.py", "--save"), 0, "--problem=../../a")
        for source in ("far/away/x.py", "link/x.py"):
            with self.subTest(source):
                self.assertEqual(passed(self.judge(source)), ["a1"])

    def test_the_problem_is_saved_only_if_it_was_typed_and_its_file_does_not_say_so(self):
        self.sources("b.py x.py")
        self.cases("b1 x1")
        self.write({"b.judge": RECEIVED})
        for words in (["b", "b.py"], ["x.py"]):
            with self.subTest(words):
                done = self.judge(*words, "--time-limit=9", "--save")
                self.assertEqual((done.returncode, done.stdout.count("saved in")), (0, 1))

    def test_the_advice_names_a_problems_file_only_if_its_name_is_a_path_too(self):
        for row, (files, word) in enumerate(
            [("b.judge b/1.in", "b.judge"), ("b.judge", "b"), ("b/1.in b/2.in b/2.ans", "b")]
        ):
            self.write({f"{row}/{name}": "--url=b" for name in ["x.py", *files.split()]})
            with self.subTest(files):
                self.expect(self.judge("x.py", cwd=f"{row}"), 2, f" {word} x.py --save")

    def test_a_received_problems_file_is_never_given_to_another_problem(self):
        self.sources("b.py")
        self.cases("a1 b1")
        self.write({"b.judge": RECEIVED})
        self.expect(self.judge("a", "b.py", "--save"), 2, "b.judge is another problem")
        self.assertEqual((self.folder / "b.judge").read_text(), RECEIVED)

    def test_thirty_old_problems_take_one_short_line(self):
        for number in range(31):
            self.sources(f"task{number}x.py")
            self.cases(f"task{number}x1 task{number}x2")
        (line,) = self.judge("task0x.py").stderr.replace(str(self.folder), "").splitlines()
        self.assertIn("and 57 more", line)
        self.assertLess(len(line), 200)
