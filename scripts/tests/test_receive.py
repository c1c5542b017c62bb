"""`judge receive`, with messages in the form that Competitive Companion sends."""

import json
import os
import re
import signal
import socket
import subprocess
import unittest
from threading import Lock, Thread
from unittest import mock

from judging.commands import receive
from judging.errors import JudgeError
from judging.plan.layers import combined
from judging.receiving.companion import MOST_SAMPLES, parse
from judging.receiving.new_problem import save
from judging.receiving.problem_names import names_for
from judging.rules import Rules

from .support import InFolderTest, ScriptTest, captured, found_for, passed, plan_for


def message(name, *samples, size=99, **more):
    tests = [{"input": f"{text}\n", "output": f"{text}\n"} for text in samples]
    limits = {"timeLimit": 2000, "memoryLimit": 256}
    return {"name": name, **limits, "tests": tests, "batch": {"id": "x", "size": size}, **more}


def request(body, headers="Content-Type: application/json"):
    body = json.dumps(body)
    return f"POST / HTTP/1.1\r\n{headers}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()


def status_of(data, port):
    with socket.create_connection(("127.0.0.1", port), timeout=120) as connection:
        connection.sendall(data)
        with connection.makefile("rb") as reply:
            return int(reply.read().split()[1])


class Messages(unittest.TestCase):
    def test_names(self):
        for title, path, expected in [
            ("A. Two Sums", "contest/118/problem/A?x=y", "a 118a twosums 118a2"),
            ("C2. Hard", "", "c2 hard hard2"),
            ("B - \u30d5", "tasks/abc1_b#id=1", "b abc1b abc1b2"),
            ("Problem D - Eggs", "problems/eggs/", "d eggs eggs2"),
            ("A Simple Task", "problems/ZOZ", "zoz asimpletask"),
            ("Problem 1. Out of Sorts", "index.php?page=1&cpid=840", "outofsorts 840"),
            ("Gone", "problem?id=1042", "1042 gone 1042-2"),
            ("\u6700\u5927", "showproblem.php?cid=7&pid=1003", "1003 1003-2"),
            ("x" * 30, "contest/7/problem/abc", "abc " + "x" * 24),
            ("Eggs", "problems/ab", "ab eggs"),
            ("Eggs", "7/x/ab/?page=1&num=5", "7ab eggs 5"),
            ("../../x\x1b", "a/..", "x"),
            ("\u6700\u5927", "", r"problem\d+ problem\d+-2"),
        ]:
            with self.subTest(title=title, path=path):
                self.assertRegex(" ".join(names_for(title, f"https://j/{path}")), f"^{expected} ")

    def test_a_bad_one_is_refused_with_the_cause(self):
        file = {"type": "file", "fileName": "x"}
        for body, cause in [
            (b"{", "not valid JSON"),
            (b"[" * 100_000, "not valid JSON"),
            ([], "`tests`"),
            (message(7), "`name`"),
            (message("x" * 2001), "`name`"),
            (message("A", tests=[{"input": "1"}]), "`output`"),
            (message("A", timeLimit=float("nan")), "`timeLimit`"),
            (message("A", memoryLimit=-1), "`memoryLimit`"),
            (message("A", memoryLimit=10**9), "`memoryLimit`"),
            (message("A", input={"type": "file", "fileName": "../x"}), "with a path"),
            (message("A", input={"type": "file", "fileName": "x\n"}), "control character"),
            (message("A", input=file, output=file), "the same file"),
            (message("A", *range(MOST_SAMPLES + 1)), "over 1000 samples"),
        ]:
            with self.subTest(cause), self.assertRaisesRegex(ValueError, cause):
                parse(body if isinstance(body, bytes) else json.dumps(body).encode())
        parse(json.dumps(message("x" * 2000, *range(MOST_SAMPLES), timeLimit=0)).encode())

    def test_what_a_message_leaves_out_is_not_stated(self):
        problem = parse(b'{"name": "A", "tests": [], "input": {"type": "stdin"}, "url": null}')
        self.assertEqual(problem[:5], ("A", "", [], False, False))
        self.assertEqual(problem.rules, Rules())


