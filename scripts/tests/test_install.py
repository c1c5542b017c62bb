"""`make install`, and where builds are kept."""

import os
import shutil
import subprocess
import sys

from .support import ScriptTest

ANSWER = 'fn main() { println!("42"); }'


class Install(ScriptTest):
    def setUp(self):
        super().setUp()
        self.top = self.folder
        self.prefix, self.cache = self.top / "my prefix", self.top / "cache"
        self.write({"work/a.py": "print(0)", "work/a1.in": "", "work/a1.ans": "42"})
        self.write({"my prefix/bin/other": "", "my prefix/share/other": ""})
        self.folder = self.top / "checkout"
        self.own_project()
        self.write(
            {"src/bin/answer.rs": ANSWER, "samples/answer/1.in": "", "samples/answer/1.ans": "42"}
        )

    def installed(self, *command):
        # Another Python than the one that installed it would add its own bytecode.
        folders = str(self.prefix / "bin"), os.path.dirname(sys.executable), os.environ["PATH"]
        path = os.pathsep.join(folders)
        environment = {
            **os.environ,
            "PATH": path,
            "XDG_CACHE_HOME": str(self.cache),
            "PYTHONPATH": "",
        }
        options = {"cwd": self.top / "work", "capture_output": True, "encoding": "utf-8"}
        return subprocess.run(command, env=environment, **options)

    def test_it_works_without_the_checkout_and_writes_only_to_the_cache(self):
        self.expect(self.make("install", f"PREFIX={self.prefix}"), 0, "answer, judge")
        shutil.rmtree(self.folder)
        before = self.tree(self.prefix), self.tree(self.top / "work")
        self.assertEqual(self.installed("answer").stdout, "42\n")
        self.expect(self.installed("judge", "test"), 0, "answer/1")
        self.expect(self.installed("judge", "test", "a.py"), 1, " judge test a.py --cases=a1.in")
        done = self.installed("judge", "test", "gone.py")
        self.expect(done, 2, "usage: judge test", "judge test: error")
        done = self.installed("judge", "run", "a.py", "gone.in")
        self.assertRegex(done.stderr, r"\Ajudge: gone.in")
        self.assertEqual((self.tree(self.prefix), self.tree(self.top / "work")), before)
        self.assertEqual(sorted(os.listdir(self.cache / "judge-adapter")), ["judge"])

    def test_uninstall_removes_just_what_was_installed(self):
        before = self.tree(self.prefix)
        for _ in ("first", "again"):
            self.expect(self.make("install", f"PREFIX={self.prefix}"), 0)
        twin = shutil.copytree(self.prefix, self.top / "twin", symlinks=True)
        self.expect(self.make("uninstall", f"PREFIX={self.prefix}"), 0)
        self.assertEqual(self.tree(self.prefix), before)

        self.prefix = twin
        mine = [self.prefix / "bin/answer", self.prefix / "share/judge-adapter/samples/mine.in"]
        self.write(dict.fromkeys(mine, "mine"))
        self.expect(self.make("uninstall", f"PREFIX={self.prefix}"), 0, "kept")
        self.assertEqual([path.read_text() for path in mine], ["mine", "mine"])

    def test_a_file_of_the_users_is_never_replaced(self):
        self.write({self.prefix / "bin/judge": "mine"})
        before = self.tree(self.prefix)
        self.expect(self.make("install", f"PREFIX={self.prefix}"), 2, "bin/judge is not ours")
        self.assertEqual(self.tree(self.prefix), before)

    def test_only_a_read_only_checkout_uses_the_cache(self):
        test = ["test", str(self.top / "work/a.py")]
        self.folder.chmod(0o555)
        self.expect(self.judge(*test, XDG_CACHE_HOME=str(self.cache)), 1, "WA ")
        self.assertEqual((self.cache.exists(), (self.folder / "target").exists()), (True, False))
        self.folder.chmod(0o755)
        self.expect(self.judge(*test, XDG_CACHE_HOME=str(self.cache)), 1, "WA ")
        self.assertTrue((self.folder / "target/judge").exists())
