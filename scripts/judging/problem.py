"""Find our problems, and load their hooks from scripts/problems/."""

from __future__ import annotations

import importlib.util
import sys
from pathlib import Path
from typing import Callable, NamedTuple

from . import ROOT
from .cases.folder import is_clutter
from .errors import JudgeError, explain
from .rules import Mode, NamedFiles, Rules, mode_at
from .tokens import Tokens

SOLUTIONS = ROOT / "src" / "bin"

# draw(low, high) returns a whole number in that range, both ends included.
Draw = Callable[[int, int], int]


class OurProblem(NamedTuple):
    """A problem of this project, and its hooks."""

    name: str
    url: str = ""
    rules: Rules = Rules()
    generate: Callable[[Draw], str] | None = None
    brute_force: Callable[[Tokens], str] | None = None
    generate_large: Callable[[Draw], str] | None = None
    judge_bounds: Callable[[Tokens], object] | None = None

    def outside_bounds(self, data: bytes) -> str:
        """Why the judge could not send this input. Empty if it could, or if no hook says."""
        if not self.judge_bounds:
            return ""
        tokens = Tokens(data, "input")
        try:
            self.judge_bounds(tokens)
            tokens.end()
        except JudgeError as error:
            return f"outside the judge's bounds: {str(error).removeprefix('bad input file: ')}"
        except (Exception, SystemExit) as error:
            return f"the judge_bounds hook failed: {explain(error)}"
        return ""

    def solution(self) -> Path:
        path = SOLUTIONS / f"{self.name}.rs"
        if not path.is_file():
            raise JudgeError(f"{self.name} has no solution: there is no {path.relative_to(ROOT)}")
        return path

    @property
    def samples(self) -> Path:
        return ROOT / "samples" / self.name


# For the user's own problem, which has no hooks and no samples of ours.
NO_PROBLEM = OurProblem("")


def names() -> list[str]:
    """Every name with a solution or samples, so that a problem which lacks one is reported."""
    found = {path.stem for path in _inside(SOLUTIONS) if path.suffix == ".rs"}
    found |= {path.name for path in _inside(ROOT / "samples") if path.is_dir()}
    return sorted(name for name in found if not is_clutter(name))


def _inside(folder: Path) -> list[Path]:
    return list(folder.iterdir()) if folder.is_dir() else []


def is_file_name(text: str) -> bool:
    return text not in ("", ".", "..") and not set(text) & set("/\\\0")


def require(name: str) -> None:
    if name not in names():
        raise JudgeError(f"unknown problem '{name}': choose from {', '.join(names())}")


def load(name: str) -> OurProblem:
    require(name)
    path = ROOT / "scripts" / "problems" / f"{name}.py"
    if not path.exists():
        return OurProblem(name)
    spec = importlib.util.spec_from_file_location(f"problems.{name}", path)
    assert spec and spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        raise JudgeError(f"cannot load {path}: {explain(error)}") from error
    hooks = vars(module)
    url, mode = hooks.get("URL", ""), Mode() if hooks.get("ONLINE_JUDGE") is False else None
    files = NamedFiles(hooks.get("INPUT_FILE", ""), hooks.get("OUTPUT_FILE", ""))
    rules = Rules(
        time_limit=hooks.get("TIME_LIMIT"),
        memory_limit=hooks.get("MEMORY_LIMIT"),
        optional_files=files,
        judges_mode=mode_at(url) or mode,
        check_hook=hooks.get("check"),
    )
    for limit in (rules.time_limit, rules.memory_limit):
        if limit is not None and not (isinstance(limit, (int, float)) and limit > 0):
            raise JudgeError(f"{path}: a limit must be a positive number, not {limit!r}")
    for file in (files.input, files.output):
        if file and not (isinstance(file, str) and is_file_name(file)):
            raise JudgeError(f"{path}: expected a file name without a path, found {file!r}")
    functions = ("generate", "brute_force", "generate_large", "judge_bounds")
    return OurProblem(name, url, rules, *map(hooks.get, functions))
