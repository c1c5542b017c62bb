"""A contestant's source file, in each language, with the real compilers."""

import os
import re
import sys

from judging.building.compiler import Compiler
from judging.building.languages import RUST
from judging.commands.submission import editions_of

from .support import EveryLanguage, SourceTest, any_address_space, needs, on_linux, verdicts


class Rust(EveryLanguage, SourceTest):
    SUFFIX = "rs"
    DOUBLE = """fn main() {
        let mut digits = [0; 2];
        std::io::Read::read_exact(&mut std::io::stdin(), &mut digits).unwrap();
        println!("{}", (digits[0] % 16 * 10 + digits[1] % 16) * 2);
    }"""

    def test_online_judge_is_defined_and_rustflags_win_even_for_the_edition(self):
        code = "fn main() { let async = cfg!(all(ONLINE_JUDGE, mine)) as u8; "
        code += 'println!("{}", 42 * async) }'
        flags = "--cfg mine --edition 2015 -O"
        self.expect(self.judge_source("sol.rs", code, RUSTFLAGS=flags), 0, "1 passed")

    def test_a_source_that_needs_edition_2024_gets_it_where_the_compiler_has_it(self):
        code = "fn main() { let all: Box<[u8]> = Box::new([42]);\n"
        code += 'let n: u8 = all.into_iter().next().unwrap(); println!("{}", n); }'
        if 2024 not in editions_of(Compiler(RUST, self.folder / "sol.rs").version()):
            self.expect(self.judge_source("sol.rs", code), 1, "CE ", "sol.rs:2")
            return
        for _ in ("built", "kept"):
            self.expect(self.judge_source("sol.rs", code), 0, "only with --edition=2024")
        self.expect(self.judge_source("sol.rs", None, RUSTFLAGS="--edition=2021"), 1, "CE ")

    def test_a_variable_that_is_compiled_in_is_never_stale(self):
        code = 'fn main() { println!("{}", env!("ANSWER")); }'
        self.expect(self.judge_source("sol.rs", code, ANSWER="42"), 0)
        self.expect(self.judge_source("sol.rs", None, ANSWER="7"), 1, 'found "7"')

    def test_a_module_beside_it_is_watched_and_overflow_wraps_as_at_a_judge(self):
        code = 'mod half; fn main() { println!("{}", half::get() + half::get()); }'
        self.write({"half.rs": "pub fn get() -> u8 { 148 + std::env::args().count() as u8 }"})
        self.expect(self.judge_source("sol.rs", code), 0)
        self.write({"half.rs": "pub fn get() -> u8 { 22 }"})
        self.expect(self.judge_source("sol.rs", None), 1, 'found "44"')


