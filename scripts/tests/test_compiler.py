"""How a compiler is called and a program is started. Nothing here is really compiled."""

import os
import re
import shutil
import sys
from pathlib import Path
from unittest import mock

from judging.building import build, compiler, jvm, programs
from judging.building.build import Build
from judging.building.compiler import Compiler
from judging.building.languages import RUST, C, language_of
from judging.building.python import interpreter_for
from judging.building.runtimes import Compiled
from judging.errors import CompileError, JudgeError
from judging.rules import KATTIS_MODE, JurySource, Mode
from judging.running.limits import Limits, RunResult, Usage
from judging.running.process import Program

from .support import InFolderTest, captured

LIMITS = Limits(1, 100)


def ran(code=0, said="", cpu=0):
    return RunResult(LIMITS, code, Usage(cpu), errors=said.encode())


class CompilerTest(InFolderTest):
    def setUp(self):
        super().setUp()
        self.call = self.patch(mock.patch.object(compiler, "call", return_value=ran()))
        self.patch(mock.patch.dict(os.environ, {"PATH": str(self.folder / "bin")}, clear=True))
        for module in (build, programs):
            self.patch(mock.patch.object(module, "cache_directory", self.root.joinpath))
        self.install("gcc", "rustc")

    def install(self, *names):
        for name in names:
            self.write({f"bin/{name}": b"\x7fELF"})
            (self.folder / "bin" / name).chmod(0o755)

    def compiler(self, language=C, flags="", **variables):
        self.patch(mock.patch.dict(os.environ, {language.flags_variable: flags, **variables}))
        return Compiler(language, self.folder / "work/a.c")


class Flags(CompilerTest):
    def test_ours_give_way_to_the_users(self):
        for language, flags, pattern, expected in [
            (RUST, " ", "--edition.*|-Copt.*", "--edition=2021 -Copt-level=3"),
            (RUST, "--cfg=x -O", "--edition.*|-Copt.*|-O", "--edition=2021 -O"),
            (RUST, "--cfg=x --edition=2018", "--edition.*", "--edition=2018"),
            (C, "", "-std.*|-W(all|error)|-g", "-Wall -std=gnu17"),
            (C, "-DN -std=c99", "-std.*|-O2", "-O2 -std=c99"),
            (C, "-DN -Werror", "-W(all|error)|-O2", "-O2 -Werror"),
            (C, "-DN -fsanitize=address", "-g|-O2", "-O2 -g"),
        ]:
            with self.subTest(flags):
                self.compiler(language, flags).compile([Path("a")], self.folder)
                words = filter(re.compile(pattern).fullmatch, self.call.call_args[0][0])
                self.assertEqual(" ".join(words), expected)

    def test_flags_may_follow_the_compilers_name_and_its_path_may_have_a_space(self):
        self.install("my gcc")
        for name, command in [("gcc -Werror", ["gcc", "-Werror"]), ("bin/my gcc", ["my gcc"])]:
            with self.subTest(name):
                found = self.compiler(CC=name)
                self.assertEqual(found.command, [f"{self.folder}/bin/{command[0]}", *command[1:]])
                self.assertEqual(found.users_words, command[1:])

    def test_only_rustc_works_beside_the_source(self):
        for language, folder in [(C, self.folder), (RUST, self.folder / "work")]:
            with self.subTest(language.name):
                self.compiler(language).version()
                self.assertEqual(self.call.call_args[0][1], folder)

    def test_which_may_start_another_compiler(self):
        self.install("gccx")
        (self.folder / "bin/cc").symlink_to("gccx")
        for platform, command, expected in [
            ("linux", "bin/gcc -m32 x", True),
            ("linux", "bin/cc", True),
            ("darwin", "bin/gcc", False),
            ("darwin", "/usr/bin/some-gcc", True),
            ("linux", "/usr/bin/some-gcc", False),
        ]:
            found = self.compiler()
            found.command = command.split()
            with self.subTest(command, platform=platform), mock.patch("sys.platform", platform):
                self.assertEqual(found.is_wrapper(), expected)

    def test_a_rustc_beside_rustup_that_is_no_link_to_it_is_asked(self):
        self.install("rustup")
        self.script_file("bin/rustc", "")
        self.call.return_value = ran(said="version 7")
        self.assertIn("version 7", self.compiler(RUST).identity)


