"""A package's settings are read rightly, or refused."""

import random
import unittest

from judging.errors import JudgeError
from judging.packages.yaml import MOST_BYTES, MOST_DEPTH, Settings


class Yaml(unittest.TestCase):
    NOISE = """---
# type: no
name: {en: "It's: #1", sv: [a, b]}
credits: &anchor !tag
  - name: Bob's # }
    type: no
text: |
  type: no
  limits:
keywords:
- type
"""

    def test_a_colon_in_quotes_or_in_a_comment_starts_no_mapping(self):
        self.assertEqual(self.settings("a:\n- 'b: c'\n- d # e: f").words("a"), ["b: c", "d"])

    def settings(self, text, encoding="utf-8"):
        return Settings("x.yaml", text.encode(encoding))

    def test_the_spellings_of_a_list_of_words(self):
        for text in [
            "type: a b",
            "type:   a   b # c",
            "'type': 'a b'",
            '"type" : "a b" # "c"',
            "type: [a, 'b']",
            'type: [ # c\n  "a",\n  b, # c\n]',
            "type:\n  [a, b]",
            "type: # c\n- a\n# c\n\n- 'b' # c",
            "type:\n    - a\n    - b",
            "type: a\n  b",
            "type: >-\n  a\n  b",
        ]:
            for whole in (text, f"{self.NOISE}{text}\nlast: 1\n...\n"):
                for end, encoding in [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r\n", "utf-16")]:
                    with self.subTest(text=text, whole=whole):
                        settings = self.settings(whole.replace("\n", end), encoding)
                        self.assertEqual(settings.words("type"), ["a", "b"], whole)

    def test_the_spellings_of_a_nested_number(self):
        for text in [
            "limits:\n#  time: 1\n  other:\n    time: 9\n  time: 2.5  # s",
            "limits: {other: {time: 9, x: [1, *a]}, time: '2.5'}",
            'limits: {\n  "time":2.5,\n}',
            '{"limits": {"time": 25e-1}, "url": "http://x"}',
        ]:
            with self.subTest(text=text):
                self.assertEqual(self.settings(text).number("limits.time"), 2.5, text)
        for text in ["", self.NOISE, "limits:", "limits: {}", "limits:\n  time: ~"]:
            with self.subTest(text=text):
                self.assertIsNone(self.settings(text).number("limits.time"), text)

    def test_what_cannot_be_read_is_never_guessed(self):
        for text in [
            "limits: *shared",
            "limits: 5",
            "limits:\n  <<: *shared",
            "limits:\n  time: !!float 2",
            "limits:\n  time:2",
            "a: 1\nlimits:{time: 2}",
            "limits:\n  time: 1\n  time: 2",
            "limits:\n  time: [1]",
            "limits:\n  time: 1,5",
            "limits:\n  time: .inf",
            'limits:\n  time: "2',
            "limits: {time: 2",
        ]:
            with self.subTest(text), self.assertRaisesRegex(JudgeError, "x.yaml: limits.time: "):
                self.settings(text).number("limits.time")

    def test_a_key_that_is_indented_out_of_line_is_never_dropped(self):
        for text in [
            "limits:\n\tcode: 1\n  time: 2",
            "limits:\n\ttime: 2\n  code: 1",
            "limits:\n    code: 1\n  time: 2",
            "limits:\n  code: 1 # c\n    time: 2",
            "name: A\n limits: {time: 2}",
            "name: 'A'\n limits:\n  time: 2",
            "name: [A]\n limits:\n  time: 2",
            "source:\n  name: A\n limits:\n  time: 2",
        ]:
            with self.subTest(text), self.assertRaisesRegex(JudgeError, "limits.time: .*indent"):
                self.settings(text).number("limits.time")

    def test_our_key_inside_the_value_of_another_is_not_ours(self):
        for text in [
            "source:\n  type: a",
            "source: # c\n  name: A\n  type: a",
            "source:\n- name: A\n  type: a",
            "source: &anchor\n  type: a",
            "source: {name: [A],\n  type: a}",
            "source: 'A\n  type: a'",
            "source: A\n  type:a",
        ]:
            with self.subTest(text=text):
                self.assertIsNone(self.settings(text).words("type"), text)

    def test_a_document_may_start_on_its_markers_line(self):
        for text in ["--- {type: a b}", "%YAML 1.2\n--- # c\ntype: a b", "---  {\n type: [a, b]}"]:
            with self.subTest(text=text):
                self.assertEqual(self.settings(text).words("type"), ["a", "b"], text)

    def test_a_line_that_could_hold_our_key_is_refused_by_its_number(self):
        for line in [
            "&a type: a",
            "!!str type: a",
            "? type\n: a",
            "*alias : a",
            "<<: *shared",
            '"typ\\x65": a',
            "type = a",
            "{type: a}",
            "- type: a",
            "--- !tag {type: a}",
        ]:
            with self.subTest(line), self.assertRaisesRegex(JudgeError, "x.yaml: type: line 2: "):
                self.settings(f"name: A\n{line}").words("type")
        for text in ["--- &a\ntype: a", "{&a type: a}", "type = a", "- type: a"]:
            with self.subTest(text), self.assertRaisesRegex(JudgeError, "x.yaml: type: line 1: "):
                self.settings(text).words("type")
        self.assertEqual(self.settings("type: a\n&a other: b\nmy key: c").words("type"), ["a"])

    def test_values(self):
        for text, expected in [
            ("a: 'it''s'", "it's"),
            ('a: "x\\ty\\/\\\\\\""', 'x y/\\"'),
            ("a: 'null'", "null"),
            ("a: null", None),
            ("a: ''", ""),
            ("a: []", ""),
            ("a: x\n  - y", "x - y"),
            ("a:\n- x\n  y\n-   z", "x y z"),
            ("a: |\n  x\n  y: z", "x y: z"),
            ("{a: , b: 1}", None),
            ("{b: 1, a:}", None),
            ("b: [[1], {x: 1}] # [\na: x", "x"),
            ("b: [[1],\n  a: y]\na: x", "x"),
            ("b: {c: {},\n  a: y}\na: x", "x"),
            ("my key:\n  a: y\na: x", "x"),
            ("my key: 1\n  a: y\na: x", "x"),
            ("a: x\nmy key:\n  y", "x"),
            ("<<: *b\na: x", "x"),
        ]:
            with self.subTest(text):
                self.assertEqual(self.settings(text).text("a"), expected)

    def test_a_refusal_names_the_line_and_the_cause(self):
        for text, cause in [
            ("b: 1\na:\n\n  # c\n  *x", "line 5: cannot read"),
            ("a: x\n  y: z", "line 1: cannot read"),
            ("a: [x] y", "did not expect 'y'"),
            ("a: ['x' 'y']", "expected ','"),
            ("{a, b}", "expected ':'"),
            ("a: [x", "never closed"),
            ("{a: 1, a: 2}", "twice"),
            ("a: [x, [y]]", "expected words"),
            ("a: {x: y}", "expected words"),
            ("a:\n  - x\n  y", "line 3: expected a list's item"),
            ("  b: 1\na: x", "line 2: its indentation"),
            ("b: [1] # [\n  a: x", "indented too far"),
            ("b: [{}]\n  a: x", "indented too far"),
            ("\n\n[a]", "line 3: expected a mapping"),
            ("{a: 1, b: " + "{c: " * MOST_DEPTH, "nested over"),
        ]:
            with self.subTest(text), self.assertRaisesRegex(JudgeError, cause):
                self.settings(text).words("a")

    def test_a_key_may_be_there_without_a_value(self):
        texts = ["a: 1", "a:", "b: 1", ""]
        self.assertEqual(
            ["a" in self.settings(t).keys_in() for t in texts], [True, True, False, False]
        )

    def test_a_mapping_of_names(self):
        self.assertEqual(
            self.settings("a: {b: 1, c: {d: 2}}").flattened("a"), {"b": "1", "c.d": "2"}
        )
        for text in ["a: 1", "a: [b]", "a:\n  b: 1\n  <<: *c"]:
            with self.subTest(text), self.assertRaisesRegex(JudgeError, "a mapping of names"):
                self.settings(text).flattened("a")

    def test_the_limits_from_both_sides(self):
        def nested(depth):
            return self.settings("{type: a, x: " + "[" * (depth - 1) + "]" * (depth - 1) + "}")

        self.assertEqual(nested(MOST_DEPTH).words("type"), ["a"])
        with self.assertRaisesRegex(JudgeError, "nested over"):
            nested(MOST_DEPTH + 1).words("type")
        self.assertIsNone(self.settings("#" * MOST_BYTES).words("type"))
        with self.assertRaisesRegex(JudgeError, "over the limit"):
            self.settings("#" * (MOST_BYTES + 1))

    def test_any_text_gives_values_or_our_own_error(self):
        """Some texts repeat a piece so often that quadratic time would take minutes."""
        pieces = [*"[]{},:-#'\"\\&*!?|>%\t\n", " ", "  ", "\n  ", "\n- ", ": ", "---", "a", "1"]
        pieces += ["type", "limits", "time", "constants", "\ntype: ", "\nlimits:\n "]
        draw, outcomes = random.Random(1), set()
        for round_ in range(1500):
            parts = draw.choices(pieces, k=draw.randint(1, 12))
            if round_ % 150 == 0:
                at = draw.randrange(len(parts))
                parts[at] *= 20_000 // len(parts[at])
            text = "a" + " " * 200_000 + "b\nc: d" if round_ == 1 else "".join(parts)
            settings = self.settings(text)
            for read, key in [
                (settings.words, "type"),
                (settings.number, "limits.time"),
                (settings.flattened, "constants"),
            ]:
                try:
                    outcomes.add(type(read(key)))
                except JudgeError:
                    outcomes.add(JudgeError)
        self.assertLessEqual({list, dict, type(None), JudgeError}, outcomes)
