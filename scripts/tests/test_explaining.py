"""Which results are explained in full, and what further runs that takes."""

import unittest
from unittest import mock

from judging.cases.case import Case
from judging.checkers import Mismatch
from judging.errors import JudgeError
from judging.rules import Rules
from judging.running.limits import Limits, RunResult
from judging.verdicts.decide import DEADLOCK, FLOOD, Result, Verdict
from judging.verdicts.explain import Explainer
from judging.verdicts.judge import CaseResult
from judging.verdicts.multitest import FailingTest

MISMATCH = Mismatch(b"", 0, 0)


def judged(verdict, reason="", errors="", notes=(), mismatch=None, has_answer=True):
    case, run = Case(b""), RunResult(Limits(1, 1), errors=errors.encode())
    case.missing_answer = "" if has_answer else "none"
    return CaseResult(Result(Verdict[verdict], reason, mismatch, notes), case, run)


def crash(line, error="Error"):
    return f'  File "a.py", line {line}, in f\n{error}: no\n'


class Explaining(unittest.TestCase):
    def setUp(self):
        self.judge, self.pool = mock.Mock(interactor=None), mock.Mock()

    def explained(self, *results, verbose=False):
        explainer = Explainer(verbose)
        return [explainer.examine(self.judge, self.pool, r).is_explained for r in results]

    def test_a_second_failure_is_explained_only_if_its_cause_seems_another(self):
        never_started = CaseResult(Result(Verdict.JE, "a"))
        for first, second, is_another in [
            (judged("WA", 'line 1: "a"', "x"), judged("WA", 'line -22: "b"', "y"), False),
            (judged("WA", "a"), judged("WA", "b"), True),
            (judged("WA", "a"), judged("WA", "a", notes=("b",)), True),
            (judged("WA", "a"), judged("TLE", "a"), True),
            (judged("WA", "a", crash(1)), judged("WA", "b", crash(1)), True),
            (judged("RTE", "a", crash(1)), judged("RTE", "b", crash(1, "Other")), False),
            (judged("RTE", "a", crash(1)), judged("RTE", "a", crash(2)), True),
            (judged("RTE", "a"), judged("RTE", "b"), True),
            (judged("RTE", "a", "x\nlast 1"), judged("RTE", "a", "y\nlast 2"), False),
            (judged("RTE", "a", "x"), judged("RTE", "a", "y"), True),
            (never_started, never_started, False),
        ]:
            with self.subTest(first=first, second=second):
                self.assertEqual(self.explained(first, second), [True, is_another])

    def test_what_is_explained_every_time(self):
        for result, verbose, expected in [
            (judged("AC"), False, [False, False]),
            (judged("AC"), True, [True, True]),
            (judged("JE"), False, [True, False]),
            (judged("JE", has_answer=False), False, [True, True]),
            (judged("RAN"), False, [True, True]),
            (judged("RTE"), False, [True, False]),
        ]:
            with self.subTest(result.result, verbose=verbose):
                self.assertEqual(self.explained(result, result, verbose=verbose), expected)

    def test_another_program_is_explained_afresh(self):
        explainer = Explainer()
        for judge in (self.judge, mock.Mock(interactor=None)):
            self.assertTrue(explainer.examine(judge, self.pool, judged("TLE")).is_explained)

    def test_only_a_first_wa_with_a_mismatch_is_searched(self):
        wrong = judged("WA", mismatch=MISMATCH)
        for results, searches in [
            ([wrong, wrong], 1),
            ([judged("RTE"), wrong], 1),
            ([judged("WA"), wrong], 0),
        ]:
            self.pool.reset_mock()
            self.explained(*results, verbose=True)
            with self.subTest([result.result for result in results]):
                self.assertEqual(self.pool.run_alone.call_count, searches)

    def test_the_search_adds_at_most_a_note(self):
        for found, notes in [
            (None, 0),
            (JudgeError(), 0),
            (FailingTest(1, 2), 0),
            (FailingTest(1, 2, is_right_alone=True), 1),
        ]:
            self.pool.run_alone.side_effect = [found]
            result = Explainer().examine(self.judge, self.pool, judged("WA", mismatch=MISMATCH))
            with self.subTest(found):
                self.assertEqual((result.result[0], len(result.result.notes)), (Verdict.WA, notes))


class SecondRun(unittest.TestCase):
    def test_an_exchange_is_recorded_with_time_to_spare_and_a_change_is_noted(self):
        pool = mock.Mock(run_alone=lambda work: work(None))
        for first, limit, second, seconds, is_noted in [
            (judged("WA"), 1, "WA", 3, False),
            (judged("WA"), None, "AC", 6, True),
            (judged("TLE"), 1, "AC", 1, True),
            (judged("TLE", notes=(DEADLOCK,)), 1, "WA", 1, False),
            (judged("TLE", FLOOD), 1, "WA", 1, False),
        ]:
            judge = mock.Mock(rules=Rules(time_limit=limit))
            judge._replace = lambda rules, judge=judge: judge.configure_mock(rules=rules) or judge
            judge.judge.return_value = judged(second)
            result = Explainer().examine(judge, pool, first).result
            with self.subTest(first.result, second=second):
                self.assertEqual(result[:2], first.result[:2])
                self.assertEqual(result.notes != first.result.notes, is_noted)
                self.assertEqual(judge.rules.time_limit, seconds)

    def test_a_case_that_never_started_has_none(self):
        pool = mock.Mock()
        Explainer().examine(mock.Mock(), pool, CaseResult(Result(Verdict.JE)))
        self.assertFalse(pool.run_alone.called)