class Saving(InFolderTest):
    def receive(self, *arguments, **more):
        """Returns what was printed."""
        with captured() as printed:
            save(parse(json.dumps(message(*arguments, **more)).encode()))
        return printed.getvalue()

    def source(self, *arguments, **more):
        return self.receive(*arguments, **more).split()[-1]

    def inputs(self, source):
        return sorted(
            case.read().input.decode().strip() for case in found_for(self.folder / source).cases
        )

    def rules(self, source):
        return combined(plan_for(source).layers).stated

    def test_the_file_has_the_title_the_rules_the_address_and_the_samples(self):
        files = {key: {"type": "file", "fileName": f"x.{key}"} for key in ("input", "output")}
        self.assertEqual(
            self.source("B. Pairs", 1, 2, url="https://j/b", timeLimit=500, **files), "b.cpp"
        )
        rules = "--time-limit=0.5 --memory-limit=256 --input-file=x.input --output-file=x.output"
        lines = ["# B. Pairs", rules, "--url=https://j/b", "--sample=b1.in --sample=b2.in"]
        self.assertEqual((self.folder / "b.judge").read_text().splitlines(), lines)

    def test_received_text_never_becomes_an_option(self):
        for number, odd in enumerate(
            ["\n", "\r", "\u2028", "\x85", "\0", " ", "' ", '" ', "\\\n", "\ud800 "]
        ):
            text = f"{odd}--checker=evil{odd}"
            name = "".join(filter(str.isprintable, text)).replace("\\", "")
            file = {"type": "file", "fileName": name}
            with self.subTest(odd):
                source = self.source(f"p{number}{text}", 1, url=text, input=file)
                expected = {"time_limit": 2, "memory_limit": 256, "input_file": name}
                self.assertEqual(self.rules(source), expected)
                self.assertEqual(self.source(f"p{number}{text}", 1, url=text, input=file), source)

    def test_a_second_click_adds_nothing_and_keeps_the_users_rules(self):
        self.receive("A. One", 1, 2, url="https://j/1/a")
        self.write({"a.py": ""})
        self.judge("a.py", "--time-limit=7", "--save")
        before = self.tree()
        for title, url in [("A. One", "1/a"), ("A. One", "1/a?locale=en"), ("A. Uno", "1/a")]:
            with self.subTest(title=title, url=url):
                printed = self.receive(title, 1, 2, url=f"https://j/{url}")
                self.assertRegex(printed, r"here already\n.* a\.py\n$")
                self.assertEqual(self.tree(), before)

    def test_which_second_message_is_the_same_problem(self):
        for number, (kept, title, samples, url, is_the_same) in enumerate(
            [
                ("# A. One\n--url=u", "A. One", [], "u", True),
                ("--url=u", "A. Uno", [2], "u", True),
                ("# A. One\n--url=u", "A. One ", [1], "v", True),
                ("# A. One\n--url=u", "A. Uno", [2], "u", False),
                ("# A. One\n--url=u", "A. Uno", [1], "v", False),
                ("# A. One\n--url=u", "A. One", [1, 2], "v", False),
                ("# A. One\n--url=u", "A. One", [], "v", False),
                ("# A. One\n--url=", "A. One", [2], "", False),
            ]
        ):
            files = {"a.judge": f"{kept} --sample=a1.in", "a1.in": "1", "a1.ans": "1"}
            self.write({f"{number}/{name}": text for name, text in files.items()})
            os.chdir(self.folder / f"{number}")
            with self.subTest(kept, title=title, samples=samples, url=url):
                self.assertEqual(self.source(title, *samples, url=url) == "a.cpp", is_the_same)

    def test_a_second_message_adds_to_the_file_whatever_it_lacks(self):
        whole = ["--time-limit=2 --memory-limit=256", "--url=u", "--sample=a1.in"]
        self.write({"a1.in": "1", "a1.ans": "1", "a.txt": ""})
        for lacking in whole:
            self.write({"a.judge": "\n".join(line for line in whole if line != lacking)})
            with self.subTest(lacking):
                self.assertEqual(self.source("A. One", 1, 1, url="u"), "a.cpp")
                self.assertCountEqual((self.folder / "a.judge").read_text().splitlines(), whole)

    def test_only_an_input_that_is_a_dot_in_file_is_given_the_answer_that_it_lacks(self):
        self.write(
            {"a1.in": "1", "a/in2.txt": "2", "a/ans2.txt": "2", "a/3.IN": "3", "a/4.ans": ""}
        )
        self.assertIn("saved a1.ans, a2.in\n", self.receive("A. One", 1, 1, 2, 3))

    def test_a_sample_that_the_page_has_gained_joins_the_others(self):
        self.receive("A. One", 1, url="https://j/1/a")
        self.assertEqual(self.source("A. One", 1, 2, url="https://j/1/a"), "a.cpp")
        self.assertEqual(self.inputs("a.cpp"), ["1", "2"])

    def test_samples_that_were_removed_come_back_under_their_names(self):
        self.write({"a.judge": "--exact\n"})
        self.receive("A. One", 1, url="https://j/1/a")
        before = self.tree()
        for name in ("a1.in", "a1.ans"):
            os.remove(name)
        self.receive("A. One", 1, url="https://j/1/a")
        self.assertEqual(self.tree(), before)

    def test_a_name_that_another_problem_lists_is_not_given_to_a_sample(self):
        self.write({"x.judge": "--sample=a1.in"})
        self.assertIn("saved a2.in\n", self.receive("A. One", 1))

    def test_samples_in_a_package_are_here_already(self):
        self.write({"a/problem.yaml": "", "a/data/secret/1.in": "1", "a/data/secret/1.ans": "1"})
        self.assertIn("here already", self.receive("A. One", 1))
        self.assertEqual(
            (self.inputs("a.cpp"), found_for(self.folder / "a.cpp").skipped), (["1"], [])
        )

    def test_which_cases_keep_a_problem_from_its_letter(self):
        for row, (files, source, inputs) in enumerate(
            [
                ({"a1.in": "1 \r\n", "a1.ans": "1"}, "a.cpp", "1 2"),
                ({"a1.in": "2", "a2.in": "7", "a2.ans": "7"}, "a.cpp", "1 2 7"),
                ({"a/in1.txt": "1", "a/ans1.txt": "1"}, "a.cpp", "1 2"),
                ({"a-stress-1.in": "7", "a-stress-1.ans": "7"}, "a.cpp", "1 2 7"),
                ({"a.judge": "--unanswered=a1.in", "a1.in": "7"}, "a.cpp", "1 2 7"),
                ({"a1.in": "7"}, "a.cpp", "1 2 7"),
                ({"a.judge": "--sample=x.in", "x.in": "1", "x.ans": "1"}, "a.cpp", "1 2"),
                ({"a.judge": "--sample=x.in", "x.in": "7", "x.ans": "7"}, "9a.cpp", "1 2"),
                ({"A.py": "", "a1.py": "", "a.judge": "--exact"}, "A.py", "1 2"),
                ({"a1.in": "7", "a1.ans": "7"}, "9a.cpp", "1 2"),
                ({"a1.in": "1", "a1.ans": "7"}, "9a.cpp", "1 2"),
                (
                    {"a.judge": "# A. One\n--url=x --sample=a1.in", "a1.in": "1", "a1.ans": "1"},
                    "9a.cpp",
                    "1 2",
                ),
                ({"a.judge": "'"}, "9a.cpp", "1 2"),
                ({"a.zip": "cut off"}, "9a.cpp", "1 2"),
            ]
        ):
            self.write({f"{row}/{name}": text for name, text in files.items()})
            os.chdir(self.folder / f"{row}")
            with self.subTest(files):
                printed = self.receive("A. One", 1, 2, url="https://j/contest/9/problem/A")
                self.assertEqual(printed.split()[-1], source)
                self.assertEqual("a new folder frees it" in printed, source == "9a.cpp")
                self.assertEqual(self.inputs(f"{row}/{source}"), inputs.split())
                self.assertTrue(
                    all(
                        not case.missing_answer
                        for case in found_for(self.folder / f"{row}/{source}").cases
                    )
                )

    def test_each_of_many_problems_runs_just_its_own_samples(self):
        pages = [("Gone", "problem?id=1042"), ("\u6700", "showproblem.php?pid=1003")]
        pages += [
            (f"{letter}. Same", f"{n}/{letter}") for n in (1, 11) for letter in ("C1", "C", "C2")
        ]
        pages += [("Fizz", f"problems/fizzbuzz{end}") for end in ("", "2", "22", "?again")]
        pages += [("\u6700", f"?{n}") for n in range(3)] + [("1", "1"), ("Test", "tests")]
        sources = [
            self.source(title, f"{n}a", f"{n}b", url=f"https://j/{path}")
            for n, (title, path) in enumerate(pages)
        ]
        self.assertEqual(sources[:5], ["1042.cpp", "1003.cpp", "c1.cpp", "c.cpp", "c2.cpp"])
        self.assertEqual(sources[8:10], ["fizzbuzz.cpp", "fizzbuzz2.cpp"])
        self.write(dict.fromkeys(sources, ""))
        for n, source in enumerate(sources):
            with self.subTest(source):
                self.assertEqual(self.inputs(source), [f"{n}a", f"{n}b"])
                self.assertEqual(found_for(self.folder / source).skipped, [])

    def test_a_source_that_has_its_title_its_address_or_its_input_file_gets_it(self):
        file = {"input": {"type": "file", "fileName": "cowsignal.in"}}
        rows = [
            ("A_Watermelon.py", "A. Watermelon", "contest/4/problem/A", {}),
            ("A_Lucky_Division.py", "A. Lucky Division", "problemset/problem/122/A", {}),
            ("1900A.py", "A. Cover in Water", "contest/1900/problem/A", {}),
            ("abc300_a.py", "A - N-choice question", "contests/abc300/tasks/abc300_a", {}),
            ("weird_algorithm.py", "Weird Algorithm", "problemset/task/1068", {}),
            ("cowsignal.py", "Problem 3. The Cow-Signal", "index.php?cpid=665", file),
        ]
        self.write({"a.py": "", "A_Watermelon2.py": "", **{row[0]: "" for row in rows}})
        for source, title, path, more in rows:
            printed = self.receive(title, source, url=f"https://j/{path}", **more)
            with self.subTest(source):
                self.assertRegex(printed, f"^.*\n.* {source}\n$")
        for source, *_ in rows:
            with self.subTest(source):
                self.assertEqual(self.inputs(source), [source])

    def test_the_cases_of_such_a_source_keep_it_from_no_name(self):
        self.write({"1900A.py": "", "1900A-1.in": "7", "1900A-1.ans": "7"})
        self.assertIn("saved a1.in", self.receive("A. One", 1, url="https://j/1900/A"))
        self.assertEqual(self.inputs("1900A.py"), ["1", "7"])

    def test_the_search_for_a_name_ends(self):
        with mock.patch("judging.receiving.problem_names._MOST_OF_ONE_NAME", 2):
            self.assertEqual([self.source("X", n) for n in (1, 2)], ["x.cpp", "x2.cpp"])
            self.assertRaisesRegex(JudgeError, "new folder", self.source, "X", 3)

    def test_an_interactive_problem_keeps_its_limits_and_says_what_comes_next(self):
        file = {"type": "file", "fileName": "x"}
        printed = self.receive("D. Ask", 5, interactive=True, timeLimit=1000, input=file)
        self.assertRegex(printed, r"(?s)transcript.* run d\.cpp.*--interactor")
        self.assertEqual(os.listdir(), ["d.judge"])
        self.assertEqual(self.rules("d.cpp"), {"time_limit": 1, "memory_limit": 256})

    def test_the_advice_for_an_interactive_problem_works_as_printed(self):
        for _ in range(2):
            self.receive("D. Ask", 5, interactive=True)
        self.assertEqual((self.folder / "d.judge").read_text().count("--interactive"), 1)
        self.write({"d.py": "print(1)", "interact.py": "assert input() == '1'"})
        done = self.judge("d.py")
        self.expect(done, 2, "it is interactive")
        run, add, test = (line.partition("#")[0].strip() for line in done.stdout.splitlines())
        self.expect(self.paste(run), 0, "1\n")
        self.expect(self.paste(add, stdin="7"), 0, "d1.in")
        self.expect(self.judge("d.py"), 2, "interactive, but with no --interactor")
        self.expect(self.paste(test), 0, "1 passed")

    def test_what_is_missing_or_not_applied_is_named(self):
        files = {"input": {"type": "regex"}, "output": {"type": "file", "fileName": "x"}}
        self.assertRegex(self.receive("E. X", **files), "(?s)no samples.*a pattern")
        self.assertEqual(self.rules("e.cpp"), {"time_limit": 2, "memory_limit": 256})
        self.assertRegex(self.receive("Plain", 1), r"^Plain: saved plain-sample-1.in\n.*\.cpp\n$")


