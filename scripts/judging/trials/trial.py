"""Judge a program on one case. This happens in a worker."""

from __future__ import annotations

import pickle
from tempfile import SpooledTemporaryFile
from typing import IO, Callable, NamedTuple

from ..cases.case import Case
from ..checkers import Checker
from ..checkers.outside import Desk, Juror, Protocol, empty_desk, lay_out
from ..errors import JudgeError, explain
from ..running.diagnostics import died_in_a_thread, sanitizer_note
from ..running.launch import CannotStart, Program
from ..running.limits import Limits
from ..running.memory import MB
from ..running.pipes import Transcript
from ..running.run import Run, ran_out_of_heap
from ..running.scratch import blaming_the_disk, fill, scratch_file
from ..verdict import Judgement, Verdict
from . import hints
from .folder import NamedFiles, run_in_folder
from .interaction import STALEMATE, Conversation


class Rules(NamedTuple):
    limits: Limits
    checker: Checker
    outside_bounds: Callable[[bytes], str]
    files: NamedFiles = NamedFiles()
    interactor: Juror | None = None
    online_judge: bool = True  # Whether that name is defined.
    debug: bool = False
    verbose: bool = False  # The report shows the texts of a passed case too.


class Trial(NamedTuple):
    judgement: Judgement
    case: Case | None = None  # Both are None if it never came to a run.
    run: Run | None = None
    exchange: bytes | None = None  # With an interactor, if the report will show it.

    @property
    def passed(self) -> bool:
        return self.judgement.verdict is Verdict.AC

    def without_texts(self) -> Trial:
        """All that a line in the report needs."""
        return Trial(self.judgement, None, self.run and self.run._replace(output=b"", errors=b""))


def attempt(program: Program, load: Callable[[], Case], rules: Rules) -> Trial:
    try:
        # A large case waits on disk during the run: what we hold hides as much of its memory.
        with SpooledTemporaryFile(MB) as parked:
            if rules.interactor:
                ran = _converse(program, lambda: _park(load(), parked), rules)
            else:
                ran = _run(program, lambda: _park(load(), parked), rules)
            case: Case = pickle.load(parked)
        trial = Trial(_judge(program, case, ran, rules), case, ran)
        if rules.interactor and (rules.verbose or not trial.passed):
            return _with_exchange(trial, program, rules)
        return trial
    except CannotStart:
        raise  # No other case would fare better.
    except (JudgeError, OSError) as error:
        return Trial(Judgement(Verdict.JE, explain(error)))


def _park(case: Case, parked: IO[bytes]) -> Case:
    with blaming_the_disk():
        pickle.dump(case, parked)
        parked.seek(0)
    return case


def _run(program: Program, load: Callable[[], Case], rules: Rules) -> Run:
    with scratch_file() as stdin:
        fill(stdin, load().input)
        return run_in_folder(program, stdin, rules.limits, rules.files)


def _converse(
    program: Program,
    load: Callable[[], Case],
    rules: Rules,
    transcript: Transcript | None = None,
    stop_at_a_stalemate: bool = False,
) -> Run:
    assert rules.interactor
    with empty_desk() as desk:
        arguments = _prepare(rules.interactor, desk, load())
        talk = Conversation(program, rules.limits, rules.interactor, desk, arguments, transcript)
        return talk.hold(stop_at_a_stalemate)


def _prepare(interactor: Juror, desk: Desk, case: Case) -> list[str]:
    """Lay out the case, and return the interactor's arguments."""
    lay_out(desk, case)
    arguments = interactor.arguments(desk, case)
    if interactor.protocol is Protocol.TESTLIB and not case.has_answer:
        arguments.remove(desk.answer)
    return arguments


def _judge(program: Program, case: Case, ran: Run, rules: Rules) -> Judgement:
    try:
        judgement = ran.fault or rules.checker(case, ran.output)
    except CannotStart:
        raise
    except (JudgeError, OSError) as error:
        judgement = Judgement(Verdict.JE, explain(error))
    # A thread can die while the program ends well.
    if judgement.verdict is Verdict.WA and ran_out_of_heap(program, ran.errors):
        judgement = rules.limits.out_of_memory()
    elif rules.debug and not ran.fault and died_in_a_thread(ran.errors):
        judgement = Judgement(Verdict.RTE, "an exception ended one of its threads")
    if judgement.verdict is Verdict.AC:
        return judgement.noting(ran.note, sanitizer_note(ran.errors))
    return judgement.noting(
        ran.note,
        "" if rules.online_judge else hints.on_online_judge(program),
        *hints.on_a_failure(program, ran, rules.limits, rules.files),
        rules.outside_bounds(case.input),
    )


def _with_exchange(trial: Trial, program: Program, rules: Rules) -> Trial:
    """Recording slows both sides down, so it is left to a second run, which decides nothing."""
    judgement, case, first, _ = trial
    assert case and first
    if judgement.verdict is not Verdict.TLE:
        rules = rules._replace(limits=rules.limits._replace(seconds=3 * rules.limits.seconds))
    transcript, was_stalemate = Transcript(), STALEMATE in judgement.notes
    second = _converse(program, lambda: case, rules, transcript, was_stalemate)
    verdicts = [ran.fault.verdict if ran.fault else Verdict.AC for ran in (first, second)]
    if verdicts[0] is not verdicts[1] and not was_stalemate:
        note = f"the exchange shown is that of a second run, which got {verdicts[1].name}"
        judgement = judgement.noting(note)
    return trial._replace(judgement=judgement, exchange=transcript.text())
