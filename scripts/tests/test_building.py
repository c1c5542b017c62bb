"""No build is stale, and no compiler runs for ever."""

import itertools
import os
import re
import shlex
import shutil
import subprocess
import sys
import unittest
from pathlib import Path
from unittest import mock

from judging import ROOT
from judging.building import compiler
from judging.building.languages import language_of
from judging.errors import CompileError

from .support import SourceTest, needs, on_linux, shell

PRINTS_N = '#include "n.h"\n#include <stdio.h>\nint main(void) { printf("%d\\n", N); }'
GCC = os.environ.get("CC") or "gcc"


@needs("gcc", "CC")
class Staleness(SourceTest):
    def expect_fresh(self, file, template, **environment):
        """Each edit of the file must show in the output."""
        for value in (1, 2):
            self.write({file: template % value})
            self.expect(self.judge_source("sol.c", None, **environment), 1, f'found "{value}"')

    def test_with_a_precompiled_header_of_the_users(self):
        self.write({"sol.c": PRINTS_N, "n.h": '#include "inner.h"', "inner.h": "#define N 0"})
        precompile = [*GCC.split(), "-O2", "-std=gnu17", "-DONLINE_JUDGE", "n.h"]
        subprocess.run(precompile, cwd=self.folder, check=True)
        self.expect_fresh("inner.h", "#define N %d")

    def test_a_file_that_is_saved_during_its_build_is_not_trusted(self):
        self.write({"sol.c": PRINTS_N, "n.h": "#define N 1", "next": "#define N 2"})
        after = '[ "$1" = --version ] || [ ! -e next ] || mv next n.h'
        self.script_file("cc", f'{GCC} "$@" && {{ {after}; }}')
        for found in (1, 2):
            with self.subTest(found=found):
                self.expect(self.judge_source("sol.c", None, CC="./cc"), 1, f'found "{found}"')

        # The compiler reads another text than the one that the build is filed under.
        self.write({"next": PRINTS_N.replace(", N", ", 3")})
        before = '[ "$1" = --version ] || [ ! -e next ] || mv next sol.c'
        self.script_file("cc", f'{before}; {GCC} "$@"')
        for found in (3, 2):
            with self.subTest(found=found):
                self.expect(self.judge_source("sol.c", PRINTS_N, CC="./cc"), 1, f'found "{found}"')

    @needs("bash")
    def test_the_command_shown_keeps_the_compilers_flags(self):
        self.write({"n.h": ""})
        done = self.judge_source("sol.c", PRINTS_N, CFLAGS="-DN=7 -O0")
        self.expect(self.again(done), 1, 'found "7"')


class Identity(SourceTest):
    def test_only_a_wrapper_is_started_to_identify_it(self):
        shutil.copy(shutil.which("false"), self.folder / "x86-gcc-12")
        shutil.copy(shutil.which("false"), self.folder / "ccache")
        self.script_file("script", "")
        (self.folder / "gcc").symlink_to("x86-gcc-12")
        (self.folder / "cc").symlink_to("ccache")
        for name, words, expected in [
            ("gcc", "", False),
            ("gcc", " -m32", False),
            ("ccache", " gcc", True),
            ("cc", "", True),
            ("script", "", True),
        ]:
            with self.subTest(name=name, words=words):
                command = shlex.quote(str(self.folder / name)) + words
                found = compiler.Compiler(language_of("a.c"), self.folder / "a.c", name=command)
                self.assertEqual(found.is_wrapper(), expected, name)
                if not expected:
                    self.assertIn("x86-gcc-12", found.identity)  # Starting it would fail.

    def test_rustup_is_not_started_but_each_change_of_toolchain_is_noticed(self):
        shutil.copy(shutil.which("false"), self.folder / "rustup")
        (self.folder / "rustc").symlink_to("rustup")
        source, name = self.folder / "deep/a.rs", str(self.folder / "rustc")
        identities = set()
        changes = ["deep/a.rs", "home/settings.toml", "home/toolchains/x/bin/rustc"]
        changes += ["rust-toolchain.toml", "deep/rust-toolchain"]
        with mock.patch.dict(os.environ, RUSTUP_HOME=str(self.folder / "home")):
            for changed in changes:
                self.write({changed: ""})
                identities.add(compiler.Compiler(language_of(source), source, name=name).identity)
        self.assertEqual(len(identities), len(changes))


