"""`run`, `--debug` and the compiler's warnings."""

import re
import signal
import subprocess

from .support import SourceTest, any_address_space, needs, on_linux, verdicts


class Run(SourceTest):
    ECHO = "import sys; sys.stdout.buffer.write(sys.stdin.buffer.read()); sys.exit(7)"

    def test_streams_and_exit_code_pass_through(self):
        self.write(
            {"sol.py": "import sys; open('made', 'w'); print('log', file=sys.stderr)\n" + self.ECHO}
        )
        data = b"\x1b[2J\xff\r\n"
        command = self.command("run", "sol.py")
        done = subprocess.run(command, cwd=self.folder, input=data, capture_output=True)
        self.assertEqual((done.returncode, done.stdout), (7, data))
        self.assertRegex(done.stderr, rb"\Alog\njudge.py: \S+ ms, memory .* MB, exit code 7\n\Z")
        self.assertTrue((self.folder / "made").exists())

    def test_a_saved_input_arrives_as_in_test(self):
        self.write({"sol.py": self.ECHO, "my input": "1\r\n".encode("utf-16")})
        self.assertEqual(self.judge("run", "sol.py", "my input").stdout, "1\n")
        self.assertEqual(self.judge("run", "sol.py", "/dev/stdin", stdin="2").stdout, "2")

    @on_linux
    @any_address_space
    def test_it_has_the_judges_stack_and_no_other_limit(self):
        code = "import resource as r; x = b'x' * (260 << 20); print(r.getrlimit(r.RLIMIT_STACK)[0])"
        self.write({"sol.py": code})
        done = self.judge("run", "sol.py")
        self.assertEqual((done.returncode, done.stdout), (0, f"{256 << 20}\n"))
        self.assertTrue(260 < float(re.search(r"memory (\S+) MB", done.stderr)[1]) < 400)

    def test_a_compile_error_stays_off_standard_output(self):
        self.write({"sol.py": "("})
        done = self.judge("run", "sol.py")
        self.expect(done, 1, "SyntaxError")
        self.assertEqual(done.stdout, "")

    def test_a_signal_to_the_script_reaches_the_program(self):
        self.write({"sol.py": "import time; print(1, flush=True); time.sleep(600)"})
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen(self.command("run", "sol.py"), cwd=self.folder, **pipes) as script:
            script.stdout.readline()
            script.terminate()
            self.assertIn(b"SIGTERM", script.communicate(timeout=120)[1])
        self.assertEqual(script.returncode, 128 + signal.SIGTERM)


class Debug(SourceTest):
    CPP = """#include <cstdio>
        #include <vector>
        int main() { int n, unused; std::scanf("%d", &n); std::vector<int> v(3); v.reserve(9);
            if (n == 1) v[n + 4] = 1;
            if (n == 2) std::printf("%d", n * 2000000000);
            if (n == 3) { int *volatile p = new int(n); delete p; n = *p; }
            if (n == 4) { int *volatile p = nullptr; n = *p; }
        #if defined(LOCAL) && defined(ONLINE_JUDGE)
            n = 42;
        #endif
            std::printf("%d", n); }"""

    def cases(self, *inputs):
        for text in inputs:
            self.write({f"cases/{text}.in": f"{text}", f"cases/{text}.ans": "42"})

    @any_address_space
    @needs("g++", "CXX")
    def test_a_finding_in_cpp_is_rte_with_its_line(self):
        self.cases(1, 2, 3, 4, 5)
        done = self.judge_source("sol.cpp", self.CPP, "--debug")
        if "does not work" in done.stderr:
            self.skipTest("the sanitizers are not installed")
        self.assertEqual(verdicts(done), ["RTE"] * 4 + ["AC"], done.stdout)
        self.expect(done, 1, "10 s, 1024 MB, both raised", "--debug --cases")
        reasons = re.findall(r"(?s)reason .*?sol\.cpp:(\d)", done.stdout)
        self.assertEqual(reasons, ["4", "5", "6", "7"])
        self.assertNotRegex(done.stdout, "libc|_start|DEADLY|SUMMARY")

    @needs("g++", "CXX")
    def test_warnings_are_kept_and_shown_once_after_a_failure_or_on_request(self):
        self.cases(4, 5, 42)
        self.write({"sol.cpp": self.CPP})
        for arguments, code, shown in [
            ("42.in", 0, 0),
            ("42.in -v", 0, 1),
            ("4.in cases/5.in", 1, 1),
        ]:
            with self.subTest(arguments=arguments, code=code):
                done = self.judge("test", "sol.cpp", *f"cases/{arguments}".split())
                self.expect(done, code)
                self.assertEqual(done.stdout.count("-Wunused-variable"), shown)
        self.expect(done, 1, "SIGSEGV", "--debug may find the line")
        self.assertEqual(len(self.builds()), 1)

    def test_overflow_in_rust_in_every_command(self):
        code = """fn main() { let n = 255 + std::env::args().count() as u8;
            println!("{}", if cfg!(LOCAL) { n } else { 42 }); }"""
        self.expect(self.judge_source("sol.rs", code), 0)
        self.expect(
            self.judge_source("sol.rs", None, "--debug"),
            1,
            "reason  thread 'main'",
            "sol.rs:1",
            "overflow",
        )
        self.expect(self.judge("run", "sol.rs", "--debug"), 101, "overflow")
        self.expect(
            self.judge("stress", "sol.rs", "--generator=echo", "--debug", "--count=1"),
            1,
            "overflow",
        )
