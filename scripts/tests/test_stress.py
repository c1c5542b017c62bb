"""Stress finds a planted fault and shrinks it."""

import re
import unittest
from collections import Counter
from functools import partial
from random import Random
from unittest import mock

from judging import problem
from judging.cases.case import Case
from judging.cases.find import CaseFiles
from judging.cases.layouts import Pair
from judging.commands.test import _with_its_origin
from judging.errors import JudgeError
from judging.stress import findings, generators
from judging.stress.findings import EarlierFindings
from judging.stress.generators import HookGenerator, ProgramGenerator, near_the_ends
from judging.stress.search import Seen, StressRun
from judging.stress.shrink import record, shrink
from judging.verdicts.decide import Result, Verdict
from judging.verdicts.judge import CaseResult

from .support import InFolderTest, ScriptTest, plan_for, shell

WRONG_ON_EVEN_FROM_6 = shell("read n; case $n in 2|4) echo Alice 1;; *) echo Bob;; esac")


class Stress(ScriptTest):
    def with_a_solution(self):
        """A short one, which builds sooner than ours."""
        self.own_project()
        code = """fn main() { let mut n = String::new(); std::io::stdin().read_line(&mut n).ok();
            println!("{}", ["Alice 1", "Bob"][n.as_bytes()[n.len() - 2] as usize % 2]); }"""
        self.write({"src/bin/breakingbranches.rs": code})

    def test_a_fault_is_found_shrunk_saved_and_repeatable(self):
        self.own_project()
        self.write({"src/bin/breakingbranches.rs": ""})
        stress = ["stress", "breakingbranches", "--command", WRONG_ON_EVEN_FROM_6]
        done = self.judge(*stress)
        self.expect(done, 1, "WA ", "input   6\n")
        (saved,) = self.folder.glob("target/stress/breakingbranches/*.in")
        self.assertEqual(saved.read_text(), "6\n")
        self.assertEqual(saved.with_suffix(".ans").read_text(), "Alice\n1\n")
        seed = re.search(r"--seed=\d+", done.stdout)[0]
        self.expect(self.judge(*stress, seed, "--count=1"), 1, "input   6\n", saved.name)

    @mock.patch("judging.stress.shrink._EXHAUSTIVE_BELOW", 2)
    def test_a_large_failure_names_its_oracle_shrinks_and_replays(self):
        self.with_a_solution()
        short_sighted = "read n; [ $((n % 2)) = 0 -a $n -lt 700 ] && echo Alice 1 || echo Bob"
        stress = ["stress", "breakingbranches", "--command", shell(short_sighted)]
        done = self.judge(*stress, "--count=10")
        oracles = [
            "1 to 10, small inputs against the brute force",
            "against our solution  (shrunk)",
        ]
        self.expect(done, 1, *oracles, "input   700\n")
        seed = re.search(r"--seed=\d+", done.stdout)[0]
        self.expect(self.judge(*stress, seed, "--count=1"), 1, "input   700\n", "0 passed")

    def test_without_rust_the_large_inputs_are_skipped_aloud(self):
        self.with_a_solution()
        right = shell("read n; [ $((n % 2)) = 0 ] && echo Alice 1 || echo Bob")
        stress = ["stress", "breakingbranches", "--command", right, "--count=5"]
        self.expect(self.judge(*stress), 0, "large inputs against", "5 passed")
        done = self.judge(*stress, RUSTC="no-such-rustc")
        self.expect(done, 0, "skipped: large inputs", "no-such-rustc", "5 passed")

    def test_hooks_that_cannot_make_every_smaller_input_lose_no_failure(self):
        self.own_project()
        redraws = "    while (a := draw(0, 9)) == (b := draw(0, 9)): pass\n    return f'{a} {b}'\n"
        for generate, brute_force in [
            (redraws, "return '1'"),
            ("    return str(draw(0, draw(0, 99) - 1))\n", "return '1'"),
            ("    return str(draw(0, 99))\n", "return str(99 // case.integer('n', 0, 99))"),
        ]:
            with self.subTest(generate=generate, brute_force=brute_force):
                hooks = f"def generate(draw):\n{generate}def brute_force(case): {brute_force}\n"
                self.write({"src/bin/pair.rs": "", "scripts/problems/pair.py": hooks})
                done = self.judge("stress", "pair", "--command=echo")
                self.expect(done, 1, "WA ", "(shrunk)", "saved   target/stress/pair/")


