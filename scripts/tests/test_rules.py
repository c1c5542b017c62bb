"""Flags win over a package, and a package over a problem."""

import argparse
import unittest
from itertools import product

from judging.building.languages import CPP, RUST
from judging.commands.arguments import parse
from judging.errors import JudgeError
from judging.plan.flags import add_flags, flags_for, parse_rules
from judging.rules import (
    CMS_MODE,
    FLAGS,
    KATTIS_MODE,
    Comparison,
    JurySource,
    NamedFiles,
    Protocol,
    Rules,
    overlay,
    resolve,
)
from judging.running.limits import MB, jury_limits_of, limits_of

PLAIN, HOOKED = Rules(), Rules(check_hook=print)
KATTIS = Rules(default_comparison=Comparison(is_kattis=True))
CMS = Rules(default_comparison=Comparison(same_lines=True))
VALIDATED = Rules(checker=JurySource("validator", Protocol.KATTIS, {}))
POLYGON = Rules(checker=JurySource("check", Protocol.TESTLIB, {}))
CMS_CHECKED = Rules(checker=JurySource("check", Protocol.CMS, {}))
POLYGON_TALK = POLYGON._replace(interactor=JurySource("talk", Protocol.TESTLIB, {}))
KATTIS_TALK = Rules(interactor=JurySource("talk", Protocol.KATTIS, {}))


def rules_for(flags="", package=None, problem=PLAIN):
    typed = parse(["test", "castle", *flags.split()]).rules
    return resolve(overlay(problem, package or Rules()), typed)


