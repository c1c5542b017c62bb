"""Gather the facts about one case of an interactive problem."""

from __future__ import annotations

from contextlib import ExitStack
from typing import Callable

from ..cases.case import Case
from ..checkers import Outcome
from ..checkers.jury import JuryProgram, jury_files
from ..checkers.printed import rejection_in
from ..running.interaction import PROGRAM, PairRunner, Side
from ..running.limits import Limits
from ..running.pipes import Transcript
from ..running.process import Program
from ..running.runner import Runner
from .decide import Facts

_ACCEPTING = (Outcome.RIGHT, Outcome.FRACTION, Outcome.SCORE)


def interact(
    runner: Runner,
    program: Program,
    limits: Limits,
    interactor: JuryProgram,
    load: Callable[[], Case],
    transcript: Transcript | None,
) -> Facts:
    """The run's output is what the interactor wrote to TOUT, which a checker may then judge."""
    with interactor.alone(), ExitStack() as resources:
        case = load()
        files = resources.enter_context(jury_files(runner, case, case.answer))
        called = interactor.given(files, case, with_answer=case.has_answer)
        side = Side(program.given(*case.program_arguments), limits, case.attachments)
        del case

        pair = PairRunner(resources, runner, side, Side(called, interactor.limits), transcript)
        its_run = pair.wait_for_interactor()
        feedback = interactor.feedback(its_run, files) if its_run else None
        interaction = pair.finish(kill_program=not (feedback and feedback.outcome in _ACCEPTING))
        tout = files.output.read_bytes() if files.output.is_file() else b""
    if its_run and its_run.code == 0:
        last_line = its_run.errors.strip().rpartition(b"\n")[2]
        sent = transcript.sent_by(PROGRAM) if transcript else b""
        error = interactor.contradiction(rejection_in(last_line, sent, may_log_replies=True))
        if error and not transcript:  # Only a recording can show if it just repeats the program.
            return interact(runner, program, limits, interactor, load, Transcript())
        feedback = error or feedback
    run = interaction.program._replace(output=tout)
    return Facts(run, interaction=interaction, interactor=feedback)