class Requests(InFolderTest):
    def setUp(self):
        super().setUp()
        with mock.patch("socket.getfqdn", side_effect=AssertionError):  # On macOS it can stall.
            self.server = receive._Server(0)
        self.addCleanup(self.server.server_close)
        Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()
        self.addCleanup(self.server.shutdown)
        self.port = self.server.server_address[1]

    def test_a_bad_one_gets_an_error_and_saves_nothing(self):
        good, origin = message("A. One", 1), "Content-Type: application/json\r\nOrigin: "
        for data, status in [
            (request(good, origin + "https://example.org"), 403),
            (request(good, origin + "null"), 403),
            (request(good, "Content-Type: text/plain"), 415),
            (request({}, origin + "moz-extension://x"), 400),
            (b"POST / HTTP/1.1\r\n\r\n", 411),
            (f"POST / HTTP/1.1\r\nContent-Length: {(16 << 20) + 1}\r\n\r\n".encode(), 413),
            (b"GET /\x1b HTTP/1.1\r\n\r\n", 501),
        ]:
            with self.subTest(data), captured() as errors:
                self.assertEqual(status_of(data, self.port), status)
                self.assertEqual("refused" in errors.getvalue(), status != 501)
        self.assertEqual(os.listdir(), [])

    @mock.patch.object(receive._Handler, "timeout", 0.05)
    def test_one_that_stalls_is_ended(self):
        for data in (b"POST", b"POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\n"):
            with self.subTest(data), captured():
                self.assertEqual(status_of(data, self.port), 408)

    def test_the_limit_on_its_size_from_both_sides(self):
        for most, status in [(2, 400), (1, 413)]:
            with self.subTest(most), captured(), mock.patch.object(receive, "MOST_BYTES", most):
                self.assertEqual(status_of(request({}), self.port), status)

    def test_a_problem_that_cannot_be_saved_gets_an_error(self):
        with (
            mock.patch.object(receive, "save", side_effect=OSError),
            captured(),
        ):
            self.assertEqual(status_of(request(message("A", 1)), self.port), 500)

    def test_it_stops_with_the_last_problem_of_a_click(self):
        with (
            mock.patch.object(self.server, "shutdown") as shutdown,
            mock.patch.object(receive, "save"),
        ):
            for size, stops in [(2, False), (2, True)]:
                self.assertEqual(status_of(request(message("A", size=size)), self.port), 200)
                self.assertEqual(shutdown.called, stops)

    def test_a_port_that_is_in_use_is_named(self):
        self.expect(self.judge("receive", f"--port={self.port}"), 2, "in use", "--port")


