"""How the files of a case are listed and read."""

import os
import unittest
import zipfile
from pathlib import Path
from unittest import mock

from judging.cases import folder
from judging.cases.archive import Archive, leads_outside
from judging.cases.case import Case
from judging.cases.find import CaseFiles, Listing, is_tar_or_rar, split_at_archive, without_repeats
from judging.cases.folder import Folder, paths_in
from judging.cases.layouts import Pair
from judging.errors import JudgeError
from judging.packages.disk import Disk

from .support import InFolderTest, zip_member


class Texts(unittest.TestCase):
    def test_what_a_program_gets(self):
        for stored, is_jurys, expected in [
            (b"\x1a\r\n", False, b""),
            (b"a\x1ab\r", False, b"a\x1ab\n"),
            (b"a\rb\n", False, b"a\nb\n"),
            (b"a\rb\n", True, b"a\rb\n"),
            (b"a\rb", True, b"a\nb"),
            (b"a\r\n\x1a", True, b"a\n"),
            (b"a\xc2\xa0b\n", False, b"a b\n"),
            (b"\xc2\xa0\xe9\r\n", False, b"\xc2\xa0\xe9\n"),
        ]:
            with self.subTest(stored, is_jurys=is_jurys):
                self.assertEqual(Case(stored, None, is_jurys).input, expected)

    def test_other_encodings_reach_the_program_and_the_comparison_unchanged(self):
        for encoding, word in [
            ("cp1251", "\u043f\u0440\u0438\u0432\u0435\u0442"),
            ("koi8-r", "\u043f\u0440\u0438\u0432\u0435\u0442"),
            ("gbk", "\u4f60\u597d\u807d"),
            ("shift-jis", "\u3042\u3044"),
        ]:
            stored = word.encode(encoding)
            with self.subTest(encoding):
                case = Case(stored + b"\r\n", stored + b"\r\n")
                self.assertEqual([case.input, *case.answer_forms], [stored + b"\n"] * 2)

    def test_only_an_answer_with_no_break_spaces_has_a_second_form(self):
        for text, forms in [("a\xa0b\r\n", ["a b\n", "a\xa0b\n"]), ("a b\r\n", ["a b\n"])]:
            with self.subTest(text):
                found = Case(b"", text.encode("utf-16")).answer_forms
                self.assertEqual([form.decode() for form in found], forms)


class Names(unittest.TestCase):
    def test_cases_of_one_name_go_by_their_paths(self):
        x1, y1, y2 = (CaseFiles(n, Pair([f"{n}.in"], []), Folder(f)) for f, n in ("x1", "y1", "y2"))
        for cases, names in [([x1, y2, x1], ["1", "2"]), ([x1, y1], ["x/1", "y/1"])]:
            with self.subTest(names):
                self.assertEqual([case.name for case in without_repeats(cases)], names)

    def test_paths_that_lead_outside(self):
        paths = ["/a", "\\a", "C:a", "a/../b", "a\\..", "a/..b", "a/C:"]
        self.assertEqual(list(filter(leads_outside, paths)), paths[:5])


