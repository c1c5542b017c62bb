"""The Kattis problem package format: legacy, 2023-07 and 2025-09, and DOMjudge's variant."""

from __future__ import annotations

import os
import posixpath
import re

from ..cases.find import CaseError, CaseFiles, case_name
from ..cases.folder import Store, paths_in
from ..cases.layouts import Pair
from ..checkers.compare import with_kattis_arguments
from ..errors import JudgeError
from ..rules import KATTIS_MODE, Comparison, JurySource, Protocol, Rules
from ..skipped import Skipped
from ..text import as_text, as_utf_8, short_path
from .package import Package, cases_in, positive
from .yaml import Settings

_GROUPS = ("data/sample/", "data/secret/")
# Their files may look like cases, but the format says that they are none.
_DATA_FOLDERS = ("data/invalid_", "data/valid_output/", "data/bad/")
_OTHER_FOLDERS = (*_DATA_FOLDERS, "attachments/", "generators/", "statement/", "problem_statement/")
_VERSION = r"legacy(-icpc)?|draft|(2023-07|2025-09)(-draft)?"
# The values of these keys that we can judge. Multi-pass and submit-answer are not among them.
_KINDS = {
    "type": {"pass-fail", "scoring", "interactive"},
    "validation": {"default", "custom", "score", "interactive"},
}
# The keys of problem.yaml, and of its limits, in any version of the format.
_KEYS = {
    "": """problem_format_version type name uuid version credits author source source_url license
        rights_owner embargo_until limits validation validator_flags keywords languages libraries
        allow_file_writing constants scoring grading""",
    "limits": """time_limit time_multiplier time_multipliers time_safety_margin time_resolution
        memory output code compilation_time compilation_memory validation_time validation_memory
        validation_output validation_passes""",
}
_NO_PROGRAM = r"(?i)\.(h|hh|hpp|md|txt)$|(^|/)(readme|licen[cs]e)$"
_DEFAULT_MEGABYTES, _DEFAULT_VALIDATION_SECONDS = 2048, 60


def read(store: Store) -> Package:
    return _Reader(store).package()


def time_limit_in_contest(contest: Store, name: str) -> float | None:
    """What the contest's problems.yaml gives the package of this name."""
    if not contest.has("problems.yaml"):
        return None
    file = Settings(os.path.join(contest.root, "problems.yaml"), contest.read("problems.yaml"))
    problems = [problem for problem in file.items() if problem.text("id") == name]
    return problems[0].number("time_limit") if problems else None