class TheirOwnPrograms(ScriptTest):
    """The generator prints a word of 10, 9, ... letters for seeds 1, 2, ..."""

    GENERATOR = shell("printf %0$((11 - $0))d 0 | tr 0 x")

    def setUp(self):
        super().setUp()
        self.own_project()

    def stress(self, command, *arguments, generator=GENERATOR, brute="cat"):
        programs = ["--command", command, "--generator", generator, "--brute", brute]
        return self.judge("stress", *programs, "--count=9", *arguments)

    def test_the_shortest_failure_is_kept_and_replays(self):
        wrong_from_4 = "sed s/xxxx/y/"
        done = self.stress(wrong_from_4)
        self.expect(done, 1, "seed 7, ", "shortest failure of seeds 1 to 9", "input   xxxx\n")
        self.assertNotIn("shrunk", done.stdout)
        (saved,) = self.folder.glob("target/stress/*.in")
        self.assertEqual(saved.read_text(), "xxxx")
        self.expect(self.again(done), 1, "input   xxxx\n", "0 passed, 1 failed")

    def test_the_case_is_saved_beside_the_source_once_and_hides_no_sample(self):
        self.write({"tests/1.in": "1", "tests/1.ans": "1"})
        self.script_file("b.sh", "tr 3 2")
        self.script_file("gen", 'echo "$1"')
        self.script_file("brute", "cat")
        for _ in range(2):
            done = self.judge("stress", "b.sh", "gen", "brute", "--count=3")
            self.expect(done, 1, "saved   b-stress-1.in and .ans", "b.sh --cases=b-stress-1.in\n")
        self.assertEqual(len(list(self.folder.glob("b-*"))), 2)
        self.expect(self.again(done), 1, "0 passed, 1 failed")
        self.expect(self.judge("b.sh"), 1, "1 passed, 1 failed")
        self.script_file("b.sh", "cat")
        self.expect(self.judge("b.sh"), 0, "2 passed")

    def test_a_saved_case_whose_answer_the_brute_force_no_longer_gives_is_named(self):
        self.script_file("b.sh", "cat")
        stress = ["stress", "b.sh", "--generator=echo", "--count=1"]
        self.assertEqual(self.judge(*stress, "--brute=echo 7").stderr, "")
        self.expect(self.judge("b.sh"), 1, "came from the brute force")
        for brute, code in [("cat", 0), ("echo 8", 1)]:
            with self.subTest(brute):
                done = self.judge(*stress, f"--brute={brute}")
                self.expect(done, code, "b-stress-1.in is saved already with another answer")
        self.assertEqual((self.folder / "b-stress-1.ans").read_text(), "7\n")
        self.assertEqual((self.folder / "b-stress-2.ans").read_text(), "8\n")

    def test_a_case_saved_without_an_answer_passes_after_the_fix_and_may_get_one(self):
        self.script_file("b.sh", "exit 1")
        stress = ["stress", "b.sh", "--generator=echo", "--count=1"]
        for _ in range(2):
            self.expect(self.judge(*stress), 1, "saved   b-stress-1.in\n")
        self.expect(self.judge("b.sh"), 1, "RTE")
        self.script_file("b.sh", "echo 7")
        self.expect(self.judge("b.sh", "b-stress-1.in", "target/stress"), 2, "0 failed, 2 not")
        self.expect(self.judge(*stress, "--brute=cat"), 1, "saved   b-stress-1.in and .ans")
        self.expect(self.judge("b.sh"), 1, 'expected "1"')

    def test_a_finding_that_cannot_be_saved_is_still_shown(self):
        self.script_file(".b", "exit 1")
        self.write({"target/stress": "a file"})
        done = self.judge("stress", ".b", "--generator=echo", "--count=1")
        self.expect(done, 1, "RTE", "--seed=1")
        self.assertEqual(done.stdout.count("(not saved"), 2)

    def test_seeds_that_prove_little_earn_a_warning(self):
        self.assertEqual(self.stress("cat").stderr, "")
        self.expect(self.stress("cat", generator=shell("echo $$")), 0, "two different inputs")

    def test_a_note_on_a_pass_is_given_once(self):
        done = self.stress("sed 's/x$/x  /'")
        self.expect(done, 0, "brute force  (seed 1: same tokens, but spacing differs)\n")

    def test_without_a_brute_force_it_looks_for_crashes_or_asks_the_checker(self):
        stress = ["stress", "--generator=echo", "--count=5", "--command"]
        self.expect(self.judge(*stress, "cat"), 0, "\nRAN ", "0 passed, 0 failed, 5 not compared")
        done = self.judge(*stress, "cat", f"--generator={shell('echo 1')}")
        self.expect(done, 0, "0 passed, 5 not compared, on 1 different input")
        done = self.judge(*stress, "grep -v 3")
        self.expect(done, 1, "RTE", "seed 3", "0 passed, 1 failed, 2 not compared")
        self.assertEqual([path.suffix for path in self.folder.glob("target/stress/*")], [".in"])
        done = self.judge(*stress, "sed s/4/x/", "--checker", shell('cmp "$0" "$1"'))
        self.expect(done, 1, "WA ", "seed 4, by the checker alone")

    def test_a_compile_error_is_named_for_the_source_or_else_for_our_problem(self):
        self.write({"x.py": "(", "src/bin/y.rs": "(", "samples/y/1.in": ""})
        for program in ("x.py", "y"):
            with self.subTest(program):
                done = self.judge("stress", program, "--generator=echo")
                self.assertRegex(done.stdout, f"^CE +{program}\n")

    def test_verbose_shows_every_seed(self):
        self.expect(self.stress("cat", "-v"), 0, "seed 9\n    input   xx\n", "9 passed")

    def test_the_rules_apply(self):
        self.expect(self.stress("tr x X"), 1, "give --ignore-case")
        self.expect(self.stress("tr x X", "--ignore-case"), 0, "9 passed, 0 failed")
        self.expect(self.stress("cat", "--checker=false"), 1, "WA ")

    def test_a_jury_program_that_fails_is_the_judges_error(self):
        self.write({"gen.py": "import sys\nprint(1 // (int(sys.argv[1]) - 3))"})
        done = self.stress("cat", generator="gen.py")
        self.expect(done, 2, "JE ", "seed 3", "the generator failed", "ZeroDivisionError")
        done = self.stress("cat", brute="false")
        self.expect(done, 2, "JE ", "the brute force failed", "input   xxxxxxxxxx\n")
        self.assertNotIn("saved", done.stdout)

    def test_a_generator_that_prints_nothing_is_an_error_and_nothing_is_saved(self):
        self.script_file("a.sh", "")
        done = self.judge("stress", "a.sh", "--generator=true", "--brute=echo 1")
        self.expect(done, 2, "seed 1", "the generator printed nothing", "0 passed, 1 failed")
        self.assertEqual(list(self.folder.rglob("*.in")), [])

    def test_the_brute_force_gets_the_bytes_that_the_solution_does(self):
        self.expect(self.stress("wc -c", generator=r"printf '%s\r\n'", brute="wc -c"), 0)

    def test_the_summary_counts_the_different_inputs_if_some_repeat(self):
        for command, modulus, summary in [
            ("cat", 9, "9 passed, 0 failed"),
            ("cat", 8, "9 passed, on 8 different inputs"),
            ("cat", 1, "9 passed, on 1 different input"),
            ("tr 2 x", "9 / 3", "5 passed, on 2 different inputs, 1 failed"),
        ]:
            with self.subTest(summary):
                done = self.stress(command, generator=shell(f"echo $(($0 % {modulus}))"))
                self.assertEqual(done.stdout.splitlines()[-1], summary)

    def test_with_a_problem_either_may_be_left_out(self):
        self.write({"src/bin/echo.rs": 'fn main() { println!("7") }', "sol.py": "print(7)"})
        self.write({"scripts/problems/echo.py": "def generate(draw): return str(draw(7, 99))"})
        stress = ["stress", "echo", "sol.py", "--count=3"]
        self.expect(self.judge(*stress, "--generator=echo"), 0, "against our solution")
        self.expect(self.judge(*stress, "--brute=cat"), 1, "(shrunk)", "input   8\n")
        self.write({"src/bin/echo.rs": "fn"})
        self.expect(self.judge(*stress, "--generator=echo"), 2, "echo.rs does not compile")


