"""Check an output without another program: by a problem's hook, or against the answer."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import zip_longest

from ..cases.case import Case
from ..errors import JudgeError, WrongAnswer, explain
from ..rules import Check, Comparison
from ..text import LEAD_IN, decode, quote, start_of_line
from ..tokens import REAL, TOKEN, Tokens
from . import Feedback, Mismatch, Outcome

_RIGHT = Feedback(Outcome.RIGHT)
_EQUAL_TOKENS = Comparison()
_FEW_TOKENS = 5
_SPACE_OR_X = b"".join(b" " if bytes([byte]).isspace() else b"x" for byte in range(256))
_NEAR = 0.01  # A greater error than this is not one of rounding.
_KATTIS_TOLERANCES = ("float_tolerance", "float_absolute_tolerance", "float_relative_tolerance")


def by_hook(check: Check, case: Case, output: bytes) -> Feedback:
    tokens = Tokens(output_for_a_checker(case, output), "output")
    try:
        returned = check(Tokens(case.input, "input"), tokens, Tokens(case.answer, "answer"))
        if returned is not None:
            raise JudgeError(f"the checker returned {returned!r}: it must reject or return None")
        tokens.end()
    except WrongAnswer as error:
        return Feedback(Outcome.WRONG, str(error))
    except JudgeError as error:
        return Feedback(Outcome.ERROR, str(error))
    except (Exception, SystemExit) as error:
        return Feedback(Outcome.ERROR, f"the checker crashed: {explain(error)}")
    return _RIGHT


def compare(case: Case, output: bytes, options: Comparison = _EQUAL_TOKENS) -> Feedback:
    if output == case.stored_answer:
        return _RIGHT
    if options.exact:
        return _by_bytes(case, output)
    if options.is_kattis:
        options = with_kattis_arguments(options, case.validator_arguments)
    mismatches = []
    for answer in case.answer_forms:
        mismatch = _first_mismatch(answer, output, options)
        if not mismatch and options.same_spacing:
            return _by_spacing(case, output, options)
        if not mismatch and options.same_lines and _line_breaks(answer) != _line_breaks(output):
            return _on_another_line(answer, output, options)
        if not mismatch:
            return _RIGHT._replace(notes=(_spacing_note(answer, output),))
        mismatches.append(mismatch)
    furthest = max(mismatches, key=lambda mismatch: mismatch.in_output)
    expected = _token_at(furthest.answer, furthest.in_answer)
    found = _token_at(output, furthest.in_output)
    feedback = _wrong(output, furthest, expected, found)
    if options.is_kattis:  # The package states its rules, so no flag was forgotten.
        return feedback
    return feedback._replace(notes=(_near_miss(expected, found, options),))


def accepts_line(mismatch: Mismatch, expected: bytes, found: bytes) -> bool:
    """Whether the comparison that gave this mismatch would pass one line for another."""
    options = mismatch.comparison
    if options.exact:
        return expected == found
    if options.same_spacing and TOKEN.sub(b"x", expected) != TOKEN.sub(b"x", found):
        return False
    return not _first_mismatch(expected, found, options)


def with_kattis_arguments(flags: Comparison, arguments: Sequence[str]) -> Comparison:
    """Add the arguments of Kattis's default validator. Raises ValueError for a bad one."""
    options = flags._replace(ignore_ascii_case=True)
    words = iter(arguments)
    for word in words:
        if word == "case_sensitive":
            options = options._replace(ignore_ascii_case=False)
        elif word == "space_change_sensitive":
            options = options._replace(same_spacing=True)
        elif word in _KATTIS_TOLERANCES:
            value = next(words, "")
            if not REAL.fullmatch(value.encode()) or float(value) < 0:
                raise ValueError(f"expected a number of 0 or more after {word}")
            if word != "float_relative_tolerance":
                options = options._replace(absolute=flags.absolute or value)
            if word != "float_absolute_tolerance":
                options = options._replace(relative=flags.relative or value)
        else:
            raise ValueError(f"the default validator takes no '{word}'")
    return options


def output_for_a_checker(case: Case, output: bytes) -> bytes:
    """A checker gets the answer with spaces for its no-break spaces. So an output that matches it
    only with those is replaced by the converted answer."""
    answer, *other_forms = case.answer_forms
    return answer if any(not _first_mismatch(form, output) for form in other_forms) else output


def _by_bytes(case: Case, output: bytes) -> Feedback:
    if output in case.answer_forms:
        return _RIGHT
    answer = case.answer
    at = _common_prefix(answer, output)
    mismatch = Mismatch(answer, at, at, Comparison(exact=True))
    return _wrong(output, mismatch, answer[at : at + 8], output[at : at + 8])


def _by_spacing(case: Case, output: bytes, options: Comparison) -> Feedback:
    """The tokens are right. The white space around them must be the answer's too."""
    if TOKEN.sub(b"x", output) in (TOKEN.sub(b"x", answer) for answer in case.answer_forms):
        return _RIGHT
    gap = re.compile(rb"(\s*)\S*")
    for wanted, got in zip(gap.finditer(case.answer), gap.finditer(output)):
        if wanted[1] != got[1]:
            line = output.count(b"\n", 0, got.start()) + 1
            reason = f"line {line}: expected the spacing {quote(wanted[1])}, found {quote(got[1])}"
            mismatch = Mismatch(case.answer, wanted.start(), got.start(), options)
            return Feedback(Outcome.WRONG, reason, mismatch=mismatch)
    return Feedback(Outcome.WRONG, "the spacing differs from the answer's")


def _line_breaks(data: bytes) -> bytes:
    """An x for each token, and the line ends but those after the last token."""
    return TOKEN.sub(b"x", data).translate(None, b" \t\r\v\f").rstrip()