class Folders(InFolderTest):
    def test_what_is_run_and_what_is_skipped(self):
        self.write({"in1.txt": "", "ans2.txt": "", "3.in": "", "B.OUT": b"\x7fELF", "notes": ""})
        self.write({"4.in": b"\x7fELF", "4.ans": b"\x7fELF"})
        for name in ("3.ans", "gone"):
            os.symlink("nowhere", name)
        cases, skipped, _ = Listing(Folder(".")).cases()
        self.assertEqual([case.name + "?" * case.is_doubtful for case in cases], ["3", "4", "in1?"])
        self.assertEqual([item.name for item in skipped], ["./ans2.txt", "./gone"])

    def test_the_case_of_one_file(self):
        self.write({"1.in": "", "1.ans": "", "1.out": "", "notes": "", "x.zip/1.in": ""})
        for file, expected in [("1.ans", ["1.in"]), ("notes", ["notes"]), ("1.out", []), ("x", [])]:
            with self.subTest(file):
                cases = Listing(Folder(".")).case_of(file).cases
                self.assertEqual([case.pair.path for case in cases], expected)
        self.assertEqual(split_at_archive("x.zip/1.in"), ("", ""))
        self.assertTrue(is_tar_or_rar("X.RAR"))

    def test_a_case_knows_the_paths_of_its_files(self):
        self.write({"x/1.in": "", "x/1.ans": ""})
        (case,) = Disk().plain_cases(Path("x")).cases
        self.assertEqual(case.read().paths, ["x/1.in", "x/1.ans"])

    def test_what_is_no_regular_file_is_never_opened(self):
        os.mkfifo("1.out")
        os.symlink("nowhere", "link")
        self.assertEqual(folder.start_of("1.out"), b"")
        for name, cause in [("1.out", "no regular"), ("gone", "no regular"), ("link", "broken")]:
            with self.subTest(name):
                self.assertRaisesRegex(JudgeError, cause, Folder("").read, name)

    def test_which_subfolders_are_entered(self):
        self.write({"IN/1": "", "IN/in/2": "", "x/3": ""})
        os.symlink("x", "y")
        for store, every_link, expected in [
            (Folder("."), False, "IN/1 IN/in/2 x/3"),
            (Folder("."), True, "IN/1 IN/in/2 x/3 y/3"),
            (Folder(".", ("in",)), False, "IN/1"),
        ]:
            with self.subTest(store, every_link=every_link):
                self.assertEqual(list(paths_in(store, every_link)), expected.split())

    @mock.patch.multiple(folder, MOST_DEPTH=2, MAX_BYTES=3)
    def test_the_limits_from_both_sides(self):
        self.write({"x/a/b/1": "123", "y/a/b/c/1": "1234"})
        self.assertEqual(list(paths_in(Folder("x"))), ["a/b/1"])
        self.assertRaisesRegex(JudgeError, "nested", list, paths_in(Folder("y")))
        self.assertEqual(folder.read_file("x/a/b/1"), b"123")
        self.assertRaisesRegex(JudgeError, "over the limit", folder.read_file, "y/a/b/c/1")

    def test_a_top_folder_that_cannot_be_listed_is_an_error(self):
        with mock.patch("os.scandir", side_effect=PermissionError):
            self.assertRaises(PermissionError, Listing, Folder("."))


class Archives(InFolderTest):
    def setUp(self):
        super().setUp()
        links = {"d/up": "../top", "dir": "d/e", "gone": "x", "0": "top"}
        links |= {f"{n + 1}": f"{n}" for n in range(40)}
        with zipfile.ZipFile("p.ZIP", "w") as file:
            for name, text in {"top": "top", "d/": "", "d/e/f": "f", "./d/g": "g", **links}.items():
                file.writestr(zip_member(name, is_link=name in links), text)
        self.archive = Archive("p.ZIP")

    def test_links_are_followed_as_on_a_disk(self):
        for path, has, is_broken, text in [
            ("d/up", True, False, b"top"),
            ("dir/f", True, False, b"f"),
            ("dir/../g", True, False, b"g"),
            ("39", True, False, b"top"),
            ("40", True, True, None),
            ("gone", True, True, None),
            ("dir", True, False, None),
            ("d", True, False, None),
            ("x", False, False, None),
        ]:
            with self.subTest(path):
                self.assertEqual(self.archive.has(path), has)
                self.assertEqual(self.archive.is_broken_link(path), is_broken)
                if text:
                    self.assertEqual(self.archive.read(path), text)
                else:
                    cause = "a link" if is_broken else "no file of p.ZIP"
                    self.assertRaisesRegex(JudgeError, cause, self.archive.read, path)

    def test_a_folder_in_it(self):
        inner = self.archive.below("d")
        self.assertEqual((inner.root, inner.names_in("")), ("p.ZIP/d", ["e/", "g", "up"]))
        self.assertEqual(inner.below("e").read("f"), b"f")
        self.assertEqual(self.archive.below("").root, "p.ZIP")
        self.assertEqual(self.archive.read("top", 2), b"to")
        self.assertEqual(split_at_archive("./p.ZIP/d/e"), ("./p.ZIP", "d/e"))
