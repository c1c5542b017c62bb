"""No build is stale, and no compiler runs for ever."""

import os
import subprocess
from unittest import mock

from judging.building import compiler
from judging.building.languages import language_of
from judging.errors import CompileError

from .support import SourceTest, needs

PRINTS_N = '#include "n.h"\n#include <stdio.h>\nint main(void) { printf("%d\\n", N); }'
GCC = os.environ.get("CC") or "gcc"


@needs("gcc", "CC")
class Staleness(SourceTest):
    def expect_fresh(self, file, template, **environment):
        """Each edit of the file must show in the output."""
        for value in (1, 2):
            self.write({file: template % value})
            self.expect(self.judge_source("sol.c", None, **environment), 1, f'found "{value}"')

    def test_with_a_second_source_among_the_flags(self):
        self.write({"sol.c": PRINTS_N, "lib.c": "int n(void) { return 0; }"})
        self.expect_fresh("n.h", "#define N %d", CFLAGS="lib.c")
        self.write({"n.h": "int n(void);\n#define N n()"})
        self.expect_fresh("lib.c", "int n(void) { return %d; }", CFLAGS="lib.c")

    def test_with_flags_in_a_file(self):
        self.write({"sol.c": PRINTS_N, "n.h": ""})
        self.expect_fresh("flags", "-DN=%d", CFLAGS="@flags")

    def test_with_a_precompiled_header_of_the_users(self):
        self.write({"sol.c": PRINTS_N, "n.h": '#include "inner.h"', "inner.h": "#define N 0"})
        precompile = [*GCC.split(), "-g1", "-O2", "-std=gnu17", "-DONLINE_JUDGE", "n.h"]
        subprocess.run(precompile, cwd=self.folder, check=True)
        self.expect_fresh("inner.h", "#define N %d")

    def test_with_a_header_that_appears_earlier_on_the_search_path(self):
        self.write({"sol.c": PRINTS_N, "late/n.h": "#define N 0"})
        self.expect(self.judge_source("sol.c", None, CFLAGS="-Iearly -I late"), 1, 'found "0"')
        self.expect_fresh("early/n.h", "#define N %d", CFLAGS="-Iearly -I late")

    def test_a_file_that_is_saved_during_its_build_is_not_trusted(self):
        self.write({"sol.c": PRINTS_N, "n.h": "#define N 1", "next": "#define N 2"})
        after = '[ "$1" = --version ] || [ ! -e next ] || mv next n.h'
        self.script_file("cc", f'{GCC} "$@" && {{ {after}; }}')
        for found in (1, 2):
            self.expect(self.judge_source("sol.c", None, CC="./cc"), 1, f'found "{found}"')

        # The compiler reads another text than the one that the build is filed under.
        self.write({"next": PRINTS_N.replace(", N", ", 3")})
        before = '[ "$1" = --version ] || [ ! -e next ] || mv next sol.c'
        self.script_file("cc", f'{before}; {GCC} "$@"')
        for found in (3, 2):
            self.expect(self.judge_source("sol.c", PRINTS_N, CC="./cc"), 1, f'found "{found}"')

    @needs("bash")
    def test_the_command_shown_keeps_the_compilers_flags(self):
        self.write({"n.h": ""})
        done = self.judge_source("sol.c", PRINTS_N, CFLAGS="-DN=7 -O0")
        self.expect(self.again(done), 1, 'found "7"')


class TimeLimit(SourceTest):
    def test_a_compiler_that_hangs_is_stopped(self):
        self.script_file("cc", "sleep 60")
        source = self.folder / "sol.c"
        with mock.patch.dict(os.environ, CC=str(self.folder / "cc")):
            hanging = compiler.Compiler(language_of(source), source)
        impatient = mock.patch.object(compiler, "LIMITS", compiler.LIMITS._replace(seconds=0.2))
        with impatient, self.assertRaisesRegex(CompileError, "stopped: still running after 0.2 s"):
            hanging.compile([source], self.folder)