class Copies(unittest.TestCase):
    def test_a_copy_has_the_name_and_the_package_that_its_compiler_needs(self):
        nested = "class A { public class B {} char c = '{'; } /* public class C */"
        for source, text, name, start in [
            ("a b.JS", "\ufeffx", "a_b.js", "x"),
            ("a b.java", nested, "a_b.java", nested),
            ("a.java", nested + " public final class D {}", "D.java", nested),
            (
                "a_test.go",
                "/* package x */ package y",
                "main.go",
                "//line a_test.go:1:1\n/* package x */ package main",
            ),
        ]:
            with self.subTest(text):
                copy = language_of(source).copy(Path(source), text.encode())
                self.assertEqual((copy[0], copy[1].decode()[: len(start)]), (name, start))


class BrokenCompiler(SourceTest):
    def test_a_full_disk_is_no_compile_error(self):
        self.script_file(
            "cc", '[ "$1" = --version ] && exit; echo sol.c:1: No space left on device; exit 1'
        )
        self.expect(self.judge_source("sol.c", "", CC="./cc"), 2, "cannot write in")

    def test_a_compiler_that_hangs_is_stopped(self):
        self.script_file("cc", "sleep 60")
        source = self.folder / "sol.c"
        with mock.patch.dict(os.environ, CC=str(self.folder / "cc")):
            hanging = compiler.Compiler(language_of(source), source)
        impatient = mock.patch.object(compiler, "LIMITS", compiler.LIMITS._replace(seconds=0.2))
        with impatient, self.assertRaisesRegex(CompileError, "stopped: still running after 0.2 s"):
            hanging.compile([source], self.folder)


