"""An input that starts with a count of tests."""

import unittest

from judging.cases.case import Case
from judging.checkers.compare import compare
from judging.verdicts.multitest import failing_test

from .support import ScriptTest, shell


def guess(*texts):
    """A | stands for a line end."""
    data, answer, output = (text.replace("|", "\n").encode() for text in texts)
    return failing_test(data, output, compare(Case(data, answer), output).mismatch)


class Shapes(unittest.TestCase):
    def test_which_test_fails_and_its_texts(self):
        for data, answer, output, expected in [
            ("3|a|b|c|", "1|2|3|", "1|9|3|", "2 3 b| 2| 9|"),
            ("3|a|b|c", "1|2|3|||", "1|2|9", "3 3 c| 3| 9|"),
            ("2 |a|A|b|B||", "1|2|3|4|", "1|2|3|9|", "2 2 b|B| 3|4| 3|9|"),
            ("2|a|A|b|B|", "1|2|3|4|", "1|9|3|4|", "1 2 a|A| 1|2| 1|9|"),
            ("2|a|b|", "1|2|", "1|", "2 2 b| 2| "),
            ("2|a|b|B|", "1|2|", "1|9|", "2 2  2| 9|"),
        ]:
            number, total, *texts = guess(data, answer, output)
            shown = " ".join([str(number), str(total), *map(bytes.decode, texts)])
            self.assertEqual(shown.replace("\n", "|"), expected)

    def test_nothing_is_said_where_the_shape_does_not_fit(self):
        for data, answer, output in [
            ("3|5 6 7|", "18|", "0|"),
            ("3|5|6|7|", "18|", "0|"),
            ("3|5 6 7|", "5|11|18|", "5|0|18|"),
            ("1|a|", "1|", "0|"),
            ("0|", "1|", "0|"),
            ("2 2|a|b|", "1|2|", "1|0|"),
            ("x|a|b|", "1|2|", "1|0|"),
            ("2|a|b|", "1|2|3|", "1|0|3|"),
            ("2|a|b|", "1|2|", "1|2|3|"),
            ("2|a|b|", "1|2", "1|2|3|"),
            ("2|a|b|", "", "1|"),
        ]:
            self.assertIsNone(guess(data, answer, output), (data, answer, output))

    def test_alone_it_is_the_first_test(self):
        test = guess("2|a|b|", "Case #1: 2|Case #2: 2|", "Case #1: 2|Case #2: 0|")
        case = test.alone(Case(b"", b""))
        self.assertEqual((case.input, case.answer), (b"1\nb\n", b"Case #1: 2\n"))


class Report(ScriptTest):
    def setUp(self):
        super().setUp()
        lines = "".join(f"{n}\n" for n in range(1, 101))
        self.write({"cases/1.in": f"100\n{lines}", "cases/1.ans": lines})

    def test_a_short_input_is_shown_whole_too(self):
        self.write({"cases/1.in": "2\na\nb\n", "cases/1.ans": "a\nc\n"})
        whole, test = (
            "input   2\n            a\n            b\n",
            "    test    2 of 2:\n    input   b\n",
        )
        self.expect(self.judge_cases("tail -n +2"), 1, whole + test)

    def test_state_is_blamed_only_if_the_test_passes_alone(self):
        keeps_state = shell("read t; while read n; do echo $((n + (last == 62))); last=$n; done")
        done = self.judge_cases(keeps_state)
        texts = "input   63\n    answer  63\n    output  64\n"
        self.expect(done, 1, "test 63 of 100", texts, "only after an earlier test", "not reset")
        done = self.judge_cases(shell("read t; sed s/63/64/"))
        self.expect(done, 1, "test 63 of 100", texts, "0 passed, 1 failed")
        self.assertNotRegex(done.stdout, "earlier test|reset")