def _on_another_line(answer: bytes, output: bytes, options: Comparison) -> Feedback:
    """The tokens are right, but one is not on the same line as in the answer."""
    shapes = _line_breaks(answer), _line_breaks(output)
    common = _common_prefix(*shapes)
    start = shapes[0].rfind(b"\n", 0, common) + 1
    wanted, got = (shape[start:].partition(b"\n")[0].count(b"x") for shape in shapes)
    line = shapes[0].count(b"\n", 0, start)
    reason = f"line {line + 1}: its number of tokens is {got}, not {wanted}; CMS compares by line"
    mismatch = Mismatch(answer, start_of_line(answer, line), start_of_line(output, line), options)
    return Feedback(Outcome.WRONG, reason, mismatch=mismatch)


def _first_mismatch(
    answer: bytes, output: bytes, options: Comparison = _EQUAL_TOKENS
) -> Mismatch | None:
    if answer == output:
        return None
    # Equal bytes are equal tokens, so start at the token in which the bytes first differ.
    common = _common_prefix(answer, output)
    start = max(answer.rfind(space, 0, common) for space in b" \t\n") + 1
    is_close = None
    if options.absolute or options.relative:
        from .tolerance import Tolerance  # It loads `decimal`, which is slow.

        is_close = Tolerance(options.absolute, options.relative).allows
    for left, right in zip_longest(TOKEN.finditer(answer, start), TOKEN.finditer(output, start)):
        if left and right and _same_word(left[0], right[0], options):
            continue
        if left and right and is_close and is_close(left[0], right[0]):
            continue
        in_answer = left.start() if left else len(answer)
        return Mismatch(answer, in_answer, right.start() if right else len(output), options)
    return None


def _same_word(expected: bytes, found: bytes, options: Comparison) -> bool:
    if expected == found or (options.ignore_ascii_case and expected.lower() == found.lower()):
        return True
    return options.ignore_case and decode(expected).lower() == decode(found).lower()


def _common_prefix(left: bytes, right: bytes) -> int:
    same, end = 0, min(len(left), len(right))
    for step in (4096, 1):
        while same + step <= end and left[same : same + step] == right[same : same + step]:
            same += step
    return same


def _token_at(data: bytes, offset: int) -> bytes:
    token = TOKEN.match(data, offset)
    return token[0] if token else b""


def _wrong(output: bytes, mismatch: Mismatch, expected: bytes, found: bytes) -> Feedback:
    answer, in_answer, in_output, _ = mismatch
    # If the output has ended, the line is that of the answer's next token.
    line = 1 + (output.count(b"\n", 0, in_output) if found else answer.count(b"\n", 0, in_answer))
    place = _place_in_the_line(output, in_output) if found else ""
    # Two long tokens are shown from just before their first difference.
    skip = max(0, _common_prefix(expected, found) - LEAD_IN)
    dots = b"..." if skip else b""
    wanted, got = (
        quote(dots + token[skip:]) if token else "the end of the output"
        for token in (expected, found)
    )
    mismatch = mismatch._replace(in_answer=in_answer + skip, in_output=in_output + skip)
    reason = f"line {line}{place}: expected {wanted}, found {got}"
    return Feedback(Outcome.WRONG, reason, mismatch=mismatch)


def _place_in_the_line(data: bytes, offset: int) -> str:
    """Which token is at the offset, if its line has many. A line may be too long to split."""
    start = data.rfind(b"\n", 0, offset) + 1
    number = (b" " + data[start : offset + 1]).translate(_SPACE_OR_X).count(b" x")
    total = len(data[start : start + 1000].partition(b"\n")[0].split())
    return f", token {number}" if max(number, total) > _FEW_TOKENS else ""


def _near_miss(expected: bytes, found: bytes, options: Comparison) -> str:
    """A note on the first wrong token alone, so it takes no time. Only the statement can say
    whether such a difference is allowed."""
    if _same_word(expected, found, Comparison(ignore_case=True)):
        # Name both flags, since a typed one replaces both of those in a problem file.
        flags = "--ignore-case" + (f" --tolerance {options.absolute}" if options.absolute else "")
        return f"this token differs only in letter case: if the statement allows that, give {flags}"
    if not (REAL.fullmatch(expected) and REAL.fullmatch(found)):
        return ""
    from .tolerance import distance  # It loads `decimal`, which is slow.

    error = distance(expected, found)
    relative = float(error) / max(abs(float(expected)), 1)
    is_whole = not expected.strip(b"+-0123456789")  # Then it is no sign of a forgotten tolerance.
    if error and (is_whole or not relative <= _NEAR):  # It may be a NaN.
        return ""
    note = "the numbers are equal, but spelled differently"
    if error:
        note = f"this number is off by {float(error) or error:.2g}"
    if relative != float(error):
        note += f", or {relative:.2g} of the answer"
    if options.absolute:
        return f"{note}, and the tolerance is {options.absolute}"
    advice = ": if the statement allows an error, give the one that it states as --tolerance"
    return note if is_whole else note + advice


def _spacing_note(answer: bytes, output: bytes) -> str:
    # How an editor ended the answer file says nothing about the program.
    if output in (answer, answer.rstrip(b"\n") + b"\n"):
        return ""
    squeezed = [data.translate(None, b" \t\r\v\f").rstrip() for data in (answer, output)]
    if squeezed[0] == squeezed[1]:
        return "same tokens, but spacing differs"
    if squeezed[0].replace(b"\n", b"") == squeezed[1].replace(b"\n", b""):
        return "same tokens, but line breaks differ"
    return ""  # The tokens themselves differ, within what the options allow.
