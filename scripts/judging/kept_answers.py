"""Keep answers from a program that starts in the current folder, and writes its output there."""

from __future__ import annotations

import os
import pickle
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import Callable

from .cases.find import CaseFiles, Listing
from .cases.folder import MAX_BYTES, Folder
from .report.outputs import saved_copy
from .running.limits import MB
from .terminal import warn
from .text import short_path

CURRENT_FOLDER = Folder(os.curdir, ())
# A program may well write cow.out or output1.txt, but hardly an .ans or an expected.txt.
_AS_AN_OUTPUT = r"(?i).*out(put)?[_0-9]*(\.txt)?"


@contextmanager
def answers_kept(folders: Iterable[Folder]) -> Iterator[Callable[[Iterable[CaseFiles]], None]]:
    """The end of the block puts back each answer in these folders that has changed. The function
    that it gives does so sooner, for some of the cases."""

    def put_back(cases: Iterable[CaseFiles]) -> None:
        for case in cases:
            path = _answer_of(case)
            if not path or path not in offsets or not os.path.exists(case.path):
                continue
            copies.seek(offsets[path])
            answer, written = pickle.load(copies), path.read_bytes() if path.exists() else b""
            if written != answer:
                saved = saved_copy(path.stem, "out", written)
                path.write_bytes(answer)
                warn(
                    f"the answer {short_path(path)} was overwritten, and is put back; what was "
                    f"written is in {saved}. If the judge names that file, see --output-file"
                )

    readable = [folder for folder in folders if os.access(folder.root, os.R_OK)]
    guarded = [case for folder in readable for case in Listing(folder).cases().cases]
    offsets: dict[Path, int] = {}
    with SpooledTemporaryFile(MB) as copies:
        for path in filter(None, map(_answer_of, guarded)):
            # An empty one is being made, as by `judge run brute.py 1.in > 1.out`.
            is_at_risk = os.path.isfile(path) and os.access(path, os.R_OK | os.W_OK)
            if is_at_risk and 0 < path.stat().st_size <= MAX_BYTES:
                offsets[path] = copies.tell()
                pickle.dump(path.read_bytes(), copies)
        try:
            yield put_back
        finally:
            put_back(guarded)


def _answer_of(case: CaseFiles) -> Path | None:
    """None unless a program is likely to write it."""
    if case.is_whole and re.fullmatch(_AS_AN_OUTPUT, case.pair.answers[0]):
        return Path(os.path.abspath(case.store.root), case.pair.answers[0])
    return None
