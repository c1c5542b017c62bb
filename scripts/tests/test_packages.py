"""A published package brings its own rules. These packages are small ones of our own."""

import shutil
import zipfile

from judging.cases.case import Case
from judging.checkers.compare import compare
from judging.rules import Comparison

from .support import ScriptTest, needs, shell, verdicts, zip_member

# Accepts any output that has the same first word as the answer.
VALIDATOR = """import sys
open('litter', 'w')
right = sys.stdin.read().split()[:1] == open(sys.argv[2]).read().split()[:1]
open(sys.argv[3] + 'judgemessage.txt', 'w').write('arguments: ' + ' '.join(sys.argv[4:]))
sys.exit(42 if right else 43)
"""


class PackageTest(ScriptTest):
    def package(self, files):
        self.write({f"p/{path}": content for path, content in files.items()})

    def prints(self, output, *arguments, place="p"):
        return self.judge("test", place, "--command", f"printf '{output}'", *arguments)

    def zipped(self, base_dir=None):
        root = self.folder if base_dir else self.folder / "p"
        shutil.make_archive(self.folder / "p", "zip", root, base_dir)
        return "p.zip"


class Kattis(PackageTest):
    def setUp(self):
        super().setUp()
        self.package({"problem.yaml": "", "data/secret/1.in": "", "data/secret/1.ans": "Yes 100\n"})

    def test_which_files_are_cases_and_in_what_order(self):
        names = ["sample/1", "secret/10", "secret/2", "secret/group/1", "invalid_output/1"]
        self.package({f"data/{name}.{end}": "" for name in names for end in ("in", "ans")})
        self.package({"data/invalid_input/1.in": "", "data/secret/2.files/x.in": ""})
        self.package({"attachments/1.in": "", "data/sample/2.interaction": ""})
        (self.folder / "p/data/secret/3.in").symlink_to("2.in")
        (self.folder / "p/data/secret/3.ans").symlink_to("../sample/1.ans")
        done = self.prints("")
        order = [line.split()[3] for line in done.stdout.splitlines() if " ms  " in line]
        expected = ["sample/1", "secret/1", "secret/10", "secret/2", "secret/3", "secret/group/1"]
        self.assertEqual(order, [f"data/{name}" for name in expected])

    def test_the_default_comparison_and_its_flags(self):
        for flags, right, wrong in [
            ("", "yES\\n100", "Yes 100.0"),
            ("case_sensitive", "Yes 100", "yes 100"),
            ("space_change_sensitive", "yes 100\\n", "Yes  100\\n"),
            ("space_change_sensitive", "Yes 100\\n", "Yes 100"),
            ("float_absolute_tolerance 0.1", "yes 100.1", "Yes 101"),
            ("float_relative_tolerance 1e-2", "Yes 101", "Yes 101.1"),
            ("float_tolerance 1e-2", "Yes 99", "Yes nan"),
        ]:
            with self.subTest(flags=flags, right=right):
                case = Case(b"", b"Yes 100\n")
                case.validator_arguments = flags.split()
                outputs = (text.replace("\\n", "\n").encode() for text in (right, wrong))
                outcomes = [
                    compare(case, text, Comparison(is_kattis=True)).outcome for text in outputs
                ]
                self.assertEqual([outcome.name for outcome in outcomes], ["RIGHT", "WRONG"], flags)
        self.expect(self.prints("yES 100"), 0, "with no flags")
        self.package({"problem.yaml": "validator_flags: float_relative_tolerance 0.1"})
        self.package({"data/secret/1.ans": "0"})
        self.expect(self.prints("0.01"), 1, "with float_relative_tolerance 0.1", "WA ")

    def test_limits_and_flags_that_win(self):
        self.expect(self.prints(""), 1, "2 s (our default), 2048 MB")
        for file, text, taken in [
            ("domjudge-problem.ini", "name = x\r\ntimelimit='3'\r\n", "p: 3 s, 2048 MB"),
            (".timelimit", "4.5\n", "p: 4.5 s"),
            ("problem.yaml", "limits: {time_limit: 0.1, memory: 99, output: 1}", "p: 0.1 s, 99 MB"),
        ]:
            with self.subTest(file=file, text=text):
                self.package({file: text})
                self.expect(self.prints("", place=self.zipped()), 1, taken.replace("p:", "p.zip:"))
        slow = ["test", "p", "--command", shell("sleep 0.6; echo yes 100")]
        self.expect(self.judge(*slow), 1, "TLE")
        self.expect(self.judge(*slow, "--time-limit=9"), 0, "9 s")
        self.expect(self.judge("test", "p", "--command=yes"), 1, "more than 1 MiB")
        self.expect(self.prints("yes 101", "--tolerance=0.1"), 0)
        self.expect(self.prints("yes 100\\n", "--exact"), 1)
        self.expect(self.prints("no", "--checker=true"), 0)

    def test_a_validator_in_every_format_with_the_nearest_arguments(self):
        legacy = {"problem.yaml": "validation: custom\nvalidator_flags: a"}
        new = {"problem.yaml": "problem_format_version: 2025-09"}
        group = {"data/test_group.yaml": "output_validator_args: [b]"}
        for files, path, arguments in [
            (legacy, "output_validators/v.py", "a"),
            (
                {**legacy, "data/testdata.yaml": "output_validator_flags: b c"},
                "output_validators/v/v.py",
                "a b c",
            ),
            ({**new, **group, "data/secret/test_group.yaml": "x: y"}, "output_validator/v.py", "b"),
            (
                {**new, **group, "data/secret/1.yaml": "output_validator_args:\n- c"},
                "output_validator/v/v.py",
                "c",
            ),
        ]:
            with self.subTest(files=files, path=path):
                shutil.rmtree(self.folder / "p")
                self.package(
                    {**files, path: VALIDATOR, "data/secret/1.in": "", "data/secret/1.ans": "a"}
                )
                before = self.tree("p")
                inside = self.judge("test", ".", "--command=echo a z", cwd="p")
                self.expect(inside, 0, "runs its checker output_validator")
                self.expect(self.prints("z", place=self.zipped()), 1, f"arguments: {arguments}\n")
                self.assertEqual(self.tree("p"), before)

    def test_a_legacy_validator_counts_only_if_it_is_asked_for(self):
        self.package({"output_validators/v.py": VALIDATOR})
        self.expect(self.prints("Yes 5"), 1)

    def test_a_validator_with_scripts(self):
        build = "#!/bin/sh\necho 'exit 42' > run"
        self.package({"problem.yaml": "validation: custom", "output_validators/v/build": build})
        before = self.tree("p")
        self.expect(self.prints("anything"), 0)
        self.assertEqual(self.tree("p"), before)

    @needs("gcc", "CC")
    def test_a_validator_of_several_sources_and_no_online_judge(self):
        self.package({"problem.yaml": "problem_format_version: 2023-07-draft"})
        files = {"v.c": '#include "a.h"\nint main(void) { return a(); }', "a.h": "int a(void);"}
        files["a.c"] = "int a(void) { return 42; }"
        self.package({f"output_validator/{name}": text for name, text in files.items()})
        self.write({"sol.c": "int main(void) {\n#ifndef ONLINE_JUDGE\nreturn 1;\n#endif\n}"})
        self.expect(self.judge("test", "sol.c", "p"), 1, "RTE", "mentions ONLINE_JUDGE")
        self.expect(self.judge("test", "sol.c", "breakingbranches"), 1, "RTE")
        self.assertNotIn("RTE", verdicts(self.judge("test", "sol.c", "mismars")))
        self.write({"sol.c": "int main(void) {}"})
        self.expect(self.judge("test", "sol.c", "p"), 0)

    def test_interactive(self):
        (self.folder / "p/data/secret/1.ans").unlink()
        interactor = "print('ask', flush=True); raise SystemExit(42 if input() == 'ask' else 43)"
        self.package({"output_validators/talk.py": interactor})
        for settings in [
            "validation: custom interactive",
            "problem_format_version: 2023-07\ntype: [scoring, interactive]",
        ]:
            with self.subTest(settings=settings):
                self.package({"problem.yaml": settings})
                self.expect(
                    self.judge("test", "p", "--command=head -n 1"), 0, "runs its interactor"
                )
                self.expect(self.prints("no\\n"), 1, "program:    no")

    def test_a_path_inside_gets_the_rules_so_the_command_shown_holds(self):
        self.package({"problem.yaml": "validator_flags: float_tolerance 0.1"})
        self.package({"mine/1.in": "", "mine/1.ans": "yes 100"})
        self.zipped("p")
        for place in ["p/data", "p/data/secret/1.in", "p/mine", "p.zip", "p.zip/p/data/secret"]:
            with self.subTest(place=place):
                self.expect(self.prints("YES 101", place=place), 0, "1 passed", "Kattis package")
                self.expect(self.again(self.prints("YES 200", place=place)), 1, 'found "200"')

    def test_a_link_to_a_folder_inside_gets_the_rules(self):
        self.package({"problem.yaml": "validator_flags: float_tolerance 0.1"})
        self.package({"data/sample/1.in": "", "data/sample/1.ans": "no"})
        self.write({"round/a.py": "print('YES 101')"})
        (self.folder / "round/tests").symlink_to("../p/data/secret")
        for place in ["round/tests", "round/tests/1.in", "round"]:
            with self.subTest(place=place):
                self.expect(self.prints("YES 101", place=place), 0, "1 passed", "Kattis package")
                self.expect(self.again(self.prints("YES 200", place=place)), 1, 'found "200"')
        self.expect(self.judge("test", "round/a.py"), 0, "1 passed", "Kattis package")

    def test_in_a_shared_folder_its_cases_go_together_by_its_name_there(self):
        self.package({"data/secret/n_1.in": "", "data/secret/n_1.ans": "no"})
        shutil.copytree(self.folder / "p", self.folder / "q")
        self.write({"round/a.py": "print('yes 100')", "round/tests/.keep": ""})
        (self.folder / "round/tests/a").symlink_to("../../p/data/secret")
        (self.folder / "round/tests/b").symlink_to("../../q/data/secret")
        self.expect(self.judge("test", "round/a.py"), 1, "1 passed, 1 failed")

    def test_an_interactive_one_beside_a_source_judges_the_other_cases_too(self):
        self.package({"problem.yaml": "validation: custom interactive"})
        self.package({"output_validators/talk.py": "exit(42 if input() == 'b' else 43)"})
        (self.folder / "p/data/secret/1.ans").unlink()
        self.write({"p.py": "print('a')", "tests/1.in": "", "tests/1.ans": "a"})
        self.expect(self.judge("test", "p.py"), 1, "0 passed, 2 failed", "program:    a")

    def test_refusals_name_the_file_and_the_key(self):
        for text, key in [
            ("type: multi-pass", "type: cannot judge"),
            ("type: [interactive, submit-answer]", "type: cannot judge"),
            ("problem_format_version: 2099-01", "problem_format_version"),
            ("validation: custom", "validation: this needs an output validator"),
            ("limits:\n  memory: 1 GB", "limits.memory: expected a positive number"),
            ("validator_flags: float_tolerance", "validator_flags: expected a number"),
            ("validator_flags: sloppy", "validator_flags: the default validator takes no"),
        ]:
            with self.subTest(text=text, key=key):
                self.package({"problem.yaml": text})
                self.expect(self.prints(""), 2, f"p/problem.yaml: {key}")

    def test_an_archive_may_link_inside_itself_but_never_lead_outside(self):
        def add(name, content, is_link):
            with zipfile.ZipFile(self.folder / "p.zip", "a") as archive:
                archive.writestr(zip_member(name, is_link), content)

        self.zipped()
        for name, target in [("2.in", "1.in"), ("2.ans", "1.ans"), ("3.in", "1.in")]:
            add(f"data/secret/{name}", target, is_link=True)
        add("data/secret/3.ans", "../../../p/data/secret/1.ans", is_link=True)
        self.assertEqual(verdicts(self.prints("yes 100", place="p.zip")), ["AC", "AC", "JE"])
        add("output_validator/../../x", "", is_link=False)
        self.expect(self.prints("yes 100", place="p.zip"), 2, "leads outside the package")

    def test_other_tools_settings_make_no_package(self):
        self.write(
            {"q/problem.yaml": "type: x", "q/problem.xml": "<", "q/1.in": "", "q/1.ans": "a"}
        )
        self.expect(self.prints("A", place="q"), 1, "--ignore-case")


