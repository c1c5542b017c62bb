"""`judge receive`, with messages in the form that Competitive Companion sends."""

import json
import os
import re
import socket
import subprocess
import unittest
from itertools import islice

from judging.commands.companion import MOST_SAMPLES, names_for, parse

from .support import ScriptTest, passed


def message(name, *samples, size=99, **more):
    tests = [{"input": f"{text}\n", "output": f"{text}\n"} for text in samples]
    batch = {"id": f"of {size}", "size": size}
    return {
        "name": name,
        "timeLimit": 2000,
        "memoryLimit": 256,
        "tests": tests,
        "batch": batch,
        **more,
    }


class Messages(unittest.TestCase):
    def test_names(self):
        for title, path, expected in [
            ("A. Two Sums", "contest/118/problem/A?x=y", "a 118a twosums"),
            ("C2. Hard", "", "c2 hard"),
            ("B - \u30d5", "tasks/abc1_b", "b abc1b"),
            ("Problem D - Eggs", "problems/eggs/", "d eggs eggs"),
            ("A Simple Task", "problems/ZOZ", "zoz asimpletask"),
            ("Problem 1. Out of Sorts", "index.php?page=1", "outofsorts"),
            ("../../x\x1b", "a/..", "x"),
        ]:
            *names, last = islice(names_for(title, f"https://j/{path}"), len(expected.split()) + 1)
            self.assertEqual(names, expected.split())
            self.assertRegex(last, r"^problem\d+$")

    def test_a_bad_one_is_refused_with_the_cause(self):
        for body, cause in [
            (b"{", "not valid JSON"),
            (b"[" * 100_000, "not valid JSON"),
            ([], "`tests`"),
            (message(7), "`name`"),
            (message("A", tests=[{"input": "1"}]), "`output`"),
            (message("A", timeLimit=float("nan")), "`timeLimit`"),
            (message("A", memoryLimit=-1), "`memoryLimit`"),
            (message("A", input={"type": "file", "fileName": "../x"}), "with a path"),
            (message("A", *range(MOST_SAMPLES + 1)), "over 1000 samples"),
        ]:
            with self.assertRaisesRegex(ValueError, cause):
                parse(body if isinstance(body, bytes) else json.dumps(body).encode())
        parse(json.dumps(message("A", *range(MOST_SAMPLES))).encode())


class Listener(ScriptTest):
    def listen(self):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        command = self.command("receive", "--port=0")
        receive = self.root / "scripts/judging/commands/receive.py"
        receive.write_text(receive.read_text().replace("STALL_SECONDS = 5", "STALL_SECONDS = 2"))
        self.listener = subprocess.Popen(command, cwd=self.folder, **pipes)
        self.addCleanup(self.listener.kill)
        self.port = int(re.search(r"port (\d+)", self.listener.stderr.readline())[1])

    def open(self, data):
        connection = socket.create_connection(("127.0.0.1", self.port), timeout=120)
        self.addCleanup(connection.close)
        connection.sendall(data)
        return connection

    def status(self, connection):
        with connection.makefile("rb") as reply:
            return int(reply.readline().split()[1])

    def post(self, body, headers="Content-Type: application/json"):
        body = json.dumps(body)
        request = f"POST / HTTP/1.1\r\n{headers}\r\nContent-Length: {len(body)}\r\n\r\n{body}"
        return self.status(self.open(request.encode()))

    def finish(self):
        printed = self.listener.communicate(timeout=120)
        return subprocess.CompletedProcess([], self.listener.returncode, *printed)

    def test_a_contest_is_saved_once_and_each_command_finds_its_samples(self):
        self.write(dict.fromkeys(("a.py", "b.py", "9a.py"), "print(input())"))
        files = {"input": {"type": "file", "fileName": "x.in"}}
        self.listen()
        for problem in [
            message("A. One\x1b[2J", 1, 2),
            message("B. Two", 3, timeLimit=500, memoryLimit=1024, **files),
            message("A. One", 1, 2),
            message("A. Another", 4, url="https://j/contest/9/problem/A"),
            message("D. Ask", 5, interactive=True),
            message("E. Empty", size=1, input={"type": "regex"}),
        ]:
            self.assertEqual(self.post(problem), 200)
        done = self.finish()
        flags = "b.py --time-limit=0.5 --memory-limit=1024 --input-file=x.in\n"
        self.expect(done, 0, " test a.py\n", flags, "here already", "a transcript", "no samples")
        self.assertIn("E. Empty: its judge names files by a pattern", done.stderr)
        self.assertEqual(len(self.tree()), 3 + 2 * 4)
        runs = [
            self.paste(line)
            for line in re.findall(r"(?m)^    (.*\.py.* test \w+\.py.*)", done.stdout)
        ]
        expected = [["a1", "a2"], ["b1"], ["a1", "a2"], ["9a-sample-1"]]
        self.assertEqual(list(map(passed, runs)), expected)
        self.assertEqual([run.stderr for run in runs], [""] * 4)

    def test_bad_requests_get_errors_and_the_listener_goes_on(self):
        self.listen()
        stalled = [
            self.open(data) for data in (b"POST", b"POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\n")
        ]
        good, json_from = message("A. One", 1, size=1), "Content-Type: application/json\r\nOrigin: "
        for body, headers, status in [
            (good, json_from + "https://example.org", 403),
            (good, json_from + "null", 403),
            (good, "Content-Type: text/plain", 415),
            ({}, json_from + "moz-extension://x", 400),
        ]:
            self.assertEqual(self.post(body, headers), status)
        too_large = f"POST / HTTP/1.1\r\nContent-Length: {(16 << 20) + 1}\r\n\r\n".encode()
        for request, status in [(too_large, 413), (b"GET /\x1b HTTP/1.1\r\n\r\n", 501)]:
            self.assertEqual(self.status(self.open(request)), status)
        self.assertEqual(list(map(self.status, stalled)), [408, 408])
        self.assertEqual(os.listdir(self.folder), [])
        self.expect(self.judge("receive", f"--port={self.port}"), 2, "in use", "--port")
        self.assertEqual(self.post(good, json_from + "chrome-extension://x"), 200)
        self.expect(self.finish(), 0, "saved a1.in", "a web page")