@needs("g++", "CXX")
class Precompiling(SourceTest):
    """With a tiny bits/stdc++.h in place of the real one, which takes ten seconds."""

    INCLUDE = "#include <bits/stdc++.h>\n"
    MAIN = 'int main() { printf("%d", N); }'

    def setUp(self):
        super().setUp()
        self.edits = itertools.count()
        self.library(42)
        # These programs need no C++ library, and gcc links sooner without one.
        self.script_file("cxx", f'echo "$@" >> "{self.folder}/log"; exec {GCC} "$@"')

    def library(self, value):
        header = (
            f'extern "C" int printf(const char *, ...);\n#ifndef N\n#define N {value}\n#endif\n'
        )
        self.write({"library/bits/stdc++.h": header, "log": ""})

    def save(self, above="", flags="", include=INCLUDE, waits=True):
        """Edit and judge. Returns the run, and whether the header was precompiled."""
        self.write({"log": ""})
        code = f"{above}{include}{self.MAIN} // {next(self.edits)}"
        done = self.judge_source("sol.cpp", code, CXX="./cxx", CXXFLAGS=f"-Ilibrary {flags}")
        if waits:
            self.wait_for_the_header()
        return done, re.search(r"-include \S+all.h ", (self.folder / "log").read_text()) is not None

    def headers(self):
        return list(self.folder.glob("target/headers/*/all.h.gch"))

    def expect_saved(self, result, code, precompiled, *phrases):
        self.expect(result[0], code, *phrases)
        self.assertEqual(result[1], precompiled)

    def test_only_from_the_second_build_and_only_where_the_meaning_stays(self):
        self.expect_saved(self.save(), 0, False)
        self.expect_saved(self.save("/* a\n b */ // c\r\n\n"), 0, True)
        (header,) = self.headers()
        os.utime(header.parent, (0, 0))  # It does not expire.
        self.MAIN = "int _end; " + self.MAIN  # Some linkers reserve that name.
        done, _ = self.save()
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.assertEqual(len(self.headers()), 1)
        self.expect_saved(self.save("#define N 7\n"), 1, False, 'found "7"')
        self.expect_saved(self.save('#pragma GCC optimize("O3")\n'), 0, False)
        for include in ["", "// \\\n" + self.INCLUDE, f"/*\n{self.INCLUDE}*/\n"]:
            with self.subTest(include=include):
                self.expect_saved(self.save(include=include), 1, False, "CE ")
        self.write({"first.h": "#define N 8"})
        for _ in range(2):
            self.expect_saved(self.save(flags="-include first.h"), 1, False, 'found "8"')

    def slow_compiler(self, then):
        """It takes as long over a header as the file `hold` is there."""
        hold = f'while [ -e "{self.folder}/hold" ]; do sleep 0.01; done; {then}'
        log = f'echo "$@" >> "{self.folder}/log"'
        self.script_file("cxx", f'{log}; case "$*" in *c++-header*) {hold};; esac; exec {GCC} "$@"')
        self.write({"hold": ""})

    def test_no_verdict_waits_for_it_and_one_is_made_at_a_time(self):
        self.slow_compiler("true")
        self.write({"sol.cpp": self.INCLUDE + self.MAIN})
        variables = "export CXX=./cxx CXXFLAGS='-Ilibrary '"
        self.expect(self.judge_after(variables, "sol.cpp", "cases"), 0)  # Its pipes have closed.
        self.expect_saved(self.save(waits=False), 0, False)
        os.remove(self.folder / "hold")
        self.wait_for_the_header()
        self.assertEqual(len(self.headers()), 1)
        self.expect_saved(self.save(), 0, True)

    @mock.patch("judging.building.precompiled._MOST_SECONDS", 1)
    def test_one_that_takes_too_long_is_given_up_and_leaves_nothing(self):
        self.slow_compiler("true")
        self.expect_saved(self.save(), 0, False)
        self.assertEqual(list(self.folder.glob("target/headers/*")), [])

    @on_linux
    def test_it_is_made_at_a_low_priority(self):
        self.slow_compiler(f'nice > "{self.folder}/nice"')
        os.remove(self.folder / "hold")
        self.save()
        self.assertEqual(int((self.folder / "nice").read_text()), min(os.nice(0) + 10, 19))

    def test_one_that_fails_is_not_tried_again(self):
        self.slow_compiler("exit 1")
        os.remove(self.folder / "hold")
        for is_tried in (True, False):
            self.expect_saved(self.save(), 0, False)
            self.assertEqual("c++-header" in (self.folder / "log").read_text(), is_tried)

    def test_a_sign_comparison_is_no_warning_but_an_unset_variable_is(self):
        self.MAIN = "int main(int n, char **) { int unset; return (n < sizeof n) + unset; }"
        done, _ = self.save()
        self.assertEqual(re.findall(r"\[-W([\w-]+)", done.stdout)[:1], ["uninitialized"])
        self.assertNotIn("sign-compare", done.stdout)

    def test_it_is_never_stale_and_never_in_the_way(self):
        self.save(), self.save()
        self.library(7)
        again = self.judge_source("sol.cpp", None, CXX="./cxx", CXXFLAGS="-Ilibrary ")
        self.wait_for_the_header()
        self.expect(again, 1, 'found "7"')
        self.expect_saved(self.save(), 1, True, 'found "7"')
        for header in self.headers():
            header.write_bytes(header.read_bytes()[:999])
        self.expect(self.save()[0], 1, 'found "7"')

    def test_a_header_that_newly_shadows_the_one_in_it_is_noticed(self):
        self.save(flags="-iquote early"), self.save(flags="-iquote early")
        self.write({"early/bits/stdc++.h": "#error shadowed"})
        quoted = self.INCLUDE.replace("<", '"').replace(">", '"')
        self.expect(self.save(flags="-iquote early", include=quoted)[0], 1, "CE ", "shadowed")

    def test_each_set_of_flags_has_its_own_and_few_are_kept(self):
        old = [self.folder / f"target/headers/{age}/all.h.gch" for age in range(2)]
        for age, path in enumerate(old):
            self.write({path: ""})
            os.utime(path.parent, (0, 9 - age))
        for value in range(2):
            with self.subTest(value=value):
                self.save(flags=f"-DN={value}")
                self.expect_saved(self.save(flags=f"-DN={value}"), 1, True, f'found "{value}"')
        self.assertEqual((len(self.headers()), [path.exists() for path in old]), (3, [True, False]))
        os.utime(self.folder / "cxx")  # A new compiler takes the place of the old one's headers.
        self.save(), self.save()
        self.assertEqual(len(self.headers()), 2)


class LikeAMac(SourceTest):
    def test_there_a_large_stack_is_linked_in(self):
        look = "import sys, subprocess; sys.platform = 'darwin'\n"
        look += "from judging.building.languages import language_of\n"
        look += "for name in 'a.c', 'a.cpp', 'a.rs': print(*language_of(name).arguments)"
        printed = subprocess.check_output([sys.executable, "-c", look], cwd=ROOT / "scripts")
        self.assertEqual(printed.count(b"-Wl,-stack_size,0x10000000"), 3)

    def test_a_stack_that_stays_small_is_named_on_a_sigsegv(self):
        test = ["test", "cases", "--command", shell("kill -SEGV $$")]
        self.expect(self.judge_after("ulimit -s 8192", *test), 1, "keeps the stack at 8 MB")
        done = self.judge(*test, "--memory-limit=8")
        self.expect(done, 1, "SIGSEGV")
        self.assertNotIn("keeps the stack", done.stdout)