class Listener(ScriptTest):
    def listen(self):
        listener = subprocess.Popen(
            self.command("receive", "--port=0"),
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        self.addCleanup(listener.kill)
        return listener, int(re.search(r"port (\d+)", listener.stderr.readline())[1])

    def test_it_ends_with_the_contest_and_the_command_shown_follows_the_limit(self):
        self.write({"a.py": "print(input())", "b.py": "import time; time.sleep(60)"})
        listener, port = self.listen()
        for problem in [
            message("A. \x1b[2J", 1, 2, size=2),
            message("B. ", 3, size=2, timeLimit=20),
        ]:
            with self.subTest(problem=problem):
                self.assertEqual(status_of(request(problem), port), 200)
        printed = listener.communicate(timeout=120)
        self.expect(subprocess.CompletedProcess([], listener.returncode, *printed), 0)
        first, second = map(self.paste, re.findall(r"(?m)^    (.* [ab]\.py)$", printed[0]))
        self.assertEqual((passed(first), first.stderr), (["a1", "a2"], ""))
        self.expect(second, 1, "TLE", "0.02 s")

    def test_ctrl_c_ends_it_even_while_saving_is_stuck(self):
        with mock.patch.object(receive, "_Server") as server:
            server().serve_forever.side_effect = lambda **_: signal.raise_signal(signal.SIGINT)
            server().saving = Lock()
            server().saving.acquire()
            self.addCleanup(
                signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_DFL)
            )
            with mock.patch.object(receive, "_SAVING_SECONDS", 0.01):
                self.expect(self.judge("receive"), 130)
