"""Other tools' case folders, as they are and zipped."""

import re
import unittest
import zipfile
from pathlib import Path

from judging.cases.layouts import pair_up
from judging.errors import JudgeError
from judging.packages.disk import Disk

from .support import ScriptTest, any_file_size, zip_member

PAIRS = [
    ("1.in", "1.ans"),
    ("sample-1.in", "sample-1.out"),
    ("tests/01", "tests/01.a"),
    ("in1.txt", "ans1.txt"),
    ("in_1.txt", "out_1.txt"),
    ("input/input1.txt", "output/output1.txt"),
    ("input1.txt", "output1.txt"),
    ("in/small_00.in", "out/small_00.out"),
    ("in/random.txt", "out/random.txt"),
    ("a_input0.txt", "a_output0.txt"),
    ("b_input0.txt", "b_output0.txt"),
    ("in2.txt", "out2.txt"),
    ("in1", "out1"),
    ("input2.txt", "expected2.txt"),
]


class Names(unittest.TestCase):
    def pairs(self, *paths):
        return [sorted(" ".join(p.inputs + p.answers) for p in found) for found in pair_up(paths)]

    def test_every_layout_mixed_nested_and_in_any_letter_case(self):
        for left, right in [(str, str), (str.upper, str.upper), (str.title, str)]:
            with self.subTest(left=left, right=right):
                pairs = [(top + left(a), top + right(b)) for a, b in PAIRS for top in ("", "deep/")]
                pairs = [pair for pair in pairs if left is right or "tests/" not in pair[0].lower()]
                paths = [path for pair in pairs for path in pair]
                self.assertEqual(self.pairs(*paths), [sorted(map(" ".join, pairs)), []])

    def test_input_txt_pairs_with_expected_txt_and_not_with_a_programs_output(self):
        found = self.pairs("input.txt", "output.txt", "expected.txt")
        self.assertEqual(found, [["input.txt expected.txt"], []])
        self.assertEqual(self.pairs("in1.txt", "ans1.txt", "out1.txt"), [["in1.txt ans1.txt"], []])

    def test_names_that_differ_only_in_letter_case_stay_two_cases(self):
        found = self.pairs("a.in", "a.ans", "A.in", "A.ans")
        self.assertEqual(found, [["A.in A.ans", "a.in a.ans"], []])

    def test_a_folder_called_in_keeps_its_own_pairs(self):
        found = self.pairs("in/1.in", "in/1.ans", "in/2.in", "out/1.in", "out/1.out")
        self.assertEqual(found, [["in/1.in in/1.ans", "in/2.in", "out/1.in out/1.out"], []])

    def test_other_files_are_no_cases(self):
        others = ["README", "libm", "libm.a", "input.txt", "output.txt", "in.txt", "out/a.out"]
        others += ["files/tests/checker-tests/01", "files/tests/checker-tests/01.a"]
        self.assertEqual(self.pairs("1.in", "1.ans", *others), [["1.in 1.ans"], []])

    def test_library_checkers_generators_are_no_cases(self):
        found = self.pairs("p/in/a.in", "p/out/a.out", "p/gen/example_00.in", "gen/lost.in")
        self.assertEqual(found, [["gen/lost.in", "p/in/a.in p/out/a.out"], []])

    def test_half_a_case_in_a_newer_layout_is_only_doubtful(self):
        for side in (0, 1):
            with self.subTest(side=side):
                halves = sorted(pair[side] for pair in PAIRS[2:])
                self.assertEqual(
                    self.pairs("in/a.in", "out/a.out", *halves), [["in/a.in out/a.out"], halves]
                )


