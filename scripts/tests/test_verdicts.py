"""A deliberately faulty program earns each verdict. Those of the limits are in test_limits.py."""

import sys

from judging import ROOT

from .support import ScriptTest, shell, verdicts


class Verdicts(ScriptTest):
    def setUp(self):
        super().setUp()
        self.write({"cases/1.in": "3\n", "cases/1.ans": "Bob\n"})

    def test_accepted_despite_standard_error(self):
        done = self.judge_cases(shell("echo debug >&2; echo Bob"))
        self.expect(done, 0, "AC ")
        self.assertTrue(done.stdout.endswith("\n1 passed, 0 failed\n"))

    def test_wrong_answer(self):
        for output, reason in [
            ("bob", 'line 1: expected "Bob", found "bob"'),
            ("", 'expected "Bob", found the end of the output'),
            ("Bob 1", 'expected the end of the output, found "1"'),
        ]:
            with self.subTest(output=output):
                self.expect(
                    self.judge_cases(f"echo {output}"), 1, "WA ", reason, "0 passed, 1 failed"
                )

    def test_how_the_answer_was_saved_earns_no_note(self):
        for index, answer in enumerate(["Bob", "Bob\r\n", "\ufeffBob\n\n"]):
            self.write({f"cases/{index}.in": "", f"cases/{index}.ans": answer})
        done = self.judge_cases("echo Bob")
        self.expect(done, 0, "3 passed")
        self.assertNotIn("same tokens", done.stdout)

    def test_exact_compares_bytes_without_the_checker(self):
        self.expect(self.judge_cases("printf Bob", "--exact"), 1, r'expected "\n"')
        self.write({"cases/1.in": "4\n", "cases/1.ans": "Alice\n1\n"})
        self.expect(self.judge_cases(r"printf 'Alice\n1\n'", "breakingbranches", "--exact"), 0)
        self.expect(self.judge_cases(r"printf 'Alice\n2\n'", "breakingbranches", "--exact"), 1)
        self.expect(self.judge_cases(r"printf 'Alice\n2\n'", "breakingbranches"), 0)

    def test_run_time_error_despite_the_right_output(self):
        self.expect(self.judge_cases(shell("echo Bob; exit 3")), 1, "RTE", "exit code 3")
        self.expect(self.judge_cases(shell("echo Bob; kill -SEGV $$")), 1, "RTE", "SIGSEGV")

    def test_judge_error(self):
        self.write({"cases/1.in": "3 2 1\n2 2 2\n", "cases/1.ans": "4\n2 2 2 2\n"})
        self.expect(self.judge_cases("echo 3 2 2 2", "mismars"), 2, "JE ", "bad answer file")

    def test_a_judge_error_outranks_a_wrong_answer_in_the_exit_code(self):
        self.write({"cases/2.ans": ""})
        done = self.judge_cases("true")
        self.assertEqual((done.returncode, verdicts(done)), (2, ["WA", "JE"]))

    def test_wrong_usage(self):
        self.write({"sol.py": "", "sol.rb": ""})
        for arguments, cause in [
            (["test", "nosuch\x1b"], r"unknown problem 'nosuch\x1b'"),
            (["test", "--\x1b"], "unrecognized"),
            (["test", "castle", "--command", "./missing"], "cannot run ./missing"),
            (["test", "castle", "--command", " "], "empty"),
            (["test", "--time-limit", "nan"], "positive"),
            (["stress", "--count", "0"], "positive"),
            (["test", "--memory-limit", "0"], "positive"),
            (["test", "--jobs", "0"], "positive"),
            (["test", "--input-file", "../in"], "without a path"),
            (["test", "castle", "--output-file", "input.txt"], "both the input and the output"),
            (["test", "--tolerance", "nan"], "0 or more"),
            (["test", "sol.py"], "no cases for sol.py"),
            (["test", "castle", "gone.cpp"], "there is no file gone.cpp"),
            (["test", "castle", "sol.rb"], "no source file (.rs, .cpp, .c, .py, .java, .kt, .go"),
            (["test", "castle", "sol.py", "--command=cat"], "one program"),
            (["test", "castle", "--command=sol.py"], "without --command"),
            (["test", "castle", "--command=./sol.py"], "without --command"),
            (["test", "castle", "--exact", "--tolerance=0"], "--exact cannot go with --tolerance"),
            (["stress", "castle", "--checker=cat", "--ignore-case"], "cannot go with"),
            (["test", "mismars", "--ignore-case"], "has a checker of its own"),
            (["test", "castle", "--command=cat", "--debug"], "cannot go with"),
            (["run", "sol.py", "a", "b"], "at most one INPUT"),
            (["run", "sol.py", "gone.in"], "gone.in does not exist"),
            (["stress", "sol.py", "--brute=cat"], "--generator and --brute"),
            (["submission", "sol"], "unknown problem"),
            (["run", "sol.rb"], "no source file"),
            (["test", "castle", "--command=sol.rb"], "write ./sol.rb"),
            (["stress", "sol.py", "gone.py"], "there is no file gone.py"),
            (["stress", *["sol.py"] * 4], "and not also sol.py"),
            (["receive", "--port=65536"], "from 0 to 65535"),
            (["receive", "a.py"], "unrecognized"),
            (["add", "a.py", "--save"], "unrecognized"),
            (["test", "sol.py", "--interactor=cat"], "the interactor's input"),
            ([], "required"),
        ]:
            with self.subTest(arguments=arguments):
                self.expect(self.judge(*arguments), 2, cause)

    def test_help_lists_the_commands(self):
        self.expect(self.judge("--help"), 0, "receive", "submission")

    def test_a_project_without_problems_says_so(self):
        self.own_project()
        self.expect(self.judge("test"), 2, "no problems")

    def test_the_command_meets_no_shell(self):
        self.expect(self.judge_cases("echo Bob; touch made $HOME"), 1, "Bob; touch made $HOME")

    def test_a_lone_copy_of_the_script_says_what_it_lacks(self):
        self.write({"judge.py": (ROOT / "scripts/judge.py").read_bytes()})
        for action, code in [("test", 2), ("check", 3)]:
            with self.subTest(action=action, code=code):
                done = self.start(sys.executable, "-E", "judge.py", action)
                self.expect(done, code, "the folder judging/ beside it")