class _Reader:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._constants: dict[bytes, bytes] = {}
        self._files: dict[str, Settings] = {}
        self._problem = self._settings("problem.yaml")
        version = self._problem.text("problem_format_version") or "legacy"
        if not re.fullmatch(_VERSION, version):
            self._problem.refuse("problem_format_version", f"cannot read version {version}")
        self._is_legacy = version.startswith("legacy")
        # The format has only the first key, but hundreds of published packages use the second.
        has_flags = self._problem.words("validator_flags") is not None
        self._flags_key = "validator_flags" if has_flags else "output_validator_flags"
        for name, value in self._problem.flattened("constants").items():
            for spelling in (name, name.removesuffix(".value")):
                self._constants[b"{{%b}}" % spelling.encode()] = value.encode()

    def package(self) -> Package:
        problem, kinds = self._problem, self._kinds()
        is_interactive = "interactive" in kinds
        is_custom = is_interactive or "custom" in kinds
        validator = self._validator() if is_custom or not self._is_legacy else None
        if is_custom and not validator:
            key = "validation" if problem.words("validation") else "type"
            problem.refuse(key, "this needs an output validator, and the package has none")
        validator = validator or self._domjudge_program("special_compare")
        rules = Rules(
            time_limit=problem.number("limits.time_limit") or self._domjudge_time_limit(),
            memory_limit=problem.number("limits.memory") or _DEFAULT_MEGABYTES,
            output_limit=problem.number("limits.output"),
            jury_time_limit=problem.number("limits.validation_time") or _DEFAULT_VALIDATION_SECONDS,
            jury_memory_limit=problem.number("limits.validation_memory"),
            judges_mode=KATTIS_MODE,
            interactor=validator if is_interactive else self._domjudge_program("special_run"),
            checker=None if is_interactive else validator,
            default_comparison=None if validator else Comparison(is_kattis=True),
        )
        cases, skipped = self._cases()
        cases = [self._with_arguments(case, is_default=not validator) for case in cases]
        skipped += self._unapplied(has_validator=validator is not None) + self._unknown_keys()
        return Package(
            "Kattis",
            self._store.root,
            cases,
            rules,
            skipped,
            known_folders=_GROUPS + _OTHER_FOLDERS,
            graders=self._included(),
            constants=self._constants.keys(),
            missing=self._missing(cases),
        )

    def _missing(self, cases: list[CaseFiles]) -> CaseError | None:
        """A Git checkout often holds only the samples, and the generators of the rest."""
        is_flat = self._store.has("domjudge-problem.ini") and not self._store.has("data/sample")
        if (is_flat and cases) or any(case.name.startswith("data/secret/") for case in cases):
            return None
        samples = short_path(os.path.join(self._store.root, "data/sample"))
        why = f"the package has no secret cases: generate them, or name {samples} to run just that"
        return CaseError(os.path.join(self._store.root, "data/secret"), why)

    def _kinds(self) -> set[str]:
        kinds = set()
        for key, known in _KINDS.items():
            for kind in self._problem.words(key) or []:
                if kind not in known:
                    self._problem.refuse(key, f"cannot judge a problem that is {kind}")
                kinds.add(kind)
        return kinds

    def _cases(self) -> tuple[list[CaseFiles], list[Skipped]]:
        """In the judge's order, by name: a submission's verdict is that of its first failure."""
        store = self._store
        # DOMjudge's older packages keep their cases anywhere.
        if not (store.has("problem.yaml") and store.has("data")):
            found = cases_in(store, every_link=True)
            cases = [case for case in found.cases if not case.name.startswith(_OTHER_FOLDERS)]
            return cases, list(found.skipped)
        cases, skipped = [], []
        for group in _GROUPS:
            if store.is_broken_link(group.rstrip("/")):
                skipped.append(Skipped(os.path.join(store.root, group), "a broken link"))
            found = cases_in(store.below(group.rstrip("/")), every_link=True)
            skipped += [item for item in found.skipped if ".files/" not in item.name]
            for case in sorted(found.cases, key=lambda case: case.pair.path.split("/")):
                if ".files/" in case.pair.path:
                    continue
                if case.pair.path.endswith((".in", ".ans")):
                    pair = Pair(*([group + path for path in paths] for paths in case.pair))
                    cases.append(CaseFiles(case_name(pair.path), pair, store))
                elif case.pair.inputs:  # A .out file alone is only for the statement.
                    skipped.append(Skipped(case.path, "not a .in file", is_runnable=True))
        return cases, skipped

    def _with_arguments(self, case: CaseFiles, is_default: bool) -> CaseFiles:
        """The validator gets the problem's arguments, then those of the nearest file with any."""
        arguments: list[str] = []
        nearest = self._nearest(case.name, "output_validator_args", "output_validator_flags")
        for settings, key in [(self._problem, self._flags_key), *nearest]:
            arguments += settings.words(key) or []
            try:
                if is_default:
                    with_kattis_arguments(Comparison(), arguments)
            except ValueError as error:
                settings.refuse(key, str(error))
        for settings, key in self._nearest(case.name, "args"):
            case = case._replace(program_arguments=tuple(settings.words(key) or []))
        if self._store.has(f"{case.name}.files"):
            case = case._replace(attachments=self._store.below(f"{case.name}.files"))
        return case._replace(validator_arguments=tuple(arguments))

    def _nearest(self, case: str, *keys: str) -> list[tuple[Settings, str]]:
        """The one file, and key, that sets a value for this case; or none."""
        files = [] if self._is_legacy else [f"{case}.yaml"]
        folder = posixpath.dirname(case)
        while folder:
            files += [f"{folder}/test_group.yaml", f"{folder}/testdata.yaml"]
            folder = posixpath.dirname(folder)
        sources = [(self._settings(file), key) for file in files for key in keys]
        return [(settings, key) for settings, key in sources if settings.words(key) is not None][:1]

    def _settings(self, path: str) -> Settings:
        """A missing file sets nothing."""
        if path not in self._files:
            data = as_utf_8(self._store.read(path), path) if self._store.has(path) else b""
            full_path = os.path.join(self._store.root, path)
            self._files[path] = Settings(full_path, self._with_constants(data))
        return self._files[path]

    def _with_constants(self, data: bytes) -> bytes:
        return re.sub(rb"\{\{[\w.]+\}\}", lambda name: self._constants.get(name[0], name[0]), data)

    def _validator(self) -> JurySource | None:
        for folder in ("output_validator", "output_validators"):
            paths = list(paths_in(self._store.below(folder)))
            if self._store.is_broken_link(folder):
                raise JudgeError(f"{os.path.join(self._store.root, folder)} is a broken link")
            if not paths:
                continue
            tops = sorted({path.partition("/")[0] for path in paths})
            subfolders = sorted({path.partition("/")[0] for path in paths if "/" in path})
            # In the legacy folder, a single file is a validator of its own.
            programs = {
                path.partition("/")[0] for path in paths if not re.search(_NO_PROGRAM, path)
            }
            may_be_several = folder == "output_validators" or subfolders == tops
            if may_be_several and len(programs) > 1:
                raise JudgeError(f"{self._store.root}: {folder}: cannot run several validators")
            shown = f"{folder}/{tops[0]}" if len(tops) == 1 else folder
            inner = self._store.below(shown if subfolders == tops else folder)
            files = {path: self._with_constants(inner.read(path)) for path in paths_in(inner)}
            return JurySource(shown, Protocol.KATTIS, files)
        return None

    def _included(self) -> dict[str, str]:
        """By language, the folder of files that its judge copies over a submission."""
        folders = {}
        for path in paths_in(self._store.below("include")):
            name, slash, _ = path.partition("/")
            if slash:  # python3 and cppgmp are Python and C++.
                folders[re.sub(r"(\d|gmp|numpy|algs)+$", "", name)] = f"include/{name}"
        return folders

    def _unapplied(self, has_validator: bool) -> list[Skipped]:
        folders = {
            "graders": "we add up no scores",
            "static_validator": "we do not check a source's text",
        }
        if not has_validator:
            folders["output_validators"] = "problem.yaml does not say `validation: custom`"
        return [
            Skipped(os.path.join(self._store.root, folder), why)
            for folder, why in folders.items()
            if any(paths_in(self._store.below(folder)))
        ]

    def _unknown_keys(self) -> list[Skipped]:
        file = os.path.join(self._store.root, "problem.yaml")
        return [
            Skipped(": ".join(filter(None, [file, outer, key])), "an unknown key")
            for outer, known in _KEYS.items()
            for key in self._problem.keys_in(outer)
            if key not in known.split() and (outer, key) != ("", self._flags_key)
        ]

    def _domjudge_time_limit(self) -> float | None:
        file, stated = ".timelimit", self._text_of(".timelimit").strip().strip("\"'")
        if not stated:
            file, stated = "domjudge-problem.ini", self._domjudge_value("timelimit")
        try:
            return positive(stated) if stated else None
        except ValueError as error:
            path = os.path.join(self._store.root, file)
            raise JudgeError(f"{path}: timelimit: {error}") from error

    def _domjudge_program(self, key: str) -> JurySource | None:
        """These keys name a program that is installed on the judge's server."""
        name = self._domjudge_value(key)
        if not name or self._store.has("problem.yaml"):
            return None
        path = os.path.join(self._store.root, "domjudge-problem.ini")
        error = f"{path}: {key}: the package does not hold the program '{name}'"
        return JurySource(name, Protocol.KATTIS, {}, error=error)

    def _domjudge_value(self, key: str) -> str:
        pattern = rf"(?m)^[ \t]*{key}[ \t]*=([^;#\n]*)"
        stated = re.search(pattern, self._text_of("domjudge-problem.ini"))
        return stated[1].strip().strip("\"'") if stated else ""

    def _text_of(self, file: str) -> str:
        return as_text(self._store.read(file), file) if self._store.has(file) else ""
