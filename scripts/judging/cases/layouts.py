"""Tell from their names which files form cases."""

import re
from collections.abc import Iterable
from typing import NamedTuple

# A layout is the pattern of the input's path, then those of the answer's, best first. Files form
# one case if they are in the same folder, and the patterns' groups match the same text.
# Notepad may add ".txt". Beside an .ans or an .ok, an .out is usually some program's saved output.
_KATTIS = tuple(rf"([^/]+)\.{suffix}(?:\.txt)?" for suffix in ("in", "ans", "ok", "out"))
_LIBRARY_CHECKER = (r"in/([^/]+)\.in", r"out/([^/]+)\.out")
# A file goes to the first layout in which it has a partner.
_LAYOUTS = (
    _KATTIS,
    _LIBRARY_CHECKER,
    (r"([^/]+)\.inp", *_KATTIS[1:]),  # School contests
    (r"in/([^/]+)\.txt", r"out/([^/]+)\.txt"),  # AtCoder
    (r"input/input(\d+)\.txt", r"output/output(\d+)\.txt"),  # CMS
    (r"input(\d+)\.txt", r"output(\d+)\.txt"),  # CMS, flat
    (r"in(\d+)\.txt", r"ans(\d+)\.txt", r"out(\d+)\.txt"),  # cf-tool, and typed by hand
    (r"in_(\d+)\.txt", r"out_(\d+)\.txt"),  # atcoder-tools
    # Polygon, whose packages also hold tests of their checker and validator.
    tuple(rf"(?<!checker-tests/)(?<!validator-tests/)(\d+){end}" for end in ("", r"\.a")),
    (r"([^/]+)_input(\d+)\.txt", r"([^/]+)_output(\d+)\.txt"),  # competitest
    (r"in(\d+)", r"out(\d+)"),  # Typed by hand, like the next.
    (r"input(\d*)\.txt", r"expected(\d*)\.txt"),
)
# Every layout has one of these.
_ENDINGS = (".in", ".inp", ".ans", ".ok", ".out", ".txt", ".a", *"0123456789")
# The folders across which a layout may pair files.
FOLDERS = ("in", "out", "input", "output")
# Tools and contestants leave these behind. Without a partner, they are not half of a case.
_BYPRODUCTS = ("a.out", "gmon.out", "nohup.out", "input.txt")

_Group = list[list[str]]  # For one case, the paths that match each pattern of a layout.


class Pair(NamedTuple):
    """The files of one case. It is valid if there is exactly one of each."""

    inputs: list[str]
    answers: list[str]

    @property
    def path(self) -> str:
        return (self.inputs + self.answers)[0]


def pair_up(paths: Iterable[str]) -> tuple[list[Pair], list[Pair]]:
    """Return the cases, and the files that may or may not be half of one.

    A .in, .ans, .ok or .out file without a partner counts as a case. A `01` or an `input2.txt`
    without one might be anything, so it goes in the second list.
    """
    left = sorted(path for path in paths if path.lower().endswith(_ENDINGS))
    cases: list[Pair] = []
    unpaired: list[Pair] = []
    library_checker_tops = set()
    for layout in _LAYOUTS:
        for any_case in (False, True):  # `A.in` takes `a.ans` only if there is no `A.ans`.
            whole = [group for group in _groups(layout, left, any_case) if _is_whole(group)]
            cases += map(_pair, whole)
            left = _without(left, whole)
            if layout is _LIBRARY_CHECKER:
                library_checker_tops |= {_two_up(_pair(group).path) for group in whole}
    # Beside in/ and out/, library-checker keeps what its inputs are made from in gen/.
    generators = tuple(f"{top}gen/" for top in library_checker_tops)
    left = [path for path in left if not path.startswith(generators)]
    # Its files have Kattis's suffixes, so it must take its unpaired files before Kattis's does.
    claimants = (_LIBRARY_CHECKER, *_LAYOUTS) if library_checker_tops else _LAYOUTS
    for layout in claimants:
        groups = _groups(layout, left, any_case=False)
        left = _without(left, groups)
        halves = [half for half in map(_pair, groups) if not _is_byproduct(half.path)]
        if layout is _KATTIS:
            cases += halves
        else:
            unpaired += halves
    return cases, unpaired


def is_named_as_a_case(path: str) -> bool:
    return any(pair_up([path]))


def _two_up(path: str) -> str:
    """From a/b/in/1.in to a/b/."""
    return "".join(f"{folder}/" for folder in path.split("/")[:-2])


def _groups(layout: tuple[str, ...], paths: list[str], any_case: bool) -> list[_Group]:
    groups: dict[tuple[str, ...], _Group] = {}
    if not paths:  # Compiling the patterns takes time.
        return []
    for role, pattern in enumerate(layout):
        matches = map(re.compile(f"(?is)((?:.*/)?){pattern}").fullmatch, paths)
        for match in filter(None, matches):
            name = "/".join(match.groups()[1:])
            key = (match[1], name.casefold() if any_case else name)
            groups.setdefault(key, [[] for _ in layout])[role].append(match[0])
    return list(groups.values())


def _is_whole(group: _Group) -> bool:
    return bool(group[0]) and any(group[1:])


def _pair(group: _Group) -> Pair:
    return Pair(group[0], next(filter(None, group[1:]), []))


def _without(paths: list[str], groups: list[_Group]) -> list[str]:
    taken = {path for group in groups for role in group for path in role}
    return [path for path in paths if path not in taken]


def _is_byproduct(path: str) -> bool:
    return path.rpartition("/")[2] in _BYPRODUCTS