class Shrinking(unittest.TestCase):
    def smallest(self, generate, faulty):
        def fails(text):
            if faulty(*map(int, text.split())):
                failures.append(text)
            return failures[-1:] == [text]

        failures, results = [], set()
        samples = (record(generate, partial(Random(seed).randint, 0)) for seed in range(200))
        for sample in samples:
            if fails(sample.text):
                self.assertTrue(shrink(generate, sample, fails, 60))
                results.add(failures[-1])
        return results

    def test_a_list_loses_items_from_anywhere(self):
        found = self.smallest(problem.load("mismars").generate, lambda n, a, b, *row: 13 in row)
        self.assertEqual(found, {f"3 2 1\n{row}\n" for row in ["13 1 1", "1 13 1", "1 1 13"]})

    def test_a_large_number_keeps_its_parity(self):
        found = self.smallest(lambda draw: str(draw(1, 10**4)), lambda n: n % 2 == 0 and n > 9000)
        self.assertEqual(found, {"9002"})

    def test_two_numbers_that_fail_only_together(self):
        found = self.smallest(lambda draw: f"{draw(1, 9)} {draw(1, 9)}", lambda a, b: a == b > 2)
        self.assertEqual(found, {"3 3"})

    def test_two_numbers_whose_sum_fails(self):
        found = self.smallest(lambda draw: f"{draw(1, 9)} {draw(1, 9)}", lambda a, b: a + b == 9)
        self.assertEqual(found, {"1 8"})

    def test_no_input_is_tried_twice_or_out_of_its_range(self):
        def generate(draw):
            return f"{draw(0, 3)} {draw(0, 3)} {draw(0, 3) // 2}"

        draws, tried = iter([2, 3, 0]), []
        shrink(generate, record(generate, lambda _: next(draws)), tried.append, 60)
        self.assertEqual(len(tried), len(set(tried)))
        self.assertRegex("/".join(tried) + "/", "^([0-3] [0-3] [01]/)+$")

    def test_a_shrunk_case_still_fails_with_the_same_verdict_and_is_no_larger(self):
        def generate(draw):
            return " ".join(str(draw(0, 9)) for _ in range(draw(1, 5)))

        def verdict_of(data):
            return Random(f"{round_number} {data}").choice(
                [Verdict.AC, Verdict.WA, Verdict.RTE, Verdict.JE]
            )

        def judge(_runner, load):
            return CaseResult(Result(verdict_of(load().input)), load())

        hook = HookGenerator("generate", generate)
        program = mock.Mock(output=lambda _, seed: hook.input(None, int(seed)))
        smaller = Counter()
        for round_number in range(60):
            generator = [hook, ProgramGenerator(program)][round_number % 2]
            run = StressRun("", mock.Mock(judge=judge), range(round_number + 9), generator, None)
            first = judge(None, partial(Case, hook.input(None, round_number)))
            if first.passed:
                continue
            with (
                self.subTest(round_number),
                mock.patch("judging.stress.search.in_worker", lambda work: work(None)),
            ):
                seed, judged, _ = run.smallest(round_number, first)
                data = judged.case.input
                self.assertEqual({verdict_of(data), judged.result.verdict}, {first.result.verdict})
                self.assertLessEqual(len(data), len(first.case.input))
                if generator is not hook:  # The seed that is shown must give that input.
                    self.assertEqual(data, hook.input(None, seed))
                smaller[generator is hook] += len(data) < len(first.case.input)
        self.assertGreater(min(smaller[True], smaller[False]), 3)

    def test_running_out_of_time_is_reported(self):
        sample = record(lambda draw: str(draw(0, 9)), lambda span: span)
        self.assertFalse(shrink(lambda draw: str(draw(0, 9)), sample, lambda text: True, -1))