class Places(ScriptTest):
    def setUp(self):
        super().setUp()
        self.files = {path: f"{index}\n" for index, pair in enumerate(PAIRS) for path in pair}

    def zipped(self, files, name="cases.ZIP"):
        with zipfile.ZipFile(self.folder / name, "w", zipfile.ZIP_DEFLATED) as archive:
            for path, content in files.items():
                archive.writestr(path, content)
        return self.folder / name

    def test_each_case_is_read_and_can_be_found_alone(self):
        self.write({f"cases/{path}": content for path, content in self.files.items()})
        for place in (self.folder / "cases", self.zipped(self.files)):
            with self.subTest(place=place):
                cases = Disk().plain_cases(place).cases
                self.assertEqual(len({case.read().input for case in cases}), len(PAIRS))
                for case in cases:
                    (alone,) = Disk().plain_cases(Path(case.path)).cases
                    self.assertEqual(alone.read().answer, case.read().input)

    def test_a_path_into_a_folder_or_an_archive_gives_just_the_cases_there(self):
        names = ["1", "a/2", "a/3", "a/deep/4", "ab/5"]
        files = {f"{name}.{end}": name[-1] for name in names for end in ("in", "ans")}
        self.write({f"cases/{path}": content for path, content in files.items()})
        for place in (self.folder / "cases", self.zipped(files)):
            for inside, inputs in [
                ("", b"12345"),
                ("a", b"234"),
                ("a/deep", b"4"),
                ("ab", b"5"),
                ("1.in", b"1"),
                ("a/3.in", b"3"),
                ("a/3.ans", b"3"),
            ]:
                with self.subTest(place=place.name, inside=inside):
                    cases = Disk().plain_cases(place / inside).cases
                    self.assertEqual(b"".join(sorted(case.read().input for case in cases)), inputs)

    def test_a_failure_in_a_newer_layout_counts_and_a_half_is_named(self):
        files = {"1.in": "1", "1.ans": "1", "input2.txt": "2", "output2.txt": "3", "in7.txt": ""}
        self.write({f"cases/{path}": content for path, content in files.items()})
        done = self.judge_cases("cat")
        self.expect(done, 1, "1 passed, 1 failed", "--cases=cases/input2.txt")
        self.assertRegex(done.stderr, r"warning: .*in7\.txt \(no answer")

    def test_an_archive_from_any_system_writes_nothing(self):
        tops = ["./a/", "b\\", "../", f"{self.folder}/planted/", "__MACOSX/", "c/._"]
        self.zipped({f"{top}1.{suffix}": "1\r\n" for top in tops for suffix in ("in", "ans")})
        (self.folder / "work").mkdir()
        done = self.judge("test", "--cases=../cases.ZIP", "--command=cat", cwd="work")
        self.expect(done, 0, "a/1", "b/1", "4 passed")
        self.assertEqual(
            sorted(path.name for path in self.folder.rglob("*")), ["cases.ZIP", "work"]
        )

    def test_workers_do_not_disturb_each_other_in_an_archive(self):
        self.zipped({f"{n}.{end}": f"{n**99}" * 200 for n in range(48) for end in ("in", "ans")})
        done = self.judge("test", "--cases=cases.ZIP", "--command=cat", "--jobs=4")
        self.expect(done, 0, "48 passed")

    def test_a_damaged_archive_is_named(self):
        whole = self.zipped({"1.in": "12345" * 99, "1.ans": "1"}).read_bytes()
        for data, cause in [(whole[:40], "cannot open"), (whole[:36] + b"!" + whole[37:], "1.in")]:
            with self.subTest(data=data):
                self.write({"bad.zip": data})
                self.expect(self.judge("test", "--cases=bad.zip", "--command=cat"), 2, cause)

    def test_what_an_archive_does_not_hold_is_named(self):
        with zipfile.ZipFile(self.folder / "p.zip", "w") as archive:
            for name, target in [("circle", "circle"), ("absolute", "/secret"), ("secret", "")]:
                member = zip_member(name, is_link=bool(target))
                archive.writestr(member, target)
            member.flag_bits |= 1  # As if it had a password.
        archive = Disk().archive(str(self.folder / "p.zip"))
        for name, cause in [
            ("circle", "a link"),
            ("absolute", "a link"),
            ("gone", "no file of"),
            ("secret", "encrypted"),
        ]:
            with self.subTest(name):
                self.assertRaisesRegex(JudgeError, cause, archive.read, name)

    @any_file_size
    def test_over_a_gibibyte_is_refused_unread(self):
        self.write({"cases/1.in": "", "cases/1.ans": "", "cases/2.in": "", "cases/2.ans": ""})
        with open(self.folder / "cases/1.ans", "wb") as sparse:
            sparse.truncate(2**30 + 1)
        self.expect(self.judge_cases("cat"), 2, "1.ans has 1073741825", "1 GiB", "1 passed")

        # Each member claims just over half the limit, in the archive's directory.
        claim = (2**29 + 1).to_bytes(4, "little")
        data = self.zipped({"1.in": "1", "1.ans": "1"}).read_bytes()
        self.write({"big.zip": re.sub(rb"(?s)(PK\x01\x02.{20}).{4}", lambda m: m[1] + claim, data)})
        self.expect(self.judge("test", "--cases=big.zip", "--command=cat"), 2, "unpacked", "1 GiB")
