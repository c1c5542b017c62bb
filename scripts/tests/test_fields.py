"""Which fields and lines the report prints, given results that are made up here."""

import re
from unittest import mock

from judging.cases.case import Case
from judging.checkers.compare import compare
from judging.errors import CompileError
from judging.report import outputs
from judging.report.diff import diff
from judging.report.report import Report
from judging.rules import Comparison
from judging.running.limits import MB, Limits, RunResult, Usage
from judging.skipped import Skipped
from judging.verdicts.decide import Result, Verdict
from judging.verdicts.judge import CaseResult, FailingTest

from .support import InFolderTest, captured

LONG = b"".join(b"%d\n" % number for number in range(1, 100))
TRACEBACK = b'Traceback (most recent call last):\n  File "a.py", line 1, in f\nIndexError\n'
ABORT = b"""log
assertion x failed
AddressSanitizer:DEADLYSIGNAL
=================================================================
==1==ERROR: AddressSanitizer: ABRT on unknown address 0x1
    #0 0x1 in abort stdlib/abort.c:79
    #1 0x2 in f /a.c:3
    #2 0x3 in _start (/program+0x3)

AddressSanitizer can not provide additional info.
"""


def judged(verdict="WA", data=b"i", answer=b"a", output=b"o", errors=b"", by_tokens=False, **more):
    case = Case(data, answer)
    case.paths = more.pop("paths", ())
    mismatch = compare(case, output).mismatch if by_tokens else None
    run = RunResult(Limits(1, 1), 0, more.pop("usage", Usage()), output, errors)
    result = Result(Verdict[verdict], "why", mismatch, more.pop("notes", ()))
    return CaseResult(result, case, run, **{"is_explained": True, **more})


class ReportTest(InFolderTest):
    def setUp(self):
        super().setUp()
        self.patch(mock.patch.object(outputs, "cache_directory", self.folder.joinpath))

    def fields(self, printed):
        """From each label to its lines. A saved file stands as its suffix."""
        text = re.sub(r"failures/\S+\.", ".", printed.getvalue())
        text = text.replace("- answer  + output\n" + " " * 12, "")
        found = re.findall(r"(?m)^    (\w+) +(.*(?:\n {12}.*)*)", text)
        return [(label, "/".join(map(str.strip, lines.split("\n")))) for label, lines in found]

    def shown(self, result, verbose=False):
        with captured() as printed:
            Report(verbose).show("name", result, "command")
        return self.fields(printed)


