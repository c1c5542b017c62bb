"""`decide`, as tables with a row on each side of every boundary."""

import unittest
from decimal import Decimal

from judging.checkers import Feedback, Outcome
from judging.rules import Rules
from judging.running.interaction import Interaction
from judging.running.limits import MB, Limits, OutputFile, RunResult, Usage
from judging.verdicts.decide import DEADLOCK, FLOOD, Facts, decide

LIMITS = Limits(seconds=1, megabytes=64, output=100)
RIGHT, WRONG, ERROR = (
    Feedback(Outcome[name], name.lower()) for name in ("RIGHT", "WRONG", "ERROR")
)
THREAD = b'Exception in thread "t" java.lang.AssertionError\n'


def run(code=0, errors=b"", limits=LIMITS, **usage):
    return RunResult(limits, code, Usage(**usage), errors=errors)


def scored(kind, score):
    return Feedback(Outcome[kind], score=Decimal(score))


class DecideTest(unittest.TestCase):
    def expect(self, facts, verdict, rules=None):
        result = decide(facts, rules or Rules())
        self.assertEqual(result.verdict.name, verdict, facts)
        return result


class Program(DecideTest):
    def test_each_limit_from_both_sides(self):
        for usage, verdict in [
            ({"cpu": 1}, "AC"),
            ({"cpu": 1.001}, "TLE"),
            ({"idle": 3}, "AC"),
            ({"idle": 3.001}, "TLE"),
            ({"cpu": 0.5, "idle": 2.5}, "AC"),
            ({"cpu": 0.5, "idle": 2.501}, "TLE"),
            ({"memory": 64 * MB}, "AC"),
            ({"memory": 64 * MB + 1}, "MLE"),
            ({"stdout": 100, "stderr": 100, "output_file": 100}, "AC"),
            ({"stdout": 101}, "OLE"),
            ({"stderr": 101}, "OLE"),
            ({"output_file": 101}, "OLE"),
        ]:
            with self.subTest(usage=usage):
                self.expect(Facts(run(**usage), checker=RIGHT), verdict)

    def test_a_runtime_gets_its_memory_on_top(self):
        limits = LIMITS._replace(runtime_megabytes=8)
        self.expect(Facts(run(limits=limits, memory=72 * MB), checker=RIGHT), "AC")
        self.expect(Facts(run(limits=limits, memory=72 * MB + 1)), "MLE")

    def test_which_failure_wins(self):
        for facts, verdict in [
            (Facts(run(-9, cpu=2, memory=99 * MB, stdout=101)), "OLE"),
            (Facts(run(-9, cpu=2, memory=99 * MB)), "MLE"),
            (Facts(run(-9, cpu=2)), "TLE"),
            (Facts(run(-9), checker=RIGHT), "RTE"),
            (Facts(run(1), checker=WRONG), "RTE"),
            (Facts(run(1), checker=ERROR), "RTE"),
            (Facts(run(), checker=WRONG), "WA"),
            (Facts(run(), checker=ERROR), "JE"),
            (Facts(run()._replace(output_file=OutputFile.IRREGULAR), checker=RIGHT), "WA"),
            (Facts(run(1)._replace(output_file=OutputFile.IRREGULAR)), "RTE"),
            (Facts(run()._replace(output_file=OutputFile.MISSING), checker=RIGHT), "AC"),
        ]:
            with self.subTest(facts=facts):
                self.expect(facts, verdict)

    def test_a_full_heap_explains_any_failure_but_fails_nothing(self):
        for ran, checker, verdict in [
            (run(1), None, "MLE"),
            (run(-9, cpu=2), None, "MLE"),
            (run(), WRONG, "MLE"),
            (run(), RIGHT, "AC"),
            (run(), ERROR, "JE"),
        ]:
            with self.subTest(ran=ran, checker=checker):
                self.expect(Facts(ran, heap_was_full=True, checker=checker), verdict)

    def test_a_crashed_thread_counts_only_with_debug(self):
        for ran, checker, debug, verdict in [
            (run(errors=THREAD), RIGHT, False, "AC"),
            (run(errors=THREAD), RIGHT, True, "RTE"),
            (run(errors=THREAD), WRONG, True, "RTE"),
            (run(errors=THREAD), ERROR, True, "JE"),
            (run(errors=THREAD, cpu=2), None, True, "TLE"),
            (run(errors=b"a log"), RIGHT, True, "AC"),
        ]:
            with self.subTest(ran=ran, checker=checker):
                self.expect(Facts(ran, checker=checker), verdict, Rules(debug=debug))

    def test_an_output_that_nothing_has_checked_is_never_ac(self):
        self.expect(Facts(run()), "RAN")
        self.expect(Facts(run(), missing_answer="none"), "JE")
        result = self.expect(Facts(run(3), missing_answer="none"), "JE")
        self.assertEqual(result.notes, ("it would be RTE: exit code 3",))

    def test_a_match_with_a_doubtful_answer_is_no_pass(self):
        result = self.expect(Facts(run(), doubt="old", checker=RIGHT), "RAN")
        self.assertEqual(result.notes, ("old",))
        self.expect(Facts(run(), doubt="old", checker=WRONG), "WA")