class Dependencies(CompilerTest):
    def test_the_files_that_it_lists(self):
        self.write({"program.d": "x: a\\ b.h \\\n /c\\#$$.h\nd.h: e.h\n", "n.h": "", "x.o": ""})
        read = [f"{self.folder}/a b.h", "/c#$.h"]
        for flags, variables, expected in [
            ("-DN -lm", {}, read),
            ("-include n.h", {}, read),
            ("-DN x.o", {}, None),
            ("-Llib", {}, None),
            ("", {"LIBRARY_PATH": "lib"}, None),
        ]:
            with self.subTest(flags, **variables):
                found = self.compiler(C, flags, **variables).dependencies(self.folder)
                self.assertEqual(found, expected)

    def test_the_current_folder_counts_only_if_a_flag_may_hold_a_path(self):
        self.write({"other/x": ""})
        for flags, variables, counts in [
            ("-DN -O0", {}, False),
            ("-DN -include n.h", {}, True),
            ("", {"CPATH": str(self.folder)}, True),
        ]:
            recipes = []
            for folder in (self.folder, self.folder / "other"):
                os.chdir(folder)
                recipes.append(self.compiler(C, flags, **variables).recipe())
            with self.subTest(flags, **variables):
                self.assertEqual(recipes[0] != recipes[1], counts)

    def test_only_a_new_header_in_a_searched_folder_changes_the_recipe(self):
        self.write({f"{folder}/old.h": "" for folder in ("a", "b", "c", "d", "-DN")})
        found = self.compiler(C, "-Ia -iquote b -DN -Igone", CPATH="gone:c", ASAN_OPTIONS="d")
        for new, counts in [
            ("a/n.h", True),
            ("b/n.hpp", True),
            ("c/n.h", True),
            ("a/notes", False),
            ("d/n.h", False),
            ("-DN/n.h", False),
        ]:
            before = found.recipe()
            self.write({new: ""})
            with self.subTest(new):
                self.assertEqual(found.recipe() != before, counts)

    def test_rust_has_no_headers(self):
        self.write({"n.h": ""})
        found = self.compiler(RUST)
        self.assertEqual(found.headers_in(self.folder), [])
        self.assertEqual(found.shadowing_paths(["/x/n.h"], self.folder), set())

    def test_where_a_header_could_be_shadowed(self):
        self.write({"lib/own/a.h": "", "lib/sys/other.h": "", "system/sys/b.h": ""})
        read = [f"{self.folder}/{path}" for path in ("lib/own/a.h", "system/sys/b.h")]
        absent = self.compiler(C, "-Ilib -Inew").shadowing_paths(read)
        for path, expected in [
            ("lib/b.h", True),
            ("lib/sys/b.h", True),
            ("lib/own/b.h", True),
            ("lib/own/sys", True),
            ("new", True),
            ("lib/own/a.h", False),
            ("system/sys/a.h", False),
        ]:
            with self.subTest(path):
                self.assertEqual(f"{self.folder}/{path}" in absent, expected)


class Failures(CompilerTest):
    def test_whose_fault_it_is(self):
        for runs, header, error, cause in [
            ([ran(1, "a.c:1: no")], None, CompileError, "a.c:1: no"),
            ([ran(1, "a.c: no"), ran()], None, CompileError, "a.c: no"),
            ([ran(1, "a.c: no"), ran(1, "no\nld")], None, JudgeError, "not work: no ld"),
            ([ran(1), ran(3)], None, JudgeError, "not work: exit code 3"),
            ([ran(1, "a.c:1: no"), ran(1, "bad")], Path("all.h"), JudgeError, "not work: bad"),
            ([ran(0, cpu=2)], None, CompileError, "stopped"),
        ]:
            self.call.side_effect = runs
            with self.subTest(runs), self.assertRaisesRegex(error, cause):
                self.compiler().compile([Path("a.c")], self.folder, header)

    def test_a_rust_source_is_tried_in_both_editions(self):
        self.write({"a.rs": ""})
        plain, asking = ran(1, "error: a.rs:1 first"), ran(1, "error: Rust 2024 a.rs:1 first")
        for runs, shown in [
            ([plain, ran(1, "a.rs:1 second")], "first"),
            ([asking, ran(1, "a.rs:1 second")], "second"),
            ([ran(1, "warning: Rust 2024 a.rs:1 first"), ran(1, "a.rs:1 second")], "first"),
            ([asking, ran(1, "unknown edition")], "first"),
        ]:
            self.call.side_effect = runs
            with self.subTest(runs), self.assertRaisesRegex(CompileError, f"{shown}$"):
                programs.from_source("a.rs", LIMITS)

    def test_the_later_edition_is_named_only_if_it_was_needed(self):
        for number, runs in enumerate([[ran(0, "hm")], [ran(1, "a.rs:1"), ran(0, "hm")]]):
            self.write({"a.rs": f"{number}"})
            self.call.side_effect = runs
            with self.subTest(runs), captured() as printed:
                self.assertEqual(programs.from_source("a.rs", LIMITS).warnings, "hm")
                self.assertEqual("2024" in printed.getvalue(), number == 1)

    def test_a_message_names_the_users_file_and_not_its_copy(self):
        self.write({"a.c": "x".encode("utf-16")})
        for code in (1, 0):
            for shown in (str, os.path.relpath):

                def complain(command, _folder, code=code, shown=shown):
                    (copy,) = (word for word in command if word.endswith("a.c"))
                    return ran(code, f"{shown(copy)}:1: hm")

                self.call.side_effect = complain
                shutil.rmtree(self.root / "judge", ignore_errors=True)
                try:
                    message = programs.from_source("a.c", LIMITS).warnings
                except CompileError as error:
                    message = str(error)
                with self.subTest(code=code, shown=shown):
                    self.assertEqual(message, "a.c:1: hm")


