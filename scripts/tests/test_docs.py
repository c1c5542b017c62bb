"""The programs that the manual offers to copy work as they stand, and its links lead somewhere."""

import re

from judging import ROOT

from .support import ScriptTest, shell


class Manual(ScriptTest):
    def copy(self, name):
        page = (ROOT / "docs/comparing.md").read_text()
        self.write({name: re.search(rf"(?s)```python\n(# {name}\n.*?)```", page)[1]})

    def test_the_checker(self):
        self.copy("check.py")
        self.write({"cases/1.in": "5\n", "cases/1.ans": "1 4\n"})
        for output, code, phrase in [("2 3", 0, "AC "), ("2 2", 1, "not 5"), ("x", 1, "two pos")]:
            with self.subTest(output=output, code=code):
                self.expect(self.judge_cases(f"echo {output}", "--checker=check.py"), code, phrase)

    def test_the_interactor(self):
        self.copy("interact.py")
        self.write({"cases/1.in": "3\n"})
        for program, code, phrase in [
            (
                'for n in 1 2 3 4; do echo $n; read sign; [ "$sign" = ">" ] || exit 0; done',
                0,
                "AC ",
            ),
            ("while echo 9; do read sign; done", 1, "too many guesses"),
            ("true", 1, "expected a number"),
            ("echo 3; read sign; echo 3", 1, "output after the right guess"),
        ]:
            with self.subTest(program=program, code=code):
                self.expect(
                    self.judge_cases(shell(program), "--interactor=interact.py"), code, phrase
                )

    def test_the_readmes_first_failure(self):
        shown = re.search(r"(?s)\$ judge a.cpp\n(.*?)```", (ROOT / "README.md").read_text())[1]
        self.write({"a1.in": "2000000000 2000000000\n", "a1.ans": "4000000000\n"})
        self.write({"a.py": "print((sum(map(int, input().split())) + 2**31) % 2**32 - 2**31)"})
        varying = r" +[0-9.]+ ms|again .*"
        self.assertEqual(re.sub(varying, "", self.judge("a.py").stdout), re.sub(varying, "", shown))

    def test_links(self):
        for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
            for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
                with self.subTest(page=page, file=file):
                    text = (page.parent / (file or page.name)).read_text()
                    titles = [
                        re.sub(r"[^\w -]", "", line) for line in re.findall(r"(?m)^#+ (.*)", text)
                    ]
                    anchors = ["", *(title.lower().replace(" ", "-") for title in titles)]
                    self.assertIn(anchor, anchors, page)
