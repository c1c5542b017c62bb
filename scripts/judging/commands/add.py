"""The `add` command: save a pasted input and answer as the next case of a source."""

from __future__ import annotations

import sys
from pathlib import Path

from ..cases.saved import is_saved_by_us, save_case
from ..errors import JudgeError
from ..lookup import problem_file
from ..lookup.disk import Disk
from ..lookup.nearby import look
from ..lookup.new_case import place_for_added
from ..terminal import say
from ..text import short_path
from . import paste
from .kept_rules import own_file, with_kept_rules
from .options import Options


def main(options: Options) -> int:
    assert options.source
    # A mistake in the problem file must show before anything has been pasted.
    source, options = Path(options.source), with_kept_rules(options)
    if sys.stdin.isatty():
        with paste.terminal() as terminal:
            data = terminal.read("paste the input, then press Ctrl-D")
            answer = terminal.read(
                "paste the answer, or nothing if you have none, then press Ctrl-D"
            )
    else:
        data, answer = sys.stdin.buffer.read(), b""
    if not (data.strip() or answer.strip()):
        raise JudgeError("the input and the answer are both empty, so nothing was saved")
    path = place_for_added(look(Disk(), source, not options.interactor, options.output_file or ""))
    saved = save_case(path, data, answer if answer.strip() else None)
    say(f"saved {' and '.join(map(short_path, saved))}")
    if not answer.strip() and not is_saved_by_us(path.stem):
        listing = f"{problem_file.UNANSWERED}={path.relative_to(source.parent)}"
        problem_file.update(own_file(source).path, [[listing]])
    return 0