class Interpreters(CompilerTest):
    def test_which_python_runs_a_source(self):
        self.install("pypy3", "python3.1", "other/pypy3")
        ours = os.path.abspath(sys.executable)
        for line, chosen, expected, is_noted in [
            ("#!/usr/bin/env python3", "", ours, False),
            ("#!/usr/bin/env pypy3", "", "bin/pypy3", False),
            ("\ufeff#!/nowhere/pypy3 -u\r", "", "bin/pypy3", False),
            (f"#!{self.folder}/bin/other/pypy3", "", "bin/other/pypy3", False),
            ("#!/usr/bin/env pypy3", "bin/other/pypy3", "bin/other/pypy3", False),
            ("#!/usr/bin/env pypy3\r", "python3.1", "bin/python3.1", True),
            ("#!/bin/python2.0", "", ours, True),
            ("", "pypy3", "bin/pypy3", False),
        ]:
            self.write({"a.py": f"{line}\n"})
            with self.subTest(line, chosen=chosen), mock.patch.dict(os.environ, PYTHON=chosen):
                found, note, _ = interpreter_for(self.folder / "a.py", "")
                self.assertEqual(found.command, [str(self.folder / expected)])
                self.assertEqual(f"`{line.strip()}`" in note, is_noted)


class Commands(CompilerTest):
    def setUp(self):
        super().setUp()
        self.write({"work/t": "", "work/in": "", "work/gcc": "", "up": "", "work/v.c": ""})
        for name in ("run.py", "tool"):
            self.script_file(f"work/{name}", "__asan_init")
        os.chdir("work")

    def shown(self, program):
        """A @ stands for the current folder."""
        return " ".join(program.command).replace(f"{self.folder}/work", "@")

    def test_a_path_is_made_absolute_if_the_work_directory_would_break_it(self):
        for command, is_isolated, expected in [
            ("./run.py t --x=t ../up ../gone", False, "./run.py t --x=t @/../up ../gone"),
            ("./run.py t --x=t x=t gone", True, "@/./run.py @/t --x=@/t x=t gone"),
            ("gcc ./in --x=in", True, "gcc ./in --x=in"),
        ]:
            with self.subTest(command):
                built = programs.from_command(command.split(), LIMITS, is_isolated, ["in"])
                self.assertEqual(self.shown(built.program), expected)

    def test_a_file_that_the_shell_would_not_start_is_refused(self):
        for command, cause in [("run.py", "source"), ("./v.c", "source"), ("tool", r"\./tool")]:
            with self.subTest(command), self.assertRaisesRegex(JudgeError, cause):
                programs.from_command([command], LIMITS, False)

    def test_a_jury_program_of_the_users(self):
        self.patch(
            mock.patch.object(programs, "from_source", lambda p, _: Build(Program([p, "*"])))
        )
        here, isolated = os.getcwd(), {"isolates_source": True}
        for name, folder, how, expected in [
            ("v.c t", "", {}, ("v.c * t", False, None, False)),
            ("v.c t", "", isolated, ("v.c * @/t", True, None, False)),
            ("v.c t", here, {}, ("@/v.c * t", False, here, False)),
            ("gone.c", "", {}, ("gone.c", False, None, False)),
            ("gcc t", "", isolated, ("gcc t", False, None, False)),
            ("gcc t", "", {"isolates_command": True}, ("gcc @/t", True, None, False)),
            ("gcc t", here, {}, ("gcc t", False, here, False)),
            ("./tool", "", {}, ("./tool", False, None, True)),
            ("./tool", here, {}, ("@/./tool", False, here, True)),
            ("tool", here, {}, ("@/tool", False, here, True)),
        ]:
            with self.subTest(name, folder=folder, how=how):
                source = JurySource(name, named_in=folder and f"{folder}/b.judge")
                program = programs.from_jury_source("it", source, LIMITS, **how).program
                has_room = program.runtime_megabytes > 0
                found = self.shown(program), program.is_isolated, program.folder, has_room
                self.assertEqual(found, expected)

    def test_a_source_is_not_taken_for_its_namesake_on_the_path(self):
        self.install("v.c")
        self.assertEqual(programs.words_of("v.c", "x"), ["x/v.c"])

    def test_which_of_a_packages_files_starts_it(self):
        def building(source, _language, _limits, _mode, others):
            return Build(Program([str(path) for path in (source, *others)]))

        self.patch(mock.patch.object(programs, "build", building))
        for files, main, expected in [
            ({"run": "#!/bin/sh", "v.c": ""}, "", "run"),
            ({"run": "exit", "v.c": ""}, "", "sh run"),
            ({"run": "#!/bin/sh", "v.c": "", "w.c": ""}, "v.c", "v.c"),
            ({"a.c": "", "v.c": "int main ()", "v.h": ""}, "", "v.c a.c"),
            ({"a.py": "def main(): pass", "main.py": ""}, "", "main.py"),
            ({"a.py": "", "v.py": "if __name__ == '__main__': pass"}, "", "v.py"),
            ({"v.py": "", "notes": "main()"}, "", "v.py"),
        ]:
            source = JurySource("v", None, {k: text.encode() for k, text in files.items()}, main)
            with self.subTest(files):
                command = programs.from_jury_source("it", source, LIMITS).program.command
                self.assertEqual(" ".join(map(os.path.basename, command)), expected)


