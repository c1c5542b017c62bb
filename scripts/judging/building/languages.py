"""How judges build each language."""

from __future__ import annotations

import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Callable, NamedTuple

from ..rules import Mode
from ..running.limits import Limits
from ..running.process import Program
from . import copies, jvm, runtimes
from .runtimes import LINKED_STACK, Compiled

INCLUDE = Path(__file__).with_name("include")
SEARCH_PATHS = ("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH")
_STACK = (f"-Wl,-stack_size,{LINKED_STACK:#x}",) if LINKED_STACK else ()


class Language(NamedTuple):
    name: str  # As Kattis spells it, without a version.
    suffixes: tuple[str, ...]
    compiler: str
    # These are replaced in the arguments:
    #   {source}    the file to build, which may be a copy
    #   {original}  the user's file, and {beside} its folder
    #   {out}       an empty folder; the files listed in {out}/program.d are watched for changes
    #   {include}   our folder of headers, and {header} the header to include first
    arguments: tuple[str, ...]
    start: Callable[[Compiled, Limits], Program] = runtimes.binary
    smallest: str = ""  # A program that any working compiler builds.
    version: str = "--version"  # The argument that makes the compiler print its version.
    compiler_variable: str = ""
    flags_variable: str = ""  # Its flags come last, so they win.
    variables: tuple[str, ...] = ()  # Others that change what is built, or which modules it finds.
    defines: Mapping[str, str] = {}  # The argument for each name that a judge defines in it.
    debug: tuple[str, ...] = ()  # The further arguments of a debug build.
    precompiles: tuple[str, ...] = ()  # The arguments that make {source}.gch of a header.
    # Given the source and its contents, returns the name and contents of a copy to build.
    copy: Callable[[Path, bytes], tuple[str, bytes]] | None = None
    # rustup picks a toolchain by the current folder, so rustc is called from the source's.
    works_beside_source: bool = False
    finds_modules: bool = False  # If not, the compiler must be given every source of a program.
    searches_for_headers: bool = False
    second_edition: str = ""  # The argument for a source that does not build in our edition.
    out_of_memory: bytes = b""  # A pattern of what its virtual machine prints on a full heap.

    def flags(self, mode: Mode) -> tuple[str, ...]:
        defines = (self.defines[mode.defines],) if mode.defines in self.defines else ()
        return defines + self.debug if mode.is_debug else defines

    def variables_set(self) -> dict[str, str]:
        names = (self.compiler_variable, self.flags_variable, *self.variables)
        return {name: os.environ[name] for name in names if os.environ.get(name)}


def rust(*flags: str) -> Language:
    linking = (f"-Clink-arg={flag}" for flag in _STACK)
    outputs = ("--crate-name=program", "--emit=link,dep-info", "--out-dir={out}")
    return Language(
        "rust",
        (".rs",),
        "rustc",
        (*flags, *linking, *outputs, "--remap-path-prefix={out}/=", "{source}"),
        smallest="fn main() {}",
        compiler_variable="RUSTC",
        variables=("RUSTUP_TOOLCHAIN",),
        works_beside_source=True,
        finds_modules=True,
    )


_RUST = ("--edition=2021", "-Copt-level=3")
_RUST_CHECKS = ("-Cdebug-assertions=on", "-Coverflow-checks=on")
RUST = rust(*_RUST)._replace(
    flags_variable="RUSTFLAGS",
    defines={"ONLINE_JUDGE": "--cfg=ONLINE_JUDGE"},
    debug=("--cfg=LOCAL", *_RUST_CHECKS),
    second_edition="--edition=2024",
)
CHECKED_RUST = RUST._replace(arguments=(*RUST.arguments, *_RUST_CHECKS))
UNOPTIMISED_RUST = RUST._replace(arguments=(*CHECKED_RUST.arguments, "-Copt-level=0"))

