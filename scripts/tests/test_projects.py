"""Building, hooks and submission, on a fourth problem in a temporary copy."""

import os
from unittest import mock

from judging import problem
from judging.commands.common import reporting_errors
from judging.commands.submission import editions_of
from judging.errors import JudgeError
from judging.rules import Mode, NamedFiles, Rules

from .support import ScriptTest

DOUBLE = """\
fn main() {
    let mut digit = [0];
    std::io::Read::read_exact(&mut std::io::stdin(), &mut digit).unwrap();
    let n = (digit[0] as char).to_digit(8).expect("no number") as u8;
    println!("{}", n * 2);
}
"""
SOURCE, HOOKS = "src/bin/double.rs", "scripts/problems/double.py"


class FourthProblem(ScriptTest):
    def setUp(self):
        super().setUp()
        self.own_project()
        self.write({SOURCE: DOUBLE, "samples/double/1.in": "4\n", "samples/double/1.ans": "8\n"})

    def test_a_source_and_samples_suffice_and_no_binary_is_stale(self):
        done = self.make("samples", "P=double")
        self.expect(done, 0, "double/1", "1 passed, 0 failed")

        (binary,) = self.folder.glob("target/judge/*/program")
        built = binary.stat().st_mtime_ns
        self.write({"samples/double/2.in": "x\n", "samples/double/2.ans": "0\n"})
        self.expect(self.judge("test"), 1, "RTE", SOURCE + ":4", "no number")
        self.assertEqual(list(self.folder.glob("target/judge/*/program")), [binary])
        self.assertEqual(binary.stat().st_mtime_ns, built)

        for code, phrases in [
            (DOUBLE.replace("* 2", "* 3"), ["WA ", 'found "12"']),
            (DOUBLE.replace("* 2", "* m"), ["CE ", SOURCE + ":5", "0 passed, 2 failed"]),
        ]:
            with self.subTest(code=code):
                self.write({SOURCE: code})
                os.utime(self.folder / SOURCE, (0, 0))
                self.expect(self.judge("test"), 1, *phrases)

    def test_the_toolchain_that_is_named_is_the_one_that_builds(self):
        like_rustup = """#!/bin/sh
            name=${RUSTUP_PICK:-$(cat ../../toolchain ../toolchain toolchain 2>/dev/null)}
            [ "$1" = --version ] && exec echo "rustc 1.0.0 ($name)"
            exec "${REAL_RUSTC:-rustc}" --cfg "${name:-none}" --cap-lints=allow "$@"
        """
        self.write({SOURCE: 'fn main() { println!("{}", if cfg!(odd) { 9 } else { 8 }); }'})
        self.write({"proxy": like_rustup})
        (self.folder / "proxy").chmod(0o755)
        proxy = {"RUSTC": "./proxy", "REAL_RUSTC": os.environ.get("RUSTC", "")}
        self.expect(self.judge("test", **proxy), 0)
        self.expect(self.judge("test", **proxy, RUSTUP_PICK="odd"), 1, 'found "9"')
        self.write({"toolchain": "odd"})
        self.expect(self.judge("test", **proxy), 1, 'found "9"')
        self.expect(self.judge("submission", **proxy), 1, "rustc 1.0.0 (odd)", 'found "9"')

    def test_a_run_keeps_its_binary_while_another_rebuilds(self):
        # The check hook of the first run starts the second, between two cases.
        self.write({"samples/double/2.in": "4\n", "samples/double/2.ans": "8\n"})
        self.write({"edited.rs": DOUBLE.replace("* 2", "* 3")})
        hooks = f"""if 1:
            import os, subprocess
            def check(case, output, answer):
                output.integer("n", 8, 8)
                if os.path.exists("edited.rs"):
                    os.replace("edited.rs", {SOURCE!r})
                    subprocess.run({self.command("test")!r})
        """
        self.write({HOOKS: hooks})
        self.expect(self.judge("test", "--jobs=1"), 0, "0 passed, 2 failed", "2 passed, 0 failed")

    def test_builds_long_unused_are_cleared_away(self):
        self.write({"target/judge/old/program": "", "target/judge/recent/program": ""})
        os.utime(self.folder / "target/judge/old", (0, 0))
        self.expect(self.judge("test"), 0)
        self.assertFalse((self.folder / "target/judge/old").exists())
        self.assertTrue((self.folder / "target/judge/recent").exists())

    def test_output_that_a_checker_leaves_unread_is_wrong(self):
        self.write({HOOKS: "def check(case, output, answer): output.integer('n', 8, 8)"})
        self.expect(self.judge("test", "double", "--command", "echo 8"), 0)
        self.expect(self.judge("test", "double", "--command", "echo 8 9"), 1, "WA ", 'found "9"')

    def test_a_broken_problem_fails_and_the_rest_are_still_judged(self):
        self.write({"samples/alone/1.in": "", "samples/alone/1.ans": ""})
        self.write(
            {"src/bin/bare.rs": DOUBLE, "src/bin/cut.rs": "", "scripts/problems/cut.py": "("}
        )
        causes = ["alone has no solution", "no cases", "SyntaxError"]
        self.expect(self.judge("test"), 2, *causes, "double/1", "1 passed, 3 failed")
        with mock.patch("judging.commands.submission._EDITIONS", {2021: 56}):
            done = self.judge("submission")
        self.expect(done, 2, *causes, "double, edition 2021", "3 failed")

    def test_fail_fast_goes_on_to_the_next_problem_until_one_fails(self):
        self.write({"samples/later/1.in": "", "samples/other/1.in": ""})
        done = self.judge("test", "--fail-fast")
        self.expect(done, 2, "later has no solution", "1 passed, 1 failed")

    def test_a_closed_pipe_is_no_error_of_one_problem(self):
        with self.assertRaises(BrokenPipeError), reporting_errors(mock.Mock(), "", is_alone=False):
            raise BrokenPipeError

    def test_a_broken_compiler_is_no_compile_error(self):
        self.expect(self.judge("test", RUSTC="no-such-rustc"), 2, "cannot run the compiler")
        self.expect(self.judge("test", RUSTC="false"), 2, "does not work")

    def test_a_broken_hook_is_the_judges_error(self):
        for hooks, cause in [
            ("def check(*_): 1 / 0", "the checker crashed: ZeroDivisionError"),
            ("def check(*_): raise SystemExit(0)", "the checker crashed"),
            ("def check(*_): return False", "the checker returned False"),
            ("def check(", "SyntaxError"),
            ("TIME_LIMIT = '1'", "positive number"),
            ("MEMORY_LIMIT = 0", "positive number"),
            ("INPUT_FILE = '../x'", "without a path"),
            ("OUTPUT_FILE = 7", "without a path"),
            ("def check(*_): 1 / 0\ndef judge_bounds(_): 1 / 0", "the judge_bounds hook failed"),
        ]:
            with self.subTest(hooks=hooks):
                self.write({HOOKS: hooks})
                self.expect(self.judge("test", "double", "--command", "echo 8"), 2, cause)

    def test_stress_needs_hooks_and_catches_overflow(self):
        self.expect(self.judge("stress", "double"), 2, "no generate and brute_force")
        self.write({"src/bin/other.rs": DOUBLE})
        self.expect(self.judge("stress"), 2, "every problem was skipped")
        hooks = "def generate(draw): return str(draw(0, 7))\n"
        hooks += "def brute_force(case): return str(2 * case.integer('n', 0, 255))\n"
        self.write({HOOKS: hooks, SOURCE: DOUBLE.replace("n * 2", "n * 64 / 32")})
        self.expect(self.judge("stress"), 1, "RTE", "input   4\n", "overflow")

    @mock.patch("judging.commands.submission._EDITIONS", {2015: 0, 2021: 56})
    def test_submission_prints_the_path_and_the_judge(self):
        self.write({HOOKS: "URL = 'https://judge.example/double'"})
        paste = f"paste {self.folder / SOURCE}\n into https://judge.example/double\n"
        self.expect(self.judge("submission", "double"), 0, "edition 2015", "edition 2021", paste)

    def test_submission_refuses_what_a_judge_might(self):
        self.write({"src/bin/helper/mod.rs": ""})
        for code, cause in [
            (DOUBLE + "// é\n", "line 7 is not ASCII"),
            ("\n" * 50_001, "50000"),
            ("\n" * 49_998 + "é", "not ASCII"),
            (DOUBLE + "mod helper;\n", "helper"),
            (DOUBLE + "fn unused() {}\n", "never used"),
            (DOUBLE.replace("n * 2", "u16::try_from(n).unwrap()"), "edition 2015"),
            (DOUBLE.replace("* 2", "* 3"), "WA "),
        ]:
            with self.subTest(code=code):
                self.write({SOURCE: code})
                done = self.judge("submission", "double")
                self.expect(done, 1, cause)
                self.assertNotIn("paste", done.stdout)

    def test_each_name_in_a_hooks_file_counts(self):
        names = ["generate", "generate_large", "brute_force", "judge_bounds"]
        constants = "URL, TIME_LIMIT, MEMORY_LIMIT, ONLINE_JUDGE = 'u', 1.5, 9, False\n"
        constants += "INPUT_FILE, OUTPUT_FILE = 'i', 'o'\n"
        self.write({HOOKS: constants + " = ".join([*names, "check", "print"])})
        self.write({"src/bin/.hidden.rs": "", "src/bin/notes.txt": "", "samples/README": ""})
        with mock.patch.multiple(problem, ROOT=self.root, SOLUTIONS=self.root / "src/bin"):
            self.assertEqual(problem.names(), ["double"])
            files = NamedFiles("i", "o")
            rules = Rules(1.5, 9, optional_files=files, judges_mode=Mode(), check_hook=print)
            expected = problem.OurProblem("double", "u", rules, **dict.fromkeys(names, print))
            self.assertEqual(problem.load("double"), expected)


class Editions(ScriptTest):
    def test_an_old_compiler_is_spared_the_editions_it_lacks(self):
        self.assertEqual(editions_of("rustc 1.56.0 (2021-10-18)"), [2015, 2018, 2021])
        self.assertEqual(editions_of("rustc 1.85.0"), [2015, 2018, 2021, 2024])
        self.assertRaisesRegex(JudgeError, "no rustc", editions_of, "gcc 12")
