"""An input that starts with a count of tests. A / stands for a line end."""

import tracemalloc
import unittest
from random import Random
from unittest import mock

from judging.cases.case import Case
from judging.checkers import Outcome
from judging.checkers.compare import compare
from judging.verdicts.multitest import failing_test

from .support import ScriptTest, shell


def matches(answer, output):
    return compare(Case(b"", answer), output).outcome is Outcome.RIGHT


def search(data, answer, program):
    """`program` takes the count and an iterator of the other lines, and returns its output."""

    def run(count, tests):
        try:
            return (
                program(count, iter(bytes(tests).decode().split("\n"))).replace("/", "\n").encode()
            )
        except (ValueError, StopIteration):
            return None

    data, answer = (text.replace("/", "\n").encode() for text in (data, answer))
    first, _, rest = data.partition(b"\n")
    output = run(int(first.split()[0]), rest)
    return failing_test(data, output, compare(Case(data, answer), output).mismatch, run, matches)


def each(solve):
    """A program that calls `solve(lines, number)` for each test."""
    return lambda count, lines: "".join([solve(lines, number + 1) for number in range(count)])


def printing(**outputs):
    """Each test is one line, for which it prints the text of that name."""
    return each(lambda lines, _: outputs[next(lines)])


def leaves(lines, _):
    """It should count the edges of a tree, and is wrong on one of three nodes."""
    edges = [next(lines) for _ in range(int(next(lines).split()[0]) - 1)]
    return f"{len(edges) + (len(edges) == 2)}/"


def keeps_state(count, lines):
    seen = []
    for number in range(count):
        seen.append(next(lines))
        yield f"Case #{number + 1}: {'YES/1' if seen.count(seen[-1]) == 1 else 'NO/0'}/"


