"""The second step: the user's rules, from the problem files and the typed flags."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from ..errors import JudgeError, UsageError
from ..rules import Rules, mode_at, overlay, resolve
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
        files = " and ".join(files_in_force(layers))
        raise JudgeError(f"{error}: see {files}" if files else error) from error


def files_in_force(layers: Sequence[Layer]) -> list[str]:
    """Those that set a flag which no higher layer has replaced."""
    holding, files = set(combined(layers).stated), []
    for file, rules in reversed(layers):
        if file and flags_for(rules, only=holding):
            files.append(file)
        holding -= rules.stated.keys()
    return files
