"""Text is decoded, shortened and made safe to print."""

import os
import unittest
from random import Random
from unittest import mock

from judging import terminal, text
from judging.errors import JudgeError, WrongAnswer, explain
from judging.text import WIDTH
from judging.tokens import Tokens

from .support import captured

WIDE = "\U0001f600"  # It has four bytes.


class Table(unittest.TestCase):
    def expect(self, function, *rows):
        for *arguments, expected in rows:
            with self.subTest(repr(arguments)[:200]):
                self.assertEqual(function(*arguments), expected)


class Text(Table):
    def test_a_byte_that_is_not_utf_8_looks_like_no_character(self):
        self.expect(
            text.visible,
            ("a \xe9\\", "a \xe9\\"),
            ("\xe9\n\x1b\x7f", "\xe9" + r"\n\x1b\x7f"),
            ("\udc7f\udc80\udcff\udd00", r"\udc7f\x80\xff\udd00"),
            ("\x80\xa0\u2028", r"\u0080\u00a0\u2028"),
        )

    def test_a_token_is_shown_in_ascii(self):
        self.expect(
            text.quote,
            (b"!~\x7f", r'"!~\x7f"'),
            ("\xff\u0430".encode(), r'"\u00ff\u0430"'),
            (b"x" * 32, f'"{"x" * 32}"'),
            (b"x" * 33, f'"{"x" * 29}..."'),
        )

    def test_encodings(self):
        self.expect(
            lambda data: text.as_text(data, "input"),
            (b"1\0", "1"),
            (b"\x001", "1"),
            (b"12\0", "12\0"),
            ("\ufeff\ufeff1".encode(), "1"),
            ("\ufeff1".encode("utf-16"), "1"),
            ("\ufeff".encode() + b"\x80", "\ufffd"),
        )

    def test_a_line_is_cut_after_its_width_in_characters(self):
        self.expect(
            text.line,
            ((WIDE * WIDTH).encode(), WIDE * WIDTH),
            ((WIDE * WIDTH + "x").encode(), WIDE * (WIDTH - 3) + "..."),
            (b" a \t", " a"),
            (b" a\t  ", True, r" a\t\x20\x20"),
        )

    def test_what_fits_a_screen(self):
        self.expect(
            text.fits_a_screen,
            (b"\n" * 40, True),
            (b"\n" * 41, False),
            (b"1 2\n" * 40, True),
            (b"x" * (40 * WIDTH + 1), False),
            ((WIDE * 40 * WIDTH).encode(), True),
            (b" " * (160 * WIDTH + 1), False),
        )

    def test_the_first_lines(self):
        self.expect(
            text.head,
            (b"", 2, []),
            (b"\n", 2, [""]),
            (b"a\nb\n", 2, ["a", "b"]),
            (b"a\nb\nc", 2, ["a", "b", "..."]),
        )

    def test_a_long_message_loses_its_middle(self):
        self.expect(
            lambda message: "".join(text.wrap(message)).replace(" ", ""),
            ("x" * 3 * WIDTH, "x" * 3 * WIDTH),
            ("x" * 2 * WIDTH + "?" + "y" * WIDTH, "x" * 2 * WIDTH + "..." + "y" * WIDTH),
        )

    def test_the_start_of_a_line_is_where_splitting_would_put_it(self):
        random = Random(1)
        for _ in range(40):
            sizes = random.choices([0, 1, 9, 1022, 1023, 1024, 3000], k=random.randint(0, 9))
            lines = [b"x" * size + b"\n" for size in sizes] + [b"x" * random.choice([0, 2000])]
            first = random.randrange(len(lines))
            data, start = b"".join(lines), len(b"".join(lines[:first]))
            with self.subTest(sizes=sizes, first=first):
                self.assertEqual(
                    [text.start_of_line(data, n, start) for n in range(12)],
                    [len(b"".join(lines[: first + n])) for n in range(12)],
                )

    def test_a_path_below_the_current_folder_is_short(self):
        here = os.getcwd()
        self.expect(text.short_path, (f"{here}/a", "a"), ("./a", "a"), (f"{here}x", f"{here}x"))

    def test_a_command_needs_a_first_word(self):
        self.assertEqual(text.split_words("a '' $b"), ["a", "", "$b"])
        for command in ["", " ", "''", "'' a", "'"]:
            with self.subTest(command):
                self.assertRaises(JudgeError, text.split_words, command)

    def test_a_command_to_paste(self):
        self.expect(
            text.command_line,
            (["a", "b c"], "a 'b c'"),
            (["a ~'\\\n\udcff"], r"$'a ~\x27\x5c\x0a\xff'"),
        )

    def test_an_error_in_words(self):
        self.expect(
            explain,
            (JudgeError("why"), "why"),
            (OSError(5, "why", "path"), "path: why"),
            (OSError("why"), "OSError: why"),
            (SyntaxError("why", ("path", 1, 1, "")), "SyntaxError: why (path, line 1)"),
            (MemoryError(), "MemoryError"),
        )


class Terminal(Table):
    def test_colour_is_for_a_terminal_that_wants_it(self):
        def is_painted(is_a_terminal, no_color, term):
            with captured() as stream, mock.patch.dict(os.environ, NO_COLOR=no_color, TERM=term):
                stream.isatty = lambda: is_a_terminal
                return terminal.paint(terminal.RED, "x") != "x"

        self.expect(
            is_painted,
            (True, "", "xterm", True),
            (False, "", "xterm", False),
            (True, "1", "xterm", False),
            (True, "", "dumb", False),
        )


class Reading(Table):
    def test_what_a_hook_may_read_from_an_output(self):
        def read(data, kind, *arguments):
            try:
                return getattr(Tokens(data, "output"), kind)("x", *arguments)
            except WrongAnswer as error:
                return str(error).partition(",")[0]

        self.expect(
            read,
            (b"-1", "real", -1, 1, -1),
            (b"1.0", "real", -1, 1, 1),
            (b"1.01", "real", -1, 1, "x: expected a number from -1 to 1"),
            (b"a", "word", "a"),
            (b"", "word", "x: expected a word"),
            (b"b", "word", "a", "b", "b"),
            (b"c", "word", "a", "b", "x: expected a or b"),
        )

    def test_only_an_input_may_pad_a_number(self):
        self.assertEqual(Tokens(b"+03", "input").integer("x", 3, 3), 3)
        self.assertRaises(JudgeError, Tokens(b"+03", "answer").integer, "x", 3, 3)