class Search(unittest.TestCase):
    def test_what_is_said(self):
        def sorts_as_text(count, lines):
            return "/".join(sorted([next(lines) for _ in range(count)])) + "/"

        def counts_up(lines, _):
            return "".join(f"{n % 3}/" for n in range(1, int(next(lines)) + 1))

        def two_lines(lines, _):
            return f"{next(lines)}/{next(lines)}/"

        def joins(count, lines):
            return "\n".join([next(lines) for _ in range(count)])

        def not_reset(count, lines):
            return "".join(keeps_state(count, lines))

        yes = "Case #{}: YES/1/"
        for data, answer, program, expected in [
            ("3/1/9/10", "1/9/10", sorts_as_text, None),
            ("3/1/2/3", "1/2/3", lambda _, lines: next(lines) + "/", None),
            ("3/1/2/3", "7/2/3", lambda _, lines: next(lines) + "/", None),
            ("2/3/1", "1/2/3/1", each(counts_up), "1 3/ 1/2/0/ 1/2/3/"),
            ("3/2/1 2/3/1 2/2 3/4/1 2/1 3/1 4", "1/2/3", each(leaves), "2"),
            ("3/a/b/c///", "1/2/3", printing(a="1/", b="9/", c="3/"), "2 b/ 9/ 2/"),
            ("2/a/b", "1/2", printing(a="1/", b="/"), None),
            ("2 /a/A/b/B", "a/A/b/x", each(two_lines), "2 b/B b/B/ b/x"),
            ("3/a/b/c", "a/x/c", joins, "2 b/ b x/"),
            ("3/a/b/a", "NO/YES/1 2/NO", printing(a="NO/", b="NO/"), None),
            ("2/a/b", "YES/2 2 2/NO", printing(a="YES/2 2/", b="NO/"), "1 a/ YES/2 2/ YES/2 2 2/"),
            (
                "3/a/a/b",
                "".join(map(yes.format, "123")),
                not_reset,
                "2 a/ Case #2: NO/0/ Case #2: YES/1/ reset",
            ),
            ("2/a/b", "1/2", printing(a="1/", b="9/"), "2 b 9/ 2"),
            ("2/a/b", "1/2", printing(a="9/", b="2/"), "1 a/ 9/ 1/"),
            ("3/a/b/c c", "1/2/3", printing(a="1/", b="9/", **{"c c": "3/"}), "2 b/ 9/ 2/"),
            ("2/a/A/b b/B", "a/A/b b/x", each(two_lines), "2"),
            ("2/a/b/c", "1/2", printing(a="1/", b="9/"), "2"),
            ("2/a/b", "1/2/3", printing(a="9/", b="2/"), None),
            # The first difference is in a test that is right.
            ("3/b/a/b", "NO/YES/1 2/NO", printing(a="YES/", b="NO/"), None),
            ("3/a/b/c", "1/2/3", printing(a="", b="2/", c="9/"), None),
            ("2/a/b", "1 1/1 1/2", printing(a="1/", b="1 1/2/"), None),
            ("2/a/b", "1 2/3 4", printing(a="1/2/", b="3/9/"), None),
            # The first line counts no tests.
            ("1/a", "1", printing(a="9/"), None),
            ("2/a/b", "x/b", lambda *_: "a/b/", None),
            ("2 2/a/b", "1/2", printing(a="1/", b="9/"), None),
            ("3/5 6 7", "1/2/7", lambda count, _: "".join(f"{n + 1}/" for n in range(count)), None),
            ("2/a/b", "a x", lambda count, _: "a b"[: 2 * count - 1], None),
        ]:
            with self.subTest(data=data, answer=answer):
                test = search(data, answer, program)
                if test:
                    texts = [text.decode() for text in test[2:5] if text]
                    said = [str(test.number), *texts, *["reset"] * test.is_right_alone]
                    test = " ".join(said).replace("\n", "/")
                self.assertEqual(test, expected)

    def test_a_split_that_a_run_does_not_confirm_is_not_shown(self):
        for alone in ("a", "b", "c"):
            for printed in ("7/", "", None):

                def program(count, lines, alone=alone, printed=printed):
                    tests = [next(lines) for _ in range(count)]
                    if tests == [alone] and not next(lines):
                        return str(int(printed or "x")) if printed is None else printed
                    return "".join(f"{test}/" for test in tests)

                with self.subTest(alone=alone, printed=printed):
                    self.assertEqual(
                        search("4/a/b/c/d", "a/x/c/d", program), (2, 4, b"", b"", b"", False)
                    )

    def test_the_number_is_right_or_absent_and_so_is_the_input(self):
        random, numbered = Random(1), 0

        def text(least):
            lines = range(random.randint(least, 3))
            return "".join(
                " ".join(random.choices("12", k=random.randint(1, 2))) + "/" for _ in lines
            )

        for _ in range(1500):
            total, sizes = random.randint(2, 9), random.choice([[0], [1], [0, 1, 2]])
            wrong = random.randrange(total)
            tests = [f"{n} {(size := random.choice(sizes))}/" + "x y/" * size for n in range(total)]
            answers = [text(1) for _ in tests]
            outputs = [text(0) if n == wrong else answers[n] for n in range(total)]
            if "".join(outputs).replace("/", " ") == "".join(answers).replace("/", " "):
                continue

            def solve(lines, _, outputs=outputs):
                name, size = map(int, next(lines).split())
                return [outputs[name], *[next(lines) for _ in range(size)]][0]

            data = f"{total}/{''.join(tests)}"
            test = search(data, "".join(answers), each(solve))
            if test:
                numbered += 1
                with self.subTest(data=data, answers=answers, outputs=outputs):
                    self.assertEqual(test.number, wrong + 1)
                    self.assertIn(test.input.decode().replace("\n", "/"), ("", tests[wrong]))
                    self.assertFalse(test.is_right_alone)
        self.assertGreater(numbered, 200)

    def test_an_even_split_is_found_in_a_few_runs_and_any_other_by_halving(self):
        def program(count, lines):
            counts.append(count)
            return "".join([next(lines).replace(" ", "/") + "/" for _ in range(count)])

        for first, wrong, most_runs in [("1", 2, 3), ("1", 700, 3), ("1" + " 1" * 900, 700, 13)]:
            tests, counts = [first, *["1"] * 999], []
            answer = "/".join(tests).replace(" ", "/")
            tests[wrong - 1] = "2"
            with self.subTest(first[:9], wrong=wrong):
                self.assertEqual(search("/".join(["1000", *tests]), answer, program).number, wrong)
                self.assertLessEqual(len(set(counts) - {1, 1000}), most_runs)

    def test_with_state_carried_over_the_texts_are_shown_only_if_the_answer_confirms_them(self):
        def carrying(count, lines):
            tests = [next(lines) for _ in range(count)]
            return "".join(f"{test}{'!' * (n > 0)}/" for n, test in enumerate(tests))

        for answer, expected in [
            ("a/b/c/", (b"b\n", b"b!\n", b"b\n", True)),
            ("a/x/c/", (b"", b"", b"", False)),
            ("a/b/x/", (b"", b"", b"", False)),
        ]:
            with self.subTest(answer):
                self.assertEqual(search("3/a/b/c/", answer, carrying), (2, 3, *expected))

    def test_a_large_input_is_not_split_into_lines(self):
        total = 1_500_000
        data, answer = b"%d\n" % total + b"12\n" * total, b"12\n" * total
        output = answer[:-6] + b"13\n12\n"
        mismatch = compare(Case(b"", answer), output).mismatch
        tracemalloc.start()
        self.addCleanup(tracemalloc.stop)
        test = failing_test(data, output, mismatch, lambda k, _: output[: 3 * k], matches)
        self.assertEqual((test.number, test.answer), (total - 1, b"12\n"))
        self.assertLess(tracemalloc.get_traced_memory()[1], 3 * len(data))