XML = """<?xml version="1.0" encoding="utf-8"?>
<problem><judging input-file="" output-file=""><testset name="tests">
  <time-limit>1500</time-limit><memory-limit>134217728</memory-limit><test-count>2</test-count>
  <input-path-pattern>tests/%02d</input-path-pattern>
  <answer-path-pattern>tests/%02d.a</answer-path-pattern>
</testset></judging>
<files><resources><file path="files/shared.py"/></resources></files>
<assets><checker type="testlib"><source path="files/check.py"/></checker></assets></problem>"""


class Polygon(PackageTest):
    def setUp(self):
        super().setUp()
        check = "import sys, shared; sys.exit(open(sys.argv[2]).read() not in shared.RIGHT)"
        self.package({"problem.xml": XML, "files/check.py": check})
        self.package(
            {"files/shared.py": "RIGHT = ['a', 'b']", "pretests/01": "", "pretests/01.a": ""}
        )
        self.package({f"tests/0{n}{end}": "a" for n in (1, 2) for end in ("", ".a")})

    def edit(self, old, new):
        self.package({"problem.xml": XML.replace(old, new)})

    def test_limits_and_the_checker_from_a_folder_or_an_archive(self):
        taken = "Polygon package p: 1.5 s, 128 MB, runs its checker files/check.py"
        self.expect(self.prints("b"), 0, taken, "2 passed")
        self.expect(self.again(self.prints("c", place=self.zipped())), 1, "0 passed, 1 failed")

    def test_named_files(self):
        self.edit('input-file="" output-file=""', 'input-file="x.in" output-file="x.out"')
        self.expect(self.judge("test", "p", "--command=cp x.in x.out"), 0, "the file x.out")

    def add_an_interactor(self):
        self.edit("</assets>", '<interactor><source path="files/talk.py"/></interactor></assets>')
        self.package({"files/talk.py": "import sys; open(sys.argv[2], 'w').write(input())"})

    def test_an_interactor_and_then_the_checker(self):
        self.add_an_interactor()
        self.expect(self.prints("b\\n"), 0, "runs its interactor files/talk.py")
        self.expect(self.prints("c\\n"), 1, "program:    c")

    def test_a_flag_can_replace_a_checker_that_we_cannot_build(self):
        self.edit("files/check.py", "files/check.pas")
        self.expect(self.prints("a"), 2, "problem.xml: checker: the package has no files/check.pas")
        self.expect(self.prints("a", "--exact"), 0)

    def test_without_its_generated_tests(self):
        self.edit("<test-count>2", "<test-count>5")
        self.expect(self.prints("a"), 2, "3 of the package's 5 tests", "generated", "2 passed")

    def remove_the_answers(self):
        for answer in self.folder.glob("p/*/*.a"):
            answer.unlink()

    def test_without_answers_it_is_still_found_further_down(self):
        self.remove_the_answers()
        self.expect(self.prints("a", place=self.zipped("p")), 2, "without its generated tests")
        (self.folder / "p.zip").unlink()
        self.add_an_interactor()
        self.write({"1.in": "", "1.ans": "b", "in2.txt": ""})
        done = self.prints("b\\n", place=".")
        self.expect(done, 0, "3 passed")
        self.assertIn("in2.txt (no answer file)", done.stderr)
        self.assertNotIn("p/tests/0", done.stderr)

    def test_without_answers_it_is_still_found_beside_a_source(self):
        self.remove_the_answers()
        self.write({"p.py": "print('b')", "tests/1.in": "", "tests/1.ans": "b"})
        self.expect(self.judge("test", "p.py"), 2, "without its generated tests")
        self.add_an_interactor()
        self.expect(self.judge("test", "p.py"), 0, "3 passed")
        for name in ("p", "q"):
            shutil.copytree(self.folder / "p", self.folder / "tests" / name)
        shutil.rmtree(self.folder / "p")
        self.expect(self.judge("test", "p.py"), 0, "2 cases", "package tests/p")

    def test_refusals(self):
        for old, new, cause in [
            ("tests/%02d<", "../tests/%02d<", "input-path-pattern: ../tests/%02d leads outside"),
            ("files/check.py", "/etc/check.py", "checker: /etc/check.py leads outside"),
            ("files/shared.py", "..\\shared.py", "resources: ..\\shared.py leads outside"),
            ('output-file=""', 'output-file="../x"', "output-file: expected a file name"),
            ("%02d.a", "%s%s", "answer-path-pattern: expected a path with one %d"),
            ("1500", "soon", "time-limit: expected a positive number"),
            ("<judging", '<judging run-count="2"', "run-count: cannot judge"),
            ("files/check.py", "tests/01", "checker: cannot build"),
            ("</problem>", "", "problem: cannot be read"),
        ]:
            with self.subTest(old=old, new=new):
                self.edit(old, new)
                self.expect(self.prints("a"), 2, f"p/problem.xml: {cause}")
