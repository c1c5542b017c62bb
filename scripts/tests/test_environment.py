"""The user's shell changes no verdict."""

import os
from unittest import mock

from judging.running.environment import clean_environment

from .support import ScriptTest, shell


class Environment(ScriptTest):
    def test_settings_go_and_the_locations_of_modules_stay(self):
        gone = """PYTHONUNBUFFERED PYTHONINTMAXSTRDIGITS PYTHONOPTIMIZE PYPY_GC_MAX _JAVA_OPTIONS
            JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS NODE_OPTIONS GOGC GODEBUG MONO_ENV_OPTIONS LC_ALL
            RUST_MIN_STACK ASAN_OPTIONS MALLOC_PERTURB_ LD_PRELOAD _STDBUF_O
            FORCE_COLOR LC_NUMERIC"""
        kept = """PYTHON PYTHONPATH PYTHONHOME NODE_PATH MONO_PATH CLASSPATH JAVA_HOME GOFLAGS
            GOROOT RUSTFLAGS RUSTUP_TOOLCHAIN LD_LIBRARY_PATH PATH MY_PYTHON_SETTING"""
        variables = dict.fromkeys([*gone.split(), *kept.split(), "LANG"], "x")
        with mock.patch.dict(os.environ, variables, clear=True):
            clean_environment()
            self.assertEqual(os.environ, {**dict.fromkeys(kept.split(), "x"), "LANG": "C.UTF-8"})

    def test_a_program_that_never_flushes_fails_in_any_shell(self):
        self.write({"a.py": "import sys; print(1); sys.stdin.readline()", "a1.in": ""})
        arguments = "a.py", "--interactor", shell("read n; echo"), "--time-limit=0.1"
        self.expect(self.judge(*arguments, PYTHONUNBUFFERED="1"), 1, "TLE")

    def test_run_gets_the_same_environment(self):
        self.script_file("a.sh", "echo ${NODE_OPTIONS:-none}")
        self.assertEqual(self.judge("run", "a.sh", NODE_OPTIONS="x").stdout, "none\n")
