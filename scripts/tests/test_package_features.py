"""What a package's features come to, and how packages are found. Most of this needs no process."""

import os
import re
import shutil
import sys
import zipfile
from itertools import count

from judging.errors import JudgeError
from judging.packages.cases import with_rules_of
from judging.packages.disk import Disk
from judging.plan.places import find_cases
from judging.report.header import header
from judging.rules import Comparison, JurySource

from .support import ScriptTest, found_for, passed, plan_for, shell, verdicts, zip_member
from .test_packages import XML

NEW = "problem_format_version: 2025-09\n"
KATTIS = {"problem.yaml": NEW, "data/secret/1.in": "1\n", "data/secret/1.ans": "1\n"}
POLYGON = {"problem.xml": XML, "files/check.py": "", "tests/01": "", "tests/01.a": ""}
POLYGON |= {"tests/02": "", "tests/02.a": ""}
CMS = {"task.yaml": "name: t", "input/input0.txt": "1\n", "output/output0.txt": "1\n"}
GRADER = (
    '<file path="files/g.cpp" for-types="cpp.*"><assets><asset name="solution"/></assets></file>'
)


class FeatureTest(ScriptTest):
    def setUp(self):
        super().setUp()
        self.numbers = count()

    def new(self, *layers, top=None):
        top = self.folder / (top or f"p{next(self.numbers)}")
        for files in layers:
            self.write({top / name: content for name, content in files.items()})
        return top

    def read(self, place):
        """The package, its cases, and the names of all that is skipped for a C++ source."""
        plan = plan_for(None, place)
        ((package, _, cases, _),) = plan.suites
        skipped = plan.skipped + package.admit("a.cpp")
        return package, cases, [os.path.relpath(item.name, place) for item in skipped]

    def zipped(self, folder, name):
        with zipfile.ZipFile(self.folder / name, "w") as archive:
            for path in folder.rglob("*"):
                member = zip_member(str(path.relative_to(folder)), is_link=path.is_symlink())
                if path.is_symlink():
                    archive.writestr(member, os.readlink(path))
                elif path.is_file():
                    archive.writestr(member, path.read_bytes())
        return self.folder / name


