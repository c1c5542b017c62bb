"""What each runtime prints when it crashes, and what the judge makes of it."""

import unittest

from judging.diagnostics import a_thread_crashed, crash_in, first_error, last_lines, sanitizer_note

REPORTS = [
    (
        'Traceback (most recent call last):\n  File "/w/a.py", line 3, in <module>\n    f()\n'
        '  File "/usr/lib/python3/json.py", line 9, in f\n    assert n\n    ^^^\n'
        "AssertionError: n is 0\n",
        'AssertionError: n is 0, File "/w/a.py", line 3, in <module> f()',
    ),
    (
        "thread 'main' panicked at a.rs:2:5:\nattempt to add with overflow\nnote: run with `R`\n",
        "thread 'main' panicked at a.rs:2:5: attempt to add with overflow",
    ),
    (
        "\nthread 'main' has overflowed its stack\nfatal runtime error: stack overflow\n",
        "thread 'main' has overflowed its stack fatal runtime error: stack overflow",
    ),
    (
        'Exception in thread "main" java.lang.Error: no\n\tat java.util.A.f(A.java:1)\n'
        "\tat Main.main(Main.java:4)\n",
        'Exception in thread "main" java.lang.Error: no, at Main.main(Main.java:4)',
    ),
    (
        "panic: no\n\ngoroutine 1 [running]:\nmain.main()\n\t/w/a.go:4 +0x1\n",
        "panic: no, /w/a.go:4",
    ),
    (
        "throw e\n^\n\nError: no\n    at node:x:1\n    at f (/w/a.js:4:7)\n\nNode.js v1\n",
        "Error: no, at f (/w/a.js:4:7)",
    ),
    ("/w/a.js:1\nthrow 5\n^\n5\n(Use `node --trace-uncaught`)\n\nNode.js v1\n", "5"),
    (
        "Unhandled Exception:\nSystem.Exception: no\n  at System.F ()\n  at A.Main () in a.cs:4\n",
        "System.Exception: no, at A.Main () in a.cs:4",
    ),
    (
        "==1==ERROR: AddressSanitizer: heap-use-after-free on address 0x1\n"
        "    #0 0x1 in f /usr/include/c++/12/vector:9\n    #1 0x2 in main /w/a.cpp:6\n",
        "AddressSanitizer: heap-use-after-free, in main /w/a.cpp:6",
    ),
    (
        "a.h:1: Assertion 'i < n' failed.\n==1==ERROR: AddressSanitizer: ABRT on unknown address\n"
        "    #0 0x2 in main /w/a.cpp:4\n",
        "Assertion 'i < n' failed., in main /w/a.cpp:4",
    ),
    (
        "a.cpp:5:9: runtime error: overflow\n    #0 0x2 in main /w/a.cpp:5\n",
        "runtime error: overflow, in main /w/a.cpp:5",
    ),
    ("python: can't open file 'gone.py'\n", "python: can't open file 'gone.py'"),
]


class Crashes(unittest.TestCase):
    def test_each_report_gives_its_message_and_the_users_line(self):
        for report, expected in REPORTS:
            for log in ("", "a log\n" * 9):
                with self.subTest(report=report, log=log):
                    self.assertEqual(str(crash_in((log + report).encode())), expected)

    def test_a_checkers_own_words_are_no_crash(self):
        for said in [
            "",
            "wrong answer panic: no",
            "Assertion n failed",
            "a.c:1: runtime error: x\n",
        ]:
            with self.subTest(said=said):
                self.assertIsNone(crash_in(said.encode()))

    def test_the_gist_of_a_long_text_has_only_whole_lines(self):
        lines = [b"line %07d" % n for n in range(100_000)]
        self.assertEqual(last_lines(b"\n".join(lines)), [lines[0], b"...", *lines[-3:]])
        self.assertEqual(last_lines(b"\n".join(lines[:5])), lines[:5])
        self.assertEqual(last_lines(b"\n\n a\n"), [b"a"])

    def test_the_gist_of_a_crash_is_its_message_and_place(self):
        report = b"a log\n" * 9 + REPORTS[4][0].encode()
        self.assertEqual(last_lines(report), [b"panic: no", b"/w/a.go:4"])

    def test_what_a_sanitizer_reported_in_passing(self):
        for errors, expected in [
            ("a log", ""),
            (": runtime error: x", ": runtime error: x"),
            ("log\n/w/a.c:1: runtime error: x\nmore", "a.c:1: runtime error: x"),
            ("a/b\nWARNING: ThreadSanitizer: data race", "ThreadSanitizer: data race"),
        ]:
            with self.subTest(errors):
                note = sanitizer_note(errors.encode())
                self.assertEqual(note.removeprefix("a sanitizer reported "), expected)

    def test_a_crash_in_a_thread(self):
        self.assertEqual(
            [a_thread_crashed(report.encode()) for report, _ in REPORTS[:5]],
            [False, True, False, True, False],
        )


class CompilerMessages(unittest.TestCase):
    def test_the_first_error(self):
        for message, expected in [
            ("no\nsign\n\n", "no/sign"),
            ("a.c:1: warning: w\na.c:2: error: x\n ^\n\na.c:3: error: y", "a.c:2: error: x/ ^"),
            (
                "a:1: required from here\na:2: required from here\nlib:9: error: x",
                "a:2: required from here/lib:9: error: x",
            ),
        ]:
            with self.subTest(message):
                self.assertEqual(b"/".join(first_error(message.encode())).decode(), expected)
