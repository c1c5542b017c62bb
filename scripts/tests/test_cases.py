"""Case folders as people keep them."""

import re

from .support import ScriptTest, shell


class Cases(ScriptTest):
    def pair(self, name, text="1\n"):
        self.write({f"cases/{name}.in": text, f"cases/{name}.ans": text})

    def printing(self, data):
        """An input on which `sh` prints these bytes."""
        return "printf '" + "".join(f"\\{byte:03o}" for byte in data) + "'\n"

    def names(self, done):
        return re.findall(r"^AC .* ms  (.*)$", done.stdout, re.MULTILINE)

    def test_natural_order_through_subfolders(self):
        names = ["1", "2", "10", "a2", "A10", "secret/9", "secret/10"]
        for name in names:
            self.pair(name)
        (self.folder / "cases/secret/loop").symlink_to("..")
        self.assertEqual(self.names(self.judge_cases("cat")), names)

    def test_suffixes(self):
        files = ["a.in", "a.out", "b.IN", "b.ANS", "c.in.txt", "c.ans.txt", "d.1.in", "d.1.ans"]
        self.write({f"cases/{name}": "1" for name in [*files, "e.in", "e.ok"]})
        self.write(dict.fromkeys(["cases/d.1.out", "cases/d.1.ok", "cases/e.out"], "my output"))
        self.assertEqual(self.names(self.judge_cases("cat")), ["a", "b", "c", "d.1", "e"])

    def test_unrelated_files_are_passed_over(self):
        self.pair("1")
        clutter = ["._1.in", ".DS_Store", "__MACOSX/2.in", "1.in~", "1.in:Zone.Identifier"]
        clutter += ["notes.txt", "a.out", "folder.in/readme"]
        self.write({f"cases/{name}": b"\0\xff" for name in clutter})
        self.expect(self.judge_cases("cat"), 0, "1 passed, 0 failed")

    def test_a_compiled_program_is_no_answer(self):
        self.pair("1")
        self.write({f"cases/{name}": b"\x7fELF\2\1" for name in ["a.out", "b.out", "2"]})
        done = self.judge_cases("cat")
        self.expect(done, 0, "1 passed, 0 failed")
        self.assertEqual(done.stderr, "")
        self.write({"cases/a.in": "1"})
        self.expect(self.judge_cases("cat"), 0, "1 passed, 0 failed, 1 not compared")

    def test_every_cases_flag_counts_and_a_case_runs_once(self):
        self.pair("1")
        self.write({"more/2.in": "2", "more/2.ans": "3"})
        done = self.judge_cases("cat", "--cases=more", "--cases=cases/1.in")
        self.expect(done, 1, "1 passed, 1 failed")

    def test_odd_characters_in_names(self):
        for name in ["a b", "it's", "$(x);*", "-rf", "[1]", "замок", "new\nline", "\x1b[2J"]:
            self.pair(name)
        self.expect(self.judge_cases("cat"), 0, "8 passed", "замок", r"new\nline")

    def test_encodings_and_line_ends_reach_the_program_as_plain_utf_8(self):
        forms = []
        for encoding in ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]:
            forms += [("", encoding), ("\ufeff", encoding)]
        for index, (mark, encoding) in enumerate(forms):
            for end in ["\n", "\r\n", "\r"]:
                self.pair(
                    f"{index}-{end.encode().hex()}", f"{mark}1\xa0é{end}2{end}".encode(encoding)
                )
        self.write({"plain": "1 é\n2\n"})
        stored = {path: path.read_bytes() for path in self.folder.glob("cases/*")}
        self.expect(self.judge_cases(shell("cmp - plain && cat plain")), 0, "30 passed")
        self.assertEqual({path: path.read_bytes() for path in self.folder.glob("cases/*")}, stored)

    def test_a_failure_names_each_file_that_is_not_utf_8(self):
        for data, answer, named in [
            (b"\xe9", "\xe9", ["input"]),
            ("\xe9".encode("utf-16"), b"\xe9", ["answer"]),
        ]:
            self.write({"cases/1.in": data, "cases/1.ans": answer})
            with self.subTest(named):
                done = self.judge_cases("cat")
                self.assertEqual(re.findall(r"the (\w+) file is not UTF-8", done.stdout), named)
        self.pair("1", b"\xe9")
        self.assertEqual(self.names(self.judge_cases("cat")), ["1"])

    def test_equal_bytes_are_equal_tokens(self):
        for answer, output in [
            ("a\xa0b\r\n".encode(), "a\xa0b\n".encode()),
            ("a\xa0b\r\n".encode("utf-16"), "a\xa0b\n".encode()),
            ("\ufeffa\xa0b".encode(), "a\xa0b\n".encode()),
            ("a\xa0b\r\n".encode(), b"a b\n"),
            (b"\xc4\xe0\r\n", b"\xc4\xe0\n"),
            (b"\xc4\xe0\r\n\x1a", b"\xc4\xe0 \n"),
        ]:
            self.write({f"cases/{answer.hex()}-{output.hex()}.ans": answer})
            self.write({f"cases/{answer.hex()}-{output.hex()}.in": self.printing(output)})
        self.expect(self.judge_cases("sh"), 0, "6 passed")

    def test_output_is_never_normalised(self):
        outputs = [b"a\xc2\xa0b", b"\xef\xbb\xbfa b", "a b".encode("utf-16"), b"a b\n\x1a"]
        for index, output in enumerate(outputs):
            self.write({f"cases/{index}.in": self.printing(output), f"cases/{index}.ans": "a b"})
        self.write({"cases/x.in": self.printing(b"\x8d"), "cases/x.ans": b"\x81"})
        self.expect(self.judge_cases("sh"), 1, "0 passed, 5 failed")

    def test_a_difference_is_named_where_the_bytes_differ(self):
        self.write({"cases/1.in": self.printing(b"\xc4\xe0 1"), "cases/1.ans": b"\xc4\xe0 2"})
        self.expect(self.judge_cases("sh"), 1, 'expected "2", found "1"')
        self.write({"cases/1.ans": "\xc4\xe0 1"})
        self.expect(self.judge_cases("sh"), 1, r'expected "\u00c4\u00e0", found "\xc4\xe0"')

    def test_closing_ctrl_zs_are_dropped(self):
        for index, end in enumerate(["\x1a", "\x1a\x1a\x1a\r\n", "\x1a\r\n\x1a"]):
            self.pair(index, "1\r\n" + end)
        self.write({"plain": "1\n"})
        self.expect(self.judge_cases(shell("cmp - plain && cat plain")), 0, "3 passed")

    def test_no_cases(self):
        self.expect(self.judge_cases("cat"), 2, "does not exist")
        self.write({"cases/notes.txt": ""})
        self.expect(self.judge_cases("cat"), 2, "no cases in cases")

    def test_a_broken_link_is_named(self):
        self.pair("1")
        (self.folder / "cases/more").symlink_to("nowhere")
        self.expect(self.judge_cases("cat"), 0, "cases/more (a broken link)")
        self.expect(self.judge("--command=cat", "cases/more"), 2, "cases/more is a broken link")

    def test_a_broken_case_is_named_and_the_others_still_run(self):
        for name in ["good", "twice", "cut"]:
            self.pair(name)
        self.write({f"cases/{name}": "1" for name in ["b.out", "twice.in.txt", "link.in"]})
        self.write({"cases/cut.ans": b"\xff\xfe1"})
        (self.folder / "cases/link.ans").symlink_to("nowhere")
        causes = ["b.out has no input", "claim the same case", "broken link"]
        self.expect(self.judge_cases("cat"), 2, *causes, "broken utf-16", "1 passed, 4 failed")
