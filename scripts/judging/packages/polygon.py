"""Polygon's packages, which problem.xml describes."""

from __future__ import annotations

import os
import posixpath
import re
from typing import NoReturn
from xml.etree.ElementTree import Element, ParseError, fromstring

from ..building.languages import language_of
from ..cases.archive import leads_outside
from ..cases.find import CaseError, CaseFiles
from ..cases.folder import Store
from ..cases.layouts import Pair
from ..errors import JudgeError
from ..problem import is_file_name
from ..rules import JurySource, Protocol, Rules
from ..running.limits import MB
from .package import Package, positive

_MOST_TESTS = 100_000
_NUMBERED = re.compile(r"[^%]*%0?[0-9]?d[^%]*")


def read(store: Store) -> Package:
    return _Reader(store).package()


class _Reader:
    def __init__(self, store: Store) -> None:
        self._store = store
        try:
            self._problem = fromstring(store.read("problem.xml"))
        except (ParseError, LookupError, ValueError) as error:
            self._refuse("problem", f"cannot be read ({error})")

    def package(self) -> Package:
        judging = self._element(self._problem, "judging")
        if judging.get("run-count", "1") != "1":
            self._refuse("run-count", "cannot judge a problem that is multi-pass")
        testset = self._element(judging, "testset[@name='tests']")
        interactor = self._program("interactor")
        rules = Rules(
            time_limit=self._number(testset, "time-limit") / 1000,
            memory_limit=self._number(testset, "memory-limit") / MB,
            input_file=self._named_file(judging, "input-file", "stdin"),
            output_file=self._named_file(judging, "output-file", "stdout"),
            checker=self._program("checker"),
            interactor=interactor,
        )
        cases, missing = self._cases(testset, is_interactive=interactor is not None)
        tests = posixpath.dirname(self._pattern(testset, "input-path-pattern"))
        folders = (f"{tests}/", "files/", "statements/", "statement-sections/", "stresses/")
        return Package(
            "Polygon",
            self._store.root,
            cases,
            rules,
            known_folders=folders,
            graders=self._graders(),
            missing=missing,
        )

    def _cases(
        self, testset: Element, is_interactive: bool
    ) -> tuple[list[CaseFiles], CaseError | None]:
        count = len(testset.findall("tests/test"))
        if testset.find("test-count") is not None:
            count = int(self._number(testset, "test-count"))
        if count > _MOST_TESTS:
            self._refuse("test-count", f"over the limit of {_MOST_TESTS}")
        inputs = self._pattern(testset, "input-path-pattern")
        answers = self._pattern(testset, "answer-path-pattern")
        present: list[CaseFiles] = []
        missing: list[CaseFiles] = []
        for number in range(1, count + 1):
            name, answer = inputs % number, answers % number
            pair = Pair([name], [answer] if self._store.has(answer) else [])
            case = CaseFiles(name, pair, self._store)
            if self._store.has(name) and (case.is_whole or is_interactive):
                present.append(case)
            else:
                missing.append(case)
        if not missing:
            return present, None
        error = (
            f"{len(missing)} of the package's {count} tests lack their input or answer: it came "
            "without its generated tests. Download the full package"
        )
        if self._store.has("doall.sh") or self._store.has("doall.bat"):
            error += ", or run its doall script"
        # An interactive problem's examples are transcripts.
        examples = [] if is_interactive else self._examples()
        return [*examples, *present], CaseError(missing[0].path, error)

    def _examples(self) -> list[CaseFiles]:
        """Each translation of the statement repeats them, so those of one are enough."""
        for language in ["english/", *self._store.names_in("statements")]:
            folder = f"statements/{language}"
            names = self._store.names_in(folder)
            inputs = [folder + name for name in names if f"{name}.a" in names]
            if inputs:
                return [
                    CaseFiles(path, Pair([path], [f"{path}.a"]), self._store) for path in inputs
                ]
        return []

    def _graders(self) -> dict[str, str]:
        graders: dict[str, str] = {}
        for file in self._problem.findall("files/resources/file"):
            if file.find(".//asset[@name='solution']") is not None:
                path = file.get("path", "")
                # As in for-types="cpp.*;java11". Without it, the file's own language is meant.
                languages = re.findall(r"(?:^|[;,\s])([a-z]+)", file.get("for-types", ""))
                own = language_of(re.sub(r"\.h(pp)?$", ".cpp", path))
                for language in languages or [own.name if own else path]:
                    graders.setdefault(language, path)
        return graders

    def _program(self, role: str) -> JurySource | None:
        asset = self._problem.find(f"assets/{role}")
        if asset is None:
            return None
        element = self._element(asset, "source")
        source = self._path(role, element.get("path", ""))
        error = ""
        if asset.get("type", "testlib") != "testlib":
            error = f"cannot call one of type {asset.get('type')}"
        elif not self._store.has(source):
            error = f"the package has no {source}"
        elif not language_of(source):
            error = f"cannot build {source}"
        if error:
            return JurySource(source, Protocol.TESTLIB, {}, error=self._about(role, error))
        # Polygon builds it in one folder with the resources, such as testlib.h.
        resources = self._problem.findall("files/resources/file")
        paths = ["files/testlib.h", posixpath.join(posixpath.dirname(source), "testlib.h")]
        paths += [self._path("resources", file.get("path", "")) for file in resources]
        paths = list(filter(self._store.has, [*paths, source]))
        files = {posixpath.basename(path): self._store.read(path) for path in paths}
        # As in cpp.g++17, cpp.ms2017 and cpp.gcc13-64-winlibs-g++20. Our own standard is 23.
        stated = re.fullmatch(r"cpp\..*(11|14|17|20)", element.get("type", ""))
        main, standard = posixpath.basename(source), stated[1] if stated else ""
        return JurySource(source, Protocol.TESTLIB, files, main, standard)

    def _named_file(self, judging: Element, key: str, stream: str) -> str | None:
        name = judging.get(key, "")
        if name in ("", stream):
            return None
        if not is_file_name(name):
            self._refuse(key, f"expected a file name without a path, found '{name}'")
        return name

    def _pattern(self, testset: Element, key: str) -> str:
        pattern = self._path(key, self._text(testset, key))
        if not _NUMBERED.fullmatch(pattern):
            self._refuse(key, f"expected a path with one %d, found '{pattern}'")
        return pattern

    def _path(self, key: str, path: str) -> str:
        if leads_outside(path):
            self._refuse(key, f"{path} leads outside the package")
        return posixpath.normpath(path.replace("\\", "/"))

    def _number(self, parent: Element, key: str) -> float:
        try:
            return positive(self._text(parent, key))
        except ValueError as error:
            self._refuse(key, str(error))

    def _text(self, parent: Element, key: str) -> str:
        return (self._element(parent, key).text or "").strip()

    def _element(self, parent: Element, key: str) -> Element:
        element = parent.find(key)
        if element is None:
            self._refuse(key, f"it is missing from <{parent.tag}>")
        return element

    def _refuse(self, key: str, why: str) -> NoReturn:
        raise JudgeError(self._about(key, why))

    def _about(self, key: str, why: str) -> str:
        return f"{os.path.join(self._store.root, 'problem.xml')}: {key}: {why}"
