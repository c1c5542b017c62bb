"""Judge a program on one case. This happens in a worker."""

from __future__ import annotations

import pickle
from tempfile import SpooledTemporaryFile
from typing import IO, Callable, NamedTuple

from ..cases.case import Case
from ..checkers import Checker
from ..errors import JudgeError, explain
from ..running.diagnostics import died_in_a_thread, sanitizer_note
from ..running.launch import CannotStart, Program
from ..running.limits import Limits
from ..running.memory import MB
from ..running.run import Run, blaming_the_disk, fill, ran_out_of_heap, scratch_file
from ..verdict import Judgement, Verdict
from . import hints
from .folder import NamedFiles, run_in_folder


class Rules(NamedTuple):
    limits: Limits
    checker: Checker
    outside_bounds: Callable[[bytes], str]
    files: NamedFiles = NamedFiles()
    debug: bool = False
    verbose: bool = False  # The report shows the texts of a passed case too.


class Trial(NamedTuple):
    judgement: Judgement
    case: Case | None = None  # Both are None if it never came to a run.
    run: Run | None = None

    @property
    def passed(self) -> bool:
        return self.judgement.verdict is Verdict.AC

    def without_texts(self) -> Trial:
        """All that a line in the report needs."""
        return Trial(self.judgement, None, self.run and self.run._replace(output=b"", errors=b""))


def attempt(program: Program, load: Callable[[], Case], rules: Rules) -> Trial:
    try:
        case, ran = _play(program, load, rules)
    except CannotStart:
        raise  # No other case would fare better.
    except (JudgeError, OSError) as error:
        return Trial(Judgement(Verdict.JE, explain(error)))
    try:
        judgement = ran.fault or rules.checker(case, ran.output)
    except (JudgeError, OSError) as error:
        judgement = Judgement(Verdict.JE, explain(error))
    # A thread can die while the program ends well.
    if judgement.verdict is Verdict.WA and ran_out_of_heap(program, ran.errors):
        judgement = rules.limits.out_of_memory()
    elif rules.debug and not ran.fault and died_in_a_thread(ran.errors):
        judgement = Judgement(Verdict.RTE, "an exception ended one of its threads")
    if judgement.verdict is Verdict.AC:
        judgement = judgement.noting(ran.note, sanitizer_note(ran.errors))
    else:
        judgement = judgement.noting(
            ran.note,
            *hints.on_a_failure(program, ran, rules.limits, rules.files),
            rules.outside_bounds(case.input),
        )
    return Trial(judgement, case, ran)


def _play(program: Program, load: Callable[[], Case], rules: Rules) -> tuple[Case, Run]:
    """A large case waits on disk meanwhile: what we hold hides as much of the program's memory."""
    with scratch_file() as stdin, SpooledTemporaryFile(MB) as parked:
        _park(load(), stdin, parked)
        ran = run_in_folder(program, stdin, rules.limits, rules.files)
        return pickle.load(parked), ran


def _park(case: Case, stdin: IO[bytes], parked: IO[bytes]) -> None:
    fill(stdin, case.input)
    with blaming_the_disk():
        pickle.dump(case, parked)
        parked.seek(0)