class Features(FeatureTest):
    def test_rules(self):
        flat = {"1.in": "", "1.out": ""}
        for base, files, expected in [
            (KATTIS, {}, {"jury_time_limit": 60}),
            (KATTIS, {"problem.yaml": "limits: {validation_time: 3}"}, {"jury_time_limit": 3}),
            (flat, {"domjudge-problem.ini": "timelimit = 4"}, {"time_limit": 4}),
            (flat, {"domjudge-problem.ini": "", "problem.yaml": ""}, {"memory_limit": 2048}),
            (KATTIS, {"problem.yaml": "limits: {validation_memory: 9}"}, {"jury_memory_limit": 9}),
            (
                KATTIS,
                {".timelimit": " '5'\n", "domjudge-problem.ini": "timelimit=4"},
                {"time_limit": 5},
            ),
            (KATTIS, {"domjudge-problem.ini": 'timelimit = "4" ; s'}, {"time_limit": 4}),
            (KATTIS, {"domjudge-problem.ini": "special_run = x"}, {"interactor": None}),
            (KATTIS, {"problem.yaml": NEW + "limits: {output: 3}"}, {"output_limit": 3}),
            (
                KATTIS,
                {"output_validator/v.py": ""},
                {"default_comparison": None, "interactor": None},
            ),
            (
                KATTIS,
                {"problem.yaml": NEW + "type: interactive", "output_validator/v.py": ""},
                {"checker": None},
            ),
            (POLYGON, {}, {"input_file": None, "time_limit": 1.5, "interactor": None}),
            (
                POLYGON,
                {"problem.xml": XML.replace('t-file=""', 't-file="stdin"')},
                {"input_file": None, "output_file": "stdin"},
            ),
            (
                POLYGON,
                {"problem.xml": XML.replace("tests/%02d<", " tests/%02d\n<")},
                {"memory_limit": 128},
            ),
            (POLYGON, {"problem.xml": XML.split("<assets>")[0] + "</problem>"}, {"checker": None}),
            (
                POLYGON,
                {"problem.xml": XML.replace("utf-8", "utf-16").encode("utf-16")},
                {"time_limit": 1.5},
            ),
            (CMS, {"task.yaml": "output_only: False\nmemory_limit: 64"}, {"memory_limit": 64}),
            (CMS, {"task.yaml": "infile: a.in"}, {"input_file": "a.in"}),
            (CMS, {"check/checker": ""}, {"default_comparison": None}),
            (CMS, {}, {"default_comparison": Comparison(same_lines=True)}),
            (CMS, {}, {"input_file": "input.txt", "output_file": "output.txt", "time_limit": None}),
            (CMS, {"task.yaml": "infile: ''\noutfile:"}, {"input_file": "", "output_file": ""}),
            (CMS, {"task.yaml": "time_limit: 0.5\nmemory_limit: 64"}, {"time_limit": 0.5}),
            (CMS, {"task.yaml": "timeout: 3\nmemlimit: 64"}, {"time_limit": 3, "memory_limit": 64}),
        ]:
            with self.subTest(files=files):
                rules = self.read(self.new(base, files))[0].rules
                self.assertEqual({name: getattr(rules, name) for name in expected}, expected)

    def test_a_contest_gives_the_time_limit_that_a_package_lacks(self):
        listing = "- id: x\n  time_limit: 9\n- label: A\n  id: 'p'\n  time_limit: 0.5 # s\n"
        for contest, own, expected in [
            (listing, "", 0.5),
            ("-\n    id: p\n    time_limit: 3", "", 3),
            ("- {id: p, time_limit: 4}", "", 4),
            (listing, "limits: {time_limit: 7}", 7),
            ("- id: p\n- id: x\n  time_limit: 9", "", None),
            ("problems: []", "", None),
        ]:
            top = self.new({"problems.yaml": contest})
            self.new(KATTIS, {"problem.yaml": own}, top=top / "p")
            (top / "deep").mkdir()
            (top / "deep/link").symlink_to("../p")
            os.rename(shutil.make_archive(top / "p", "zip", top, "p"), top / "p.ZIP")
            self.zipped(top / "p", top / "p.kpp")
            for place in ("p", "p.ZIP", "p.kpp", "deep/link"):
                with self.subTest(contest=contest, own=own, place=place):
                    self.assertEqual(self.read(top / place)[0].rules.time_limit, expected)
        self.write({top / "problems.yaml": "- id: p\n  time_limit: soon"})
        self.expect(self.judge(top / "p", "--command=cat"), 2, "problems.yaml: time_limit")

    def test_which_checker_it_has(self):
        legacy = {"problem.yaml": "validation: custom", "output_validators/v.py": ""}
        draft = {"problem.yaml": "problem_format_version: draft", "output_validator/v.py": ""}
        for base, files, expected in [
            (KATTIS, {**legacy, "output_validator": "stray"}, "output_validators/v.py"),
            (KATTIS, draft, "output_validator/v.py"),
            (CMS, {"check/checker": "", "check/checker.cpp": ""}, "check/checker.cpp"),
            (CMS, {"cor/correttore": ""}, "cor/correttore"),
        ]:
            with self.subTest(files=files):
                self.assertEqual(self.read(self.new(base, files))[0].rules.checker.name, expected)

    def test_which_files_its_checker_is_built_from(self):
        def validator(*names):
            return {f"output_validator/{name}": "" for name in names}

        beside = {"problem.xml": XML.replace("files/check.py", "x/c.py"), "x/c.py": ""}
        for base, files, name, expected in [
            (KATTIS, validator("v/a.c", "v/b.c"), "output_validator/v", "a.c b.c"),
            (KATTIS, validator("a.c", "b.c"), "output_validator", "a.c b.c"),
            (KATTIS, validator("a.c", "x/h", "y/h"), "output_validator", "a.c x/h y/h"),
            (
                POLYGON,
                {"files/testlib.h": "", "files/x": ""},
                "files/check.py",
                "check.py testlib.h",
            ),
            (POLYGON, {**beside, "files/testlib.h": ""}, "x/c.py", "c.py testlib.h"),
            (POLYGON, {**beside, "x/testlib.h": ""}, "x/c.py", "c.py testlib.h"),
            (CMS, {"check/checker.c": "", "check/a.c": ""}, "check/checker.c", "a.c checker.c"),
            (CMS, {"check/checker": "", "check/checker.pas": ""}, "check/checker", "run"),
        ]:
            with self.subTest(files):
                checker = self.read(self.new(base, files))[0].rules.checker
                self.assertEqual((checker.name, sorted(checker.files)), (name, expected.split()))

    def test_which_languages_have_a_grader(self):
        def polygon(old, new):
            grader = GRADER.replace(old, new)
            return {"problem.xml": XML.replace("<resources>", f"<resources>{grader}")}

        for base, files, expected in [
            (KATTIS, {"include/README": "", "include/cppgmp/a.h": ""}, "cpp"),
            (POLYGON, {}, ""),
            (POLYGON, polygon("cpp.*", "java11;python.3"), "java python"),
            (POLYGON, polygon('.cpp" for-types="cpp.*', ".h"), "cpp"),
            (POLYGON, polygon('.cpp" for-types="cpp.*', ".pas"), "files/g.pas"),
            (CMS, {"sol/grader.pas": "", "sol/other.c": ""}, "grader.pas"),
        ]:
            with self.subTest(files):
                package = Disk().package_at(str(self.new(base, files)))
                self.assertEqual(list(package.graders), expected.split())

    def test_which_files_are_its_cases(self):
        flat = {"domjudge-problem.ini": "", "1.in": "", "1.out": "", "attachments/2.in": ""}
        secret = {f"data/secret/{name}": "" for name in ("2.out", "1.files/in3.txt", "4.ans")}
        examples = {f"statements/{x}/e{end}": "" for x in ("a", "english") for end in ("", ".a")}
        lacking = {"problem.xml": XML.replace("count>2", "count>3"), **examples}
        talk = '<interactor><source path="files/check.py"/></interactor></assets>'
        talking = {"problem.xml": lacking["problem.xml"].replace("</assets>", talk)}
        for layers, expected in [
            ([flat], "1"),
            ([flat, {"data/3.in": "", "data/3.ans": ""}], "1 data/3"),
            ([flat, {"problem.yaml": ""}], "1"),
            ([KATTIS, secret], "data/secret/1 data/secret/4"),
            ([POLYGON, examples], "tests/01 tests/02"),
            ([POLYGON, lacking], "statements/english/e tests/01 tests/02"),
            ([POLYGON, lacking, {"tests/03.a": ""}], "statements/english/e tests/01 tests/02"),
            ([POLYGON, lacking, talking], "tests/01 tests/02"),
            ([CMS, {"task.yaml": "n_input: 1", "7.in": "", "7.ans": ""}], "7 input/input0"),
        ]:
            with self.subTest(layers[-1]):
                package = Disk().package_at(str(self.new(*layers)))
                self.assertEqual([case.name for case in package.cases], expected.split())
                self.assertEqual(list(package.skipped), [])

    def test_which_arguments_a_case_gets(self):
        own = {"data/secret/1.yaml": "args: a\noutput_validator_args: case_sensitive"}
        group = {"data/testdata.yaml": "args: b", "data/secret/testdata.yaml": "args: []"}
        for files, expected in [
            (own, [("a",), ("case_sensitive",)]),
            ({**own, "problem.yaml": ""}, [(), ()]),
            (group, [(), ()]),
            ({**group, "data/secret/test_group.yaml": "args: c"}, [("c",), ()]),
        ]:
            with self.subTest(files):
                (case,) = self.read(self.new(KATTIS, files))[1]
                self.assertEqual([case.program_arguments, case.validator_arguments], expected)
                self.assertIsNone(case.attachments)

    def test_one_line_says_how_it_is_judged(self):
        validator = {"output_validator/v.py": ""}
        group = {"data/secret/1.yaml": "output_validator_args: case_sensitive"}
        group |= {"data/secret/2.in": "", "data/secret/2.ans": ""}
        default = "2 s (our default), 2048 MB"
        for base, files, flags, expected in [
            (KATTIS, {}, {}, f"{default}, Kattis's default comparison with no flags"),
            (KATTIS, group, {}, "with case_sensitive or no flags"),
            (KATTIS, validator, {}, "MB, runs its checker output_validator/v.py"),
            (KATTIS, {}, {"checker": JurySource("c")}, "2048 MB, --checker=c"),
            (KATTIS, {}, {"interactor": JurySource("i")}, "2048 MB, --interactor=i"),
            (KATTIS, {}, {"exact": True, "time_limit": 1}, ": 1 s, 2048 MB, --exact"),
            (
                KATTIS,
                {},
                {"exact": True, "debug": True},
                "10 s, 8192 MB, both raised for --debug, --exact",
            ),
            (CMS, {}, {}, "the file input.txt, the file output.txt, compared line by line"),
            (CMS, {}, {"checker": JurySource("c")}, "output.txt"),
            (CMS, {}, {"check_hook": print}, "output.txt"),
        ]:
            with self.subTest(files, flags=flags):
                plan = plan_for(None, self.new(base, files), **flags)
                self.assertRegex(header(plan, plan.suites[0]), re.escape(expected) + "$")

    def test_refusals_by_name_and_only_for_the_language_concerned(self):
        grader = {"problem.xml": XML.replace("<resources>", f"<resources>{GRADER}")}
        for base, files, refused, admitted, name in [
            (KATTIS, {"include/java/Main.java": ""}, "a.java", "a.cpp", "include/java"),
            (KATTIS, {"include/python3/main.py": ""}, "a.py", "a.c", "include/python3"),
            (KATTIS, {"include/default/x.h": ""}, "a.rs", None, "include/default"),
            (POLYGON, grader, "a.cc", "a.c", "files/g.cpp"),
            (CMS, {"sol/grader.c": ""}, "a.c", "a.cpp", "sol/grader.c"),
            (CMS, {"check/manager.cpp": ""}, "a.c", None, "check/manager.cpp"),
            (CMS, {"task.yaml": "output_only: True"}, "a.c", None, "output_only"),
            (KATTIS, {"problem.yaml": "--- {type: multi-pass}"}, "a.c", None, "type"),
        ]:
            with self.subTest(files=files, refused=refused):
                package = Disk().package_at(str(self.new(base, files)))
                with self.assertRaisesRegex(JudgeError, name):
                    package.admit(refused)
                if admitted:
                    self.assertEqual(package.admit(admitted), [])
                    self.assertIn(name, package.admit(None)[0].name)

    def test_what_cannot_be_read_or_built_is_refused_with_the_cause(self):
        def validator(*names, text=""):
            return {f"output_validator/{name}": text for name in names}

        def legacy(*names):
            files = {f"output_validators/{name}": "" for name in names}
            return {"problem.yaml": "validation: custom", **files}

        def xml(old, new):
            return {"problem.xml": XML.replace(old, new)}

        for base, files, cause in [
            (KATTIS, validator("a/v.py", "b/v.py"), "several validators"),
            (KATTIS, legacy("a.py", "b.py"), "several validators"),
            (KATTIS, legacy("main.py", "b/v.hs"), "several validators"),
            (KATTIS, legacy("a.pas", "a.h", "x/a.h", "README"), "no source in a language of ours"),
            (KATTIS, validator("v.pas"), "no source in a language of ours"),
            (KATTIS, validator("a.py", "b.py"), "whether a.py or b.py"),
            (KATTIS, validator("build", text="echo no; exit 1"), "build script failed"),
            (KATTIS, {".timelimit": "soon"}, ".timelimit: timelimit: expected"),
            (KATTIS, {".timelimit": "0"}, "positive"),
            (KATTIS, {".timelimit": "inf"}, "positive"),
            (KATTIS, {".timelimit": "1_0"}, "positive"),
            (KATTIS, {"problem.yaml": "type: interactive"}, "type: this needs"),
            (POLYGON, xml("1500", ""), "time-limit: expected"),
            (POLYGON, xml("tests/%02d<", "tests/1<"), "one %d"),
            (KATTIS, {"problem.yaml": 'type: "\\x"'}, "escapes"),
            (KATTIS, {"data/secret/" + "d/" * 101 + "x": ""}, "nested over 100 deep"),
            ({"task.yaml": "", "input/x": ""}, {}, "no cases in the CMS package"),
            (CMS, {"task.yaml": "infile: ../x"}, "without a path"),
            (CMS, {"check/checker.pas": ""}, "cannot build"),
            (POLYGON, xml("<test-count>2", "<test-count>100001"), "over the limit"),
            (POLYGON, xml('"testlib"', '"other"'), "of type other"),
            (POLYGON, xml("time-limit", "time"), "time-limit: it is missing"),
        ]:
            with self.subTest(cause):
                self.expect(self.judge(self.new(base, files), "--command=true"), 2, cause)

    def test_a_validator_that_is_a_broken_link_is_refused(self):
        top = self.new(KATTIS)
        (top / "output_validator").symlink_to("nowhere")
        self.expect(self.judge(top, "--command=cat"), 2, "is a broken link")

    def test_a_polygon_package_may_count_its_tests_by_listing_them(self):
        listed = XML.replace("<test-count>2</test-count>", "<tests><test/></tests>")
        self.assertEqual(len(self.read(self.new(POLYGON, {"problem.xml": listed}))[1]), 1)

    def test_what_is_not_applied_is_named(self):
        for base, files, expected in [
            (KATTIS, {"data/invalid_input/1.in": "", "attachments/1.in": ""}, []),
            (KATTIS, {"mine/1.in": "", "data/secret/2.IN": ""}, ["mine/1.in", "data/secret/2.IN"]),
            (KATTIS, {"graders/g.py": ""}, ["graders"]),
            (KATTIS, {"output_validators/v.py": "", "data/secret/2.files/1.in": ""}, []),
            (KATTIS, {"data/secret/in2.txt": ""}, ["data/secret/in2.txt"]),
            (KATTIS, {"static_validator/v.py": ""}, ["static_validator"]),
            (KATTIS, {"problem.yaml": "", "output_validators/v.py": ""}, ["output_validators"]),
            (POLYGON, {"pretests/01": "", "pretests/01.a": ""}, ["pretests/01"]),
        ]:
            with self.subTest(files=files):
                self.assertEqual(self.read(self.new(base, files))[2], expected)
        top = self.new(KATTIS)
        for name in ("data/sample", "data/secret/group"):
            (top / name).symlink_to("nowhere")
        self.assertEqual(self.read(top)[2], ["data/sample", "data/secret/group"])

    def test_a_program_on_domjudges_server_is_refused_unless_a_flag_replaces_it(self):
        for key, flag in [("special_compare", "--checker"), ("special_run", "--interactor")]:
            with self.subTest(key=key, flag=flag):
                top = self.new({"1.in": "", "1.out": "", "domjudge-problem.ini": f"{key} = float"})
                self.expect(self.judge(top, "--command=true"), 2, key, "'float'")
                self.expect(self.judge(top, "--command=true", f"{flag}=true"), 0, "1 passed")

    def test_constants(self):
        files = {"problem.yaml": NEW + "constants: {eps: 1e-3, n: {value: 7, tex: seven}}"}
        files["data/test_group.yaml"] = "output_validator_args: ['{{eps}}', '{{n.value}}']"
        files["output_validator/v.py"] = "{{n}} {{other}}"
        top = self.new(KATTIS, files, {"submissions/accepted/a.py": "{{n}}"})
        package, (case,), _ = self.read(top)
        self.assertEqual(case.validator_arguments, ("1e-3", "7"))
        self.assertEqual(package.rules.checker.files, {"v.py": b"7 {{other}}"})
        with self.assertRaisesRegex(JudgeError, r"constants: cannot replace \{\{n\}\}"):
            package.admit(str(top / "submissions/accepted/a.py"))
        outside = self.new({"a.py": "{{n}}"}, top=f"{top}-mine") / "a.py"
        self.assertEqual([package.admit(str(outside)), package.admit(None)], [[], []])

    def test_a_case_gets_its_files_and_arguments_and_the_users_files_are_spared(self):
        files = {"data/secret/1.files/d/x": "a", "data/test_group.yaml": "args: [b, c]"}
        self.new(KATTIS, files, {"data/secret/1.ans": "a b c"}, top="p")
        self.write({"d/x": "mine", "a.py": "import sys; print(open('d/x').read(), *sys.argv[1:])"})
        before = self.tree()
        for program in ("a.py", "--command=" + shell('echo $(cat d/x) "$0" "$1"')):
            with self.subTest(program=program):
                self.expect(self.judge("p", program), 0, "1 passed")
        self.assertEqual(self.tree(), before)

    def test_an_interactive_case_gets_its_files_and_arguments_too(self):
        files = {"data/secret/1.files/x": "a", "data/test_group.yaml": "args: [b]"}
        interactor = "--interactor=" + shell('read reply; [ "$reply" = "a b" ]')
        program = "--command=" + shell('echo $(cat x) "$0"')
        self.expect(self.judge(self.new(KATTIS, files), program, interactor), 0, "1 passed")

    def test_a_jurys_utf_8_keeps_its_characters(self):
        for stored, expected in [
            ("a\xa0b\r\x1a\n".encode(), "a\xa0b\r\x1a\n"),
            ("\ufeffa\xa0b\r\n".encode(), "a\xa0b\n"),
            ("a\xa0b\r\n".encode("utf-16"), "a b\n"),
        ]:
            with self.subTest(stored=stored):
                top = self.new(KATTIS, {"data/secret/1.in": stored, "mine/1.in": stored})
                self.assertEqual(self.read(top)[1][0].read().input.decode(), expected)
                self.assertNotIn("\xa0", self.read(top / "mine")[1][0].read().input.decode())
        self.new(KATTIS, {"data/secret/1.in": "a\xa0b\n", "data/secret/1.ans": "a\xa0b\n"}, top="p")
        self.assertEqual(verdicts(self.judge("p", "--command=echo a b")), ["WA"])
        self.script_file("cat.sh", "cat")
        self.assertEqual(self.judge("run", "cat.sh", "p/data/secret/1.in").stdout, "a\xa0b\n")

    def test_a_standard_polygon_package_runs_its_examples(self):
        files = {"problem.xml": XML, "files/check.py": "", "tests/01": ""}
        files |= {f"statements/{x}/example.01{end}": "" for x in "ab" for end in ("", ".a")}
        for more, advises_doall in [
            ({}, False),
            ({"doall.sh": ""}, True),
            ({"doall.bat": ""}, True),
        ]:
            with self.subTest(more=more, advises_doall=advises_doall):
                (example,), _, (missing,) = find_cases(Disk(), self.new(files, more))
                self.assertEqual(example.name, "statements/a/example.01")
                self.assertIn("2 of the package's 2 tests", missing.why)
                self.assertEqual("doall" in missing.why, advises_doall)

    def test_a_kattis_package_without_its_secret_cases_is_one_judge_error(self):
        sample = {"data/sample/1.in": "1", "data/sample/1.ans": "1"}
        yaml, ini = {"problem.yaml": ""}, {"domjudge-problem.ini": ""}
        for layers, missing in [
            ([yaml, sample], 1),
            ([yaml, sample, {"data/secret/testdata.yaml": ""}], 1),
            ([yaml, {"generators/generators.yaml": "", "generators/1.in": ""}], 1),
            ([ini, sample], 1),
            ([ini], 1),
            ([ini, {"1.in": "", "1.ans": ""}], 0),
            ([KATTIS, sample], 0),
        ]:
            with self.subTest(layers):
                self.assertEqual(len(found_for(None, self.new(*layers)).errors), missing)
        self.new(yaml, sample, top="p")
        self.expect(self.judge("p", "--command=cat"), 2, "no secret cases", "1 passed, 1 failed")
        self.expect(self.judge("p/data/sample", "--command=cat"), 0, "1 passed, 0 failed")

    def test_a_cms_task_is_judged_by_its_checker_and_files(self):
        checker = "import sys; print(float(open(sys.argv[3]).read() == '1\\n'))"
        self.new(CMS, {"check/checker.py": checker}, top="t")
        self.expect(self.judge("t", "--command=cp input.txt output.txt"), 0, "CMS package t: ")
        self.expect(self.judge("t", "--command=touch output.txt"), 1, "score 0.0 of 1")
        self.write({"t/task.yaml": "n_input: 2"})
        self.expect(self.judge("t", "--command=cp input.txt output.txt"), 2, "counts 2", "1 passed")

    def test_a_cms_task_has_just_the_tests_that_it_counts(self):
        third = {"input/input2.txt": "", "output/output2.txt": ""}
        for files, run, named, missing in [
            ({"task.yaml": "n_input: 3"}, "0 2", "", "1"),
            ({"task.yaml": "n_input: 2"}, "0", "2", "1"),
            ({"task.yaml": "n_input: 1", "gen/GEN": "1\n2\n"}, "0", "2", ""),
            ({"gen/GEN": "# ST: 9\n\n1 # one\n"}, "0", "2", ""),
            ({"gen/GEN": "1\r\n#COPY: x\r\n"}, "0", "2", "1"),
            ({}, "0 2", "", ""),
        ]:
            with self.subTest(files):
                cases, skipped, errors = find_cases(Disk(), self.new(CMS, third, files))
                paths = [c.path for c in cases], [s.name for s in skipped], [e.path for e in errors]
                numbers = [" ".join(path[-5] for path in group) for group in paths]
                self.assertEqual(numbers, [run, named, missing])


