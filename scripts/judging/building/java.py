"""Java ties a file's name to its class. A judge takes any name, and so do we."""

from __future__ import annotations

import os
import re
import shutil
from pathlib import Path

from ..cases.case import as_utf_8
from ..errors import CompileError, JudgeError
from ..running.launch import Program
from ..running.limits import Limits

_COMMENT_OR_LITERAL = r'''(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*\''''
_PUBLIC_TYPE = r"\bpublic\s+(?:[\w-]+\s+)*?(?:class|interface|enum|record)\s+([\w$]+)"
# How a class file holds the name "main": its tag, its length, its letters.
_MAIN = b"\x01\x00\x04main"
_MAX_STACK_MB = 1024  # The JVM takes no more.
# The limit is the heap's, as at the judges. This is for the JVM's code, threads and tables.
_JVM_MB = 128


def as_javac_wants(code: bytes) -> tuple[str, bytes]:
    """The file's name and contents."""
    code = as_utf_8(code, "source")
    bare = re.sub(_COMMENT_OR_LITERAL, " ", code.decode())
    for found in re.finditer(_PUBLIC_TYPE, bare):
        if bare.count("{", 0, found.start()) == bare.count("}", 0, found.start()):
            return f"{found[1]}.java", code
    return "Main.java", code


def start(out: Path, source: Path, limits: Limits) -> Program:
    named = next(out.glob("*.java")).stem
    mains = sorted(path for path in out.rglob("*.class") if _MAIN in path.read_bytes())
    if not mains:
        raise CompileError(f"{source.name}: error: no class has a main method")
    main = min(mains, key=lambda path: (path.stem != named, path.stem != "Main", "$" in path.stem))

    # An older java cannot run what a newer javac built, so prefer the one beside it.
    beside = os.path.dirname(os.path.realpath(shutil.which("javac") or "javac"))
    if not (java := shutil.which("java", path=beside) or shutil.which("java")):
        raise JudgeError("cannot run java: it is not installed")
    heap = max(round(limits.megabytes), 2)
    flags = [f"-Xmx{heap}m", f"-Xss{min(heap, _MAX_STACK_MB)}m", "-XX:+UseSerialGC"]
    flags += ["-XX:-UsePerfData", "-Dfile.encoding=UTF-8", "-DONLINE_JUDGE=true"]
    command = [java, *flags, "-cp", str(out), ".".join(main.relative_to(out).with_suffix("").parts)]
    return Program(command, runtime_megabytes=_JVM_MB, out_of_memory=b"java.lang.OutOfMemoryError")
