"""A problem's file keeps its rules, so that `judge b.cpp` is the whole command."""

import os
import shlex
import unittest
from random import Random
from unittest import mock

from judging.building.programs import words_of
from judging.commands.arguments import parse
from judging.errors import JudgeError
from judging.plan import problem_file
from judging.plan.flags import flags_for
from judging.plan.layers import files_in_force
from judging.plan.plan import make_plan
from judging.plan.save_rules import save_rules
from judging.rules import KATTIS_MODE

from .support import InFolderTest, passed


def plan_of(*arguments):
    options = parse(arguments)
    return make_plan("", options.source, (), options.rules)


def rules_of(*arguments):
    return plan_of(*arguments).suites[0].rules


class Text(unittest.TestCase):
    def test_words_are_as_in_a_shell(self):
        for text, words in [
            ("# --exact\n--a=1 # --b\n\t--c 2", ["--a=1", "--c", "2"]),
            ("--a=x#y '--b=# z'", ["--a=x#y", "--b=# z"]),
            ("""--a="it's \\"x\\"" --b=x\\ y""", ['--a=it\'s "x"', "--b=x y"]),
            ("# it's\r\n--a \\\r\n 1\xa0--b\r--c\x1a", ["--a", "1", "--b", "--c"]),
            ("$'--a=\\x0a\\xff' --b=$HOME", ["--a=\n\udcff", "--b=$HOME"]),
            ("--url u --a --sample=s --unanswered=t", ["--a"]),
        ]:
            with self.subTest(text):
                file = problem_file.parse("b.judge", text)
                self.assertEqual((file.rules, file.error), (words, ""))

    def test_an_edit_keeps_the_rest(self):
        for text, expected in [
            ("", "--new\n"),
            ("# --old", "# --old\n--new\n"),
            ("--a\r", "--a\r--new\n"),
            ("--a\r\n", "--a\r\n--new\r\n"),
            ("--a  --old 1 --b # why\n", "--a  --new --b # why\n"),
            ("--old=1\n--a --old='2 3' --older\n", "--new\n--a --older\n"),
        ]:
            with self.subTest(text):
                self.assertEqual(problem_file.edited(text, [["--new"], []], {"--old"}), expected)

    def test_an_edit_with_nothing_to_add_adds_no_line(self):
        self.assertEqual(problem_file.edited("--a\n", [[]], ()), "--a\n")

    def test_what_it_says_of_its_problem(self):
        for text, title, url, was_received in [
            ("#  B. Pairs \r\n# more\n--url=x --url y", "B. Pairs", "y", True),
            ("--url=\n# late", "", "", True),
            ("--sample=x", "", None, True),
            ("--unanswered=x", "", None, False),
        ]:
            with self.subTest(text):
                file = problem_file.parse("b.judge", text)
                self.assertEqual(
                    (file.title, file.url, file.was_received), (title, url, was_received)
                )


class KeptRulesTest(InFolderTest):
    def setUp(self):
        super().setUp()
        self.write({"round/b.py": "print(1.05)", "round/b1.in": "", "round/b1.ans": "1.0"})

    def kept(self, source="round/b.py"):
        return " ".join(flags_for(rules_of(source)))

    def save(self, *arguments):
        options = parse(arguments)
        return save_rules("", options.source, (), options.rules)