class Fields(ReportTest):
    def test_which_are_shown(self):
        known, number = FailingTest(1, 2, b"i", b"o", b"a"), FailingTest(1, 2)
        by_tokens, wide = {"by_tokens": True}, known._replace(output=b"o" * 87)
        fitting = known._replace(output=b"o" * 86)
        for result, verbose, expected in [
            (judged("AC", notes=("n",)), True, "input output"),
            (judged("AC", is_explained=False), False, ""),
            (judged(is_explained=False), False, ""),
            (judged("RTE", errors=b"e", notes=("n",)), False, "reason note input output stderr"),
            (judged(), False, "reason input output answer"),
            (judged(answer=b""), False, "reason input output"),
            (judged(exchange=b"x"), False, "reason input talk answer"),
            (judged(**by_tokens), False, "reason input diff"),
            (judged(**by_tokens), True, "reason input output diff"),
            (judged(**by_tokens, test=number, data=LONG), False, "reason input diff whole"),
            (judged(**by_tokens, test=known), False, "reason input answer output"),
            (judged(**by_tokens, test=known, data=LONG), False, "reason input answer output"),
            (
                judged(**by_tokens, test=known._replace(input=LONG)),
                False,
                "reason input answer output whole",
            ),
            (judged(**by_tokens, test=wide), False, "reason input diff"),
            (judged(**by_tokens, test=fitting), False, "reason input answer output"),
            (judged(**by_tokens, answer=LONG, paths="xy"), False, "reason input diff whole"),
            (
                judged(**by_tokens, test=known, data=LONG),
                True,
                "reason input output diff whole",
            ),
            (judged("OLE", output=LONG), False, "reason input output more"),
            (CaseResult(Result(Verdict.JE, "why"), is_explained=True), False, "reason"),
        ]:
            with self.subTest(expected, verbose=verbose):
                labels = [label for label, _ in self.shown(result, verbose) if label != "again"]
                self.assertEqual(labels, expected.split())

    def test_what_they_hold(self):
        wrong_at_50, last = LONG.replace(b"50", b"x"), "/".join(map(str, range(88, 100)))
        for facts, label, expected in [
            ({"test": FailingTest(1, 2)}, "reason", "test 1 of 2, why"),
            ({"data": b""}, "input", "(empty)"),
            ({"data": LONG[:10]}, "input", "1/2/3/4/5"),
            ({"data": LONG}, "input", "1/2/3/4/..."),
            ({"data": LONG, "answer": LONG, "output": LONG}, "whole", ".in/.stdout/.ans"),
            ({"data": LONG, "answer": LONG, "paths": ["./x", "y"]}, "whole", "x/y"),
            ({"errors": b"a\tb\n\n \n"}, "stderr", "a       b"),
            ({"verdict": "RTE", "errors": b"log\n" + TRACEBACK}, "stderr", "log"),
            (
                {"errors": TRACEBACK},
                "stderr",
                TRACEBACK.decode().strip().replace("\n  ", "/").replace("\n", "/"),
            ),
            ({"errors": LONG}, "stderr", "1/.../97/98/99"),
            (
                {"verdict": "RTE", "errors": ABORT},
                "stderr",
                "log/assertion x failed/#1 0x2 in f /a.c:3",
            ),
            ({"exchange": b""}, "talk", "(neither said anything)"),
            ({"exchange": b"a\nb\n"}, "talk", "a/b"),
            ({"exchange": LONG}, "talk", f".../{last}"),
            ({"answer": LONG, "output": wrong_at_50}, "diff", "49/- 50/+ x/51/52"),
            ({"answer": LONG, "output": b"x"}, "diff", "- 1/- 2/- 3/+ x"),
            ({"answer": b"1", "output": LONG}, "diff", "1/+ 2/+ 3/+ 4"),
            ({"answer": b"1\n2\n3\n4\n5", "output": b"x"}, "diff", "- 1/- 2/- 3/- 4/- 5/+ x"),
        ]:
            with self.subTest(label, expected=expected):
                result = judged(**facts, by_tokens=label == "diff")
                self.assertEqual(dict(self.shown(result))[label], expected)

    def test_verbose_keeps_the_frames_of_libraries(self):
        shown = dict(self.shown(judged("RTE", errors=ABORT), verbose=True))
        self.assertIn("in abort", shown["stderr"])

    def test_the_diff_marks_only_the_lines_that_the_comparison_rejects(self):
        close, spacing = Comparison(absolute="0.1"), Comparison(is_kattis=True, same_spacing=True)
        for options, answer, output, expected in [
            (close, "1.0/2.0/3", "1.05/2.5/3.0", "1.0/- 2.0/+ 2.5/3"),
            (close, "1.0/1/5", "1/1.0/6", "1.0/1/- 5/+ 6"),
            (close, "1/2/3", "1.01/3.01", "1/- 2/3"),
            (close, "1/" * 50 + "2/3", "1.0/" * 50 + "9/3.0", "1/- 2/+ 9/3"),
            (Comparison(ignore_case=True), "YES/NO", "yes/x/no", "YES/+ x/NO"),
            (Comparison(), "a b/c/d", "a  b/C/D", "a b/- c/- d/+ C/+ D"),
            (Comparison(), "a", "x/y/a", "+ x/+ y/a"),
            (Comparison(), "a/b", "b/a", "- a/- b/+ b/+ a"),
            (Comparison(exact=True), "a b/c", "a  b/c", "- a b/+ a  b/c"),
            (Comparison(same_lines=True, ignore_case=True), "a/b c", "A/b/c", "a/- b c/+ b/+ c"),
            (spacing, "a/b c", "A/b  c", "a/- b c/+ b  c"),
        ]:
            answer, output = (text.replace("/", "\n").encode() for text in (answer, output))
            result = judged(answer=answer, output=output)
            mismatch = compare(result.case, output, options).mismatch
            result = result._replace(result=result.result._replace(mismatch=mismatch))
            with self.subTest(expected):
                self.assertEqual(dict(self.shown(result))["diff"], expected)

    def test_a_line_that_would_wrap_is_shown_around_its_wrong_token(self):
        ones, twos = "1 " * 12, " 2" * 23
        for answer, output, expected in [
            (
                "1 " * 42 + "77",
                "1 " * 42 + "88",
                ["- " + "1 " * 42 + "77", "+ " + "1 " * 42 + "88"],
            ),
            (
                "1 " * 42 + "77",
                "1 " * 42 + "888",
                [f"- ...{ones}77", f"+ ...{ones}888", " " * 29 + "^^^"],
            ),
            ("1 " * 50 + "7", "1 " * 50, [f"- ...{ones}7", f"+ ...{ones}", " " * 29 + "^"]),
            (
                "0\n77" + " 2" * 50,
                "0\n88" + " 2" * 50,
                [f"- 77{twos}...", f"+ 88{twos}...", "  ^^"],
            ),
        ]:
            mismatch = compare(Case(b"", answer.encode()), output.encode()).mismatch
            with self.subTest(expected), captured():
                self.assertEqual(diff(mismatch, output.encode()), ["- answer  + output", *expected])

    def test_the_answer_is_green_and_the_output_red(self):
        self.patch(mock.patch("judging.report.diff.paint", lambda colour, text: f"{colour}{text}"))
        for start, expected in [(b"", ["32- a", "31+ o"]), (b"1 " * 50, ["32a", "31o"])]:
            legend, *rows = diff(
                compare(Case(b"", start + b"a"), start + b"o").mismatch, start + b"o"
            )
            with self.subTest(start):
                self.assertEqual(legend, "32- answer  31+ output")
                self.assertTrue(all(map(str.endswith, rows, expected)), rows)

    def test_a_compilers_lines_are_cut_only_in_a_message_that_is_saved_whole(self):
        line = "a.c:1: error: " + "x" * 400
        for message, expected in [
            (f"hm\n{line}", [("reason", f"hm/{line}")]),
            ("hm\n" * 40 + line, [("reason", f"{line[:341]}..."), ("whole", ".log")]),
        ]:
            with self.subTest(len(message)), captured() as printed:
                Report().compile_error(CompileError(message))
                self.assertEqual(self.fields(printed), expected)

    def test_only_what_is_too_long_to_show_is_saved_and_only_once(self):
        self.shown(judged(output=LONG, errors=b"e", by_tokens=True), verbose=True)
        self.assertEqual([path.name for path in self.folder.glob("failures/*/*")], ["name.stdout"])


