"""Keep answers from a program that starts in the current folder, and writes its output there."""

import os
import pickle
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import Callable

from .cases.find import CaseFiles
from .cases.folder import MAX_BYTES
from .report.outputs import saved_copy
from .running.limits import MB
from .terminal import warn
from .text import short_path


@contextmanager
def answers_kept(cases: Iterable[CaseFiles]) -> Iterator[Callable[[Iterable[CaseFiles]], None]]:
    """The end of the block puts back each answer that has changed. The function that it gives
    does so sooner, for some of the cases."""

    def put_back(paths: Iterable[Path]) -> None:
        for path in filter(offsets.__contains__, paths):
            copies.seek(offsets[path])
            answer, written = pickle.load(copies), path.read_bytes() if path.exists() else b""
            if written != answer:
                saved = saved_copy(path.stem, "out", written)
                path.write_bytes(answer)
                warn(
                    f"the answer {short_path(path)} was overwritten, and is put back; what was "
                    f"written is in {saved}. If the judge names that file, see --output-file"
                )

    offsets: dict[Path, int] = {}
    with SpooledTemporaryFile(MB) as copies:
        for path in _answers_of(cases):
            # An empty one is being made, as by `judge run brute.py 1.in > 1.ans`.
            is_at_risk = os.path.isfile(path) and os.access(path, os.R_OK | os.W_OK)
            if is_at_risk and 0 < path.stat().st_size <= MAX_BYTES:
                offsets[path] = copies.tell()
                pickle.dump(path.read_bytes(), copies)
        try:
            yield lambda some: put_back(_answers_of(some))
        finally:
            put_back(offsets)


def _answers_of(cases: Iterable[CaseFiles]) -> list[Path]:
    return [Path(case.store.root, path) for case in cases for path in case.pair.answers]
