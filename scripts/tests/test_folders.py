"""Where a program runs, and the files that its judge names."""

import os
import shlex
import sys

from .support import PROGRAMS, ScriptTest, shell

COPY = "open('cow.out', 'w').write(open('cow.in').read())"
COW = "--input-file=cow.in", "--output-file=cow.out"


class Folders(ScriptTest):
    def setUp(self):
        super().setUp()
        self.write(
            {"cases/1.in": "1\n", "cases/1.ans": "1\n", "cases/2.in": "2", "cases/2.ans": "2"}
        )

    def judge_code(self, code, *arguments):
        self.write({"sol.py": code})
        return self.judge("test", "sol.py", "--cases=cases", *arguments)

    def test_a_source_starts_each_case_in_an_empty_folder_that_is_removed(self):
        code = "import os; assert not os.listdir(); os.makedirs('a/b'); os.chmod('a', 0)\n"
        code += f"print(os.getcwd(), file=open({str(self.folder / 'log')!r}, 'a')); print(input())"
        self.expect(self.judge_code(code, "--jobs=1"), 0, "2 passed")
        folders = (self.folder / "log").read_text().splitlines()
        self.assertEqual([os.path.exists(folder) for folder in folders], [False, False])

    def test_a_wrong_program_cannot_touch_the_answer(self):
        self.write({"cow.in": "1", "cow.out": "1", "sol.py": "open('cow.out', 'w').write('2')"})
        before = self.tree()
        test = ["test", "sol.py", "--cases=cow.in"]
        self.expect(
            self.judge(*test), 1, "it left cow.out behind", "--input-file and --output-file"
        )
        self.expect(self.judge(*test, *COW), 1, 'expected "1", found "2"')
        self.assertEqual(self.tree(), before)

    def test_a_stray_file_changes_no_verdict(self):
        self.write({"input.txt": "9"})
        code = (
            "import os; print(open('input.txt').read() if os.path.exists('input.txt') else input())"
        )
        self.expect(self.judge_code(code), 0)
        self.write({"brute.py": code, "sol.py": "print(9)"})
        done = self.judge("stress", "sol.py", "--generator=echo", "--brute=brute.py", "--count=2")
        self.expect(done, 1, 'expected "1", found "9"')

    def test_a_named_file_replaces_its_stream(self):
        self.expect(self.judge_code(COPY, *COW), 0, "2 passed")
        for code, files, exit_code, phrase in [
            ("cat", COW, 1, "it made no cow.out"),
            ("cat > cow.out", COW, 1, "the input is in cow.in"),
            ("touch cow.out; cat cow.in", COW, 1, "it left cow.out empty"),
            ("cat cow.in", COW[:1], 0, "2 passed"),
            ("cat > cow.out", COW[1:], 0, "2 passed"),
        ]:
            with self.subTest(code, files=files):
                self.expect(self.judge_cases(shell(code), *files), exit_code, phrase)
        self.expect(
            self.judge_code("open('cow.in')"), 1, "RTE", "its source names cow.in", "--input-file"
        )

    def test_an_output_file_must_be_a_regular_one(self):
        for make in ["mkdir", "mkfifo", "ln -s cow.in"]:
            with self.subTest(make=make):
                done = self.judge_cases(f"{make} cow.out", *COW)
                self.expect(done, 1, "WA ", "cow.out is no regular file")

    def test_a_command_with_named_files_finds_the_files_that_its_words_name(self):
        self.write({"cow.in": "mine", "cow.out": "mine", "empty": ""})
        self.script_file("copy", 'cat "$1" "${2#*=}" "$3" > cow.out; [ ! -e cases ]')
        before = self.tree()
        self.expect(self.judge_cases("./copy empty --also=empty cow.in", *COW), 0, "2 passed")
        self.assertEqual(self.tree(), before)

    def test_commands_generators_and_checkers_keep_the_current_folder(self):
        self.write({"table.txt": "7", "gen.py": "print(open('table.txt').read())"})
        self.write(
            {"check.py": "open('table.txt')", "b.py": "import sys; print(*open(sys.argv[1]))"}
        )
        stress = ["stress", "--command", shell("cat table.txt; touch made"), "--generator=gen.py"]
        for checker in [[], ["--checker=check.py"]]:
            with self.subTest(checker=checker):
                self.expect(self.judge(*stress, "--brute=b.py table.txt", "--count=1", *checker), 0)
        self.assertTrue((self.folder / "made").exists())

    def test_the_brute_force_may_use_the_named_files_or_the_streams(self):
        self.script_file("sol.sh", "cp cow.in cow.out")
        for brute in ("cp cow.in cow.out", "cat"):
            with self.subTest(brute):
                stress = ["stress", "sol.sh", "--generator=echo", f"--brute={brute}", "--count=1"]
                self.expect(self.judge(*stress, *COW), 0, "1 passed")


class OurProblems(ScriptTest):
    FILES = "import sys; sys.stdin, sys.stdout = open('input.txt'), open('output.txt', 'w')\n"

    def test_castle_takes_files_or_streams_and_spares_the_users_own(self):
        right = (PROGRAMS / "castle/golden_ratio.py").read_text()
        self.write({"files.py": self.FILES + right, "streams.py": right})
        self.write({"input.txt": "1 1 1", "output.txt": "mine"})
        before = self.tree()
        # No word of this command names its file.
        command = shell(shlex.join([sys.executable, "-S", "files.py"]))
        for program in ["files.py", "streams.py", f"--command={command}"]:
            with self.subTest(program=program):
                done = self.judge(
                    "test", "castle", program, self.root / "samples/castle/sample-1.in"
                )
                self.expect(done, 0, " 0 failed")
                self.assertNotIn("output.txt", done.stdout)
        self.assertEqual(self.tree(), before)

    def test_the_other_judges_have_no_files(self):
        right = (PROGRAMS / "breakingbranches/parity.py").read_text()
        self.write({"files.py": self.FILES + right, "input.txt": "3"})
        done = self.judge("test", "breakingbranches", "files.py", "--fail-fast")
        self.expect(done, 1, "0 passed", "its source names input.txt", "--output-file")