class Summary(ReportTest):
    def ending(self, *results, skipped=()):
        report = Report(command="judge")
        report.skip(skipped)
        with captured():
            for number, result in enumerate(results):
                report.show(f"case {number}", result, "")
        with captured() as printed:
            report.finish()
        return printed.getvalue()

    def test_the_totals(self):
        slow, large = judged("AC", usage=Usage(2)), judged("RAN", usage=Usage(1, memory=MB))
        never_started = CaseResult(Result(Verdict.JE, "why"))
        for results, expected in [
            ([never_started], "0 passed, 1 failed"),
            ([judged(), judged()], "0 passed, 2 failed"),
            ([judged(is_explained=False)], "0 passed, 1 failed"),
            (
                [slow, large, large],
                r"slowest .* \(case 0\), peak memory 1.0 MB\n1 .* 0 failed, 2 not compared",
            ),
        ]:
            with self.subTest(expected):
                self.assertRegex(self.ending(*results), f"^{expected}\n$")

    def test_what_was_skipped(self):
        many = [Skipped(f"{n}", "x") for n in range(21)]
        odd = [Skipped(name, "y", is_runnable=True) for name in ("-a", "castle", "./b c")]
        for skipped, expected in [
            ([many[0], many[0], Skipped("b c", "y")], "skipped: 0 (x); b c (y)\n"),
            (many[:20], ", 19 (x)\n"),
            (many, ", 19 and 1 more (x)\n"),
            ([many[0], *odd], "./-a, ./castle, 'b c' (y); to run one: judge ./-a\n"),
        ]:
            with self.subTest(expected):
                self.assertIn(expected, self.ending(skipped=skipped))

    def test_warnings_follow_a_failure_or_are_asked_for(self):
        for warnings, verdict, verbose, is_shown in [
            ("hm", "AC", False, False),
            ("hm", "AC", True, True),
            ("hm", "WA", False, True),
            ("", "WA", True, False),
        ]:
            report = Report(verbose)
            with self.subTest(warnings, verdict=verdict, verbose=verbose), captured() as printed:
                report.show("name", judged(verdict), "")
                report.compiler_warnings(warnings)
                self.assertEqual("warned" in printed.getvalue(), is_shown)

    def test_a_heading_has_a_time_only_if_the_program_ran(self):
        for result, expected in [
            (judged("AC", usage=Usage(1), notes=("a", "b")), "AC  1000.0 ms  name  (a; b)"),
            (judged("TLE", usage=Usage(2)), "TLE 2000.0 ms  name"),
            (CaseResult(Result(Verdict.JE, "why")), "JE             name  (why)"),
        ]:
            with self.subTest(expected), captured() as printed:
                Report().show("name", result, "")
                self.assertEqual(printed.getvalue().splitlines()[0], expected)
