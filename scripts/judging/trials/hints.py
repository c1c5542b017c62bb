"""Likely causes of a failure, for the report to mention. They are no part of the verdict."""

from __future__ import annotations

import re

from ..running.launch import Program
from ..running.run import Run
from .folder import NamedFiles

_INPUT_FILE = re.compile(rb"""["'](?:\./)?(input\.txt|\w+\.in)["']""")


def named_files(program: Program, ran: Run, files: NamedFiles) -> str:
    named = [name.decode() for name in _INPUT_FILE.findall(program.code)]
    if ran.leftovers:
        sign = f"it left {ran.leftovers[0]} behind"
    elif named and files.input not in named:
        sign = f"its source names {named[0]}"
    else:
        return ""
    return f"{sign}: if the judge has named files, give --input-file and --output-file"
