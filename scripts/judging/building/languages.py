"""How judges build each language."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import Callable, NamedTuple

from ..running.launch import Program
from ..running.limits import Limits
from . import copies, jvm, runtimes
from .runtimes import LINKED_STACK, Build, Mode

INCLUDE = Path(__file__).with_name("include")
SEARCH_PATHS = ("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH")
_STACK = (f"-Wl,-stack_size,{LINKED_STACK:#x}",) if LINKED_STACK else ()


class Language(NamedTuple):
    suffixes: tuple[str, ...]
    compiler: str
    # {source} is the file to build, {original} what it is a copy of, {beside} the folder of that,
    # and {out} an empty one. {include} is our folder of headers, and {header} the one to include
    # first. The files that the compiler lists in {out}/program.d, as a rule for make, are watched
    # for changes.
    arguments: tuple[str, ...]
    start: Callable[[Build, Limits], Program] = runtimes.binary
    smallest: str = ""  # A program that any working compiler builds.
    version: str = "--version"  # The argument that has the compiler name itself.
    compiler_variable: str = ""
    flags_variable: str = ""  # Its flags come last, and so win.
    variables: tuple[str, ...] = ()  # Others that change what is built, or how it runs.
    # Further arguments in two of the modes.
    online_judge: tuple[str, ...] = ()
    debug: tuple[str, ...] = ()
    precompiles: tuple[str, ...] = ()  # The arguments that make {source}.gch of a header.
    # From the source and its contents to the name and contents of a copy to build in its place.
    copy: Callable[[Path, bytes], tuple[str, bytes]] | None = None
    # rustup picks a toolchain by the working directory: make that the same for every call.
    works_beside_source: bool = False
    finds_modules: bool = False  # If not, every source of a program must be named to it.
    mode: Mode = Mode.ONLINE_JUDGE

    @property
    def flags(self) -> tuple[str, ...]:
        """The further arguments of its mode."""
        return {Mode.ONLINE_JUDGE: self.online_judge, Mode.DEBUG: self.debug}.get(self.mode, ())

    def settings(self) -> dict[str, str]:
        """Those of its variables that the user has set."""
        names = (self.compiler_variable, self.flags_variable, *self.variables)
        return {name: os.environ[name] for name in names if os.environ.get(name)}


def rust(*flags: str) -> Language:
    linking = (f"-Clink-arg={flag}" for flag in _STACK)
    outputs = ("--crate-name=program", "--emit=link,dep-info", "--out-dir={out}")
    return Language(
        (".rs",),
        "rustc",
        (*flags, *linking, *outputs, "--remap-path-prefix={out}/=", "{source}"),
        smallest="fn main() {}",
        compiler_variable="RUSTC",
        variables=("RUSTUP_TOOLCHAIN", "RUST_MIN_STACK"),
        works_beside_source=True,
        finds_modules=True,
    )


_RUST = ("--edition=2021", "-Copt-level=3")
_RUST_CHECKS = ("-Cdebug-assertions=on", "-Coverflow-checks=on")
RUST = rust(*_RUST)._replace(
    online_judge=("--cfg=ONLINE_JUDGE",), debug=("--cfg=LOCAL", *_RUST_CHECKS)
)
CHECKED_RUST = RUST._replace(arguments=(*RUST.arguments, *_RUST_CHECKS))

# Not -static, which works neither on macOS nor with sanitizers.
_GCC = ("-pipe", "-O2", "-Wall", "-MD", "-MF", "{out}/program.d")
_GCC_HEADERS = ("-include", "{header}", "-idirafter", "{beside}", "-idirafter", "{include}")
_GCC_FILES = ("{source}", "-xnone", "-o", "{out}/program", "-lm", *_STACK)
_SANITIZERS = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all")
# Not _GLIBCXX_DEBUG, under which a binary search takes linear time and a right program gets TLE.
_BOUNDS = ("-D_GLIBCXX_ASSERTIONS", "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE")
_C = Language(
    (".c",),
    "gcc",
    (*_GCC, "-std=gnu17", *_GCC_HEADERS, "-xc", *_GCC_FILES),
    runtimes.c_binary,
    smallest="int main(void) { return 0; }\n",
    compiler_variable="CC",
    flags_variable="CFLAGS",
    variables=(*SEARCH_PATHS, "ASAN_OPTIONS", "UBSAN_OPTIONS"),
    online_judge=("-DONLINE_JUDGE",),
    debug=("-DLOCAL", "-g", "-O1", "-fno-omit-frame-pointer", *_SANITIZERS, *_BOUNDS),
)
_GXX = (*_GCC, "-std=gnu++2b")  # More compilers know 2b than 23.
_CPP = _C._replace(
    suffixes=(".cpp", ".cc", ".cxx", ".c++", ".C"),
    compiler="g++",
    arguments=(*_GXX, *_GCC_HEADERS, "-xc++", *_GCC_FILES),
    compiler_variable="CXX",
    flags_variable="CXXFLAGS",
    precompiles=(*_GXX, "-idirafter{include}", "-c", "-xc++-header", "{source}", "-o{source}.gch"),
)

_PYTHON = Language(
    (".py",),
    sys.executable,
    ("-I", "-S", "{include}/../compile_python.py", "{source}", "{original}", "{out}/program.pyc"),
    runtimes.python,
    compiler_variable="PYTHON",
    variables=("PYTHONPATH", "PYTHONHASHSEED"),
    finds_modules=True,
)

_JVM_VARIABLES = ("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")
_JAVA = Language(
    (".java",),
    "javac",
    ("-encoding", "UTF-8", "-cp", "{out}", "-d", "{out}", "{source}"),
    jvm.java,
    variables=_JVM_VARIABLES,
    copy=copies.for_java,
)
_KOTLIN = Language(
    (".kt",),
    "kotlinc",
    # The first flag spares the compiler's own JVM from optimising code that it runs once.
    ("-J-XX:TieredStopAtLevel=1", "-include-runtime", "-d", "{out}/program.jar", "{source}"),
    jvm.kotlin,
    version="",  # Asking takes seconds.
    variables=_JVM_VARIABLES,
    copy=copies.plainly_named,
)
_GO = Language(
    (".go",),
    "go",
    ("build", "-o", "{out}/program", "{source}"),
    runtimes.go,
    smallest="package main\nfunc main() {}\n",
    version="version",
    variables=("GOFLAGS", "GOGC"),
    copy=copies.for_go,
)
_JAVASCRIPT = Language(
    (".js",),
    "node",
    ("--check", "{source}"),
    runtimes.node,
    variables=("NODE_OPTIONS",),
    copy=copies.plainly_named,
)
_C_SHARP = Language(
    (".cs",),
    "mcs",
    ("-optimize+", "-r:System.Numerics", "-codepage:utf8", "-out:{out}/program.exe", "{source}"),
    runtimes.mono,
    smallest="class Smallest { static void Main() {} }",
    variables=("MONO_GC_PARAMS",),
    online_judge=("-define:ONLINE_JUDGE",),
    debug=("-define:LOCAL", "-debug"),
    copy=copies.plainly_named,
)

LANGUAGES = (RUST, _CPP, _C, _PYTHON, _JAVA, _KOTLIN, _GO, _JAVASCRIPT, _C_SHARP)


def language_of(path: str) -> Language | None:
    suffix = os.path.splitext(path)[1]
    known = {suffix: language for language in LANGUAGES for suffix in language.suffixes}
    return known.get(suffix) or known.get(suffix.lower())