class Generators(unittest.TestCase):
    def test_a_range_may_hold_one_number_and_no_fewer(self):
        self.assertEqual(HookGenerator("", lambda draw: f"{draw(7, 7)}\n").input(None, 1), b"7\n")
        with self.assertRaisesRegex(JudgeError, "empty range"):
            HookGenerator("", lambda draw: f"{draw(7, 6)}").input(None, 1)

    def test_large_inputs_reach_both_ends_and_come_near_them(self):
        random, span = Random(1), 1 << 60
        draws = [near_the_ends(random, span) for _ in range(4000)]
        kinds = Counter(
            "low" if n == 0 else "high" if n == span else n * 1000 // span for n in draws
        )
        eighths = [round(8 * kinds[kind] / len(draws)) for kind in ("low", 0, 999, "high")]
        self.assertEqual(eighths, [1, 1, 2, 1])

    def test_a_program_is_tried_on_later_seeds_while_there_is_time(self):
        def output(_runner, seed):
            if seed == "5":
                raise JudgeError
            return {"1": b"xxx", "2": b"xx", "3": b"yy", "4": b"y" * 9}[seed]

        for last, seconds, expected in [
            (5, 60, (2, "the shortest failure of seeds 1 to 4")),
            (1, 60, (1, "")),
            (5, -1, (1, "")),
        ]:
            with (
                self.subTest(last=last, seconds=seconds),
                mock.patch.object(generators, "_SEARCH_SECONDS", seconds),
            ):
                generator = ProgramGenerator(mock.Mock(output=output))
                self.assertEqual(generator.reduce(None, range(1, last + 1), bool), expected)

    @mock.patch("judging.stress.search.in_worker", lambda work: work(None))
    def test_which_passes_prove_little(self):
        for inputs, first_again, answer, doubt in [
            ([b"1", b"2"], b"1", b"a", ""),
            ([b"1", b"2"], JudgeError(), None, ""),
            ([b"1"], b"1", b"a", ""),
            ([b"1", b"1"], b"1", b"a", "ignores its seed"),
            ([b"1", b"2"], b"2", b"a", "two different inputs"),
            ([b"1", b"2"], b"1", b" ", "every answer was empty"),
        ]:
            seen, generator = Seen(), mock.Mock(**{"input.side_effect": [first_again]})
            for data in inputs:
                seen.add(Case(data, answer))
            run = StressRun("", None, range(len(inputs)), generator, answer and print)
            with self.subTest(inputs, answer=answer):
                self.assertRegex(
                    "; ".join(run.doubts(seen)), f"^[^;]*{doubt}[^;]*$" if doubt else "^$"
                )


