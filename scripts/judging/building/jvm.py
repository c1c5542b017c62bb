"""Start Java and Kotlin as the judges do."""

import io
import os
import re
import shutil
from collections.abc import Iterator

from ..errors import CompileError, JudgeError
from ..running.limits import Limits
from ..running.process import Program
from .copies import java_without_comments
from .runtimes import Compiled

# As at the judges, the limit is for the heap. This is for the JVM's own code, stacks and tables.
_JVM_MB = 128
# Without NewRatio, no array could fill more than two thirds of the heap.
_FLAGS = ("-Xss64m", "-XX:+UseSerialGC", "-XX:NewRatio=5", "-XX:-UsePerfData")
_LOCALE_FLAGS = ("-Dfile.encoding=UTF-8", "-Duser.language=en", "-Duser.country=US")

# The kinds of main method, best first: whether it is static, and its type. Java 25 starts them all.
_WITH_ARGUMENTS = b"([Ljava/lang/String;)V"
_MAINS = [(True, _WITH_ARGUMENTS), (False, _WITH_ARGUMENTS), (True, b"()V"), (False, b"()V")]
# From the class file format: a constant's size by its tag, where that is not four bytes.
_CONSTANT_SIZES = {5: 8, 6: 8, 7: 2, 8: 2, 15: 3, 16: 2, 19: 2, 20: 2}
_TEXT_TAG = 1
_STATIC = 0x8


def java(compiled: Compiled, limits: Limits) -> Program:
    # An older java cannot run what a newer javac built, so prefer the one beside it.
    beside = os.path.dirname(os.path.realpath(compiled.compiler[0]))
    return _jvm(beside, compiled, limits).given("-cp", str(compiled.out), _main_class(compiled))


def kotlin(compiled: Compiled, limits: Limits) -> Program:
    from zipfile import ZipFile  # Loaded only when needed, for a quick start.

    jar = compiled.out / "program.jar"
    with ZipFile(jar) as archive:
        if b"Main-Class:" not in archive.read("META-INF/MANIFEST.MF"):
            raise CompileError(f"{compiled.source.name}: error: there must be one main function")
    return _jvm(os.path.dirname(compiled.compiler[0]), compiled, limits).given("-jar", str(jar))


def _jvm(preferred_folder: str, compiled: Compiled, limits: Limits) -> Program:
    launcher = shutil.which("java", path=preferred_folder) or shutil.which("java")
    if not launcher:
        raise JudgeError("cannot run java: it is not installed")
    heap = max(round(limits.megabytes), 2)
    command = [launcher, f"-Xmx{heap}m", *_FLAGS, *_LOCALE_FLAGS]
    if compiled.mode.is_debug:
        command += ["-ea", "-DLOCAL=true"]
    if compiled.mode.defines == "ONLINE_JUDGE":
        command.append("-DONLINE_JUDGE=true")
    return Program(command, runtime_megabytes=_JVM_MB)


def _main_class(compiled: Compiled) -> str:
    """The class that the file is named for, or else Main, or else the first in the source."""
    source = next(compiled.out.glob("*.java"))
    text = java_without_comments(source.read_text(encoding="utf-8"))
    declared = re.findall(r"\b(?:class|interface|enum|record)\s+([\w$]+)", text)
    order = [source.stem, "Main", *declared]
    candidates = []
    for path in compiled.out.rglob("*.class"):
        for kind in _main_methods(path.read_bytes()):
            place = order.index(path.stem) if path.stem in order else len(order)  # If nested.
            candidates.append(((_MAINS.index(kind), place), path))
    if not candidates:
        raise CompileError(f"{compiled.source.name}: error: no class has a main method")
    _, best = min(candidates)
    return ".".join(best.relative_to(compiled.out).with_suffix("").parts)


def _main_methods(class_file: bytes) -> Iterator[tuple[bool, bytes]]:
    """The kinds of main method that it declares. See chapter 4 of the JVM's specification."""
    stream = io.BytesIO(class_file)

    def number(size: int = 2) -> int:
        return int.from_bytes(stream.read(size), "big")

    stream.read(8)  # The magic number and the version.
    count, constants = number(), [b""]
    while len(constants) < count:
        tag = number(1)
        size = number() if tag == _TEXT_TAG else _CONSTANT_SIZES.get(tag, 4)
        constants.append(stream.read(size))
        if _CONSTANT_SIZES.get(tag) == 8:  # A long or a double takes two places.
            constants.append(b"")
    stream.read(6)  # The class's flags, name and parent.
    stream.read(2 * number())  # Its interfaces.
    for _ in ("fields", "methods"):
        for _member in range(number()):
            flags, name, signature = number(), constants[number()], constants[number()]
            for _attribute in range(number()):
                stream.read(2)
                stream.read(number(4))
            kind = bool(flags & _STATIC), signature
            if name == b"main" and kind in _MAINS:
                yield kind