class Reading(KeptRulesTest):
    def test_it_may_be_saved_on_windows_and_stays_so(self):
        text = "# caf\xe9\r\n--time-limit=1\r\n"
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"):
            with self.subTest(encoding):
                self.write({"round/B.JUDGE": text.encode(encoding)})
                self.assertEqual(self.kept(), "--time-limit=1")
                self.save("round/b.py", "--time-limit=2")
                expected = text.replace("=1", "=2").encode(encoding)
                self.assertEqual((self.folder / "round/B.JUDGE").read_bytes(), expected)

    def test_a_mistake_names_the_file(self):
        for text, cause in [
            ("--time-limit=0", "positive"),
            ("--time-limit", "expected one argument"),
            ("time-limit=1", "only rules"),
            ("--jobs=1", "only rules"),
            ("--help", "only rules"),
            ("--time=1", "only rules"),
            ("\n--checker='x\n'", "line 2"),
            ("--time-limit=1 --checker=x\0y", "zero byte"),
            ("--sample a b", "one value"),
            ("--problem=", "the name of a problem"),
            ("--exact --tolerance=0", "cannot go with"),
            ("--exact --interactor=true", "cannot go with"),
            ("--protocol=cms", "needs a --checker"),
            ("--interactor=true --protocol=cms", "is for checkers"),
            ("--checker=gone.py", "there is no file round/gone.py"),
            ("--exact".encode("utf-16")[:-1], "broken utf-16"),
            ("#" * (problem_file.MOST_BYTES + 1), "limit of 1 MiB"),
        ]:
            with self.subTest(cause):
                self.write({"round/b.judge": text})
                done = self.judge("round/b.py")
                self.expect(done, 2, cause)
                self.assertIn("round/b.judge", done.stderr)

    def test_what_is_no_mistake(self):
        self.write({"round/it's.py": ""})
        for text in ["--protocol=cms", '--checker="it\'s.py"', "#" * problem_file.MOST_BYTES]:
            with self.subTest(text[:20]):
                self.write({"round/b.judge": text})
                self.assertEqual(self.kept(), text.strip("#").replace('"', ""))

    def test_a_problem_from_kattis_is_built_as_there(self):
        for url, expected in [
            ("https://open.kattis.com/problems/x", KATTIS_MODE),
            ("KATTIS.com", KATTIS_MODE),
            ("https://notkattis.com/", None),
            ("https://kattis.com.example.org/", None),
            ("https://example.org/open.kattis.com/", None),
        ]:
            self.write({"round/b.judge": f"--url={url}"})
            with self.subTest(url):
                self.assertEqual(rules_of("round/b.py").judges_mode, expected)

    def test_a_tolerance_of_1_is_refused_but_a_saved_one_can_be_replaced(self):
        self.expect(self.judge("round/b.py", "--tolerance=1e6", "--save"), 2, "must be below 1")
        self.assertFalse((self.folder / "round/b.judge").exists())
        self.write({"round/b.judge": "--tolerance=1.0"})
        self.expect(self.judge("round/b.py"), 2, "must be below 1", "see round/b.judge")
        self.expect(self.judge("round/b.py", "--tolerance=0.99", "--save"), 0, "in place of")

    def test_it_says_which_files_set_a_rule(self):
        self.write({"round/b.judge": "--exact", "round/b2.judge": "--time-limit=1"})
        self.write({"round/b2.py": "", "round/c.py": ""})
        for arguments, expected in [
            ("b2.py", "round/b2.judge round/b.judge"),
            ("b2.py --time-limit=1", "round/b.judge"),
            ("b.py --ignore-case", ""),
        ]:
            with self.subTest(arguments):
                layers = plan_of(*f"round/{arguments}".split()).layers
                self.assertEqual(files_in_force(layers), expected.split())

    def test_a_mistake_in_another_problems_file_stops_nothing(self):
        self.write({"round/c.judge": "'", "round/d.judge/x": "", "round/b.judge": "--tolerance=.1"})
        self.expect(self.judge("round/b.py"), 0, "(round/b.judge)", "--tolerance=0.1")

    def test_an_attempt_takes_the_rules_and_saves_its_own_over_them(self):
        self.write({"round/b.judge": "--time-limit=1 --exact", "round/b2.py": ""})
        self.assertEqual(self.kept("round/b2.py"), "--time-limit=1 --exact")
        self.save("round/b2.py", "--ignore-case")
        self.assertEqual(self.kept("round/b2.py"), "--time-limit=1 --ignore-case")
        self.assertEqual(self.kept(), "--time-limit=1 --exact")


class Following(KeptRulesTest):
    def test_test_and_stress_follow_it_on_any_cases_and_flags_win(self):
        self.write({"round/b.judge": "--tolerance=0.1", "x/1.in": "", "x/1.ans": "1.1"})
        self.expect(self.judge("round/b.py", "x"), 0)
        stress = ["stress", "b.py", "--generator=echo", "--brute=echo 1.1", "--count=1"]
        self.expect(self.judge(*stress, cwd="round"), 0, "(b.judge)")
        done = self.judge("round/b.py", "--exact")
        self.expect(done, 1, "WA ")
        self.assertNotIn("b.judge", done.stdout)

    def test_it_wins_over_a_package(self):
        files = {"problem.yaml": "limits: {time_limit: 7, memory: 99}"}
        files |= {"data/secret/1.in": "", "data/secret/1.ans": "1.05"}
        self.write({f"p/{name}": text for name, text in files.items()})
        self.write({"round/b.judge": "--time-limit=9"})
        self.expect(self.judge("round/b.py", "p"), 0, "package p (round/b.judge): 9 s, 99 MB")

    def test_its_programs_start_in_its_folder(self):
        self.write({"round/check.py": "open('table')", "round/table": ""})
        self.script_file("round/check", "cat table")
        for checker in ("check.py", "./check", "check", "'sh check'"):
            with self.subTest(checker):
                self.write({"round/b.judge": f"--checker={checker}"})
                self.assertEqual(passed(self.judge("round/b.py")), ["b1"])

    def test_an_interactor_needs_no_answer_and_the_command_shown_no_flag(self):
        self.write({"round/b2.in": "", "round/in3.txt": ""})
        done = self.judge("round/b.py", "--interactor=false", "--save")
        self.expect(
            done, 1, "saved in round/b.judge", "round/b.py --cases=round/b1.in\n", "3 failed"
        )
        self.expect(self.judge("stress", "castle", "round/b.py"), 2, "needs a --generator")