class Links(FeatureTest):
    def test_a_linked_case_gets_the_arguments_of_the_group_that_lists_it(self):
        files = {"problem.yaml": NEW, "data/secret/a/x/1.in": "", "data/secret/a/x/1.ans": ""}
        top = self.new(
            files, {"data/secret/b/test_group.yaml": "output_validator_args: [case_sensitive]"}
        )
        (top / "data/secret/b/x").symlink_to("../a/x")
        (top / "data/secret/a/loop").symlink_to(".")
        for place in (top, self.zipped(top, "p.zip")):
            with self.subTest(place=place):
                found = [(case.name, case.validator_arguments) for case in self.read(place)[1]]
                self.assertEqual(
                    found, [("data/secret/a/x/1", ()), ("data/secret/b/x/1", ("case_sensitive",))]
                )
        self.write({"own/1.ans": ""})
        (self.folder / "own/1.in").symlink_to(top / "data/secret/b/x/1.in")
        (self.folder / "tests").symlink_to(top / "data/secret/b/x")
        for place in ("tests", "tests/1.in", "own", "own/1.in"):
            with self.subTest(place=place):
                (case,) = self.read(self.folder / place)[1]
                self.assertEqual(case.validator_arguments, ("case_sensitive",), place)

    def test_a_link_to_an_input_brings_its_arguments_and_files(self):
        files = {"data/secret/1.files/x": "a", "data/secret/1.yaml": "args: [b]"}
        top = self.new(KATTIS, files)
        self.write({"own/1.ans": "", "own/2.in": "", "own/2.ans": ""})
        (self.folder / "own/1.in").symlink_to(top / "data/secret/1.in")
        (linked,) = self.read(self.folder / "own/1.in")[1]
        (plain,) = self.read(self.folder / "own/2.in")[1]
        for case, expected in [
            (linked.read(), [["b"], [("x", b"a")]]),
            (with_rules_of(Disk(), str(top), plain).read(), [[], []]),
        ]:
            with self.subTest(case=case):
                self.assertEqual([list(case.program_arguments), list(case.attachments)], expected)