class Runtimes(CompilerTest):
    def start(self, name, megabytes=100, mode=KATTIS_MODE):
        compiled = Compiled(self.folder, Path(name), ["compiler"], mode)
        return language_of(name).start(compiled, Limits(1, megabytes))

    def test_a_sanitizer_gets_room_for_its_own_memory(self):
        for image, megabytes in [
            ("", 0),
            ("__ubsan_init", 0),
            ("__asan_init", 114),
            ("__msan_init", 264),
            ("__asan_init __tsan_init", 564),
        ]:
            self.write({"program": image})
            with self.subTest(image):
                self.assertEqual(self.start("a.c").runtime_megabytes, megabytes)

    def test_the_options_of_a_sanitizer(self):
        self.write({"program": "__asan_init"})
        for mode, pattern in [
            (KATTIS_MODE, r"detect_leaks=0:[^:]*"),
            (Mode(is_debug=True), r"detect_leaks=0:.*handle_abort=1.* print_stacktrace=1"),
        ]:
            with self.subTest(mode):
                options = " ".join(self.start("a.c", mode=mode).environment.values())
                self.assertRegex(options, f"^{pattern}$")

    def test_a_heap_follows_the_limit_down_to_what_its_runtime_needs(self):
        self.install("mono", "java")
        self.write({"a.js": ""})
        self.patch(mock.patch("judging.building.jvm._main_class", return_value="Main"))
        for name, setting, at_100, at_a_tenth in [
            ("a.go", "GOMEMLIMIT={}MiB", 85, 1),
            ("a.js", "--max-old-space-size={}", 100, 16),
            ("a.cs", "MONO_GC_PARAMS=soft-heap-limit={}m", 50, 16),
            ("a.java", "-Xmx{}m", 100, 2),
        ]:
            for megabytes, expected in [(100, at_100), (0.1, at_a_tenth)]:
                program = self.start(name, megabytes)
                settings = [*program.command, *map("=".join, program.environment.items())]
                with self.subTest(name, megabytes=megabytes):
                    self.assertIn(setting.format(expected), settings)

    def test_which_java_class_is_started(self):
        self.patch(mock.patch.object(jvm, "_main_methods", return_value=jvm._MAINS[:1]))
        for classes, expected in [("Z Y Main sol", "sol"), ("Z Y Main", "Main"), ("Z Y Y$X", "Z")]:
            out = self.folder / expected
            self.write({out / f"{name}.class": "" for name in classes.split()})
            self.write({out / "sol.java": "class Z {} class Y {} class Main {} class sol {}"})
            with self.subTest(classes):
                self.assertEqual(jvm._main_class(mock.Mock(out=out)), expected)

    def test_a_missing_virtual_machine_is_named(self):
        for name in ("a.cs", "a.java"):
            with self.subTest(name):
                self.assertRaisesRegex(JudgeError, "not installed", self.start, name)

    def test_a_suffix_in_capitals_is_the_same_language_but_for_c(self):
        self.assertEqual([language_of(name).name for name in ("a.PY", "a.C")], ["python", "cpp"])