class Saving(KeptRulesTest):
    def test_what_is_saved_is_read_back_whatever_the_paths_contain(self):
        random = Random(1)
        pieces = [*" '\"#$\\\n\r\t=-;*\xe9\xa0\u2028", "--exact", "x", "\udcff"]

        def odd():
            return "x" + "".join(random.choices(pieces, k=random.randint(0, 3)))

        def meaning(stated):
            """Its rules, with each program as the files that its words lead to."""
            rules = stated._asdict()
            for role, source in stated.programs.items():
                name, folder = source.name, source.folder
                paths = [
                    os.path.join(folder, word.removeprefix("--t="))
                    for word in words_of(name, folder)
                ]
                rules[role] = [
                    os.path.realpath(path) if os.path.exists(path) else os.path.basename(path)
                    for path in paths
                ]
            return rules

        for number in range(40):
            top = self.folder / f"{number}"
            here, there = (top / random.choice([".", odd(), "x/y"]) for _ in range(2))
            source, program, table = there / "b.py", top / f"{odd()}.py", here / f"{odd()}.txt"
            self.write(dict.fromkeys([source, program, table], ""))
            os.chdir(here)
            path, argument = os.path.relpath(program), random.choice(["", "--t="]) + table.name
            jury = random.choice(
                [path, str(program), shlex.join([path, argument, "7"]), shlex.join(["sh", path])]
            )
            for way in random.sample(
                [f"--checker={jury}", f"--interactor={jury}", "--exact", "--tolerance=1e-7"], 2
            ):
                name = odd().replace("\\", "")
                typed = [os.path.relpath(source), way, f"--time-limit={random.random()}"]
                typed += [f"--input-file=-{name}"] * (
                    way == "--exact" and "interactor" not in self.kept(str(source))
                )
                expected = meaning(rules_of(*typed))
                self.save(*typed)
                os.chdir(self.folder)
                with self.subTest(typed):
                    self.assertEqual(meaning(rules_of(str(source))), expected)
                os.chdir(here)

    def test_how_a_program_is_spelled_from_the_files_folder(self):
        self.write(dict.fromkeys(["c.py", "round/c.py", "round/-x/t", "round/x/t", "sh"], ""))
        for here, typed, expected in [
            ("round", "c.py  x/t", "c.py  x/t"),
            (".", "c.py", "../c.py"),
            (".", "round/c.py", "./c.py"),
            (".", "sh round/x/t --t=round/-x/t gone", "sh x/t --t=./-x/t gone"),
            (".", f"{self.folder}/c.py {self.folder}/sh", f"{self.folder}/c.py {self.folder}/sh"),
        ]:
            os.chdir(self.folder / here)
            with self.subTest(typed):
                self.save(f"{self.folder}/round/b.py", f"--checker={typed}")
                self.assertEqual(rules_of(f"{self.folder}/round/b.py").checker.name, expected)

    def test_it_says_what_it_took_out(self):
        for kept, expected in [
            (
                "--interactor=cat --protocol=kattis",
                ", in place of --interactor=cat --protocol=kattis",
            ),
            ("--time-limit=1 --ignore-case", ""),
        ]:
            self.write({"round/b.judge": kept})
            with self.subTest(kept):
                said = self.save("round/b.py", "--ignore-case")
                self.assertEqual(said, [f"saved in round/b.judge: --ignore-case{expected}"])

    def test_nothing_is_saved_that_the_next_run_would_refuse(self):
        self.write({"round/b.judge": "--input-file=x", "round/c.judge": "--interactor=cat"})
        self.write({"round/c.py": ""})
        before = self.tree()
        for arguments, cause in [
            (["round/b.py"], "a rule to keep"),
            (["castle", "--exact"], "needs a SOURCE"),
            (["round/b.py", "--checker=gone.py"], "there is no file gone.py"),
            (["round/c.py", "--input-file=x"], "cannot go with an interactor"),
            (["round/b.py", "--output-file=x"], "both the input and the output"),
        ]:
            with self.subTest(arguments):
                self.expect(self.judge(*arguments, "--save"), 2, cause)
                self.assertEqual(self.tree(), before)

    def test_a_link_and_permissions_are_kept(self):
        self.write({"shared": "# mine\n"})
        (self.folder / "shared").chmod(0o640)
        (self.folder / "round/b.judge").symlink_to("../shared")
        self.save("round/b.py", "--exact")
        self.assertEqual((self.folder / "shared").read_text(), "# mine\n--exact\n")
        self.assertEqual((self.folder / "shared").stat().st_mode & 0o777, 0o640)

    def test_a_read_only_file_is_not_replaced(self):
        self.write({"round/b.judge": "# mine\n"})
        with mock.patch("os.access", return_value=False):  # Root may write to any file.
            self.assertRaisesRegex(JudgeError, "read-only", self.save, "round/b.py", "--exact")
