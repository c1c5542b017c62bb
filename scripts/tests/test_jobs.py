"""Cases that run side by side give what they would give one by one."""

import re
from unittest import mock, skipUnless

from judging.building.build import Build
from judging.checkers.jury import jury_program
from judging.rules import JurySource
from judging.running.limits import MB, Limits
from judging.running.process import Program
from judging.running.worker import affordable_jobs

from .support import ScriptTest, shell, verdicts

# Each waits for the other, so they can pass only side by side.
MEET = "touch {0}/{1}; until [ -e {0}/{2} ]; do sleep 0.01; done"


class Jobs(ScriptTest):
    def scripts(self, *lines):
        for index, line in enumerate(lines):
            self.write({f"cases/{index}.in": line, f"cases/{index}.ans": ""})

    def meeting(self):
        self.scripts(MEET.format(self.folder, "a", "b"), MEET.format(self.folder, "b", "a"))

    @skipUnless(affordable_jobs(256) > 1, "needs two cores")
    def test_a_source_runs_side_by_side(self):
        self.meeting()
        self.write({"sol.py": "import os; os.system(input())"})
        self.expect(self.judge("test", "sol.py", "--cases=cases", "--time-limit=20"), 0)

    def test_a_command_runs_alone_unless_told_otherwise(self):
        self.scripts(*["mkdir lock && sleep 0.1 && rmdir lock"] * 2)
        self.expect(self.judge_cases("sh"), 0)
        self.meeting()
        self.expect(self.judge_cases("sh", "--jobs=2", "--time-limit=20"), 0)

    def test_the_users_jury_programs_never_overlap(self):
        alone = shell("mkdir scratch && sleep 0.03 && rmdir scratch && echo 1")
        self.script_file("a.sh", "echo 1")
        self.scripts("", "")
        for arguments in [
            ["test", "a.sh", "cases", "--checker", alone],
            ["test", "a.sh", "cases", "--interactor", alone],
            ["stress", "a.sh", "--generator", alone, "--brute", alone, "--count=2"],
        ]:
            with self.subTest(arguments):
                self.expect(self.judge(*arguments, "--jobs=2"), 0, "2 passed")

    def test_only_jury_programs_that_share_a_folder_take_turns(self):
        for is_isolated in (False, True):
            build = Build(Program(["true"], is_isolated=is_isolated))
            program = jury_program("the checker", JurySource("true"), build, Limits(1, 256))
            self.assertEqual(program.lock is None, is_isolated)

    def test_results_come_in_order(self):
        self.scripts(
            "until [ -e last ]; do sleep 0.01; done; echo x", "false", "true", "touch last"
        )
        done = self.judge_cases("sh", "--jobs=2", "--time-limit=20")
        self.assertEqual(verdicts(done), ["WA", "RTE", "AC", "AC"])

    def test_fail_fast_stops_at_the_first_failure(self):
        self.scripts("true", "false", "touch ran")
        done = self.judge_cases("sh", "--fail-fast")
        self.expect(done, 1, "after 2 of 3 cases", "1 passed, 1 failed")
        self.assertFalse((self.folder / "ran").exists())
        done = self.judge_cases("sh", "--fail-fast", "--jobs=3")
        self.assertEqual(verdicts(done), ["AC", "RTE"])

    def test_the_failing_seed_is_the_first(self):
        slow_on_2 = shell("read n; [ $n = 2 ] && sleep 0.3; [ $n = 1 ] && echo 1")
        stress = ["stress", "--command", slow_on_2, "--generator=echo", "--brute=cat", "--count=9"]
        done = self.judge(*stress, "--jobs=4")
        self.expect(done, 1, "--seed=2 ", "1 passed, 1 failed")

    def test_a_tle_is_run_again_alone_until_one_is_confirmed(self):
        slow_once = "echo {0} >> log; [ -e {0} ] || {{ touch {0}; sleep 60; }}"
        slow = "echo {0} >> log; sleep 60"
        self.scripts(*map(slow_once.format, "ab"), *map(slow.format, "cd"))
        done = self.judge_cases("sh", "--jobs=2", "--time-limit=0.15")
        self.assertEqual(verdicts(done), ["AC", "AC", "TLE", "TLE"])
        self.assertEqual(sorted(re.findall(r"\w", (self.folder / "log").read_text())), [*"aabbccd"])

    def test_memory_bounds_the_number_of_jobs(self):
        cores = affordable_jobs(1e-9)
        with mock.patch("judging.running.procfs.available_memory", return_value=600 * MB):
            self.assertEqual(
                [affordable_jobs(size) for size in (256, 400, 900)], [min(cores, 2), 1, 1]
            )