class Finding(FeatureTest):
    def test_a_kpp_opens_and_a_tar_says_to_unpack_it(self):
        top = self.new(KATTIS)
        self.assertEqual(self.read(self.zipped(top, "p.kpp"))[0].format, "Kattis")
        shutil.make_archive(self.folder / "p", "gztar", top)
        self.expect(self.judge("p.tar.gz", "--command=cat"), 2, "p.tar.gz: unpack it")

    def test_a_source_inside_a_package_finds_it(self):
        for base, source in [(KATTIS, "a.py"), (KATTIS, "submissions/x/a.py"), (CMS, "a.py")]:
            with self.subTest(source=source):
                top = self.new(base, {source: ""})
                plan = plan_for(top / source)
                ((package, _, cases, _),) = plan.suites
                self.assertEqual((package.root, len(cases), plan.skipped), (str(top), 1, []))

    def test_an_input_that_a_task_does_not_count_is_no_loose_case_either(self):
        files = {"task.yaml": "n_input: 1", "input/input1.txt": "", "output/output1.txt": ""}
        cases, skipped, _ = found_for(self.new(CMS, files) / "a.py")
        self.assertEqual(
            ({case.pair.path for case in cases}, len(skipped)), ({"input/input0.txt"}, 1)
        )

    def test_a_case_beside_a_package_gets_its_rules_and_so_does_the_command_shown(self):
        self.new(KATTIS, top="a")
        self.write({"a.py": "print(input())", "a7.in": "X", "a7.ans": "x"})
        self.write({"a8.in": "1", "a8.ans": "2"})
        first = self.judge("a.py")
        self.assertEqual(passed(first), ["a7", "data/secret/1"])
        self.write({"a8.in": "X", "a8.ans": "x"})
        self.assertEqual(passed(self.again(first)), ["a8"])

    def test_a_source_picks_its_problem_in_a_contests_folder(self):
        for name in ("a", "ab", "b-hello"):
            self.new(KATTIS, top=f"c/{name}")
        self.zipped(self.folder / "c/a", "c/z.kpp")
        for source, picked in [
            ("A.cpp", "a"),
            ("a2.cpp", "a"),
            ("ab_slow.cpp", "ab"),
            ("b.cpp", "b-hello"),
            ("z.cpp", "z.kpp"),
            ("ab/main.cpp", "ab"),
            ("c/ab/submissions/a.cpp", "ab"),
            ("sol.cpp", "a ab b-hello"),
        ]:
            with self.subTest(source=source, picked=picked):
                found = find_cases(Disk(), self.folder / "c", str(self.folder / source))
                run = [os.path.basename(case.package) for case in found.cases]
                named = [os.path.basename(item.name.rstrip("/")) for item in found.skipped]
                self.assertEqual(run, picked.split(), source)
                self.assertEqual(sorted(run + named), ["a", "ab", "b-hello", "z.kpp"])

    def test_loose_cases_in_a_contests_folder_go_with_their_problem(self):
        for name in ("a", "b"):
            self.new(KATTIS, {f"../{name}7.in": "", f"../{name}7.ans": ""}, top=f"c/{name}")
        cases, skipped, _ = find_cases(Disk(), self.folder / "c", "a.py")
        self.assertEqual([case.name for case in cases], ["a7", "data/secret/1"])
        self.assertEqual(
            [os.path.relpath(s.name, self.folder) for s in skipped], ["c/b7.in", "c/b"]
        )

    def test_an_archive_in_a_folder_runs_only_if_nothing_else_is_there(self):
        top = self.new({"damaged.zip": ""})
        self.zipped(self.new(KATTIS), top / "p.zip")
        self.assertEqual(len(self.read(top)[1]), 1)
        self.new({"1.in": "", "1.ans": ""}, top=top)
        self.assertEqual(self.read(top)[2], ["p.zip"])

    def test_which_archives_in_a_folder_hold_cases(self):
        lacking = {"problem.xml": XML}
        for files, holds_cases in [
            ({"1.in": "", "1.ans": ""}, True),
            (lacking, True),
            ({"inner/problem.xml": XML}, True),
            ({"notes.txt": ""}, False),
        ]:
            top = self.new({"7.in": "", "7.ans": ""})
            self.zipped(self.new(files), top / "P.ZIP")
            with self.subTest(files):
                self.assertEqual(self.read(top)[2], ["P.ZIP"] * holds_cases)

    def test_a_folder_is_picked_before_the_archive_of_its_name(self):
        self.zipped(self.new(KATTIS, top="c/a"), "c/a.zip")
        (case,), (skipped,), _ = find_cases(Disk(), self.folder / "c", "a.py")
        self.assertEqual((case.package[-2:], skipped.name[-6:]), ("/a", "/a.zip"))

    def test_an_error_beside_a_source_counts_only_if_its_package_runs(self):
        refused, lacking = {"problem.yaml": "type: x"}, {"task.yaml": "n_input: 2"}
        for place, files, errors, named in [
            ("a", (KATTIS, refused), 1, 0),
            ("tests/a", (KATTIS, refused), 1, 0),
            ("tests/a", (CMS, lacking), 1, 0),
            ("tests/x", (CMS, lacking), 0, 2),
        ]:
            top = self.new({"a1.in": "", "a1.ans": "", "b1.in": ""})
            self.new(*files, top=top / place)
            found = found_for(top / "a.py")
            with self.subTest(place=place, files=files[1]):
                self.assertEqual((len(found.errors), len(found.skipped)), (errors, named))

    def test_one_refused_problem_stops_no_other(self):
        self.new(KATTIS, {"problem.yaml": "type: multi-pass"}, top="c/a")
        self.new(KATTIS, top="c/b")
        self.expect(self.judge("c", "--command=cat"), 2, "c/a/problem.yaml", "1 passed, 1 failed")

    def test_naming_every_case_takes_linear_work(self):
        def work(size):
            names = [f"data/secret/{n}" for n in range(size)]
            top = self.new(KATTIS, {name + end: "" for name in names for end in (".in", ".ans")})
            calls, disk = count(), Disk()
            sys.setprofile(lambda *_: next(calls))
            try:
                for name in names:
                    find_cases(disk, top / f"{name}.in")
            finally:
                sys.setprofile(None)
            return next(calls)

        work(1)  # It loads modules and compiles patterns.
        self.assertLess(work(160), 4.2 * work(40))
