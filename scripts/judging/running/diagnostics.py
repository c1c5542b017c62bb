"""Pick the lines that matter from what a dying program or a compiler printed."""

from __future__ import annotations

import re

from ..text import clip, decode

_TAIL = 1 << 20
_LINES = 5
_LIBRARY_FRAME = re.compile(rb" /usr/|/include/c\+\+/|/libsanitizer/|/compiler-rt/")
_ERROR = re.compile(rb"^(?:error\b|\S.*: (?:fatal )?error:|.*undefined reference)", re.MULTILINE)


def crash(errors: bytes) -> list[bytes]:
    """The kind and place of a crash, if standard error ends with the report of one."""
    tail = errors[-_TAIL:]
    readers = (sanitizer_finding, _rust, _python, _java, _go, _node, _mono, _never_started)
    return next(filter(None, (reader(tail) for reader in readers)), [])


def last_words(errors: bytes) -> list[bytes]:
    """A crash in brief, or else how standard error starts and ends."""
    lines = errors[-_TAIL:].strip().splitlines()
    return crash(errors) or (lines if len(lines) <= _LINES else [lines[0], b"...", *lines[-3:]])


def first_error(message: bytes) -> list[bytes]:
    """A compiler's first error, without the warnings before it and the errors after it."""
    starts = _ERROR.finditer(message)
    first, second = next(starts, None), next(starts, None)
    start = first.start() if first else 0
    end = second.start() if second else None
    # An error inside a C++ template points at a library; this line points at the source.
    origin = _lines(rb"^.*: +required from here$", message[:start])[-1:]
    return origin + message[start:end].rstrip().splitlines()


def sanitizer_finding(errors: bytes) -> list[bytes]:
    """What a sanitizer ended the program for, and the user's line that led to it."""
    kind = _lines(rb"^==\d+==ERROR: (\w+Sanitizer: .*?)(?: on (?:unknown )?address .*)?$", errors)
    # Undefined behaviour that did not end the program comes without a stack trace.
    kind += _lines(rb"^.*: (runtime error: .*)\n(?:.*\n){0,4} +#0 ", errors)
    if not kind:
        return []
    if b"ABRT" in kind[0]:  # The sanitizer only traced an abort, whose cause was printed before.
        kind = _lines(rb"\b[Aa]ssertion .* failed.*|^terminate called .*", errors)[-1:] or kind
    frames = _lines(rb"^ +#\d+ 0x\w+ (in .* /.*:\d+)$", errors)
    own = [frame for frame in frames if not _LIBRARY_FRAME.search(frame)]
    return kind[:1] + (own[:1] or _lines(rb"^SUMMARY: .*", errors)[:1])


def sanitizer_note(errors: bytes) -> str:
    """What a sanitizer said without ending the program."""
    for sign in (b": runtime error: ", b"Sanitizer: "):
        at = errors.find(sign)
        if at >= 0:
            start = max(errors.rfind(space, 0, at) for space in b"/ \n") + 1
            return "a sanitizer reported " + clip(decode(errors[start : at + 200].splitlines()[0]))
    return ""


def died_in_a_thread(errors: bytes) -> bool:
    """As Java, Python and Rust put it."""
    return bool(_lines(rb"^Exception in thread |^thread .{0,200} panicked at", errors[-_TAIL:]))


def in_one_line(lines: list[bytes]) -> str:
    return " ".join(decode(b" ".join(lines)).split())


def _rust(errors: bytes) -> list[bytes]:
    panic = rb"^thread .{0,200} panicked at.*(?:\n(?!stack backtrace:|note: run with).+){0,4}"
    return b"".join(_lines(panic, errors)[:1]).splitlines()


def _python(errors: bytes) -> list[bytes]:
    frames = list(re.finditer(rb'(?m)^  File ".*", line \d+.*(?:\n    .*)?', errors))
    if not frames:
        return []
    own = [frame for frame in frames if not re.match(rb".*(/lib/py|<frozen )", frame[0])]
    exception = _lines(rb"^\S.*", errors[frames[-1].end() :])[:1]
    return (own or frames)[-1][0].splitlines() + exception


def _java(errors: bytes) -> list[bytes]:
    kind = _lines(rb'Exception in thread ".*', errors)[:1]
    return kind + _lines(rb"^\t(at (?!java\.|jdk\.|kotlin\.).*)", errors)[:1] if kind else []


def _go(errors: bytes) -> list[bytes]:
    kind = _lines(rb"^(?:panic|fatal error): .*", errors)[:1]
    place = _lines(rb"^main\..*\n\t(.*:\d+)", errors)[:1]
    return kind + place if kind and place else []


def _node(errors: bytes) -> list[bytes]:
    if not re.search(rb"\nNode\.js v\S+\s*\Z", errors):
        return []
    kind = _lines(rb"^(\S.*)\n    at ", errors)[:1]
    place = _lines(rb"^    (at (?!.*\bnode:).*:\d+.*)", errors)[:1]
    return kind + place if kind else [b"an uncaught exception"]


def _mono(errors: bytes) -> list[bytes]:
    kind = _lines(rb"^Unhandled Exception:\s+(.*)", errors)[:1]
    return kind + _lines(rb"^  (at (?!System\.|\().*)", errors)[:1] if kind else []


def _never_started(errors: bytes) -> list[bytes]:
    return _lines(rb"^\S+: can't open file .*|^Error: Could not find or load main .*", errors)[:1]


def _lines(pattern: bytes, data: bytes) -> list[bytes]:
    return re.findall(pattern, data, re.MULTILINE)
