"""A process that runs programs for the script, and cleans up after them.

Signal handlers, resource limits and adopted orphans belong to a whole process. In a worker they
concern one program at a time, whatever the other workers do.
"""

from __future__ import annotations

import os
import pickle
import select
import signal
import tempfile
from contextlib import suppress
from typing import BinaryIO, Callable, Generic, NoReturn, TypeVar

from ..errors import CompileError, JudgeError, explain
from ..text import flush
from . import family
from .signals import QUITTING, Quit, quit_on_signals, uninterrupted

Result = TypeVar("Result")
_GRACE_SECONDS = 5  # For a worker to clean up, before it is killed.
_living: set[int] = set()  # The workers' process ids.


class WorkerDied(JudgeError):
    pass


class Worker(Generic[Result]):
    """Calls `work` on each number that it is sent. All its temporary files are in one folder.

    It is a fork, so `work` can be any function. Only numbers and results cross the pipes.
    """

    def __init__(self, work: Callable[[int], Result]) -> None:
        family.adopt_orphans()  # If the worker dies, its programs come to us.
        flush()  # Or both processes would print what is buffered.
        with uninterrupted():
            self._folder = tempfile.TemporaryDirectory(prefix="judge-")
            its_tasks, self._tasks = _pipe()
            self._results, its_results = _pipe()
            self._pid = os.fork()
            if self._pid == 0:
                self._tasks.close()
                self._results.close()
                self._live(work, its_tasks, its_results)
            _living.add(self._pid)
            its_tasks.close()
            its_results.close()

    def fileno(self) -> int:
        """Readable once a result is there, or the worker has died."""
        return self._results.fileno()

    def send(self, number: int) -> None:
        with suppress(BrokenPipeError):  # `receive` tells of its death.
            _send(number, self._tasks)

    def receive(self) -> Result:
        """What `work` returned. If it raised an error, so does this."""
        try:
            outcome: Result | Exception = pickle.load(self._results)
        except (EOFError, pickle.UnpicklingError):
            raise WorkerDied("the process that watched this run has died") from None
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def close(self) -> None:
        """End it, whatever it is doing, and leave no process and no file of it."""
        with uninterrupted():
            os.kill(self._pid, signal.SIGTERM)
            hang_up = select.poll()
            hang_up.register(self._results, select.POLLHUP)
            hang_up.poll(1000 * _GRACE_SECONDS)
            os.kill(self._pid, signal.SIGKILL)
            _, status = os.waitpid(self._pid, 0)
            _living.remove(self._pid)
            if os.waitstatus_to_exitcode(status) != 0:  # It has left its programs to us.
                family.end_children(_is_no_program)
            with suppress(BrokenPipeError):
                self._tasks.close()
            self._results.close()
            self._folder.cleanup()

    def _live(self, work: Callable[[int], Result], tasks: BinaryIO, results: BinaryIO) -> NoReturn:
        """The worker's whole life. It must never return into the script that it is a copy of."""
        code = 1
        try:
            # If the script is killed, its pipes close and the signal comes at almost one moment.
            with suppress(Quit):
                self._settle_in()
                with suppress(EOFError, BrokenPipeError):
                    while True:
                        _send(_outcome(work, pickle.load(tasks)), results)
                signal.pthread_sigmask(signal.SIG_BLOCK, QUITTING)
            family.end_children()
            self._folder.cleanup()
            code = 0
        finally:
            os._exit(code)

    def _settle_in(self) -> None:
        os.setsid()  # Ctrl-Z must not stop the watching while the program runs on.
        family.adopt_orphans()
        family.end_with_parent()
        tempfile.tempdir = self._folder.name
        signal.signal(signal.SIGTERM, signal.SIG_DFL)  # The script may have been told to ignore it.
        quit_on_signals()
        signal.pthread_sigmask(signal.SIG_SETMASK, [])


def in_worker(work: Callable[[], Result]) -> Result:
    worker = Worker(lambda _: work())
    try:
        worker.send(0)
        return worker.receive()
    finally:
        worker.close()


def _is_no_program(child: int) -> bool:
    """It is another worker, or a job that we inherited from a shell. Those share our session."""
    return child in _living or os.getsid(child) == os.getsid(0)


def _outcome(work: Callable[[int], Result], number: int) -> Result | Exception:
    try:
        return work(number)
    except (CompileError, JudgeError) as error:
        return error
    except Exception as error:
        return JudgeError(explain(error))
    finally:
        flush()  # A hook may have printed.


def _pipe() -> tuple[BinaryIO, BinaryIO]:
    reader, writer = os.pipe()
    return open(reader, "rb"), open(writer, "wb")


def _send(message: object, pipe: BinaryIO) -> None:
    pickle.dump(message, pipe)
    pipe.flush()
