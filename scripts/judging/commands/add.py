"""The `add` command: save a pasted input and answer as the next case of a source."""

import sys

from ..cases.write import save_case
from ..errors import JudgeError
from ..plan.new_case import place_for_added
from ..plan.plan import make_plan
from ..terminal import say
from ..text import short_path
from . import paste
from .options import Options


def main(options: Options) -> int:
    assert options.source
    # A mistake in the problem file must show before anything has been pasted.
    plan = make_plan(options.problem, options.source, (), options.rules)
    if plan.problem.is_ours:
        raise JudgeError(f"{plan.problem.name} runs only our samples: leave out the PROBLEM")
    if sys.stdin.isatty():
        with paste.terminal() as terminal:
            data = terminal.read("paste the input, then press Ctrl-D")
            answer = terminal.read("paste the answer, if you have one, then press Ctrl-D")
    else:
        data, answer = sys.stdin.buffer.read(), b""
    if not (data.strip() or answer.strip()):
        raise JudgeError("the input and the answer are both empty, so nothing was saved")
    saved = save_case(place_for_added(plan), data, answer if answer.strip() else None)
    say(f"saved {' and '.join(map(short_path, saved))}")
    return 0
