"""Find the case that a typed name stands for, as in `judge c.cpp c2` and `judge run c.cpp c2`."""

import os
from collections.abc import Sequence
from pathlib import Path

from ..cases.find import CaseFiles, Found, case_name, joined
from ..errors import JudgeError
from ..packages.disk import Disk
from ..rules import Rules
from ..text import clip
from .places import found_at


def called(name: str, cases: Sequence[CaseFiles]) -> list[CaseFiles]:
    """Those with this name, or else those whose path ends in it. Letter case does not matter."""
    wanted = case_name(os.path.normpath(name)).casefold()
    same = [case for case in cases if case.name.casefold() == wanted]
    return same or [
        case for case in cases if f"/{case_name(case.path).casefold()}".endswith(f"/{wanted}")
    ]


def only_those_called(disk: Disk, names: Sequence[str], typed: Found, own: Found) -> Found:
    """A name picks among the typed cases. If none has it, it adds one of the problem's own cases,
    or else the input of that name."""
    picked, added = [], []
    for name in names:
        if cases := called(name, typed.cases):
            picked += cases
        elif cases := called(name, own.cases):
            added.append(Found(cases))
        elif os.path.isfile(f"{name}.in"):
            added.append(found_at(disk, Path(f"{name}.in"), Rules()))
        else:
            present = dict.fromkeys(case.name for case in (*typed.cases, *own.cases))
            why = f"{name} does not exist, as a file or as a case"
            raise JudgeError(f"{why}. The cases are: {clip(', '.join(present)) or 'none'}")
    return joined([*added, Found(picked) if picked else typed])
