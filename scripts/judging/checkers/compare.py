"""Compare an output with the answer, by bytes or by tokens."""

from __future__ import annotations

import re
from itertools import zip_longest

from ..cases.case import Case
from ..text import LEAD_IN, quote
from ..tokens import TOKEN
from ..verdict import Judgement, Mismatch, Verdict
from .likeness import Likeness

_BLOCK = 1 << 12
_GAP = re.compile(rb"(\s*)\S*")  # The white space before a token, or before the end.


def anything_goes(case: Case, output: bytes) -> Judgement:
    """Where there is no answer to compare with."""
    return Judgement(Verdict.AC)


def by_bytes(case: Case, output: bytes) -> Judgement:
    answer = case.stored_answer
    if output == answer:
        return Judgement(Verdict.AC)
    at = _common_prefix(answer, output)
    return _wrong(output, Mismatch(answer, at, at), answer[at : at + 8], output[at : at + 8])


def by_tokens(case: Case, output: bytes, alike: Likeness | None = None) -> Judgement:
    mismatches = []
    for answer in case.spellings:
        mismatch = _first_mismatch(answer, output, alike)
        if not mismatch:
            return Judgement(Verdict.AC).noting(_spacing_note(case, answer, output, alike))
        mismatches.append(mismatch)
    furthest = max(mismatches, key=lambda mismatch: mismatch.in_output)
    expected = _token_at(furthest.answer, furthest.in_answer)
    judgement = _wrong(output, furthest, expected, _token_at(output, furthest.in_output))
    return judgement.noting(_missing_flag(furthest, output, alike))


def by_spacing(case: Case, output: bytes) -> Judgement:
    """For an output with the right tokens: the white space around them must be the answer's too."""
    if _spaces(output) in map(_spaces, case.spellings):
        return Judgement(Verdict.AC)
    for wanted, got in zip(_GAP.finditer(case.answer), _GAP.finditer(output)):
        if wanted[1] != got[1]:
            line = output.count(b"\n", 0, got.start()) + 1
            reason = f"line {line}: expected the spacing {quote(wanted[1])}, found {quote(got[1])}"
            return Judgement(Verdict.WA, reason, Mismatch(case.answer, wanted.start(), got.start()))
    return Judgement(Verdict.WA, "the spacing differs from the answer's")


def _spaces(data: bytes) -> bytes:
    return TOKEN.sub(b"x", data)


def respelled(case: Case, output: bytes) -> bytes:
    """What a checker is given as the output. It gets the answer normalised, so an output that
    copies the answer file's odd bytes, such as a no-break space, is replaced by that too."""
    answer, *others = case.spellings
    as_stored = any(not _first_mismatch(other, output) for other in others)
    return answer if as_stored and _first_mismatch(answer, output) else output


def _first_mismatch(answer: bytes, output: bytes, alike: Likeness | None = None) -> Mismatch | None:
    if answer == output:
        return None
    # Equal bytes are equal tokens, so start at the token in which the bytes first differ.
    common = _common_prefix(answer, output)
    start = max(answer.rfind(space, 0, common) for space in b" \t\n") + 1
    for left, right in zip_longest(TOKEN.finditer(answer, start), TOKEN.finditer(output, start)):
        if left and right and (left[0] == right[0] or (alike and alike(left[0], right[0]))):
            continue
        in_answer = left.start() if left else len(answer)
        return Mismatch(answer, in_answer, right.start() if right else len(output))
    return None


def _common_prefix(left: bytes, right: bytes) -> int:
    same, end = 0, min(len(left), len(right))
    for step in (_BLOCK, 1):
        while same + step <= end and left[same : same + step] == right[same : same + step]:
            same += step
    return same


def _token_at(data: bytes, offset: int) -> bytes:
    token = TOKEN.match(data, offset)
    return token[0] if token else b""


def _wrong(output: bytes, mismatch: Mismatch, expected: bytes, found: bytes) -> Judgement:
    answer, in_answer, in_output = mismatch
    line = output.count(b"\n", 0, in_output) + 1
    # Two long tokens may part beyond what is shown of them.
    skip = max(0, _common_prefix(expected, found) - LEAD_IN)
    dots = b"..." if skip else b""
    wanted, got = (
        quote(dots + token[skip:]) if token else "the end of the output"
        for token in (expected, found)
    )
    reason = f"line {line}: expected {wanted}, found {got}"
    return Judgement(Verdict.WA, reason, Mismatch(answer, in_answer + skip, in_output + skip))


def _missing_flag(mismatch: Mismatch, output: bytes, alike: Likeness | None) -> str:
    rest = mismatch.answer[mismatch.in_answer :], output[mismatch.in_output :]
    for flag, looser in (alike or Likeness()).looser().items():
        if not _first_mismatch(*rest, looser):
            return f"with {flag}, this would pass"
    return ""


def _spacing_note(case: Case, answer: bytes, output: bytes, alike: Likeness | None) -> str:
    # How an editor ended the answer file is not the program's business.
    if output in (answer, case.stored_answer) or output == answer.rstrip(b"\n") + b"\n":
        return ""
    if alike and _first_mismatch(answer, output):  # The tokens are alike, but not the same.
        return ""
    differing = "spacing differs" if _lines(output) == _lines(answer) else "line breaks differ"
    return f"same tokens, but {differing}"


def _lines(data: bytes) -> bytes:
    return data.translate(None, b" \t\r\v\f").rstrip()
