"""A kept build is the build that a cold cache would give, and with no change none is made."""

import os
import re
import shutil
from pathlib import Path
from random import Random
from unittest import mock

from judging.building import build, compiler, languages, programs
from judging.building.languages import RUST
from judging.rules import USUAL_MODE, JurySource, Mode
from judging.running.limits import Limits, RunResult

from .support import InFolderTest

LIMITS = Limits(1, 256)
VARIABLES = ["CPATH", "C_INCLUDE_PATH", "RUSTUP_TOOLCHAIN", "GOFLAGS"]


class StandIn:
    """A compiler whose program is a record of all that a real one would have gone by."""

    def __init__(self):
        self.builds = 0

    def __call__(self, command, folder):
        tool, *words = command
        # A wrapper starts the compiler that the file `version` stands for.
        identity = Path(tool).read_text()
        identity += Path(tool).with_name("version").read_text() if "#!" in identity else ""
        if words in (["--version"], ["version"]):
            return RunResult(LIMITS, output=identity.encode())
        self.builds += 1
        for word in list(words):
            words += (folder / word[1:]).read_text().split() if word.startswith("@") else []
        outs = (re.fullmatch(r"--out-dir=(.*)|(.*)/program", word) for word in words)
        out = "".join(next(filter(None, outs)).groups(""))
        listed = [
            word[2:] or after for word, after in zip(words, [*words[1:], ""]) if word[:2] == "-I"
        ]
        listed += [after for word, after in zip(words, words[1:]) if word == "-isystem"]
        listed += filter(None, map(os.environ.get, VARIABLES[:2]))
        searched, read = [folder / name for name in listed], []

        def expanded(path):
            read.append(path)
            text = path.read_text()
            for name in re.findall(r'#include "(.*)"', text):
                paths = (place / name for place in (path.parent, *searched))
                text += expanded(next(path for path in paths if path.exists()))
            return text + "".join(
                os.environ.get(name, "") for name in re.findall(r"env!(\w+)", text)
            )

        sources = [folder / word for word in words if word.endswith((".c", ".rs", ".go"))]
        texts = [expanded(source) for source in reversed(sources)]
        # As a real one does, it lists only what it has read for one of its sources.
        read.clear()
        expanded(sources[0])
        rule = " ".join(str(path).replace(" ", "\\ ") for path in read)
        Path(out, "program.d").write_text(f"x: {rule}\n" + "# env-dep:\n" * ("env!" in texts[-1]))
        flags = [word for word in words if word.startswith("-") and out not in word]
        variables = [os.environ.get(name) for name in VARIABLES]
        Path(out, "program").write_text(repr([identity, flags, texts, variables]))
        return RunResult(LIMITS, errors=texts[-1].encode())


