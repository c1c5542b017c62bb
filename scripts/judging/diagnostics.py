"""Pick the lines that matter from what a crashed program or a compiler printed."""

from __future__ import annotations

import re
from typing import NamedTuple

from .text import clip, decode, in_one_line, without_colour

_TAIL = 1 << 20
_FEW_LINES = 5


class _Format(NamedTuple):
    """How one runtime reports a crash. Each pattern's group, if it has one, is what is kept."""

    sign: bytes  # It matches only in such a report.
    message: bytes
    places: bytes = b""  # Matches each frame of the stack that is in the user's own code.
    innermost: int = 0  # The index of the match that is nearest to the crash.


_C_FRAME = rb"^ +#\d+ 0x\w+ (?!.*(?: /usr/|/include/c\+\+/|/libsanitizer/|/compiler-rt/))"
_C_FRAME += rb"(in .* /.*:\d+)$"
_C_ABORT = rb"\b[Aa]ssertion .* failed.*|^terminate called .*(?:\n +what\(\):.*)?"
_PYTHON_FRAME = rb'^  File ".*", line \d+.*'
_FORMATS = {
    # A sanitizer that only traced an abort: the cause was printed before its report.
    "traced abort": _Format(rb"^==\d+==ERROR: \w+Sanitizer: ABRT", _C_ABORT, _C_FRAME),
    "sanitizer": _Format(
        rb"^==\d+==ERROR: \w+Sanitizer: ",
        rb"^==\d+==ERROR: (\w+Sanitizer: .*?)(?: on (?:unknown )?address .*)?$",
        _C_FRAME,
    ),
    # Undefined behaviour that did not end the program comes without a stack trace.
    "undefined behaviour": _Format(
        rb"^ +#0 ", rb": (runtime error: .*)\n(?:.*\n){0,4} +#0 ", _C_FRAME
    ),
    "Rust": _Format(
        rb"^thread ",
        rb"^thread .{0,200} (?:panicked at|has overflowed its stack).*"
        rb"(?:\n(?!stack backtrace:|note: run with).+){0,4}",
    ),
    "Python": _Format(
        _PYTHON_FRAME,
        _PYTHON_FRAME + rb"(?:\n +(?! |File ).*)*\n(\S.*)",
        rb'^  (File "(?!<frozen |.*/lib/py).*", line \d+.*(?:\n    .*)?)',
        innermost=-1,
    ),
    "JVM": _Format(
        rb'Exception in thread "',
        rb'Exception in thread ".*',
        rb"^\t(at (?!java\.|jdk\.|kotlin\.).*)",
    ),
    "Go": _Format(rb"^main\..*\n\t", rb"^(?:panic|fatal error): .*", rb"^main\..*\n\t(.*:\d+)"),
    "Node": _Format(
        rb"\nNode\.js v\S+\s*\Z",
        rb"^\S.*(?=\n    at |\n\(Use `node |\n+Node\.js v)",
        rb"^    (at (?!.*\bnode:).*:\d+.*)",
    ),
    "Mono": _Format(
        rb"^Unhandled Exception:", rb"^Unhandled Exception:\s+(.*)", rb"^  (at (?!System\.|\().*)"
    ),
    "missing program": _Format(
        rb"can't open file |Could not find or load main ",
        rb"^\S+: can't open file .*|^Error: Could not find or load main .*",
    ),
}


class Crash(NamedTuple):
    message: bytes
    place: bytes

    def __str__(self) -> str:
        return in_one_line(b", ".join(filter(None, self)))


def crash_in(errors: bytes) -> Crash | None:
    """The crash that standard error reports, if it does."""
    if not errors:
        return None
    tail = without_colour(errors[-_TAIL:])
    for form in _FORMATS.values():
        messages = _matches(form.message, tail) if re.search(form.sign, tail, re.MULTILINE) else []
        if messages:
            places = _matches(form.places, tail) if form.places else []
            return Crash(messages[form.innermost], places[form.innermost] if places else b"")
    return None


def failed_python_assertion(errors: bytes) -> str:
    """Its message and its line. Empty if that is not the crash that standard error reports."""
    crash = crash_in(errors)
    is_one = (
        crash and re.match(rb"AssertionError\b", crash.message) and crash.place.startswith(b"File")
    )
    return str(crash) if is_one else ""


def without_the_trace(errors: bytes) -> bytes:
    """Without Python's traceback, a sanitizer's banners, and its frames in the libraries."""
    end = rb"Traceback \(most recent call last\):|^SUMMARY: \w+Sanitizer|^\w+Sanitizer can not"
    before = re.split(end, errors, maxsplit=1, flags=re.MULTILINE)[0]
    left_out = rb"(?m)(?!%b)^(?: +#\d+ 0x.*|\w+Sanitizer:DEADLYSIGNAL|={60,}|==\d+==.*: ABRT .*)\n"
    return re.sub(left_out % _C_FRAME, b"", before)


def last_lines(errors: bytes) -> list[bytes]:
    """The gist of standard error: the crash that it reports, or else its first and last lines."""
    crash = crash_in(errors)
    if crash:
        return b"\n".join(crash).splitlines()
    lines = errors.strip().rsplit(b"\n", _FEW_LINES)
    if len(lines) <= _FEW_LINES:
        return lines
    return [lines[0].partition(b"\n")[0], b"...", *lines[-3:]]


def first_error(message: bytes) -> list[bytes]:
    """A compiler's first error, without the warnings before it and the errors after it."""
    pattern = rb"^(?:error\b|\S.*: (?:fatal )?error:|.*undefined reference)"
    starts = re.finditer(pattern, message, re.MULTILINE)
    first, second = next(starts, None), next(starts, None)
    start = first.start() if first else 0
    end = second.start() if second else None
    # An error inside a C++ template points at a library; this line points at the source.
    origin = _matches(rb"^.*: +required from here$", message[:start])[-1:]
    return origin + message[start:end].rstrip().splitlines()


def sanitizer_note(errors: bytes) -> str:
    """What a sanitizer reported without ending the program."""
    for sign in (b": runtime error: ", b"Sanitizer: "):
        at = errors.find(sign)
        if at >= 0:
            start = max(errors.rfind(space, 0, at) for space in b"/ \n") + 1
            return "a sanitizer reported " + clip(decode(errors[start : at + 200].splitlines()[0]))
    return ""


def a_thread_crashed(errors: bytes) -> bool:
    """Whether Java, Python or Rust reports an exception or a panic in a thread."""
    return bool(_matches(rb"^Exception in thread |^thread .{0,200} panicked at", errors[-_TAIL:]))


def _matches(pattern: bytes, data: bytes) -> list[bytes]:
    return re.findall(pattern, data, re.MULTILINE)