# Not -static, which works neither on macOS nor with sanitizers.
# Most right programs compare an int with a size, or ignore what scanf returns.
_WARNINGS = ("-Wall", "-Wno-sign-compare", "-Wno-unused-result")
_GCC = ("-pipe", "-O2", *_WARNINGS, "-MD", "-MF", "{out}/program.d")
_GCC_HEADERS = ("-include", "{header}", "-idirafter", "{beside}", "-idirafter", "{include}")
_GCC_FILES = ("{source}", "-xnone", "-o", "{out}/program", "-lm", *_STACK)
_SANITIZERS = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all")
# Not _GLIBCXX_DEBUG, under which a binary search takes linear time and a right program gets TLE.
_BOUNDS = ("-D_GLIBCXX_ASSERTIONS", "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE")
C = Language(
    "c",
    (".c",),
    "gcc",
    (*_GCC, "-std=gnu17", *_GCC_HEADERS, "-xc", *_GCC_FILES),
    runtimes.c_binary,
    smallest="int main(void) { return 0; }\n",
    compiler_variable="CC",
    flags_variable="CFLAGS",
    variables=SEARCH_PATHS,
    defines={"ONLINE_JUDGE": "-DONLINE_JUDGE", "EVAL": "-DEVAL"},
    searches_for_headers=True,
    debug=("-DLOCAL", "-g", "-O1", "-fno-omit-frame-pointer", *_SANITIZERS, *_BOUNDS),
)
_GXX = (*_GCC, "-std=gnu++2b")  # More compilers know 2b than 23.
CPP = C._replace(
    name="cpp",
    suffixes=(".cpp", ".cc", ".cxx", ".c++", ".C"),
    compiler="g++",
    arguments=(*_GXX, *_GCC_HEADERS, "-xc++", *_GCC_FILES),
    compiler_variable="CXX",
    flags_variable="CXXFLAGS",
    precompiles=(*_GXX, "-idirafter{include}", "-c", "-xc++-header", "{source}", "-o{source}.gch"),
)

PYTHON = Language(
    "python",
    (".py",),
    sys.executable,
    ("-E", "-S", "{include}/../compile_python.py", "{source}", "{original}", "{out}/program.pyc"),
    runtimes.python,
    compiler_variable="PYTHON",
    variables=("PYTHONPATH",),
    finds_modules=True,
)

# A thread that the system refuses is an OutOfMemoryError too, but not of the heap.
_JVM_HEAP_IS_FULL = rb"java\.lang\.OutOfMemoryError(?!: unable to create)"
_JAVA = Language(
    "java",
    (".java",),
    "javac",
    ("-encoding", "UTF-8", "-cp", "{out}", "-d", "{out}", "{source}"),
    jvm.java,
    version="-version",  # JDK 8 has no --version.
    copy=copies.for_java,
    out_of_memory=_JVM_HEAP_IS_FULL,
)
_KOTLIN = Language(
    "kotlin",
    (".kt",),
    "kotlinc",
    # The first flag stops the compiler's own JVM from optimising code that it runs only once.
    ("-J-XX:TieredStopAtLevel=1", "-include-runtime", "-d", "{out}/program.jar", "{source}"),
    jvm.kotlin,
    version="",  # Asking takes seconds.
    copy=copies.plainly_named,
    out_of_memory=_JVM_HEAP_IS_FULL,
)
_GO = Language(
    "go",
    (".go",),
    "go",
    ("build", "-o", "{out}/program", "{source}"),
    runtimes.go,
    smallest="package main\nfunc main() {}\n",
    version="version",
    variables=("GOFLAGS",),
    copy=copies.for_go,
)
_JAVASCRIPT = Language(
    "javascript",
    (".js",),
    "node",
    ("--check", "{source}"),
    runtimes.node,
    variables=("NODE_PATH",),
    copy=copies.plainly_named,
    out_of_memory=b"heap out of memory",
)
_C_SHARP = Language(
    "csharp",
    (".cs",),
    "mcs",
    ("-optimize+", "-r:System.Numerics", "-codepage:utf8", "-out:{out}/program.exe", "{source}"),
    runtimes.mono,
    smallest="class Smallest { static void Main() {} }",
    defines={"ONLINE_JUDGE": "-define:ONLINE_JUDGE"},
    debug=("-define:LOCAL", "-debug"),
    copy=copies.plainly_named,
    out_of_memory=b"OutOfMemoryException|Garbage collector could not allocate",
)

LANGUAGES = (RUST, CPP, C, PYTHON, _JAVA, _KOTLIN, _GO, _JAVASCRIPT, _C_SHARP)
_BY_SUFFIX = {suffix: language for language in LANGUAGES for suffix in language.suffixes}


def language_of(path: str) -> Language | None:
    suffix = os.path.splitext(path)[1]
    return _BY_SUFFIX.get(suffix) or _BY_SUFFIX.get(suffix.lower())
