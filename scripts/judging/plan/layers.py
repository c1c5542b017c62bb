"""The second step: the user's rules, from the problem files and the typed flags."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from ..errors import JudgeError, UsageError
from ..rules import Rules, mode_at, overlay, resolve
from ..text import command_line, short_path
from .flags import flags_for, parse_rules
from .problem_file import ProblemFile


class Layer(NamedTuple):
    file: str  # Empty for the typed flags.
    rules: Rules


def layer_of(file: ProblemFile) -> Layer:
    if file.error:
        raise JudgeError(file.error)
    try:
        rules = parse_rules(file.rules, file.path)
    except (UsageError, JudgeError) as error:
        raise JudgeError(f"{file.path}: {error}") from error
    return Layer(file.path, rules._replace(judges_mode=mode_at(file.url or "")))


def combined(layers: Sequence[Layer]) -> Rules:
    """The lowest layer comes first."""
    return reduce(overlay, (layer.rules for layer in layers), Rules())


def over(jurys: Rules, layers: Sequence[Layer]) -> Rules:
    """As `resolve`, but a contradiction names the problem files."""
    try:
        return resolve(jurys, combined(layers))
    except JudgeError as error:
        files = " and ".join(_set_by_files(layers))
        raise JudgeError(f"{error}: see {files}" if files else error) from error


def describe(layers: Sequence[Layer]) -> str:
    """Which file set which of the rules that hold."""
    parts = _set_by_files(layers).items()
    return "; ".join(f"{short_path(file)} sets {command_line(flags)}" for file, flags in parts)


def _set_by_files(layers: Sequence[Layer]) -> dict[str, list[str]]:
    holding, by_file = set(combined(layers).stated), {}
    for file, rules in reversed(layers):
        flags = flags_for(rules, only=holding)
        holding -= rules.stated.keys()
        if file and flags:
            by_file[file] = flags
    return by_file