@mock.patch("judging.verdicts.explain.SEARCH_SECONDS", 100)
class Report(ScriptTest):
    EACH = "read t; for _ in $(seq $t); do read n; %s; last=$n; done; echo >> log"

    def setUp(self):
        super().setUp()
        lines = "".join(f"{n}\n" for n in range(1, 101))
        self.write({"cases/1.in": f"100\n{lines}", "cases/1.ans": lines})

    def test_only_the_failing_test_is_shown_unless_all_is_asked_for(self):
        self.write({"cases/1.in": "5\na\nb\nc\nd\ne\n", "cases/1.ans": "a\nx\nc\nd\ne\n"})
        program = shell(self.EACH % "echo $n")
        done = self.judge_cases(program)
        self.expect(done, 1, "test 2 of 5", "input   b\n    answer  x\n    output  b\n    again")
        self.assertEqual(len(done.stdout.splitlines()), 8)
        self.expect(self.judge_cases(program, "-v"), 1, "test 2 of 5", "input   5\n", "+ b")

    def test_state_is_suspected_if_the_test_passes_alone(self):
        done = self.judge_cases(shell(self.EACH % "echo $((n + (last == 62)))"))
        texts = "input   63\n    answer  63\n    output  64\n"
        self.expect(done, 1, "test 63 of 100", texts, "alone, this test passes")

    def test_only_the_first_wa_is_searched(self):
        self.write({"cases/0.in": "", "cases/0.ans": "x"})
        self.expect(self.judge_cases(shell(self.EACH % "echo 1"), "-v"), 1, "0 passed, 2 failed")
        self.assertEqual((self.folder / "log").read_text(), "\n" * 2)

    def test_a_run_that_hangs_or_crashes_changes_no_verdict(self):
        for ending in ("sleep 600", "exit 1"):
            program = shell(self.EACH % "echo 1" + f"; [ $t = 100 ] || {ending}")
            with self.subTest(ending), mock.patch("judging.verdicts.explain.SEARCH_SECONDS", 0.1):
                self.expect(self.judge_cases(program), 1, "WA ", "reason  line 2")