class KeptBuilds(InFolderTest):
    def setUp(self):
        super().setUp()
        self.compiler, self.mode, self.cache = StandIn(), Mode(), "warm"
        self.patch(mock.patch.object(compiler, "call", self.compiler))
        self.patch(mock.patch.dict(os.environ, CC="./cc", RUSTC="./cc", CFLAGS="", RUSTFLAGS=""))
        for module in (build, programs):
            self.patch(mock.patch.object(module, "cache_directory", self.cache_directory))
        self.install("compiler", "")

    def cache_directory(self, name):
        return self.root / self.cache / name

    def install(self, text, version, name="cc"):
        self.write({name: text, Path(name).with_name("version"): version})
        (self.folder / name).chmod(0o755)

    def let_the_clock_tick(self):
        """A file that is as new as a build may have been saved during that build."""
        mark = self.root / "mark"
        mark.touch()
        then = mark.stat().st_ctime_ns
        while mark.stat().st_ctime_ns == then:
            mark.touch()

    def expect_as_if_cold(self, make, changes, is_kept=lambda: True):
        """Make each change twice, in a random order. It gets a number that is new each time."""

        def product():
            built = make()
            return Path(built.program.command[-1]).read_text(), built.warnings

        order = [name for name in changes for _ in range(2)]
        Random(1).shuffle(order)
        for number, name in enumerate(order):
            with self.subTest(change=name, after=order[:number][-3:]):
                changes[name](number)
                self.let_the_clock_tick()
                kept, builds = product(), self.compiler.builds
                self.assertEqual(product(), kept)
                self.assertEqual(self.compiler.builds == builds, is_kept())
                with mock.patch.object(self, "cache", f"cold{number}"):
                    self.assertEqual(product(), kept)

    def common_changes(self, source, text, name="cc"):
        def next_mode(_):
            modes = [Mode(), USUAL_MODE, Mode(is_debug=True)]
            self.mode = modes[(modes.index(self.mode) + 1) % len(modes)]

        def wrapper_starts_another(number):
            self.install("#!", "", name)
            self.let_the_clock_tick()
            programs.from_source(source, LIMITS, self.mode)
            self.write({Path(name).with_name("version"): f"{number}"})

        self.write({source: text})
        return {
            "source": lambda n: self.write({source: f"{text}{n}"}),
            "mode": next_mode,
            "compiler": lambda n: self.install(f"compiler {n}", "", name),
            "compiler behind a wrapper": wrapper_starts_another,
        }

    def editing(self, *names):
        return {name: lambda n, name=name: self.write({name: f"{n}"}) for name in names}

    def setting(self, name, value):
        return lambda n: os.environ.update({name: value.format(n)})

    def test_c_and_its_headers(self):
        names = ["n.h", "deep/n.h", "table.inc", "inner.h"]
        includes = "".join(f'#include "{name}"\n' for name in [*names[:3], "own/outer.h"])
        self.write({f"last/{name}": "" for name in names})
        self.write({"my work/own/outer.h": '#include "inner.h"'})
        os.environ.update(CFLAGS="-Ifirst -I second", CPATH="last")
        changes = self.common_changes("my work/a.c", includes)
        changes["flag"] = self.setting("CFLAGS", "-Ifirst -I second -DN={}")
        changes["environment"] = self.setting("C_INCLUDE_PATH", "elsewhere{}")
        for name in names:
            places = ["last", "second", "first", "my work/own" if name == "inner.h" else "my work"]
            paths = iter([f"{place}/{name}" for place in places for _ in range(2)])
            # Each in turn comes to shadow the one before, and is then edited.
            for place in places:
                changes[f"{name} {place}"] = lambda n, paths=paths: self.write(
                    {next(paths): f"{n}"}
                )
        self.expect_as_if_cold(
            lambda: programs.from_source("my work/a.c", LIMITS, self.mode), changes
        )

    def test_relative_flags_in_another_folder(self):
        self.write({"a.c": '#include "n.h"', "0/lib/n.h": "0", "1/lib/n.h": "1"})
        os.environ["CC"] = str(self.folder / "cc")
        for flags in ("-Ilib", "-isystem lib"):
            with self.subTest(flags=flags):
                os.environ["CFLAGS"] = flags
                changes = {"folder": lambda n: os.chdir(self.folder / f"{n % 2}")}
                self.expect_as_if_cold(
                    lambda: programs.from_source(f"{self.folder}/a.c", LIMITS), changes
                )

    def test_what_the_compiler_does_not_list_is_built_every_time(self):
        self.write({"a.c": "", "lib.c": "", "flags": ""})
        for flags, changes in [
            ("lib.c", self.editing("lib.c")),
            ("@flags", {"flags": lambda n: self.write({"flags": f"-DN={n}"})}),
        ]:
            with self.subTest(flags=flags, changes=changes):
                os.environ["CFLAGS"] = flags
                self.expect_as_if_cold(
                    lambda: programs.from_source("a.c", LIMITS), changes, lambda: False
                )

    def test_rust(self):
        os.environ["RUSTC"] = str(self.folder / "cc")
        self.write({"module.rs": ""})
        changes = self.common_changes("a.rs", '#include "module.rs"\n') | self.editing("module.rs")
        changes["flag"] = self.setting("RUSTFLAGS", "--cfg=n{}")
        changes["our own flags"] = lambda n: self.patch(
            mock.patch.dict(
                languages._BY_SUFFIX, {".rs": RUST._replace(arguments=(*RUST.arguments, f"-C{n}"))}
            )
        )
        changes["toolchain"] = self.setting("RUSTUP_TOOLCHAIN", "{}")
        self.expect_as_if_cold(lambda: programs.from_source("a.rs", LIMITS, self.mode), changes)

    def test_a_language_that_is_built_from_a_copy(self):
        self.install("compiler", "", "bin/go")
        os.environ["PATH"] = f"{self.folder}/bin{os.pathsep}{os.environ['PATH']}"
        changes = self.common_changes("a.go", "package a\n", "bin/go")
        changes["environment"] = self.setting("GOFLAGS", "-{}")
        self.expect_as_if_cold(lambda: programs.from_source("a.go", LIMITS, self.mode), changes)

    def test_a_packages_checker(self):
        for files in [{"v.c": b'#include "v.h"\nmain()', "v.h": b"", "aid.c": b""}, {"run": b""}]:
            with self.subTest(files=files):
                shutil.rmtree(self.root / "warm", ignore_errors=True)
                changes = {
                    name: lambda n, name=name, files=files: files.update(
                        {name: files[name] + b" %d" % n}
                    )
                    for name in files
                }
                source = JurySource("v", files=files)
                self.expect_as_if_cold(
                    lambda source=source: programs.from_jury_source("it", source, LIMITS), changes
                )
