"""Read what the user's checker or interactor printed, when its exit code has accepted. Pure."""

import re

from ..text import clip, in_one_line, without_colour

_MOST_BYTES = 4096
# A line that may be a verdict, perhaps after a label such as "Test 3:". "failed tests: 0" is none.
_REJECTION = rb"""(?imx) ^ (?: (?:test|case|line|verdict|result) [^:\n]{0,20} : )? [^\w\n]*?
    (?: (?P<sure> (?:wa|wrong[_\ ]?answer) \b .* )
      | (?P<likely> (?:pe|wrong|incorrect|invalid|mismatch|fail|failed|rejected|not\ ok) \b
            (?! (?: (?:\ \w+)? \ (?:\w{3,}s|count) )? \ ?[:=]\ ?0\s*$ ) .* )
      | (?P<reply> no|false|bad|error|-1 ) [.!\ \r]* $ )"""


def rejection_in(printed: bytes, output: bytes, may_log_replies: bool = False) -> str:
    """The first line that rejects, or else empty. What repeats the program's output does not.

    A lone NO or -1 may also be a logged reply, as it is before testlib's `ok`.
    """
    if without_colour(printed[:99]).lstrip().startswith(b"ok "):
        return ""
    tail = without_colour(printed[-_MOST_BYTES:])
    may_log_replies = may_log_replies or b"\nok " in tail
    for line in re.finditer(_REJECTION, tail):
        words = line["likely"] or (b"" if may_log_replies else line["reply"])
        if line["sure"] or (words and not _has_the_words(output, words)):
            return in_one_line(line[0])
    return ""


def all_but_ok(printed: bytes) -> str:
    """In one short line."""
    lines = without_colour(printed.strip()[:_MOST_BYTES]).splitlines()
    return clip(in_one_line(b" ".join(line for line in lines if not re.match(rb"(?i)ok\b", line))))


def _has_the_words(text: bytes, words: bytes) -> bool:
    pattern = rb"\s+".join(map(re.escape, words.split()))
    return bool(re.search(rb"(?i)(?<!\w)%b(?!\w)" % pattern, text))