class Python(EveryLanguage, SourceTest):
    SUFFIX = "py"
    DOUBLE = "import sys\n\nn = int(sys.stdin.read())\nprint(n * 2)\n"

    def test_a_module_beside_it_is_found_and_leaves_nothing(self):
        self.write({"work/half.py": "HALF = 21"})
        code = "import half\nif __name__ == '__main__': print(2 * half.HALF)"
        self.expect(self.judge_source("work/sol.py", code, PYTHONDONTWRITEBYTECODE=""), 0)
        self.assertEqual(sorted(os.listdir(self.folder / "work")), ["half.py", "sol.py"])

    def test_it_knows_its_own_file_and_finds_its_siblings_from_anywhere(self):
        code = '''"""Doc."""
from __future__ import annotations
import os, sys, half
assert __doc__ == "Doc." and __file__ == sys.argv[0] and __file__.endswith("sol.py")
print(half.HALF + int(open(os.path.realpath(__file__) + ".txt").read()))'''
        self.write({"a:b/half.py": "HALF = 21", "a:b/sol.py.txt": "21"})
        (self.folder / "link-sol.py").symlink_to("a:b/sol.py")
        self.expect(self.judge_source("a:b/sol.py", code.encode("utf-16")), 0)
        self.write({"a:b/sol.py": code})
        self.expect(self.judge_source("link-sol.py", None), 0)

    def test_a_relative_pythonpath_holds_in_its_own_folder(self):
        self.write({"lib/half.py": "HALF = 21"})
        code = "import half; print(2 * half.HALF)"
        self.expect(self.judge_source("sol.py", code, PYTHONPATH="lib"), 0)

    def test_saving_it_changes_nothing_in_the_middle_of_a_run(self):
        self.write({"cases/2.in": "", "cases/2.ans": "42"})
        code = "open(__file__, 'w').write('print(0)'); print(42)"
        self.expect(self.judge_source("sol.py", code, "--jobs=1"), 0, "2 passed")

    def test_the_variable_picks_the_interpreter(self):
        self.script_file("other", f'ANSWER=42 exec "{sys.executable}" "$@"')
        code = "import os; print(os.environ.get('ANSWER'))"
        self.expect(self.judge_source("sol.py", code, PYTHON="./other"), 0)
        self.expect(self.judge_source("sol.py", None, PYTHON=""), 1, 'found "None"')

    def test_a_shim_that_picks_its_python_by_the_current_folder(self):
        self.script_file(
            "shim", f'[ -e cases ] || exec echo elsewhere; exec "{sys.executable}" "$@"'
        )
        self.expect(self.judge_source("sol.py", self.DOUBLE, PYTHON="./shim"), 0)

    def test_the_first_line_picks_the_interpreter_or_is_named(self):
        self.script_file("bin/pypy9", f'ANSWER=42 exec "{sys.executable}" "$@"')
        self.script_file("bin/python2.0", "exit 127")  # As pyenv's shim for a version not in use.
        path = {"PATH": f"{self.folder}/bin:{os.environ['PATH']}"}
        code = "\nimport os; print(os.environ.get('ANSWER'))"
        for line, exit_code, phrase in [
            ("#!/usr/bin/env pypy9", 0, "1 passed"),
            ("#!/bin/python2.0", 1, "`#!/bin/python2.0` was not followed"),
            ("#!/bin/python2.0\nprint 42", 1, "python2.0 is not installed"),
        ]:
            with self.subTest(line):
                done = self.judge_source("sol.py", line + code, **path)
                self.expect(done, exit_code, phrase)
        self.write({"check.py": "#!/bin/python2.0\n1 / 0"})
        self.expect(self.judge_cases("true", "--checker=check.py"), 2, "was not followed")

    def test_make_takes_a_source_and_a_script_still_runs_as_a_command(self):
        self.write({"samples/double/1.in": "21", "samples/double/1.ans": "42"})
        self.write({"my sol.py": f"#!{sys.executable}\n{self.DOUBLE}"})
        done = self.make("samples", "P=double", "SRC=my sol.py")
        self.expect(done, 0, "1 passed")
        (self.folder / "my sol.py").chmod(0o755)
        self.expect(self.judge_cases("'./my sol.py'"), 0)