class Scores(DecideTest):
    def test_a_fraction_passes_only_at_one(self):
        for score, verdict in [("1", "AC"), ("1.0", "AC"), ("0.9999", "WA"), ("0", "WA")]:
            with self.subTest(score=score):
                self.expect(Facts(run(), checker=scored("FRACTION", score)), verdict)

    def test_points_and_partial_scores_against_the_answers(self):
        for kind, score, on_answer, verdict in [
            ("POINTS", "10", scored("POINTS", "10.0"), "AC"),
            ("POINTS", "10.01", scored("POINTS", "10"), "JE"),
            ("POINTS", "9.99", scored("POINTS", "10"), "WA"),
            ("POINTS", "0", scored("POINTS", "0"), "AC"),
            ("POINTS", "0.01", scored("POINTS", "0"), "JE"),
            ("POINTS", "-0.01", scored("POINTS", "0"), "WA"),
            ("POINTS", "99", RIGHT, "WA"),
            ("POINTS", "99", WRONG, "JE"),
            ("POINTS", "99", ERROR, "JE"),
            ("POINTS", "99", None, "JE"),
            ("PARTIAL", "50", scored("PARTIAL", "50"), "AC"),
            ("PARTIAL", "49", scored("PARTIAL", "50"), "WA"),
            ("PARTIAL", "51", scored("PARTIAL", "50"), "WA"),
            ("PARTIAL", "0", RIGHT, "WA"),
            ("PARTIAL", "0", WRONG, "WA"),
            ("PARTIAL", "0", None, "WA"),
        ]:
            with self.subTest(kind=kind, score=score):
                facts = Facts(run(), checker=scored(kind, score), checker_on_answer=on_answer)
                result = self.expect(facts, verdict)
                if on_answer and on_answer.outcome is Outcome[kind] and verdict != "AC":
                    self.assertIn(f"answer gets {on_answer.score}", result.reason)
                if verdict == "WA":
                    self.assertIn(f"score {score}", result.reason)

    def test_a_kattis_score_passes_only_if_it_is_the_answers_and_never_fails(self):
        for on_answer, verdict, note in [
            (scored("SCORE", "0.50"), "AC", "score 0.5, where the answer gets 0.50"),
            (scored("SCORE", "1"), "RAN", "score 0.5, where the answer gets 1"),
            (scored("SCORE", "0"), "RAN", "score 0.5, where the answer gets 0"),
            *((said, "RAN", "no score of an answer") for said in (RIGHT, WRONG, ERROR, None)),
        ]:
            with self.subTest(on_answer):
                facts = Facts(run(), checker=scored("SCORE", "0.5"), checker_on_answer=on_answer)
                self.assertIn(note, self.expect(facts, verdict).notes[0])


class Interactive(DecideTest):
    def facts(self, ran, said, checker=None, its_run=None, **how):
        interaction = Interaction(ran, its_run or run(), **how)
        return Facts(ran, interaction=interaction, interactor=said, checker=checker)

    def test_whichever_failed_first_is_at_fault(self):
        for ran, said, if_it_ended_first, otherwise in [
            (run(), RIGHT, "AC", "AC"),
            (run(), WRONG, "WA", "WA"),
            (run(), ERROR, "JE", "JE"),
            (run(3), RIGHT, "RTE", "RTE"),
            (run(3), WRONG, "WA", "RTE"),
            (run(3), ERROR, "JE", "RTE"),
            (run(-9, idle=4), RIGHT, "TLE", "TLE"),
            (run(-9, cpu=2), WRONG, "WA", "TLE"),
            (run(-9, idle=4), ERROR, "JE", "TLE"),
            (run(-9, memory=99 * MB), ERROR, "JE", "MLE"),
            (run(), scored("POINTS", "5"), "JE", "JE"),
            (run(), scored("PARTIAL", "0"), "WA", "WA"),
            (run(), scored("FRACTION", "0.5"), "WA", "WA"),
            (run(), scored("FRACTION", "1"), "AC", "AC"),
            (run(), scored("SCORE", "1"), "RAN", "RAN"),
            (run(3), scored("SCORE", "1"), "RTE", "RTE"),
        ]:
            with self.subTest(ran=ran, said=said):
                self.expect(self.facts(ran, said, interactor_ended_first=True), if_it_ended_first)
                self.expect(self.facts(ran, said), otherwise)
        self.expect(self.facts(run(3), None), "RTE")

    def test_the_checker_comes_after_the_interactor(self):
        self.expect(self.facts(run(), RIGHT, WRONG), "WA")
        self.expect(self.facts(run(), WRONG, RIGHT), "WA")
        self.expect(self.facts(run(), RIGHT, RIGHT), "AC")

    def test_a_flood_is_the_programs_fault_only_if_the_interactor_then_passes_a_limit(self):
        slow = run(-9, cpu=2)
        self.expect(self.facts(run(), ERROR, its_run=slow, flooded=True), "TLE")
        self.expect(self.facts(run(), ERROR, its_run=slow), "JE")
        self.expect(self.facts(run(), ERROR, its_run=run(3), flooded=True), "JE")
        self.expect(self.facts(run(), RIGHT, flooded=True), "AC")

    def test_notes_name_the_cause(self):
        for facts, notes in [
            (self.facts(run(-9, idle=4), WRONG, deadlock=True), (DEADLOCK,)),
            (self.facts(run(-9, idle=4), None, deadlock=True, flooded=True), (FLOOD,)),
            (self.facts(run(-9, idle=4), WRONG), ()),
            (self.facts(run(3), ERROR, deadlock=True), ()),
            (self.facts(run(3), ERROR, flooded=True), ()),
        ]:
            with self.subTest(facts=facts):
                self.assertEqual(decide(facts, Rules()).notes, notes)