class Findings(InFolderTest):
    def test_which_is_saved_anew_and_which_contradicts_one_that_was_saved(self):
        for row, (name, saved, found, expected, contradicts) in enumerate(
            [
                ("b-stress-1", "7", b" 7\n", {}, False),
                ("b-stress-1", "7", None, {}, False),
                ("b-stress-1", None, None, {}, False),
                ("b-stress-1", None, b"8", {"b-stress-1.ans": b"8"}, False),
                ("b-stress-1", "7", b"8", {"b-stress-2.in": b"1", "b-stress-2.ans": b"8"}, True),
                ("b1", "7", b"8", {"b-stress-1.in": b"1", "b-stress-1.ans": b"8"}, False),
                ("b/b-stress-1", "7", None, {"b-stress-1.in": b"1"}, False),
            ]
        ):
            self.write({f"{row}/{name}.in": "1", f"{row}/b.zip": ""})
            self.write({f"{row}/{name}.ans": saved} if saved else {})
            before, earlier = self.tree(f"{row}"), EarlierFindings(plan_for(f"{row}/b.py"))
            earlier.compare_with(Case(b"1", found))
            earlier.save(Case(b"1", found))
            with self.subTest(name, saved=saved, found=found):
                after = self.tree(f"{row}").items()
                self.assertEqual({p.name: data for p, data in after - before.items()}, expected)
                self.assertEqual(len(earlier.contradicted), contradicts)

    def test_in_the_cache_none_replaces_another(self):
        self.patch(mock.patch.object(findings, "cache_directory", self.folder.joinpath))
        for answer in (b"7", b"8", None):
            findings.save_finding(Case(b"1", answer), "p", 1, None)
        self.assertEqual(sorted(filter(None, self.tree().values())), [*[b"1"] * 3, b"7", b"8"])

    def test_only_a_wa_on_a_case_from_stress_is_traced_to_the_brute_force(self):
        for name, answers, is_jurys, verdict, expected in [
            ("b-stress-1", ["x"], False, "WA", True),
            ("b-stress-1", ["x"], False, "RTE", False),
            ("b-stress-1", [], False, "WA", False),
            ("b-stress-1", ["x"], True, "WA", False),
            ("b-added-1", ["x"], False, "WA", False),
        ]:
            files = CaseFiles(name, Pair([name], answers), None, is_jurys=is_jurys)
            with self.subTest(files, verdict=verdict):
                judged = _with_its_origin(files, CaseResult(Result(Verdict[verdict])))
                self.assertEqual(bool(judged.result.notes), expected)