@needs("gcc", "CC")
class C(EveryLanguage, SourceTest):
    SUFFIX = "c"
    DOUBLE = """#include <math.h>
        #include <stdio.h>
        int main(void) { double new; scanf("%lf", &new);
        printf("%.0f\\n", exp(log(new)) * 2); }"""

    @on_linux
    def test_a_deep_recursion(self):
        code = """#include <stdio.h>
            int down(int n) { volatile int pad[16] = {n}; return n ? down(n - 1) + pad[1] : 42; }
            int main(void) { printf("%d\\n", down(900000)); }"""
        self.expect(self.judge_source("sol.c", code, CFLAGS="-O0"), 0)

    def test_a_missing_or_broken_compiler_is_no_compile_error(self):
        done = self.judge_source("sol.c", self.DOUBLE, CC="no-such-cc")
        self.expect(done, 2, "cannot run the compiler no-such-cc")
        done = self.judge_source("sol.c", None, CFLAGS="--no-such-flag")
        self.expect(done, 2, "does not work", "no-such-flag")

    @any_address_space
    def test_sanitizers(self):
        flags = {"CFLAGS": "-fsanitize=address,undefined"}
        code = """#include <stdio.h>
            #include <stdlib.h>
            #include <string.h>
            int main(void) { int n; scanf("%d", &n); char *leak = malloc(21);
                memset(leak, 0, n);
                volatile int big = n * 1000000000; printf("%d\\n", leak[n / 2] + 42); }"""
        done = self.judge_source("sol.c", code, **flags)
        if "does not work" in done.stderr:
            self.skipTest("the sanitizers are not installed")
        self.expect(done, 0, "AC ", "a sanitizer reported sol.c:6", "signed integer overflow")
        self.write({"cases/1.in": "22\n"})
        done = self.judge_source("sol.c", None, **flags)
        self.expect(done, 1, "RTE", "heap-buffer-overflow", "/sol.c:5")

    @any_address_space
    def test_a_sanitizers_memory_is_not_the_programs(self):
        code = """#include <stdio.h>
            #include <stdlib.h>
            #include <string.h>
            char *volatile block;
            int main(void) { int kept; scanf("%d", &kept);
                for (int i = 0; i < 500; i++) {
                    block = malloc(400000); memset(block, 1, 400000); if (i >= kept) free(block); }
                puts("42"); }"""
        for name, kept in [("1", 0), ("2", 150), ("3", 500)]:
            self.write({f"cases/{name}.in": f"{kept}", f"cases/{name}.ans": "42"})
        limits = "--memory-limit=64", "--time-limit=20"
        done = self.judge_source("sol.c", code, *limits, CFLAGS="-fsanitize=address")
        if "does not work" in done.stderr:
            self.skipTest("the sanitizers are not installed")
        self.assertEqual(verdicts(done), ["AC", "AC", "MLE"], done.stdout)


@needs("g++", "CXX")
class Cpp(EveryLanguage, SourceTest):
    SUFFIX = "cpp"
    DOUBLE = """#include <cstdio>
        #if defined(ONLINE_JUDGE) && defined(__OPTIMIZE__) && __cplusplus >= 202002
        int main() { int n; std::scanf("%d", &n);
        std::printf("%d\\n", n * 2); }
        #endif"""

    def test_errors_are_shown_whole_or_else_the_first_with_the_path_of_the_rest(self):
        code = "#warning early\nint main() {\n  first;\n  second;\n}\n"
        done = self.judge_source("sol.cpp", code)
        self.expect(done, 1, "CE ", "sol.cpp:3", "second")
        done = self.judge_source(
            "sol.cpp", code.replace("second;", "second();\n" * 19 + "1=1;\n" * 19)
        )
        self.expect(done, 1, "CE ", "reason  sol.cpp:3")
        self.assertEqual(re.findall("early|second", done.stdout), [])
        self.assertIn(
            "second", (self.folder / re.search(r"whole +(.*)", done.stdout)[1]).read_text()
        )

    def test_a_checker_finds_the_testlib_beside_it(self):
        self.write(
            {"jury/testlib.h": '#include <cstdio>\n#define WA fputs("too odd", stderr), 1\n'}
        )
        self.write({"jury/check.cpp": "#include <testlib.h>\nint main() { return WA; }"})
        self.expect(self.judge_cases("echo 42", "--checker=jury/check.cpp"), 1, "reason  too odd")


class Executables(SourceTest):
    def test_one_is_a_source_with_a_folder_and_cases_of_its_own(self):
        self.script_file("sol.sh", '[ -z "$(ls)" ] && echo 42')
        self.expect(self.judge("test", "sol.sh", "cases"), 0, "1 passed")
        self.write({"sol1.in": "", "sol1.ans": "42"})
        self.expect(self.judge("test", "sol.sh"), 0, "sol1")
        self.expect(self.judge("test", "sol.sh", "--debug"), 2, "needs a source to build")

    def test_a_case_with_every_permission_is_still_a_case(self):
        (self.folder / "cases/1.in").chmod(0o777)
        self.write({"sol.py": "print(42)"})
        self.expect(self.judge("test", "cases/1.in", "sol.py"), 0, "1 passed")
