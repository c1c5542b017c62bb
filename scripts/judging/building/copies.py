"""Some compilers refuse some file names or encodings. A judge takes any, so we build a copy.

A function that makes a copy returns its name and contents.
"""

import os
import re
from pathlib import Path

from ..text import as_text

_COMMENT = r"//[^\n]*|/\*.*?\*/"
_JAVA_LITERAL = r'''""".*?"""|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*\''''
_PUBLIC_TYPE = r"\bpublic\s+(?:[\w-]+\s+)*?(?:class|interface|enum|record)\s+([\w$]+)"


def in_utf_8(source: Path, contents: bytes) -> tuple[str, bytes]:
    return source.name, as_text(contents, "source").encode()


def plainly_named(source: Path, contents: bytes) -> tuple[str, bytes]:
    stem = re.sub(r"[^\w-]", "_", source.stem, flags=re.ASCII)
    return stem + source.suffix.lower(), as_text(contents, "source").encode()


def for_java(source: Path, contents: bytes) -> tuple[str, bytes]:
    """The file must be named after its public class, if it has one."""
    text = as_text(contents, "source")
    bare = java_without_comments(text)
    for found in re.finditer(_PUBLIC_TYPE, bare):
        if bare.count("{", 0, found.start()) == bare.count("}", 0, found.start()):
            return f"{found[1]}.java", text.encode()
    return plainly_named(source, contents)


def java_without_comments(text: str) -> str:
    """Its strings go too."""
    return re.sub(f"(?s){_COMMENT}|{_JAVA_LITERAL}", " ", text)


def for_go(source: Path, contents: bytes) -> tuple[str, bytes]:
    """Go reads meaning into names such as a_test.go, and makes programs only of package main."""
    text = as_text(contents, "source")
    for found in re.finditer(rf"(?s){_COMMENT}|\bpackage\s+(\w+)", text):
        if found[1]:
            text = text[: found.start(1)] + "main" + text[found.end(1) :]
            break
    # Errors and panics then name the user's file.
    name = os.fsencode(source).decode(errors="replace").replace("\n", " ")
    return "main.go", f"//line {name}:1:1\n{text}".encode()