class Overlay(unittest.TestCase):
    def test_each_value_comes_from_the_highest_layer_that_states_it(self):
        for field, values in {
            "time_limit": (5, 7, 3),
            "memory_limit": (50, 70, 30),
            "input_file": ("problem", "package", "flag"),
            "output_file": ("problem", "package", "flag"),
        }.items():
            with self.subTest(field=field, values=values):
                problem = Rules(**{field: values[0]})
                for in_package, in_flags in product((None, values[1]), (None, values[2])):
                    flags = f"--{field.replace('_', '-')}={in_flags}" if in_flags else ""
                    rules = rules_for(flags, Rules(**{field: in_package}), problem)
                    self.assertEqual(getattr(rules, field), in_flags or in_package or values[0])

    def test_the_rules_that_are_saved_are_those_that_have_a_flag(self):
        parser = argparse.ArgumentParser()
        add_flags(parser)
        self.assertCountEqual(FLAGS, vars(parser.parse_args([])))

    def test_a_named_file_takes_the_place_of_an_optional_one(self):
        problem = Rules(optional_files=NamedFiles("in", "out"))
        self.assertEqual(rules_for("--input-file=x", None, problem).files.names, {"x", "out"})

    def test_an_interactive_problem_has_no_named_files(self):
        self.assertEqual(rules_for("", KATTIS_TALK._replace(input_file="in")).files.names, set())

    def test_the_jury_may_print_as_much_as_the_program_and_never_less_than_usual(self):
        for stated, expected in [(8, 64), (99, 99)]:
            with self.subTest(stated):
                self.assertEqual(jury_limits_of(Rules(output_limit=stated)).output, expected * MB)

    def test_limits(self):
        for flags, package, expected, for_the_jury in [
            ("", Rules(), (2, 256, 64), (10, 2048)),
            ("--time-limit=3 --memory-limit=4000", Rules(), (3, 4000, 64), (15, 4000)),
            ("--debug", Rules(time_limit=1, memory_limit=10), (5, 40, 64), (25, 2048)),
            ("", Rules(output_limit=8, jury_time_limit=1), (2, 256, 8), (1, 2048)),
            ("", Rules(jury_memory_limit=99), (2, 256, 64), (10, 99)),
        ]:
            with self.subTest(flags=flags, package=package):
                rules = rules_for(flags, package)
                self.assertEqual((*limits_of(rules)[:2], limits_of(rules).output / MB), expected)
                self.assertEqual(jury_limits_of(rules)[:2], for_the_jury)
        self.assertIsNone(rules_for().time_limit)

    def test_how_each_judge_builds(self):
        for in_problem, in_package, debug, cpp, rust, python in [
            (None, None, False, "-DONLINE_JUDGE", "--cfg=ONLINE_JUDGE", ""),
            (None, None, True, "-DONLINE_JUDGE -DLOCAL", "--cfg=ONLINE_JUDGE --cfg=LOCAL", ""),
            (KATTIS_MODE, None, False, "", "", "pypy3"),
            (KATTIS_MODE, None, True, "-DLOCAL", "--cfg=LOCAL", "pypy3"),
            (KATTIS_MODE, CMS_MODE, False, "-DEVAL", "", ""),
            (None, CMS_MODE, True, "-DEVAL -DLOCAL", "--cfg=LOCAL", ""),
        ]:
            with self.subTest(in_problem=in_problem, in_package=in_package, debug=debug):
                rules = rules_for("", Rules(judges_mode=in_package), Rules(judges_mode=in_problem))
                mode = rules._replace(debug=debug).mode
                defined = [
                    " ".join(
                        flag for flag in language.flags(mode) if flag.endswith(("JUDGE", "AL"))
                    )
                    for language in (CPP, RUST)
                ]
                self.assertEqual([*defined, mode.python], [cpp, rust, python])

    def test_what_judges_the_output(self):
        def judged_by(rules):
            programs = [source for source in (rules.interactor, rules.checker) if source]
            if programs:
                return " ".join(f"{s.name}:{s.protocol and s.protocol.value}" for s in programs)
            if rules.check_hook:
                return "hook"
            options = rules.comparison._asdict()
            return " ".join(name for name, value in options.items() if value)

        for flags, package, problem, expected in [
            ("", None, PLAIN, ""),
            ("", None, HOOKED, "hook"),
            ("", KATTIS, HOOKED, "hook"),
            ("", VALIDATED, HOOKED, "validator:kattis"),
            ("--exact", VALIDATED, HOOKED, "exact"),
            ("--exact", KATTIS, PLAIN, "exact"),
            ("--ignore-case", KATTIS, PLAIN, "ignore_case is_kattis"),
            ("--ignore-case", CMS, PLAIN, "ignore_case same_lines"),
            ("--ignore-case", VALIDATED, PLAIN, "ignore_case"),
            ("--tolerance=0", POLYGON, PLAIN, "absolute relative"),
            ("--checker=c", VALIDATED, HOOKED, "c:None"),
            ("--interactor=i", VALIDATED, PLAIN, "i:None"),
            ("--interactor=i", POLYGON_TALK, PLAIN, "i:None check:testlib"),
            ("--interactor=i --checker=c", VALIDATED, PLAIN, "i:None c:None"),
            ("--protocol=cms", POLYGON, PLAIN, "check:cms"),
            ("--protocol=testlib", KATTIS_TALK, PLAIN, "talk:testlib"),
            ("--interactor=i --protocol=testlib", CMS_CHECKED, PLAIN, "i:testlib"),
            ("--checker=c --protocol=cms", POLYGON_TALK, PLAIN, "talk:testlib c:cms"),
        ]:
            with self.subTest(flags=flags, package=package):
                self.assertEqual(judged_by(rules_for(flags, package, problem)), expected, flags)

    def test_contradictions(self):
        for flags, package, problem, cause in [
            ("--exact", KATTIS_TALK, PLAIN, "--exact cannot go with an interactor"),
            ("--input-file=x", KATTIS_TALK, PLAIN, "--input-file cannot go with an"),
            ("--ignore-case", None, HOOKED, "--ignore-case compares tokens"),
            ("--tolerance=0", None, HOOKED, "--tolerance compares tokens, but this problem has"),
            ("--input-file=x", Rules(output_file="x"), PLAIN, "both the input and the output"),
            ("--protocol=kattis", KATTIS, PLAIN, "needs a --checker"),
            ("--protocol=cms", POLYGON_TALK, PLAIN, "is for checkers"),
            ("--checker=c", KATTIS_TALK, PLAIN, "cannot go with a Kattis interactor"),
        ]:
            with self.subTest(flags), self.assertRaisesRegex(JudgeError, cause):
                rules_for(flags, package, problem)

    def test_which_kept_rules_hold_beside_typed_ones(self):
        for kept, typed, holding in [
            ("--time-limit=1 --exact", "--time-limit=2", "--exact"),
            ("--tolerance=0.1 --time-limit=1", "--ignore-case", "--time-limit=1"),
            ("--checker=c --protocol=cms", "--exact", ""),
            ("--interactor=i", "--tolerance=0.1", ""),
            ("--exact --input-file=x", "--checker=d", "--input-file=x"),
            ("--checker=c --protocol=cms", "--checker=d", ""),
            ("--checker=c --protocol=cms", "--protocol=kattis", "--checker=c"),
            ("--protocol=cms", "--checker=d", "--protocol=cms"),
            (
                "--interactor=i --protocol=testlib",
                "--checker=d",
                "--interactor=i --protocol=testlib",
            ),
            ("--interactor=i --checker=c", "--interactor=j", "--checker=c"),
            (
                "--interactor=i --checker=c --protocol=cms",
                "--checker=d",
                "--interactor=i --protocol=cms",
            ),
            ("--checker=c --input-file=x --output-file=y", "--interactor=j", ""),
        ]:
            with self.subTest(kept=kept, typed=typed):
                upper = parse_rules(typed.split(), "")
                rules = overlay(parse_rules(kept.split(), ""), upper)
                self.assertCountEqual(flags_for(rules), holding.split() + typed.split())
